"""A game's own code: what of it the rules use, and the limits that it runs under in the interpreter."""
