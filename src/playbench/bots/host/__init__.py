"""Plain Python around the compiled bots: naming them, setting them up, and asking for their moves."""
