"""Distances over the space board."""

from functools import lru_cache

from .tables import NO_WAY

Distances = tuple[tuple[int, ...], ...]


@lru_cache(maxsize=64)
def distances_over(spaces: int, lanes: frozenset[frozenset[int]]) -> Distances:
    """The fewest lanes between each two spaces, by Floyd and Warshall's method."""
    every = range(spaces)
    steps = [[0 if one == other else 1 if {one, other} in lanes else NO_WAY for other in every] for one in every]
    for via in every:
        for row in steps:
            for end in every:
                row[end] = min(row[end], row[via] + steps[via][end])
    return tuple(map(tuple, steps))
