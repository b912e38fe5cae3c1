"""Every game as a PettingZoo environment, as a batch of environments and as an OpenSpiel game."""
