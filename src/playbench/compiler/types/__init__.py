"""The types of compiled values, and how each is stored."""
