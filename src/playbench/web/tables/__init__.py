"""Tables in memory, and what each seat is told about them. Nothing here knows HTTP."""
