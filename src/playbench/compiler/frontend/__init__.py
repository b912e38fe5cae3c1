"""Finds the source of functions, simplifies it, and works out the scope of each name."""
