"""Playtests a game again after every saved edit."""
