"""All that is printed for a game that lists no components of its own, from what it declares."""
