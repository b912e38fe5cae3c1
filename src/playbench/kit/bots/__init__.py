"""What a game may tell the bots, and bots of its own."""
