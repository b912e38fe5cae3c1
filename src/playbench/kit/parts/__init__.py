"""Ready-made parts of a game: zones, boards, resources, dice, tracks and bids."""
