"""Reads the files that people save."""
