"""Self-play: the compiled practice, and the training that shares it out and keeps the best."""
