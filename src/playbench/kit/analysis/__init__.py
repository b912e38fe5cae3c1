"""What a game may add to its report, its odds and its solver."""
