"""The unit of work: some games of one experiment, played and tallied in a worker."""

import threading
from array import array
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Final

import numpy as np

from playbench.bots.host.bot_names import LEARNED
from playbench.bots.host.line_up import Brains
from playbench.bots.host.runner import Backend, Outcome, Runner
from playbench.compiler.passes import RefusedError
from playbench.compiler.types.steps import Fault
from playbench.engine.play.match import Gift
from playbench.engine.play.seeds import game_seed, halves_of_games
from playbench.engine.version import Version
from playbench.errors import OutsideSubsetError, RulesError
from playbench.kit.state.records import NOTHING
from playbench.lab.playtest.game_rows import game_rows
from playbench.lab.playtest.measuring import Detail, Measurer
from playbench.lab.playtest.outcomes import Outcomes
from playbench.lab.playtest.roles import item_roles
from playbench.lab.playtest.sides import win_shares
from playbench.lab.statistics.columns import Columns, GameMeasures
from playbench.lab.statistics.estimates import Scale
from playbench.lab.statistics.tally import Example, Tally, key_for

MOST_AT_ONCE: Final = 40
"""Experiments in one batch."""
_MOST_GAMES, _MOST_LOGS = 8192, 512
"""That are held at once."""
_WORTH_COMPILING: Final = 2000
"""Games, for a game's own analysis."""


@dataclass(frozen=True)
class Experiment:
    """Game n has a seed of its own, and moves every bot n seats on.

    With `items`, each game is played once as dealt and once more with each item handed to a seat that can use it.
    """

    version: Version
    bots: tuple[str, ...]
    seed: int
    games: int
    items: tuple[int, ...] = ()
    detail: Detail = "full"
    brains: Brains = ()
    """For its learned bots. The lab supplies any that are missing."""

    def bots_by_seat(self, number: int) -> list[str]:
        return [self.bots[(seat - number) % len(self.bots)] for seat in range(len(self.bots))]


@dataclass
class Batch:
    numbers: range
    tally: Tally = field(default_factory=Tally)
    rows: list[str] = field(default_factory=list)
    fault: tuple[RulesError, Example] | None = None


_PREPARING: Final = threading.Lock()
_OF_THIS_THREAD: Final = threading.local()


def prepared(version: Version, bots: tuple[str, ...], backend: Backend, brains: Brains = ()) -> tuple[Runner, Measurer]:
    """A runner holds the game being played, and a cluster's worker may have several threads."""
    if not hasattr(_OF_THIS_THREAD, "runner"):
        _OF_THIS_THREAD.runner = lru_cache(maxsize=MOST_AT_ONCE)(lambda *key: (Runner(*key), Measurer(key[0])))
    with _PREPARING:
        ready: tuple[Runner, Measurer] = _OF_THIS_THREAD.runner(version, bots, backend, brains)
    return ready


def compile_learned(version: Version, for_training: bool) -> bool:
    """Whether bots can learn the game. Where they can, nothing needs it compiled without them."""
    from playbench.bots.learning.training import merging, tasks

    brain = merging.blank_brain(0)
    with suppress(RulesError, ImportError, OSError):
        if for_training:
            tasks.prepare(version, brain)
        else:
            prepared(version, (LEARNED,) * version.players, "compiled", ((LEARNED, brain),))
        return True
    return False


def compile_game(version: Version) -> str | None:
    """Make the game ready to run compiled, or give the reason why it cannot be."""
    try:
        prepared(version, ("random",) * version.players, "compiled")
    except OutsideSubsetError as error:
        refusals = error.refusals if isinstance(error, RefusedError) else ()
        if any(
            refusal.fault is Fault.UNDECLARED for refusal in refusals
        ):  # interpreted, it would leak and be miscopied
            raise RulesError(f"{error.cause}. `playbench check` lists all such fields.", error.place) from error
        return str(error)
    except (ImportError, OSError) as error:
        return f"the compiler's library, llvmlite, cannot be loaded ({error})"
    return None


def play_batch(
    experiments: Sequence[Experiment], numbers: range, backend: Backend, is_paired: bool, with_rows: bool = False
) -> list[Batch]:
    """The same games of each experiment. After a fault, only the earliest game with one is of use."""
    batches = [Batch(numbers) for _ in experiments]
    tables = [_Table(experiment, backend, with_rows) for experiment in experiments]
    step = min(table.games_at_once for table in tables)
    for start in numbers[::step]:
        some, first, faults = range(start, min(numbers.stop, start + step)), None, []
        for table, batch in zip(tables, batches, strict=True):
            if own := range(start, min(some.stop, table.experiment.games)):
                try:
                    columns = table.play(own, batch)
                except RulesError as error:
                    faults.append((table.first_fault(own, error), batch))
                    continue
                if table is tables[0]:
                    first = columns
                elif is_paired and first:
                    batch.tally.pairing.add(first, columns)
        if faults:
            fault, batch = min(faults, key=lambda pair: pair[0][1].number)
            batch.fault = fault
            break
    return batches


class _Table:
    def __init__(self, experiment: Experiment, backend: Backend, with_rows: bool) -> None:
        self.experiment, self._with_rows = experiment, with_rows
        self._runner, self._measurer = prepared(experiment.version, experiment.bots, backend, experiment.brains)
        self._reads_events = experiment.detail == "full" and self._measurer.own.has_measures
        self._may_compile = backend == "compiled" and experiment.games >= _WORTH_COMPILING
        self.games_at_once = _MOST_LOGS if self._reads_events or experiment.items else _MOST_GAMES
        self._last: tuple[int, Gift | None] = 0, None

    def play(self, numbers: range, batch: Batch) -> Columns:
        return self._weigh_items(numbers, batch) if self.experiment.items else self._measure(numbers, batch)

    def first_fault(self, numbers: range, error: RulesError) -> tuple[RulesError, Example]:
        """A series does not say which of its games failed, so it is halved until one is left."""
        while len(numbers) > 1 and not self.experiment.items:
            half = len(numbers) // 2
            try:
                self._measure(numbers[:half], Batch(numbers))
                numbers = numbers[half:]
            except RulesError as earlier:
                numbers, error = numbers[:half], earlier
        if not self.experiment.items:
            with suppress(RulesError):
                self._play_one(numbers[0])
        return RulesError(error.cause, error.place), self._last_played()

    def _example(self, number: int, gift: Gift | None, movers: "array[int]", moves: "array[int]") -> Example:
        seed, bots = game_seed(self.experiment.seed, number), self.experiment.bots_by_seat(number)
        return Example(number, seed, gift, bots, movers, moves)

    def _play_one(self, number: int, gift: Gift | None = None) -> Outcome:
        self._last = number, gift
        return self._runner.play(game_seed(self.experiment.seed, number), number % len(self.experiment.bots), gift)

    def _last_played(self) -> Example:
        return self._example(*self._last, array("b", self._runner.movers()), array("q", self._runner.moves()))

    def _measure(self, numbers: range, batch: Batch) -> Columns:
        experiment, rotation = self.experiment, numbers.start % len(self.experiment.bots)
        seeds = halves_of_games(experiment.seed, numbers)
        games = Outcomes(self._runner.play_series(seeds, rotation, keeps_logs=self._reads_events), self._runner.places)
        columns = self._measurer.measure(games, experiment.bots, rotation, experiment.detail)
        if self._reads_events:
            self._measurer.own.measure(games, columns, may_compile=self._may_compile)
        example = cache(lambda at: self._example(numbers[at], None, *games.moves_of(at)))
        batch.tally.add(columns, lambda _, at: example(at))
        if self._with_rows:
            batch.rows += game_rows(experiment.version, experiment.bots, numbers, games)
        return columns

    def _weigh_items(self, numbers: range, batch: Batch) -> Columns:
        version, examples = self.experiment.version, dict[tuple[str, int], Example]()
        owners, measured, is_finished = item_roles(version), [GameMeasures() for _ in numbers], []
        for at, number in enumerate(numbers):
            without, lot = self._play_one(number), game_seed(self.experiment.seed, -1 - number)
            is_finished.append(without.is_finished)
            for item in self.experiment.items if without.is_finished else ():
                if takers := [seat for seat, role in enumerate(without.roles) if owners[item] in (role, NOTHING)]:
                    seat, name = takers[lot % len(takers)], f"item_worth/{key_for(version.items[item])}"
                    if (outcome := self._play_one(number, Gift(seat, item))).is_finished:
                        gain = win_shares(outcome)[seat] - win_shares(without)[seat]
                        measured[at].average(name, gain, 1, Scale.DIFFERENCE)
                        examples[name, at] = self._last_played()
        columns = Columns(np.array(is_finished))
        columns.note_games(measured)
        batch.tally.add(columns, lambda *key: examples[key])
        return columns
