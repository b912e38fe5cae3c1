"""The best reply to rivals who all play one known way, by backward induction over everyone's purses."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import fsum
from typing import Final, NamedTuple

from playbench.kit import BadQuestionError

from ..rules.game import OutbidSettings
from .policies import Policy

MOST_STEPS: Final = 5_000_000
"""A step is one bid against one way in which the rivals may bid."""
_TOLERANCE: Final = 1e-9

_Outcome = tuple[tuple[int, ...], int, int]
"""The rivals' purses after a round, their highest bid, and how many of them made it."""


class Position(NamedTuple):
    purse: int
    rivals: tuple[int, ...]
    """In order of size: rivals differ in nothing else."""
    idle_rounds: int = 0

    @classmethod
    def at_start(cls, purses: Sequence[int]) -> "Position":
        return cls(purses[0], tuple(sorted(purses[1:])))


class Reply:
    """The aim is the expected final lead over the average rival. With `imitates`, it plays as they do instead."""

    def __init__(self, settings: OutbidSettings, policy: Policy, *, imitates: bool = False) -> None:
        self._settings, self._policy, self._imitates = settings, policy, imitates
        self._leads: dict[Position, float] = {}
        self._outcomes: dict[tuple[int, tuple[int, ...]], dict[_Outcome, float]] = {}
        self._steps = 0

    def lead(self, start: Position) -> float:
        """The lead still to come."""
        stack = [start]  # idle rounds would take recursion too deep
        while stack:
            position = stack[-1]
            if position in self._leads:
                stack.pop()
            elif position.idle_rounds == self._settings.idle_rounds or not (position.purse or any(position.rivals)):
                self._leads[position] = 0.0
            elif unknown := set(self._next_positions(position)).difference(self._leads):
                stack += unknown
            else:
                leads = {bid: self._lead_after(position, bid) for bid in self._bids(position)}
                self._leads[position] = self._settle(position, leads)
        return self._leads[start]

    def best_bid(self, position: Position) -> int:
        """The smallest, if several are as good."""
        best = self.lead(position)
        return next(bid for bid in self._bids(position) if self._lead_after(position, bid) >= best - _TOLERANCE)

    def _settle(self, position: Position, leads: dict[int, float]) -> float:
        if not self._imitates:
            return max(leads.values())
        return fsum(chance * leads[bid] for bid, chance in self._policy(position.purse, position.rivals).items())

    def _bids(self, position: Position) -> list[int]:
        if self._imitates:
            return list(self._policy(position.purse, position.rivals))
        return list(range(min(self._settings.min_bid, position.purse), position.purse + 1))

    def _next_positions(self, position: Position) -> Iterator[Position]:
        bids, outcomes = self._bids(position), self._rivals_outcomes(position)
        self._count(len(bids) * len(outcomes))
        for rivals, highest, _ in outcomes:
            for bid in bids:
                yield Position(position.purse - bid, rivals, 0 if bid or highest else position.idle_rounds + 1)

    def _lead_after(self, position: Position, bid: int) -> float:
        lead = 0.0
        for (rivals, highest, level), chance in self._rivals_outcomes(position).items():
            if bid or highest:
                share = 1.0 if bid > highest else (bid == highest) / (level + 1)
                then = self._leads[Position(position.purse - bid, rivals)] + share - (1.0 - share) / len(rivals)
            else:
                then = self._leads[position._replace(idle_rounds=position.idle_rounds + 1)]
            lead += chance * then
        return lead

    def _rivals_outcomes(self, position: Position) -> dict[_Outcome, float]:
        purse, rivals, _ = position
        if (purse, rivals) not in self._outcomes:
            outcomes: dict[_Outcome, float] = {((), 0, 0): 1.0}
            for place, coins in enumerate(rivals):
                bids = self._policy(coins, tuple(sorted((purse, *rivals[:place], *rivals[place + 1 :]))))
                self._count(len(bids) * len(outcomes))
                outcomes = _with_rival(outcomes, coins, bids)
            self._outcomes[purse, rivals] = outcomes
        return self._outcomes[purse, rivals]

    def _count(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MOST_STEPS:
            raise BadQuestionError(
                f"The best reply here takes over {MOST_STEPS:,} steps to work out. Try fewer players or smaller purses."
            )


def _with_rival(outcomes: dict[_Outcome, float], purse: int, bids: dict[int, float]) -> dict[_Outcome, float]:
    merged: defaultdict[_Outcome, float] = defaultdict(float)
    for (purses, highest, level), chance in outcomes.items():
        for bid, its_chance in bids.items():
            on_top = 1 if bid > highest else level + (bid == highest)
            merged[tuple(sorted((*purses, purse - bid))), max(bid, highest), on_top] += chance * its_chance
    return merged
