"""Takes a bot through its course, or finds it already trained."""

from typing import Any, Protocol

from playbench.bots.learning.cache import Shelf
from playbench.bots.learning.trained_bot import History, TrainedBot
from playbench.bots.learning.training.loop import STAGES, Course, Standing
from playbench.bots.learning.training.request import Assignment, RunAll, Task


class Watcher(Protocol):
    def begin(self) -> None:
        """There is training to do."""

    def advance(self, done: float) -> None: ...

    def stage_ended(self, history: History) -> None: ...


class Unwatched:
    def begin(self) -> None:
        pass

    def advance(self, done: float) -> None:
        pass

    def stage_ended(self, history: History) -> None:
        pass


class TrainingStoppedError(KeyboardInterrupt):
    """Ctrl-C. The same training will go on from its last stage."""

    def __init__(self, best: TrainedBot) -> None:
        self.best = best


def in_this_process(tasks: list[Task]) -> list[Any]:
    return [function(*arguments) for function, arguments in tasks]


def train(assignment: Assignment, run_all: RunAll = in_this_process, watcher: Watcher | None = None) -> TrainedBot:
    shelf, course, watcher = Shelf(assignment), Course(assignment, run_all), watcher or Unwatched()
    if (known := shelf.bot()) and known.history.is_complete:
        return known
    watcher.begin()
    standing = shelf.standing() or course.begin()
    try:
        while len(standing.history.stages) < STAGES:
            standing = course.stage(standing, watcher.advance)
            shelf.keep(_as_bot(assignment, standing), standing)
            watcher.stage_ended(standing.history)
        bot = _as_bot(assignment, course.finish(standing))
    except KeyboardInterrupt:
        if standing.history.stages:
            raise TrainingStoppedError(_as_bot(assignment, standing)) from None
        raise
    shelf.keep(bot)
    return bot


def _as_bot(assignment: Assignment, standing: Standing) -> TrainedBot:
    return TrainedBot.of(assignment.version, standing.best, standing.history)
