"""The predictor: it learns each rival's habits, imagines how they will bid, and plans against that."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Final

from playbench.kit import NOBODY, Bot, Dice, Knowledge, Move

from ..rules.game import Bid, Outbid
from .habits import Cue, Habits, bounds
from .history import Round, rounds_in, rounds_with

PREDICTOR: Final = "predictor"

_STAGES: Final = (*[1] * 16, 2, 2, 3, 4, 6, 8, 11, 14, 20, 27, 36, 49, 66, 90, 120, 163, 220, 300)
"""Rounds. The far future is imagined in ever longer stages of one repeated bid, so that a large purse costs little."""
_BIDS_IMAGINED: Final = 1200
_FEWEST_FUTURES: Final = 12
_MOST_FUTURES: Final = 64


class Predictor(Bot[Outbid]):
    def choose(self, known: Knowledge[Outbid], moves: Sequence[Move], dice: Dice) -> Move:
        from .planning import Planner  # numpy would slow every command's start

        view = known.view
        rivals = [seat for seat in range(view.seat_count) if seat != known.seat]
        if not any(view.players[rival].purse_at_most for rival in rivals):
            return Bid(max(1, view.settings.min_bid))
        games = _games(known)
        habits = [Habits(view.settings, [(seats[rival], rounds) for seats, rounds in games]) for rival in rivals]
        purses = [
            max(view.players[rival].purse_at_least, view.players[rival].purse_at_most - learnt.spent_unseen)
            for rival, learnt in zip(rivals, habits, strict=True)
        ]
        random, futures, imagined = Random(dice.bits()), list[list[list[int]]](), 0
        while len(futures) < _FEWEST_FUTURES or (len(futures) < _MOST_FUTURES and imagined < _BIDS_IMAGINED):
            futures.append(list(_imagine(habits, list(purses), random)))
            imagined += len(futures[-1]) * len(rivals)
        return Bid(Planner(view, known.seat, futures, _STAGES).best_bid())

    def remark(self, known: Knowledge[Outbid]) -> str:
        expected = expectation(known)
        return f"Round {expected.round}: the predictor expected you to bid {expected.in_words()}" if expected else ""


def _games(known: Knowledge[Outbid]) -> list[tuple[Sequence[int], list[Round]]]:
    """Who sat where, and the rounds, with the present game last."""
    earlier = [(game.seats, rounds_in(game.events)) for game in known.earlier]
    return [*earlier, (range(known.view.seat_count), rounds_in(known.events))]


def _imagine(habits: Sequence[Habits], purses: list[int], random: Random) -> Iterator[list[int]]:
    """The rivals' bids in each stage, until they have all run out."""
    kinds, cues = [learnt.pick_habit(random) for learnt in habits], [learnt.cue for learnt in habits]
    imagined: list[list[int]] = [[] for _ in habits]
    for length in _STAGES:
        bids = [0] * len(habits)
        for rival, purse in enumerate(purses):
            if purse:
                bid = min(purse, habits[rival].draw(kinds[rival], cues[rival], imagined[rival], random))
                bids[rival] = bid if 2 * purse >= length * bid else 0  # out for most of the stage
                purses[rival] = max(0, purse - length * bid)
        yield bids
        if not any(purses):
            return
        highest = max(bids)
        cues = [Cue(cue.round + length, bid, highest) for cue, bid in zip(cues, bids, strict=True)]


@dataclass(frozen=True)
class Expectation:
    round: int
    chances: dict[int, float]
    bid: int
    """What was really bid."""

    @property
    def likeliest(self) -> int:
        return max(self.chances, key=self.chances.__getitem__)

    def in_words(self) -> str:
        outcome = "You did." if self.bid == self.likeliest else f"You bid {self.bid}."
        return f"{self.likeliest} ({self.chances[self.likeliest]:.0%}). {outcome}"


def expectation(known: Knowledge[Outbid]) -> Expectation | None:
    """What the predictor expected of this seat before its last revealed bid."""
    if known.seat == NOBODY:
        return None
    seat, settings = known.seat, known.view.settings
    *earlier, (_, rounds) = _games(known)
    if not rounds:
        return None
    *before, last = rounds_with(seat, rounds)
    learnt = Habits(settings, [*((seats[seat], played) for seats, played in earlier), (seat, before)])
    purse = settings.purse - sum(bounds(played, seat, settings)[0] for played in before) - learnt.spent_unseen
    return Expectation(last.number, learnt.forecast(max(1, purse)), last.bids[seat])
