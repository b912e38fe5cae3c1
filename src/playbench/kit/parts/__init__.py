"""Ready-made parts of a game: dice, grids, tracks and sealed bids."""
