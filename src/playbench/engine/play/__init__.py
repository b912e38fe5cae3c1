"""Playing one game: matches, records, seeds, undo, and the two backends."""
