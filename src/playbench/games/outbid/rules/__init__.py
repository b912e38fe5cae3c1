"""The state, the settings and what each move does. Start at `game.py`."""
