"""What a seat knows of the pieces in zones: its view of them, and re-deals that fit it."""
