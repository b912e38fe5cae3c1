"""The diary of games that people played."""
