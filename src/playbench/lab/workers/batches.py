"""The unit of work: some games of one experiment, played and tallied in a worker."""

import threading
from array import array
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Final

from playbench.bots.host.line_up import Brains
from playbench.bots.host.runner import Backend, Outcome, Runner
from playbench.compiler.passes import RefusedError
from playbench.compiler.types.steps import Fault
from playbench.engine.play.match import Gift
from playbench.engine.play.seeds import game_seed
from playbench.engine.version import Version
from playbench.errors import OutsideSubsetError, RulesError
from playbench.kit.state.records import NOTHING
from playbench.lab.playtest.measuring import Detail, Measurer
from playbench.lab.playtest.roles import item_roles, names_by_seat, role_names
from playbench.lab.playtest.sides import win_shares
from playbench.lab.statistics.estimates import Scale
from playbench.lab.statistics.pairing import MeasuredGame
from playbench.lab.statistics.tally import Example, Tally, key_for
from playbench.sheets.text import as_text

MOST_AT_ONCE: Final = 40
"""Experiments in one batch."""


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
    rows: list[list[object]] = field(default_factory=list)
    fault: tuple[RulesError, Example] | None = None


def row_header(version: Version) -> list[str]:
    columns = ["bot", "score", "win", *(["role"] if role_names(version) else [])]
    per_seat = [f"{column}_{seat}" for column in columns for seat in range(version.players)]
    return ["game", "finished", "rounds", "turns", "decisions", "minutes", *per_seat]


_PREPARING: Final = threading.Lock()
_OF_THIS_THREAD: Final = threading.local()


def prepared(version: Version, bots: tuple[str, ...], backend: Backend, brains: Brains = ()) -> tuple[Runner, Measurer]:
    """A runner holds the game being played, and a cluster's worker may have several threads."""
    if not hasattr(_OF_THIS_THREAD, "runner"):
        _OF_THIS_THREAD.runner = lru_cache(maxsize=MOST_AT_ONCE)(lambda *key: (Runner(*key), Measurer(key[0])))
    with _PREPARING:
        ready: tuple[Runner, Measurer] = _OF_THIS_THREAD.runner(version, bots, backend, brains)
    return ready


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


def play_batch(experiments: Sequence[Experiment], numbers: range, backend: Backend, is_paired: bool) -> list[Batch]:
    """The same games of each experiment. After a fault, the rest are left unplayed."""
    batches = [Batch(numbers) for _ in experiments]
    tables = [_Table(experiment, backend) for experiment in experiments]
    for number in numbers:
        first = None
        for table, batch in zip(tables, batches, strict=True):
            if number >= table.experiment.games:
                continue
            try:
                measured = (_weigh_items if table.experiment.items else _measure_game)(table, number, batch)
            except RulesError as error:
                batch.fault = (RulesError(error.cause, error.place), table.example())
                return batches
            if table is tables[0]:
                first = measured
            elif is_paired and first:
                batch.tally.pairing.add(first, measured)
    return batches


class _Table:
    def __init__(self, experiment: Experiment, backend: Backend) -> None:
        self.experiment = experiment
        self.runner, self.measurer = prepared(experiment.version, experiment.bots, backend, experiment.brains)
        self._number, self._seed = 0, 0
        self._gift: Gift | None = None
        self._example: Example | None = None

    def play(self, number: int, gift: Gift | None = None) -> Outcome:
        self._number, self._seed, self._gift = number, game_seed(self.experiment.seed, number), gift
        self._example = None
        return self.runner.play(self._seed, number % len(self.experiment.bots), gift)

    def example(self, _measure: str = "") -> Example:
        """The game just played."""
        if self._example is None:
            bots, runner = self.experiment.bots_by_seat(self._number), self.runner
            movers, moves = array("b", runner.movers()), array("q", runner.moves())
            self._example = Example(self._number, self._seed, self._gift, bots, movers, moves)
        return self._example


def _measure_game(table: _Table, number: int, batch: Batch) -> MeasuredGame:
    outcome, measures = table.play(number), batch.tally.new_game()
    bots, measurer = table.experiment.bots_by_seat(number), table.measurer
    measurer.measure(table.runner, outcome, bots, measures, table.experiment.detail)
    batch.tally.add(measures, table.example, is_finished=outcome.is_finished)
    wins: Sequence[object] = win_shares(outcome) if outcome.is_finished else [""] * len(bots)
    length = [outcome.rounds, outcome.turns, outcome.decisions, round(measurer.minutes(outcome), 2)]
    roles = map(as_text, names_by_seat(measurer.roles, outcome)) if measurer.roles else ()
    batch.rows.append(
        [number, int(outcome.is_finished), *length, *map(as_text, bots), *measurer.scores(outcome), *wins, *roles]
    )
    return MeasuredGame(measures.pairs, batch.tally.scales, outcome.is_finished)


def _weigh_items(table: _Table, number: int, batch: Batch) -> MeasuredGame:
    version = table.experiment.version
    lot, owners = game_seed(table.experiment.seed, -1 - number), item_roles(version)
    without, measures, examples = table.play(number), batch.tally.new_game(), {}
    for item in table.experiment.items if without.is_finished else ():
        takers = [seat for seat, role in enumerate(without.roles) if owners[item] in (role, NOTHING)]
        if not takers:
            continue
        seat = takers[lot % len(takers)]
        outcome, name = table.play(number, Gift(seat, item)), f"item_worth/{key_for(version.items[item])}"
        if outcome.is_finished:
            measures.average(name, win_shares(outcome)[seat] - win_shares(without)[seat], 1, Scale.DIFFERENCE)
            examples[name] = table.example()
    batch.tally.add(measures, examples.__getitem__, is_finished=without.is_finished)
    return MeasuredGame(measures.pairs, batch.tally.scales, without.is_finished)
