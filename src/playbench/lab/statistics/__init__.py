"""Tallies, estimates with intervals, and differences. Nothing here plays a game."""
