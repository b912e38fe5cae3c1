"""A short spell of practice in one worker, for a trained bot that meets a restriction or other numbers."""

from collections import deque
from typing import Final

from playbench.bots.core.steering import Steering
from playbench.bots.host.bot_names import LEARNED
from playbench.bots.learning.trained_bot import Brain
from playbench.bots.learning.training import schedule, tasks
from playbench.bots.learning.training.merging import Learner, averaged, merged
from playbench.bots.learning.training.request import Rivals, TrainingRequest
from playbench.bots.learning.training.round_plan import RoundPlan
from playbench.engine.play.seeds import game_seed
from playbench.engine.version import Version

_ROUNDS: Final = 12
_ROUNDS_AVERAGED: Final = 4


def adapted(
    version: Version, brain: Brain, steering: Steering, rivals_bans: tuple[int, ...] | None, effort: float, seed: int
) -> Brain:
    """Its rivals go on playing as `brain` does, with their bans. With None for those, it plays itself."""
    rivals, limit = Rivals((LEARNED,) * (version.players - 1), brain, rivals_bans or ()), version.game.rules.move_limit
    request = TrainingRequest(
        version, effort=effort, start=brain, field=rivals if rivals_bans is not None and rivals.names else None
    )

    def practised(learner: Learner, plan: RoundPlan, work: float, step: int) -> tasks.Practised:
        own_seed, noise = (game_seed(seed, number) >> 66 for number in (step, -1))
        return tasks.practise(
            version, learner.brain, learner.squares, rivals, plan, own_seed, int(work), noise, steering
        )

    learner, lately = Learner.of(brain), deque[Brain](maxlen=_ROUNDS_AVERAGED)
    probe = RoundPlan(batch=1 << 40, most_moves=limit, is_self_play=request.field is None)
    habits = schedule.Habits.of(practised(learner, probe, schedule.SECOND / 200, _ROUNDS).totals, limit)
    for step in range(_ROUNDS):
        plan = schedule.plan_for(request, brain, habits, (step + 0.5) / _ROUNDS)
        copy = practised(learner, plan, 1 + schedule.work_for(request, brain, habits) / _ROUNDS, step)
        learner, habits = merged(learner, [copy], 0.0), habits.after(copy.totals)
        lately.append(learner.brain)
    return schedule.in_earnest(averaged(lately), version, habits)
