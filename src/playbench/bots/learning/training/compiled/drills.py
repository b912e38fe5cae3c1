"""Tries several moves from one position, with the same dice, and lets the game's strategy play on from each.

Luck largely cancels between them, so in a long game this teaches far more than who won in the end.
This is in the subset.
"""

from typing import Final

from playbench.bots.core.mind import Mind, best_rated
from playbench.bots.core.search import score_to_beat, value_seats
from playbench.bots.learning.evaluation import Evaluator, Thought
from playbench.engine.state.runnable import Runnable, first_waiting, list_moves
from playbench.kit.maths import log
from playbench.kit.state.copying import copy_record
from playbench.kit.state.records import NOTHING

MOST_TRIED: Final = 4
_FOCUS: Final = 0.3


def drill(mind: Mind, evaluator: Evaluator, thought: Thought, game: Runnable, most_moves: int) -> int:
    """Note how each turned out, and give the work that it took."""
    luck, work = mind.dice.bits(), 0
    mind.world.log.is_on = False
    for _ in range(min(MOST_TRIED, thought.end_option - thought.first_option)):
        option = evaluator.options[_next_to_try(mind, evaluator, thought)]
        copy_record(mind.world, game)
        mind.world_dice.seed(luck, 0, 0)
        mind.world.apply(thought.seat, option.move)
        work += _play_on(mind, game.turns + mind.strategy.horizon * game.seat_count, most_moves)
        value_seats(mind, score_to_beat(game))
        option.is_tried, option.outcome = True, mind.values[thought.seat]
    return work


def _next_to_try(mind: Mind, evaluator: Evaluator, thought: Thought) -> int:
    """At random, but mostly among the favourites."""
    best, best_claim = NOTHING, 0.0
    for at in range(thought.first_option, thought.end_option):
        claim = _FOCUS * evaluator.options[at].appeal - log(1e-9 - log(1e-12 + (1.0 - 1e-9) * mind.dice.fraction()))
        if not evaluator.options[at].is_tried and (best == NOTHING or claim > best_claim):
            best, best_claim = at, claim
    return best


def _play_on(mind: Mind, last_turn: int, most_moves: int) -> int:
    world, moves, work = mind.world, 0, 3000
    while not world.over and moves < most_moves and (mind.strategy.horizon == 0 or world.turns <= last_turn):
        seat = first_waiting(world)
        list_moves(world, seat, mind.moves)
        is_forced = len(mind.moves) == 1
        world.apply(
            seat, mind.moves[0] if is_forced else best_rated(mind.strategy, world, seat, mind.moves, mind.world_dice)
        )
        moves, work = moves + 1, work + 2000 + 60 * len(mind.moves)
    return work
