"""Writes the methods of a game's `Senses` from its declarations."""
