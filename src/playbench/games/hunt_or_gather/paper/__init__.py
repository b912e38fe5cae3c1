"""Its printed components. Start at `prototype.py`."""
