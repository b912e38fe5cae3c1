"""The bots and the game loop. All of it is in the subset, so it runs on both backends."""
