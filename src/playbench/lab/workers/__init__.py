"""Runs games and training on worker processes, here or on a cluster."""
