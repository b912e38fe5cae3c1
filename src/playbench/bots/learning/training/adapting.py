"""A short spell of practice in one worker, for a trained bot that meets a restriction or other numbers."""

from collections import deque
from typing import Final

from playbench.bots.learning.brain import Brain
from playbench.bots.learning.training import syllabus, tasks
from playbench.bots.learning.training.assignment import Assignment, Rivals
from playbench.bots.learning.training.lesson import Lesson
from playbench.bots.learning.training.merging import Pupil, averaged, merged
from playbench.bots.roster import LEARNED
from playbench.bots.steering import Steering
from playbench.engine.seeds import game_seed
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
    habits = syllabus.Habits.of(practised(pupil, probe, syllabus.SECOND / 200, _ROUNDS).totals, limit)
    for step in range(_ROUNDS):
        lesson = syllabus.lesson_for(assignment, brain, habits, (step + 0.5) / _ROUNDS)
        copy = practised(pupil, lesson, 1 + syllabus.work_for(assignment, brain, habits) / _ROUNDS, step)
        pupil, habits = merged(pupil, [copy], 0.0), habits.after(copy.totals)
        lately.append(pupil.brain)
    return syllabus.in_earnest(averaged(lately), version, habits)
