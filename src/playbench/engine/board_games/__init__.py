"""Turns the moves, phases and parts that a `BoardGame` declares into rules that can run."""
