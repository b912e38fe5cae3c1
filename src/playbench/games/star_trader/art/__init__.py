"""How it looks in the browser and in the terminal. Start at `table.py`."""
