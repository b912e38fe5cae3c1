"""Plans how to spend a purse against imagined futures. It uses whole numbers, so every machine plans alike."""

from collections.abc import Sequence
from typing import Final

import numpy as np
from numpy.typing import NDArray

from ..rules.game import POINT, Outbid

Numbers = NDArray[np.int64]

_MOST_AMOUNTS: Final = 12
_CLEAR_LEAD: Final = POINT // 2
"""The futures are guesses, so a narrow win in one counts for less than a wide one. This lead counts for half."""


class Planner:
    def __init__(self, view: Outbid, seat: int, futures: Sequence[list[list[int]]], stages: Sequence[int]) -> None:
        """A future has the rivals' bids in each stage, and `stages` the number of rounds for which they make them."""
        self._view, self._purse = view, view.players[seat].purse
        self._own_score = view.score(seat)
        self._scores = np.array([view.score(rival) for rival in range(view.seat_count) if rival != seat], np.int64)
        bids = np.zeros((len(futures), max(map(len, futures)), view.seat_count - 1), np.int64)
        for future, rows in zip(bids, futures, strict=True):
            future[: len(rows)] = rows
        self._stages = np.array(stages[: bids.shape[1]], np.int64)
        self._highest = bids.max(axis=2)
        self._is_on_top = (bids == self._highest[:, :, None]) & (bids > 0)
        self._level = self._is_on_top.sum(axis=2)

    def best_bid(self) -> int:
        """Try each bid now, follow it with the best plan for the coins left, and see which wins most."""
        amounts = self._amounts()
        plans = self._best_plans(amounts)
        bids = np.zeros((len(amounts), len(self._stages)), np.int64)
        rounds, purses = bids.copy(), np.full(len(amounts), self._purse, np.int64)
        for stage, length in enumerate(self._stages):
            bids[:, stage] = plans[stage][purses] if stage else amounts
            rounds[:, stage], purses = _spend(purses, bids[:, stage], length)
        leads = self._leads(bids, rounds, purses)
        return int(amounts[(leads * POINT // (np.abs(leads) + _CLEAR_LEAD)).sum(axis=1).argmax()])

    def _amounts(self) -> Numbers:
        """Only the least bid, or one that just matches or beats a rival's, can be best."""
        least = self._view.settings.min_bid
        # The next round's come first, since only that bid is really made.
        useful = [[least, least + 1]] + [
            _spread(np.unique(np.clip([highest, highest + 1], least, max(least, self._purse))))
            for highest in (self._highest[:, 0], self._highest)
        ]
        amounts: Numbers = np.unique(np.minimum(np.concatenate(useful), self._purse))
        return amounts

    def _gains(self) -> Numbers:
        """For each stage and bid, over all futures: the points won in a round, plus those denied to the best rival."""
        shares = self._is_on_top * (POINT // np.maximum(self._level, 1))[:, :, None]
        threats = (self._scores + (shares * self._stages[:, None]).sum(axis=1)).argmax(axis=1)
        stakes = POINT + shares[np.arange(len(threats)), :, threats]
        beaten, matched = np.zeros((2, len(self._stages), self._purse + 2), np.int64)
        places = np.arange(len(self._stages)), np.minimum(self._highest, self._purse + 1)
        np.add.at(beaten, places, stakes)
        np.add.at(matched, places, stakes // (self._level + 1) * (self._highest > 0))
        gains: Numbers = beaten.cumsum(axis=1) - beaten + matched
        return gains

    def _best_plans(self, amounts: Numbers) -> dict[int, Numbers]:
        """By backward induction: for each stage after the first, the best bid out of each purse."""
        purses, gains = np.arange(self._purse + 1), self._gains()
        bids = np.minimum(amounts, purses[:, None])
        worth, plans = self._unopposed(purses) * len(self._highest), {}
        for stage in range(len(self._stages) - 1, 0, -1):
            rounds, left = _spend(purses[:, None], bids, self._stages[stage])
            totals = rounds * gains[stage][bids] + worth[left]
            best = totals.argmax(axis=1)
            worth, plans[stage] = totals[purses, best], bids[purses, best]
        return plans

    def _unopposed(self, purses: Numbers) -> Numbers:
        points: Numbers = -(-purses // max(1, self._view.settings.min_bid)) * POINT
        return points

    def _leads(self, bids: Numbers, rounds: Numbers, left: Numbers) -> Numbers:
        """For each plan and future, the final lead over the best rival."""
        bids, rounds = bids[:, None, :], rounds[:, None, :]
        share = np.where(bids == self._highest, POINT // (self._level + 1), POINT * (bids > self._highest))
        won = share * rounds * (bids > 0)
        to_each_on_top = (POINT * self._stages - won) // np.maximum(self._level, 1)
        rivals = self._scores + np.einsum("pfs,fsr->pfr", to_each_on_top, self._is_on_top.astype(np.int64))
        leads: Numbers = self._own_score + won.sum(axis=2) + self._unopposed(left)[:, None] - rivals.max(axis=2)
        if self._view.idle_rounds + 1 >= self._view.settings.idle_rounds:
            leads[(bids[:, :, 0] == 0) & (self._highest[:, 0] == 0)] = self._own_score - self._scores.max()
        return leads


def _spend(purses: Numbers, bids: Numbers, length: int) -> tuple[Numbers, Numbers]:
    """For how many of a stage's rounds the bid can be made, and the coins left."""
    return np.minimum(length, purses // np.maximum(bids, 1)), np.maximum(0, purses - length * bids)


def _spread(amounts: Numbers) -> list[int]:
    count = min(len(amounts), _MOST_AMOUNTS)
    return [int(amounts[place * (len(amounts) - 1) // max(1, count - 1)]) for place in range(count)]
