"""Playtests, comparisons and prints that run in the background."""
