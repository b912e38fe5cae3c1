"""A game's look in the browser, and the fonts that it shares with print."""
