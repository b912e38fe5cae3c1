"""Looks for the smallest change to the settings that mends a finding, and tests it."""
