"""Batches of games, and what they mean."""
