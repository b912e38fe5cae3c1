"""Python's built-ins and methods, written in the subset on top of a few primitives."""
