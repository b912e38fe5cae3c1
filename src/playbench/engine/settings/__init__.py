"""Builds a game's settings from its data, presets and rules files, and writes them out again."""
