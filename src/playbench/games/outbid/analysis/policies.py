"""The bots whose chance of each bid can be worked out from the purses alone."""

from collections import Counter
from collections.abc import Callable
from functools import cache, partial
from typing import Final

import numpy as np

from ..rules.game import Outbid, OutbidSettings
from ..strategy.fixed import FIXED_HABITS, FixedHabit
from ..strategy.heuristic import PERSONAS, OutbidStrategy, Weights

Policy = Callable[[int, tuple[int, ...]], dict[int, float]]
"""From a player's purse and everyone else's, in order of size, the chance of each bid."""

_MOODS: Final = 2000
"""The heuristic's mood is drawn from a range, for which this many evenly spaced ones stand in."""


def policies(settings: OutbidSettings, game: Outbid) -> dict[str, Policy]:
    """By the bot's name. `game` is scratch space."""
    personas = {"heuristic": Weights(), **{f"heuristic:{name}": weights for name, weights in PERSONAS.items()}}
    return {
        "random": cache(partial(_random, settings.min_bid)),
        **{name: cache(_Heuristic(weights, game)) for name, weights in personas.items()},
        **{name: cache(partial(_fixed, habit, settings.min_bid)) for name, habit in FIXED_HABITS.items()},
    }


def _evenly(bids: list[int]) -> dict[int, float]:
    return {bid: count / len(bids) for bid, count in Counter(bids).items()}


def _random(min_bid: int, purse: int, others: tuple[int, ...]) -> dict[int, float]:
    return _evenly(list(range(min(min_bid, purse), purse + 1)))


def _fixed(habit: FixedHabit, min_bid: int, purse: int, others: tuple[int, ...]) -> dict[int, float]:
    return _evenly(habit.bids(purse, min_bid))


class _Heuristic:
    def __init__(self, weights: Weights, game: Outbid) -> None:
        self._strategy, self._game = OutbidStrategy(weights=weights), game
        moods = [self._strategy.mood_at((step + 0.5) / _MOODS) for step in range(_MOODS)]
        self._cautions = {
            is_opposed: np.array([self._strategy.caution(mood, is_opposed) for mood in moods])
            for is_opposed in (False, True)
        }

    def __call__(self, purse: int, others: tuple[int, ...]) -> dict[int, float]:
        game, strategy = self._game, self._strategy
        for player, coins in zip(game.players, (purse, *others), strict=True):
            player.purse = player.purse_at_least = player.purse_at_most = coins
        bids = range(min(game.settings.min_bid, purse), purse + 1)
        points = np.array([[strategy.expected_point(game, 0, bid)] for bid in bids])
        worths = np.array([[strategy.worth(game, 0, bid)] for bid in bids])
        ratings = points - self._cautions[any(others)] * worths / max(1, game.settings.min_bid)
        is_best = ratings == ratings.max(axis=0)
        chances = (is_best / is_best.sum(axis=0)).mean(axis=1)
        return {bid: float(chance) for bid, chance in zip(bids, chances, strict=True) if chance}
