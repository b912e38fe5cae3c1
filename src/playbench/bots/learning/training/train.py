"""Takes a bot through its training, or finds it already trained."""

from typing import Any

from playbench.bots.learning.cache import CacheEntry
from playbench.bots.learning.trained_bot import History, TrainedBot
from playbench.bots.learning.training.loop import STAGES, Standing, TrainingLoop
from playbench.bots.learning.training.request import RunAll, Task, TrainingRequest


class Watcher:
    def begin(self) -> None:
        """There is training to do."""

    def advance(self, done: float) -> None:
        """From 0 to 1."""

    def stage_ended(self, history: History) -> None:
        """The best bot so far is in the cache."""


class TrainingStoppedError(KeyboardInterrupt):
    """Ctrl-C. The same training will go on from its last stage."""

    def __init__(self, best: TrainedBot) -> None:
        self.best = best


def in_this_process(tasks: list[Task]) -> list[Any]:
    return [function(*arguments) for function, arguments in tasks]


def train(request: TrainingRequest, run_all: RunAll = in_this_process, watcher: Watcher | None = None) -> TrainedBot:
    cache_entry, loop, watcher = CacheEntry(request), TrainingLoop(request, run_all), watcher or Watcher()
    if (known := cache_entry.bot()) and known.history.is_complete:
        return known
    watcher.begin()
    standing = cache_entry.standing() or loop.begin()
    try:
        while len(standing.history.stages) < STAGES:
            standing = loop.stage(standing, watcher.advance)
            cache_entry.keep(_as_bot(request, standing), standing)
            watcher.stage_ended(standing.history)
        bot = _as_bot(request, loop.finish(standing))
    except KeyboardInterrupt:
        if standing.history.stages:
            raise TrainingStoppedError(_as_bot(request, standing)) from None
        raise
    cache_entry.keep(bot)
    return bot


def _as_bot(request: TrainingRequest, standing: Standing) -> TrainedBot:
    return TrainedBot.of(request.version, standing.best, standing.history)
