"""A short spell of practice in one worker, for a trained bot that meets a restriction or other numbers."""

from collections import deque
from typing import Final

from playbench.bots.core.steering import Steering
from playbench.bots.host.bot_names import LEARNED
from playbench.bots.learning.trained_bot import Brain
from playbench.bots.learning.training import schedule, tasks
from playbench.bots.learning.training.merging import Pupil, averaged, merged
from playbench.bots.learning.training.request import Assignment, Rivals
from playbench.bots.learning.training.round_plan import Lesson
from playbench.engine.play.seeds import game_seed
from playbench.engine.version import Version

_ROUNDS: Final = 12
_ROUNDS_AVERAGED: Final = 4


def adapted(
    version: Version, brain: Brain, steering: Steering, rivals_bans: tuple[int, ...] | None, effort: float, seed: int
) -> Brain:
    """Its rivals go on playing as `brain` does, with their bans. With None for those, it plays itself."""
    rivals, limit = Rivals((LEARNED,) * (version.players - 1), brain, rivals_bans or ()), version.game.rules.move_limit
    assignment = Assignment(
        version, effort=effort, start=brain, field=rivals if rivals_bans is not None and rivals.names else None
    )

    def practised(pupil: Pupil, lesson: Lesson, work: float, step: int) -> tasks.Practised:
        own_seed, noise = (game_seed(seed, number) >> 66 for number in (step, -1))
        return tasks.practise(version, pupil.brain, pupil.squares, rivals, lesson, own_seed, int(work), noise, steering)

    pupil, lately = Pupil.of(brain), deque[Brain](maxlen=_ROUNDS_AVERAGED)
    probe = Lesson(batch=1 << 40, most_moves=limit, is_self_play=assignment.field is None)
    habits = schedule.Habits.of(practised(pupil, probe, schedule.SECOND / 200, _ROUNDS).totals, limit)
    for step in range(_ROUNDS):
        lesson = schedule.lesson_for(assignment, brain, habits, (step + 0.5) / _ROUNDS)
        copy = practised(pupil, lesson, 1 + schedule.work_for(assignment, brain, habits) / _ROUNDS, step)
        pupil, habits = merged(pupil, [copy], 0.0), habits.after(copy.totals)
        lately.append(pupil.brain)
    return schedule.in_earnest(averaged(lately), version, habits)
