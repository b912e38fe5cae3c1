"""The rules class, its moves and events, and the order of turns."""
