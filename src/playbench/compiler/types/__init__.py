"""The types of compiled values, and the typed steps that the passes hand on."""
