"""What it adds to its reports. Start at `report.py`."""
