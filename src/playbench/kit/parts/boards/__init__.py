"""Boards: squares, hexes and networks, and the spaces that workers take."""
