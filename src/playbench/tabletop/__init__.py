"""The table of a game that draws none of its own, laid out from what it declares."""
