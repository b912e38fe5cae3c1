"""Runs a game: loading, settings, the two backends, views and records."""
