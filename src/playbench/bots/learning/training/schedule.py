"""How long a training is, and how each round of it goes. These numbers were found by trial, on a dozen games."""

from math import sqrt
from typing import Final

from playbench.bots.learning.trained_bot import Brain, Data
from playbench.bots.learning.training.request import TrainingRequest
from playbench.bots.learning.training.round_plan import RoundPlan
from playbench.bots.learning.training.tasks import Totals
from playbench.engine.state.declarations import spots_in
from playbench.engine.state.derived_methods import has_secrets
from playbench.engine.version import Version
from playbench.kit.state.secrets import Sight

SECOND: Final = 10**9
"""Of work. One core takes a little longer over it."""
_USUAL_WORK: Final = 18 * SECOND
_USUAL_GAME: Final = SECOND // 8000
_MOST_WORK: Final = 400 * SECOND
_DRILLS_A_GAME: Final = 150


class Habits(Data):
    """What a game of the learner's is like, lately."""

    work: float
    drilling: float
    """The part of the work that went on drills."""
    moves: float
    thoughts: float
    lead: float
    score: float
    luck: float
    """The share of games that shuffle or roll."""

    @classmethod
    def of(cls, totals: Totals, moves_if_endless: float) -> "Habits":
        finished = max(1, totals.finished)
        return cls(
            work=totals.work / totals.games,
            drilling=totals.drilling / totals.games,
            moves=totals.moves / finished if totals.finished else moves_if_endless,
            thoughts=totals.thoughts / totals.games,
            lead=totals.leads / finished,
            score=totals.scores / finished,
            luck=totals.lucky / totals.games,
        )

    def after(self, totals: Totals) -> "Habits":
        latest, weight = Habits.of(totals, self.moves), totals.games / (totals.games + 20)
        return Habits(**{name: value + weight * (getattr(latest, name) - value) for name, value in self})


def _is_all_dice(version: Version, habits: Habits) -> bool:
    """Luck and no secrets. The best move then gains so little that finding it takes many games, and small steps."""
    return habits.luck > 0.5 and not has_secrets(version.game.rules)


def work_for(request: TrainingRequest, brain: Brain, habits: Habits) -> float:
    """For the whole training. A longer game gets more, though that buys fewer games."""
    growth = sqrt(habits.work / _USUAL_GAME) if habits.thoughts else 0.0  # a game of pure luck has nothing to learn
    usual = _MOST_WORK if brain.trusts_strategy else _USUAL_WORK * max(growth, sqrt(growth) * sqrt(sqrt(growth)))
    if _is_all_dice(request.version, habits):
        usual = max(usual, 2.5 * min(usual, _USUAL_WORK))
    return request.effort * min(_MOST_WORK, usual)


def _boldness(version: Version, habits: Habits) -> float:
    """From 0 to 1. Where a few decisions settle a game, and sealed ones most of all, bold changes go in circles."""
    is_sealed = any(spot.sight is Sight.SEALED for spot in spots_in(version.game.rules))
    return min(1.0, habits.thoughts / version.players / (60 if is_sealed else 20))


def greed_for(version: Version, brain: Brain, habits: Habits) -> float:
    return 400.0 if brain.trusts_strategy else 35.0 + 55.0 * _boldness(version, habits)


def in_earnest(brain: Brain, version: Version, habits: Habits) -> Brain:
    """It keeps its mix where rivals could read its secrets, or where no luck makes one game differ from the next."""
    patience = min(4 * habits.moves + 100 * version.players, version.game.rules.move_limit / 2) / version.players
    sharpness = 20.0 if brain.trusts_strategy or _is_all_dice(version, habits) or version.is_cooperative else 1.0
    return brain.changed(patience=max(1, int(patience)), sharpness=sharpness)


def plan_for(request: TrainingRequest, brain: Brain, habits: Habits, done: float) -> RoundPlan:
    """It starts bold and curious, and ends careful. A brain that has been trained before starts halfway."""
    version = request.version
    left = (1.0 - done) * (0.5 if request.start and not request.field else 1.0)
    decisions = max(1.0, habits.thoughts / (1 if request.field else version.players))
    bold, is_secretive = _boldness(version, habits), has_secrets(version.game.rules)
    plan = RoundPlan(
        rate=(0.004 + 0.001 * bold) * (0.1 + 0.9 * left) * min(1.0, 0.2 + 10.0 * done),
        floor=0.02,
        batch=int(64 + 1000 / decisions),
        value_weight=0.25,
        worth_weight=1.0,
        foresight=1 - (0.3 - 0.27 * bold * is_secretive * (1 - done * done)) / sqrt(max(1.0, decisions / 25)),
        margin_weight=0.2 * left * bold,
        pull=0.025 * bold * left + 0.008,
        follow_up=0.1 * bold * is_secretive,
        caution=0.2 / sqrt(decisions),
        mixing=(0.001 + (0.02 + 0.03 * bold) * left * left) / sqrt(decisions),
        experiments=(0.02 + 0.04 * bold) * left,
        openings=0.5,
        longest_opening=int(min(24, 0.6 * habits.thoughts + 1)),
        whims=min(1.0, 1.5 * left) * bold,
        usual_lead=max(0.5, habits.lead),
        usual_score=habits.score,
        cost_of_a_move=0.01 / decisions,
        most_moves=min(version.game.rules.move_limit, int(4 * habits.moves) + 200),
        is_self_play=request.field is None,
    )
    if brain.trusts_strategy:  # drills teach it, and the end of so long a game adds little
        plan.drills = min(1.0, _DRILLS_A_GAME / max(1.0, habits.thoughts))
        plan.rate, plan.floor, plan.batch = 0.25 * plan.rate, 0.05, 32
        plan.value_weight, plan.worth_weight, plan.margin_weight = 0.05, 0.1, 0.5
        plan.pull = plan.follow_up = plan.openings = plan.whims = 0.0
        plan.foresight = 0.85
    elif version.is_cooperative:  # there is nobody to outguess, and a lost game is still worth dragging out
        plan.foresight, plan.cost_of_a_move, plan.margin_weight = 0.5, 0.0, 0.6 + 0.3 * left
        plan.experiments, plan.mixing, plan.caution = 0.4 * plan.experiments, 0.4 * plan.mixing, 0.4 * plan.caution
        plan.follow_up = plan.openings = plan.whims = 0.0
    elif _is_all_dice(version, habits):
        plan.rate, plan.foresight, plan.experiments = 0.5 * plan.rate, 0.5, 2 * plan.experiments
    return plan


def momentum_for(version: Version, brain: Brain, habits: Habits, done: float) -> float:
    return 0.7 if brain.trusts_strategy else 0.75 * _boldness(version, habits) * (1 - done * done)
