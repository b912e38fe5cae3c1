"""Playbench: write a board game once, then play it and let bots playtest it."""
