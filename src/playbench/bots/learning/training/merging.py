"""Joins what several copies of a network learnt side by side. Only exact, itemwise arithmetic is used."""

from collections.abc import Sequence
from typing import Final

import numpy as np

from playbench.bots.learning.network import CONTEXT_ROW, FIRST_VALUE_ROW, FIXED_ROWS, MOST_ROWS, NEEDS_ROW, TASTE_ROW
from playbench.bots.learning.trained_bot import KEY, WEIGHT, Brain, Data
from playbench.bots.learning.training.tasks import Practised, uniform
from playbench.compiler.runtime.vectors import WIDTH

_ROWS_KEPT: Final = MOST_ROWS * 7 // 8
"""The rest are left for the copies to try new inputs in."""


class Learner(Data):
    """A brain in training, with a row of each array for each of its own."""

    brain: Brain
    squares: bytes
    momentum: bytes

    @classmethod
    def of(cls, brain: Brain) -> "Learner":
        return cls(brain=brain, squares=bytes(8 * brain.rows), momentum=bytes(len(brain.weights)))


def blank_brain(seed: int) -> Brain:
    weights = np.zeros((FIXED_ROWS, WIDTH), WEIGHT)
    weights[:WIDTH] = uniform(seed, WIDTH, 0.2)
    weights[WIDTH:CONTEXT_ROW] = uniform(seed + 4, WIDTH, 0.05)
    weights[TASTE_ROW] = uniform(seed + 1, 1, 0.3)
    weights[NEEDS_ROW] = uniform(seed + 3, 1, 0.1)
    weights[FIRST_VALUE_ROW] = uniform(seed + 2, 1, 0.1)
    return Brain(keys=np.arange(FIXED_ROWS, dtype=KEY).tobytes(), weights=weights.tobytes())


def merged(learner: Learner, copies: Sequence[Practised], carry: float) -> Learner:
    """It moves by the copies' mean change, and on by `carry` of its earlier ones, to make up for the averaging."""
    brain, known = learner.brain, learner.brain.rows
    before, momentum = (np.frombuffer(held, WEIGHT).reshape(-1, WIDTH) for held in (brain.weights, learner.momentum))
    change, squares = np.zeros_like(before), np.zeros(known)
    for copy in copies:
        change += copy.weights[:known]
        squares += copy.squares[:known]
    change = change / np.float32(len(copies)) - before
    momentum = np.float32(carry) * momentum + change
    after = before + change + np.float32(carry) * momentum
    new = _new_rows(copies, known)
    return Learner(
        brain=brain.changed(
            keys=brain.keys + new.keys.astype(KEY).tobytes(),
            weights=np.concatenate([after, new.weights]).astype(WEIGHT).tobytes(),
        ),
        squares=np.concatenate([squares / len(copies), new.squares]).astype("<f8").tobytes(),
        momentum=np.concatenate([momentum, np.zeros_like(new.weights)]).astype(WEIGHT).tobytes(),
    )


def averaged(brains: Sequence[Brain]) -> Brain:
    """Of one learner at several times, the last of them latest. It is steadier than any of them."""
    sums, counts = np.zeros((brains[-1].rows, WIDTH), np.float32), np.zeros((brains[-1].rows, 1), np.float32)
    for brain in brains:
        sums[: brain.rows] += np.frombuffer(brain.weights, WEIGHT).reshape(-1, WIDTH)
        counts[: brain.rows] += 1
    return brains[-1].changed(weights=(sums / counts).astype(WEIGHT).tobytes())


def _new_rows(copies: Sequence[Practised], known: int) -> Practised:
    """An input that few copies met is too rare to learn anything of. The commonest get what room there is."""
    keys, counts = np.unique(np.concatenate([copy.keys[known:] for copy in copies]), return_counts=True)
    weights, squares = np.zeros((len(keys), WIDTH), np.float32), np.zeros(len(keys))
    for copy in copies:
        rows = np.searchsorted(keys, copy.keys[known:])
        weights[rows] += copy.weights[known:]
        squares[rows] += copy.squares[known:]
    kept = np.lexsort((-squares, -counts))[: min(np.sum(counts > len(copies) // 4), max(0, _ROWS_KEPT - known))]
    keys, counts, weights, squares = keys[kept], counts[kept], weights[kept], squares[kept]
    weights /= counts[:, None].astype(np.float32)
    return Practised(keys, weights, squares / counts, copies[0].totals)
