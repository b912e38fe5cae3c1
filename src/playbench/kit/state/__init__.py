"""Declaring a game's state and settings, and who may see what."""
