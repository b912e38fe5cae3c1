"""Bots that teach themselves any game, from nothing but its declarations."""
