"""The measures that a game's own `Analysis` takes from its events."""
