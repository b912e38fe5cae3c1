"""Learns how one player bids. It reads only what everyone was told, so anyone may be shown what it expects."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from math import fsum, sqrt
from random import Random
from typing import Final, NamedTuple

from ..rules.game import LARGEST_PURSE, OutbidSettings
from .history import Round, rounds_with

BIDS_REMEMBERED: Final = 100
_STRANGER: Final = 1.0
"""How many bids of a player's own it takes to outweigh what is assumed of a stranger."""
_STRANGERS_REACH: Final = 3.0
"""A stranger exceeds the least bid by this much or more one time in four."""
_FICKLENESS: Final = 0.03
"""The chance in each round that a player takes up another habit."""
_TRIES_TO_FIT: Final = 8


class Cue(NamedTuple):
    """What a player may go by. In the first round both bids are 0."""

    round: int
    own_last: int
    last_highest: int


_FIRST_ROUND: Final = Cue(1, 0, 0)

# A habit gives the occasion, and a base. It expects the base plus whatever was added to it on a like occasion.
_HABITS: Final[tuple[Callable[[Cue], tuple[int, int]], ...]] = (
    lambda cue: (0, 0),  # favourite amounts
    lambda cue: (cue.round, 0),  # the same routine in every game
    lambda cue: (cue.own_last, 0),  # one bid follows another, as in a cycle
    lambda cue: (cue.round > 1, cue.own_last),  # steps up or down
    lambda cue: (cue.round > 1, cue.last_highest),  # answers the last winning bid
)
_FIRST_TRUST: Final = (0.5, 0.2, 0.1, 0.1, 0.1)


def bounds(played: Round, seat: int, settings: OutbidSettings) -> tuple[int, int]:
    """The least and the most that the seat may have bid, to someone who heard no secret."""
    if seat in played.winners or not settings.hidden_purses:
        return played.bids[seat], played.bids[seat]
    most = max(0, played.highest - 1)
    return min(settings.min_bid, most), most


class Habits:
    """Each habit is trusted as far as it foretold the bids so far. With no precedent, it falls back on favourites."""

    def __init__(self, settings: OutbidSettings, games: Sequence[tuple[int, list[Round]]]) -> None:
        """`games` has the player's seat and the rounds of each game, with the present one last."""
        self._settings = settings
        self._precedents: list[defaultdict[int, list[int]]] = [defaultdict(list) for _ in _HABITS]
        self._favourites = self._precedents[0][0]
        self._trust = list(_FIRST_TRUST)
        self._guesser = Random(0)
        self.cue = _FIRST_ROUND
        self.spent_unseen = 0
        """A guess at how far the hidden bids of this game exceeded the least that they could be."""
        own = [(seat, rounds_with(seat, rounds)) for seat, rounds in games]
        forgotten = sum(len(rounds) for _, rounds in own) - BIDS_REMEMBERED
        for seat, rounds in own:
            self._watch(seat, rounds, max(0, forgotten))
            forgotten -= len(rounds)

    def _watch(self, seat: int, rounds: list[Round], first: int) -> None:
        self.cue, unseen = _FIRST_ROUND, 0
        if 0 < first < len(rounds):
            before = rounds[first - 1]
            self.cue = Cue(first + 1, bounds(before, seat, self._settings)[0], before.highest)
        for played in rounds[first:]:
            least, most = bounds(played, seat, self._settings)
            if seat in played.ran_out and least == most:
                most = LARGEST_PURSE  # they might have bid more, if they had had it
            if least == most:
                self._judge_habits(least)
            bid = least if least == most else self._guess(least, most)
            for habit, precedents in zip(_HABITS, self._precedents, strict=True):
                occasion, base = habit(self.cue)
                precedents[occasion].append(bid - base)
            self.cue, unseen = Cue(played.number + 1, bid, played.highest), unseen + bid - least
        self.spent_unseen = unseen * len(rounds) // max(1, len(rounds) - first)

    def _guess(self, least: int, most: int) -> int:
        tries = (self.draw(self.pick_habit(self._guesser), self.cue, [], self._guesser) for _ in range(_TRIES_TO_FIT))
        return next((bid for bid in tries if least <= bid <= most), least)

    def _judge_habits(self, bid: int) -> None:
        earned = [trust * chance for trust, chance in zip(self._trust, self._chances_by_habit(bid), strict=True)]
        total = fsum(earned)
        if total > 0.0:
            self._trust = [
                (1.0 - _FICKLENESS) * share / total + _FICKLENESS * first
                for share, first in zip(earned, _FIRST_TRUST, strict=True)
            ]

    def _chances_by_habit(self, bid: int) -> list[float]:
        excess, chances = bid - self._settings.min_bid, list[float]()
        fallback = _stranger_exceeds(excess) - _stranger_exceeds(excess + 1)
        for habit, precedents in zip(_HABITS, self._precedents, strict=True):
            occasion, base = habit(self.cue)
            like = precedents[occasion]
            chances.append((like.count(bid - base) + _STRANGER * fallback) / (len(like) + _STRANGER))
            fallback = chances[0]
        return chances

    def forecast(self, purse: int) -> dict[int, float]:
        """The chance of each bid in the next round."""
        least = min(self._settings.min_bid, purse)
        chances = dict.fromkeys(range(least, purse + 1), 0.0)
        falls_back = self._trust[0]
        for kind in (*range(1, len(_HABITS)), 0):
            occasion, base = _HABITS[kind](self.cue)
            like = self._precedents[kind][occasion]
            each = (self._trust[kind] if kind else falls_back) / (len(like) + _STRANGER)
            for added in like:
                chances[max(least, min(base + added, purse))] += each
            falls_back = each * _STRANGER + (falls_back if kind else 0.0)
        for bid in chances:
            higher = _stranger_exceeds(bid + 1 - least) if bid < purse else 0.0
            chances[bid] += falls_back * (_stranger_exceeds(bid - least) - higher)
        return chances

    def pick_habit(self, random: Random) -> int:
        left = random.random()
        for kind, trust in enumerate(self._trust):
            left -= trust
            if left < 0.0:
                return kind
        return 0

    def draw(self, kind: int, cue: Cue, imagined: list[int], random: Random) -> int:
        """A bid by one habit, whatever the purse. Favourites join `imagined`, so that a future keeps its character."""
        if kind:
            occasion, base = _HABITS[kind](cue)
            like = self._precedents[kind][occasion]
            if (place := int(random.random() * (len(like) + _STRANGER))) < len(like):
                return max(self._settings.min_bid, base + like[place])
        seen = len(self._favourites)
        place = int(random.random() * (seen + len(imagined) + _STRANGER))
        if place < seen:
            bid = self._favourites[place]
        elif place < seen + len(imagined):
            bid = imagined[place - seen]
        else:
            bid = self._settings.min_bid + int(_STRANGERS_REACH / sqrt(1.0 - random.random()) - _STRANGERS_REACH)
        imagined.append(bid)
        return max(self._settings.min_bid, bid)


def _stranger_exceeds(excess: int) -> float:
    """The chance of a bid that is at least this far above the least."""
    share = _STRANGERS_REACH / (_STRANGERS_REACH + max(0, excess))
    return share * share
