"""All that compiled practice works on. This is in the subset."""

from playbench.bots.core.mind import Bot, Mind
from playbench.bots.core.steering import Steer
from playbench.bots.learning.evaluation import Evaluator
from playbench.bots.learning.network import Network
from playbench.bots.learning.playing import LearnedIntuition
from playbench.bots.learning.training.compiled.gradients import Gradients
from playbench.bots.learning.training.round_plan import RoundPlan
from playbench.engine.state.runnable import MOST_LEGAL_MOVES, Runnable
from playbench.kit.messages import MAX_SEATS, Move
from playbench.kit.state.records import Record, filled, link, up_to


class TrainingSpace(Record):
    game: Runnable = link()
    blank: Runnable = link()
    mind: Mind = link()
    intuition: LearnedIntuition = link()
    own_judge: Evaluator = link()
    rivals_judge: Evaluator = link()
    own_network: Network = link()
    rivals_network: Network = link()
    gradients: Gradients = link()
    learner: Bot = link()
    movers: list[int] = link()
    moves: list[Move] = link()
    rivals: list[Bot] = link()
    plan: RoundPlan
    steer: Steer
    """For the learner. In self-play it is for every seat, and may only ban, as the rivals' may."""
    rivals_steer: Steer
    whimsical_seat: int
    whim: int
    is_opening: bool
    opening: int
    """Decisions that are still to be made at random, so that games start from many positions."""
    seed_of_game: list[int] = filled(2, 0)
    totals: list[int] = filled(11, 0)
    legal: list[Move] = up_to(MOST_LEGAL_MOVES)
    moves_made: list[int] = filled(MAX_SEATS, 0)
    rewards: list[float] = filled(MAX_SEATS, 0.0)
    is_ahead_known: list[int] = filled(MAX_SEATS, 0)
    ahead: list[float] = filled(MAX_SEATS * MAX_SEATS, 0.0)
    """While going back over a game: for each seat, what it came to expect for each seat from there on."""


GAMES, FINISHED, MOVES, DECISIONS, THOUGHTS, WORK, DRILLING, LEADS, SCORES, LUCKY, WINS = range(11)
"""The `totals`. Moves, leads and scores are of finished games.

Work is in about nanoseconds. It stands in for the clock, on which no result may depend.
"""
