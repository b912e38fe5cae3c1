"""Small games to start from. Each folder is a whole game, which `new` copies."""
