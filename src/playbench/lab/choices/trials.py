"""Games in which the first bot is watched, and may be steered. Game n has it in seat n, counted round the table."""

from array import array
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from playbench.bots.core.choice_counter import FIGURES, ROW_FIGURES
from playbench.bots.core.steering import Steering
from playbench.bots.host.bot_names import LEARNED
from playbench.bots.host.runner import Backend
from playbench.engine.play.seeds import game_seed
from playbench.engine.version import Version
from playbench.errors import RulesError
from playbench.kit.state.records import NOBODY
from playbench.lab.playtest.sides import win_shares
from playbench.lab.statistics.estimates import Estimate, Scale, estimate
from playbench.lab.statistics.tally import Example
from playbench.lab.workers.batches import prepared

if TYPE_CHECKING:
    from playbench.bots.learning.trained_bot import Brain

Numbers = NDArray[np.float64]
_RIVAL: Final = f"{LEARNED}:rival"


@dataclass(frozen=True)
class Player:
    """A bot that can be steered: a learned one if it has a brain."""

    name: str
    brain: "Brain | None" = None
    steering: Steering = field(default_factory=Steering)

    def without(self, *subjects: int) -> "Player":
        return replace(self, steering=self.steering._replace(bans=(*self.steering.bans, *subjects)))

    def held_to(self, *subjects: int, times: int = 1, wastes: bool = False) -> "Player":
        return replace(self, steering=Steering(self.steering.bans, subjects, times, wastes))

    @property
    def unurged(self) -> "Player":
        return self.held_to()


@dataclass(frozen=True)
class Trial:
    version: Version
    player: Player
    rivals: Player
    seed: int
    games: Sequence[int]
    patience: Sequence[int] = ()
    """For each game, if its steering waits."""
    is_counted: bool = False

    def part(self, start: int, stop: int) -> "Trial":
        return replace(self, games=self.games[start:stop], patience=self.patience[start:stop])


class _Played(NamedTuple):
    outcomes: "array[float]"
    figures: "array[int]"
    row_figures: "array[int]"
    fault: str


@dataclass(frozen=True)
class Results:
    """Of the watched seat, with a row for each game. One that never ends, or fails, is lost."""

    trial: Trial
    parts: Sequence[_Played]

    @property
    def fault(self) -> str:
        return next((part.fault for part in self.parts if part.fault), "")

    def _joined(self, name: str, kind: type, *shape: int) -> NDArray[np.float64]:
        joined = np.concatenate([np.frombuffer(getattr(part, name), kind) for part in self.parts] or [np.zeros(0)])
        return joined.astype(np.float64).reshape(len(self.trial.games), *shape)

    @cached_property
    def _outcomes(self) -> Numbers:
        return self._joined("outcomes", np.float64, 4)

    @property
    def wins(self) -> Numbers:
        return self._outcomes[:, 0]

    @property
    def leads(self) -> Numbers:
        """Over the rivals' average. With no rivals, the score."""
        return self._outcomes[:, 1]

    @property
    def rounds(self) -> Numbers:
        return self._outcomes[:, 2]

    @property
    def moves(self) -> Numbers:
        return self._outcomes[:, 3]

    @cached_property
    def figures(self) -> Numbers:
        """By game, subject and the census's figure."""
        return self._joined("figures", np.int32, self.trial.version.subjects.count, FIGURES)

    @cached_property
    def row_figures(self) -> Numbers:
        return self._joined("row_figures", np.int32, self.trial.version.subjects.row_count, ROW_FIGURES)


def play_trial(trial: Trial, backend: Backend) -> _Played:
    version, played = trial.version, _Played(array("d"), array("i"), array("i"), "")
    names, brains = _line_up(trial)
    runner = prepared(version, names, backend, brains)[0]
    runner.steer([trial.player.steering, *[trial.rivals.steering] * (version.players - 1)])
    try:
        for at, number in enumerate(trial.games):
            seat = number % version.players
            runner.watch(seat if trial.is_counted else NOBODY, trial.patience[at] if trial.patience else 0)
            try:
                outcome = runner.play(game_seed(trial.seed, number), seat)
            except RulesError as error:  # steering leads where no bot would go
                played = played._replace(fault=played.fault or str(error))
                played.outcomes.extend((0.0, 0.0, 0.0, 0.0))
            else:
                lead = outcome.lead(seat) / version.game.rules.score_unit
                win = win_shares(outcome)[seat] * outcome.is_finished
                played.outcomes.extend((win, lead, outcome.rounds, len(runner.movers()) if trial.is_counted else 0))
            if trial.is_counted:
                played.figures.extend(runner.figures())
                played.row_figures.extend(runner.row_figures())
    finally:  # the runner serves other experiments too
        runner.steer([Steering()] * version.players)
        runner.watch(NOBODY, 0)
    return played


def example_of(trial: Trial, backend: Backend) -> Example | None:
    """Its last game, unless it has none or that fails."""
    if not trial.games or play_trial(trial, backend).fault:
        return None
    number, (names, brains) = trial.games[-1], _line_up(trial)
    runner, players = prepared(trial.version, names, backend, brains)[0], trial.version.players
    bots = [(trial.rivals if seat != number % players else trial.player).name for seat in range(players)]
    return Example(
        number, game_seed(trial.seed, number), None, bots, array("b", runner.movers()), array("q", runner.moves())
    )


def _line_up(trial: Trial) -> tuple[tuple[str, ...], tuple[tuple[str, "Brain"], ...]]:
    player, rivals, others = trial.player, trial.rivals, trial.version.players - 1
    if player.brain is None or rivals.brain is None:
        return (player.name, *[rivals.name] * others), ()
    if player.brain is rivals.brain or not others:
        return (LEARNED,) * (others + 1), ((LEARNED, player.brain),)
    return (LEARNED, *[_RIVAL] * others), ((LEARNED, player.brain), (_RIVAL, rivals.brain))


def mean_of(scale: Scale, totals: Numbers, cases: Numbers | None = None) -> Estimate | None:
    """With a total for each game."""
    pairs = zip(np.round(totals, 6).tolist(), [1.0] * len(totals) if cases is None else cases.tolist(), strict=True)
    return estimate(scale, Counter(pair for pair in pairs if pair[1]))
