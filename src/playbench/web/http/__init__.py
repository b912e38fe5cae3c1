"""What happens to every request: checks, limits, and reading its body."""
