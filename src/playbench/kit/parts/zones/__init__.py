"""Decks, hands and other places for pieces, and what each seat knows of them."""
