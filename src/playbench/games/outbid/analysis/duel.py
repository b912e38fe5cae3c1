"""The exact solution for two players with open purses, by backward induction over matrix games."""

from typing import Final

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linprog

from ..rules.game import OutbidSettings

Floats = NDArray[np.float64]

_TOLERANCE: Final = 1e-9


class Duel:
    """Points add up, so the lead still to come depends only on the purses and on the idle rounds just played.

    Every round spends a coin or is idle, and idle rounds end the game, so no position can come again.
    """

    def __init__(self, settings: OutbidSettings, largest_purse: int) -> None:
        self._min_bid = settings.min_bid
        idle_counts = 1 if settings.min_bid else settings.idle_rounds
        self._leads = np.zeros((idle_counts + 1, largest_purse + 1, largest_purse + 1))
        for first in range(largest_purse + 1):
            for second in range(first):  # equal purses are worth 0, and swapping them changes the sign
                for idle in reversed(range(idle_counts)):
                    lead, _ = solve_matrix(self._payoffs(first, second, idle))
                    self._leads[idle, first, second], self._leads[idle, second, first] = lead, -lead

    def lead(self, first: int, second: int) -> float:
        return float(self._leads[0, first, second])

    def opening(self, first: int, second: int) -> dict[int, float]:
        _, chances = solve_matrix(self._payoffs(first, second, 0))
        return {int(bid): float(p) for bid, p in zip(self._bids(first), chances, strict=True) if p > _TOLERANCE}

    def _bids(self, purse: int) -> NDArray[np.int64]:
        return np.arange(min(self._min_bid, purse), purse + 1)

    def _payoffs(self, first: int, second: int, idle: int) -> Floats:
        mine, theirs = self._bids(first)[:, None], self._bids(second)
        payoffs: Floats = np.sign(mine - theirs) + self._leads[0, first - mine, second - theirs]
        if self._min_bid == 0:
            payoffs[0, 0] = self._leads[idle + 1, first, second]
        return payoffs


def solve_matrix(payoffs: Floats) -> tuple[float, Floats]:
    """A zero-sum game's value to the player who picks the row, and a best mix of rows."""
    rows, columns = payoffs.shape
    floors = payoffs.min(axis=1)
    safe = np.flatnonzero(floors >= payoffs.max(axis=0).min() - _TOLERANCE)
    if len(safe):  # a saddle point: there is no need to mix
        return float(floors[safe[0]]), np.eye(rows)[safe[0]]
    # Maximise the value, which no column may push the mix below.
    found = linprog(
        np.append(np.zeros(rows), -1.0),
        A_ub=np.hstack([-payoffs.T, np.ones((columns, 1))]),
        b_ub=np.zeros(columns),
        A_eq=[np.append(np.ones(rows), 0.0)],
        b_eq=[1.0],
        bounds=[*[(0.0, None)] * rows, (None, None)],
    )
    assert found.x is not None, found.message
    return float(found.x[-1]), found.x[:-1]
