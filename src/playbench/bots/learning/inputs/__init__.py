"""What a network is told: the view, the events and the moves, each as numbered inputs."""
