"""The games that ship with Playbench. Each uses only the kit."""
