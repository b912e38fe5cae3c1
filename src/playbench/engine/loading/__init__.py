"""Finds and imports a game, and works out which of its code and files the rules use."""
