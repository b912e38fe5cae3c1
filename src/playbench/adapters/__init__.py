"""Every game as a PettingZoo environment and as an OpenSpiel game."""
