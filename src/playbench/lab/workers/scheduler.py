"""Spreads an experiment's games over the workers, and gathers the results in game order."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from math import sqrt
from typing import TYPE_CHECKING, Any, Final, NamedTuple, Protocol

from playbench.bots.host.bot_names import brain_for
from playbench.bots.host.runner import Backend
from playbench.engine.version import Version
from playbench.errors import BadInputError, OutsideSubsetError, RulesError
from playbench.lab.statistics.estimates import load_statistics
from playbench.lab.statistics.tally import Example, Tally
from playbench.lab.workers.batches import MOST_AT_ONCE, Batch, Experiment, compile_game, compile_learned, play_batch

if TYPE_CHECKING:
    from playbench.lab.workers.training import BotTrainer

_POLL_SECONDS: Final = 0.05
_COST_OF_INTERPRETING: Final = (
    "That is 20 to 200 times slower. No bot can learn the game, and choices are weighed in a tenth of the games. "
    "`playbench check` lists all that does not compile."
)

RowWriter = Callable[[int, list[str]], object]
"""Takes the position of an experiment, and some of its games."""


class Progress(Protocol):
    def start(self, label: str, total: int | None, unit: str = "") -> None: ...

    def advance(self, games: int) -> None: ...

    def warn(self, message: str) -> None: ...


class Workers(Protocol):
    """Runs functions elsewhere: in the local `Pool`, or on a `Cluster`."""

    batch_seconds: float
    """How long a task should take. Batch sizes have no effect on results."""

    @property
    def size(self) -> int:
        """The tasks that can run at once."""

    @property
    def idle(self) -> int:
        """The tasks that it would take now."""

    @property
    def busy(self) -> int: ...

    def submit(self, function: Callable[..., object], *arguments: object) -> None: ...

    def collect(self, timeout: float) -> list[tuple[Any, float]]:
        """The results that are ready within the time, each with the seconds that it took."""

    def abandon(self) -> None:
        """No task that has been submitted will answer."""

    def close(self) -> None: ...


class Silence:
    def start(self, label: str, total: int | None, unit: str = "") -> None:
        pass

    def advance(self, games: int) -> None:
        pass

    def warn(self, message: str) -> None:
        pass


class Looks(NamedTuple):
    """The tallies are looked at `after` just so many games, however many workers there are."""

    after: Sequence[int] = ()
    is_enough: Callable[[Sequence[Tally]], bool] = lambda _: False


NO_LOOKS: Final = Looks()


@dataclass
class _Pace:
    aim: float
    """The seconds of a batch. It is longer for several experiments, since each one's tally has to travel."""
    games: int = 1

    def note(self, games: int, seconds: float) -> None:
        self.games = max(1, min(8 * max(games, self.games), int(games * self.aim / max(seconds, 1e-6))))


class FaultyGameError(Exception):
    """A game's code failed in this example."""

    def __init__(self, error: RulesError, experiment: Experiment, example: Example) -> None:
        super().__init__(error, experiment, example)
        self.experiment = experiment
        self.error = error
        self.example = example


def _numbered(number: int, task: tuple[Callable[..., object], tuple[object, ...]]) -> tuple[int, object]:
    return number, task[0](*task[1])


@dataclass
class Lab:
    """Runs experiments until it is stopped. After `stop`, each returns at once with what it has."""

    pool: Workers
    progress: Progress
    backend: Backend = "compiled"
    is_stopped: bool = False
    why_interpreted: str = ""
    """Why the game cannot be compiled, if it cannot."""
    effort: float = 1.0
    base: Version | None = None
    """If it is given, learned bots adapt from this version's, to each of about so many `variants`."""
    variants: int = 1

    @cached_property
    def trainer(self) -> "BotTrainer":
        from playbench.lab.workers.training import BotTrainer  # here, since many runs train nothing

        return BotTrainer(self)

    def stop(self, *_signal: object) -> None:
        self.is_stopped = True

    def choose_backend(self, version: Version, wanted: str, *, may_train: bool = False) -> None:
        """Bots are trained in compiled code, whichever backend they then play on."""
        if wanted == "interpreted":
            self.backend = "interpreted"
            if not may_train:
                return
        self.progress.start("Compiling", None)
        with suppress(KeyboardInterrupt):
            if not (may_train and not version.game.design.strategy and self._can_learn(version)):
                compiling = [(compile_game, (version,))] * self.pool.size
                self.why_interpreted = next(filter(None, self.run_tasks(compiling, meanwhile=load_statistics)), "")
        reason = "" if wanted == "interpreted" else self.why_interpreted
        if reason and wanted == "compiled":
            raise BadInputError(f"This game cannot be compiled: {reason}")
        if reason:
            self.backend = "interpreted"
            self.progress.warn(f"Running interpreted: {reason}\n{_COST_OF_INTERPRETING}")

    def _can_learn(self, version: Version) -> bool:
        """If there is training to do, its code and the players' are compiled side by side."""
        is_trained = self.trainer.is_trained(version)
        tasks = [(compile_learned, (version, at > 0 and not is_trained)) for at in range(self.pool.size)]
        return all(self.run_tasks(tasks, meanwhile=load_statistics))

    def run(self, label: str, experiment: Experiment) -> Tally:
        return self.run_all(label, [experiment])[0]

    def run_all(
        self,
        label: str,
        experiments: Sequence[Experiment],
        write_rows: RowWriter | None = None,
        *,
        paired: bool = False,
        looks: Looks = NO_LOOKS,
    ) -> list[Tally]:
        """Game n of each is played together, so a stop leaves them level. Each is `paired` with the first if asked."""
        assert not paired or len(experiments) <= MOST_AT_ONCE
        tallies = [Tally() for _ in experiments]
        wanted = [at for at, experiment in enumerate(experiments) if experiment.games]

        def take(at: int, batch: Batch) -> None:
            if batch.fault:
                raise FaultyGameError(batch.fault[0], experiments[at], batch.fault[1])
            tallies[at].merge(batch.tally)
            if write_rows:
                write_rows(at, batch.rows)

        paired = paired and wanted[:1] == [0]  # if the first sits this one out, there is nothing to pair with
        for start in range(0, len(wanted), MOST_AT_ONCE):
            group = wanted[start : start + MOST_AT_ONCE]
            ready = [self._with_brains(experiments[at]) for at in group]
            if not self.is_stopped and (start == 0 or any(one.brains for one in ready)):
                self.progress.start(label, sum(experiments[at].games for at in wanted[start:]))
            games, pace = max(one.games for one in ready), _Pace(self.pool.batch_seconds * sqrt(len(ready)))
            for first, end in pairwise([0, *(look for look in looks.after if 0 < look < games), games]):
                for batches in self._play(ready, range(first, end), pace, paired, write_rows is not None):
                    for at, batch in zip(group, batches, strict=True):
                        take(at, batch)
                if self.is_stopped or (end < games and looks.is_enough(tallies)):
                    break
        return tallies

    def _with_brains(self, experiment: Experiment) -> Experiment:
        if not self.is_stopped and any(brain_for(experiment.version.game, bot) for bot in experiment.bots):
            with suppress(KeyboardInterrupt):
                return replace(experiment, brains=self.trainer.brains(experiment))
            self.stop()
        return experiment

    def run_tasks(
        self,
        tasks: Sequence[tuple[Callable[..., object], tuple[object, ...]]],
        sizes: Sequence[int] = (),
        meanwhile: Callable[[], object] = int,
    ) -> list[Any]:
        """Their results, in order. The progress advances by any `sizes`. A stop raises KeyboardInterrupt."""
        waiting, results = list(enumerate(tasks)), dict[int, Any]()
        while len(results) < len(tasks):
            if self.is_stopped:
                raise KeyboardInterrupt
            while self.pool.idle and waiting:
                self.pool.submit(_numbered, *waiting.pop(0))
            meanwhile()
            try:
                for (number, result), _ in self.pool.collect(_POLL_SECONDS):
                    results[number] = result
                    if sizes:
                        self.progress.advance(sizes[number])
            except OutsideSubsetError:
                self.drain()
                raise
        return [results[number] for number in range(len(tasks))]

    def drain(self) -> None:
        """Before going on after a failure, so that no task of the failed work can answer late."""
        while self.pool.busy and not self.is_stopped:
            with suppress(OutsideSubsetError):
                self.pool.collect(_POLL_SECONDS)

    def _play(
        self, experiments: Sequence[Experiment], wanted: range, pace: _Pace, is_paired: bool, with_rows: bool
    ) -> Iterator[list[Batch]]:
        """In game order."""
        pool, waiting = self.pool, dict[int, list[Batch]]()
        sent = taken = wanted.start
        while taken < wanted.stop and not self.is_stopped:
            while pool.idle and sent < wanted.stop:
                share = max(pace.games // 8, -(-(wanted.stop - sent) // (2 * pool.size)))  # so that all end together
                numbers = range(sent, min(wanted.stop, sent + min(pace.games, share)))
                pool.submit(play_batch, experiments, numbers, self.backend, is_paired, with_rows)
                sent = numbers.stop
            while taken in waiting:
                yield waiting[taken]
                taken = waiting.pop(taken)[0].numbers.stop
            for batches, seconds in pool.collect(_POLL_SECONDS) if pool.busy else ():
                waiting[batches[0].numbers.start] = batches
                pace.note(len(batches[0].numbers), seconds)
                self.progress.advance(sum(batch.tally.games for batch in batches))
        for start in sorted(waiting):
            yield waiting[start]
