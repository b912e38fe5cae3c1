"""Finds the source of functions and what their names mean, and explains what is refused."""
