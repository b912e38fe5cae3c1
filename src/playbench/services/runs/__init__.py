"""What the services that play many games share: choosing a version, workers, and the output folder."""
