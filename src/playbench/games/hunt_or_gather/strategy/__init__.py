"""How the bots play it. Start at `heuristic.py`."""
