"""Self-play: the compiled practice, and the course that shares it out and keeps the best."""
