"""Bots that play any game. They are given a seat's view, and never the true state."""
