"""What a game's pieces look like, from their rows. The table and the printer both draw them from here."""
