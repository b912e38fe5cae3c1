"""Counts what would take people time, as a game is played. This is in the subset."""

from typing import Final

from playbench.engine.state.runnable import Runnable
from playbench.kit.messages import Move

COUNTS: Final = 6
_ROUNDS, _TURNS, _MOVES, _DOUBLINGS, _ROLLS, _SHUFFLES = range(COUNTS)
"""As in the host's `Activity`, which says what each is."""
_DOUBLINGS_OF: Final = tuple((options - 1).bit_length() for options in range(64))


def clear(counts: list[int]) -> None:
    for at in range(COUNTS):
        counts[at] = 0


def apply_and_count(counts: list[int], game: Runnable, seat: int, move: Move, options: int) -> None:
    dice, shuffler = game.dice.a, game.shuffler.a
    counts[_MOVES] += not (seat + 1 < game.seat_count and game.may_move(seat + 1))
    counts[_DOUBLINGS] += _DOUBLINGS_OF[options] if options < len(_DOUBLINGS_OF) else (options - 1).bit_length()
    game.apply(seat, move)
    counts[_ROLLS] += game.dice.a != dice
    counts[_SHUFFLES] += game.shuffler.a != shuffler
    counts[_ROUNDS], counts[_TURNS] = game.round, game.turns
