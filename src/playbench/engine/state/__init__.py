"""What is derived from a game's declarations: views, re-deals, hashes and secret places."""
