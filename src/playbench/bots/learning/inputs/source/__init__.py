"""Writes the methods of a game's `Encoder` from its declarations."""
