"""A game's saved versions, and editing them."""
