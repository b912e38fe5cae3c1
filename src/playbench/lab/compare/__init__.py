"""Several versions of a game on the same seeds: comparisons, sweeps, and whether a change is better."""
