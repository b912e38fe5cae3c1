"""Weighs each row, space and option that a move can name, by experiment, and finds the ways to win."""
