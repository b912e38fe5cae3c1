"""Searching a game's settings for the smallest change that meets some targets."""
