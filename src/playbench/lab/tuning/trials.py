"""Candidates, and playing them against the targets."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from math import fsum, sqrt
from typing import Any, Final

from playbench.engine.play.seeds import SEED_LIMIT
from playbench.engine.settings.changes import as_assignments, changes_between
from playbench.errors import BadInputError
from playbench.lab.compare.varied_settings import Knob, with_changes
from playbench.lab.playtest.measuring import Detail
from playbench.lab.playtest.metrics import matching, metrics_of, needs_side_experiments
from playbench.lab.playtest.run import Depth, Playtest, run_playtests
from playbench.lab.statistics.estimates import LIMITS, Z_95, Estimate, share_of
from playbench.lab.tuning.journal import Journal, Readings
from playbench.lab.tuning.targets import Reading, Target
from playbench.lab.workers.batches import Experiment
from playbench.lab.workers.scheduler import FaultyGameError, Lab

COST_OF_A_CHANGE: Final = 0.1
"""Moving one setting as far as it may go is as bad as missing a target by this much of its scale."""
UNMEASURED: Final = 1000.0
_GAMES_TO_FIND_METRICS: Final = 200
_POLL_SECONDS: Final = 0.05

Candidate = tuple[int, ...]
"""For each knob, the position of its value."""


@dataclass(frozen=True)
class Space:
    knobs: Sequence[Knob]

    @classmethod
    def around(cls, knobs: Sequence[Knob]) -> "Space":
        return cls([knob.with_current() for knob in knobs])

    @property
    def home(self) -> Candidate:
        """The game as it is."""
        return tuple(knob.home for knob in self.knobs)

    def values(self, candidate: Candidate) -> dict[str, Any]:
        return {knob.key: knob.values[at] for knob, at in zip(self.knobs, candidate, strict=True)}

    def size_of_change(self, candidate: Candidate) -> float:
        return fsum(knob.size_of_change(at) for knob, at in zip(self.knobs, candidate, strict=True))


def moved(candidate: Candidate, knob: int, position: int) -> Candidate:
    return (*candidate[:knob], position, *candidate[knob + 1 :])


def combined(misses: Sequence[float]) -> float:
    return sqrt(fsum(miss * miss for miss in misses))


@dataclass(frozen=True)
class Trial:
    candidate: Candidate
    games: int
    readings: Readings
    targets: Sequence[Target]
    size: float

    def misses(self, of: Callable[[Target, Reading], float]) -> list[float]:
        pairs = zip(self.targets, self.readings, strict=True)
        return [of(target, reading) if reading else UNMEASURED for target, reading in pairs]

    @property
    def loss(self) -> float:
        return combined(self.misses(lambda target, one: target.strain(one.mean))) + COST_OF_A_CHANGE * self.size

    @property
    def is_success(self) -> bool:
        return not any(self.misses(lambda target, one: not target.is_safely_met(one)))

    @property
    def rank(self) -> tuple[float, ...]:
        """Best first: those that meet every target, by the size of their change, and then the rest by their miss."""
        miss = combined(self.misses(lambda target, one: target.miss(one.mean, Z_95 * one.error)))
        return (0, self.size, self.loss) if self.is_success else (1, miss + 0.2 * COST_OF_A_CHANGE * self.size, 0)


class TrialRunner:
    """Plays candidates at every player count that the targets name. Stopping the lab raises KeyboardInterrupt."""

    def __init__(self, lab: Lab, base: Experiment, space: Space, typed: Sequence[Target], journal: Journal) -> None:
        self.lab, self._base, self.space, self._journal = lab, base, space, journal
        self.games = base.games
        self.depth: Depth = "usual" if any(needs_side_experiments(target.path) for target in typed) else "quick"
        self._player_counts = list(dict.fromkeys(target.players for target in typed))
        self._most_unfinished: dict[int, float] = {}
        self.targets, self._is_general = self._resolve(typed)
        self.trials: list[Trial] = []

    def _experiment(self, candidate: Candidate, players: int, games: int, stream: int) -> Experiment:
        """Each `stream` has seeds of its own."""
        version = replace(with_changes(self._base.version, self.space.values(candidate)), players=players)
        bots = self._base.bots if players == len(self._base.bots) else self._base.bots[:1] * players
        return Experiment(version, bots, (self._base.seed + stream) % SEED_LIMIT, games)

    def _playtests(
        self, label: str, experiments: dict[Candidate, Experiment], depth: Depth, *, paired: bool = False
    ) -> dict[Candidate, Playtest]:
        """A changed version in which the game's code fails is left out, with a warning."""
        try:
            played = run_playtests(self.lab, [*experiments.values()], depth, label=label, paired=paired)
        except FaultyGameError as fault:
            settings = fault.experiment.version.settings
            sound = {one: own for one, own in experiments.items() if own.version.settings != settings}
            if settings == self._base.version.settings or len(sound) == len(experiments):
                raise
            while self.lab.pool.busy and not self.lab.is_stopped:  # or these would pass for the next run's games
                self.lab.pool.collect(_POLL_SECONDS)
            changes = "; ".join(map(str, changes_between(self._base.version.settings, settings)))
            self.lab.progress.warn(f"Left out, since the game's code fails with it ({changes}): {fault.error}")
            return self._playtests(label, sound, depth, paired=paired) if sound else {}
        if self.lab.is_stopped:
            raise KeyboardInterrupt
        return dict(zip(experiments, played, strict=True))

    def play_beside(
        self, label: str, candidates: Sequence[Candidate], games: int, stream: int, depth: Depth | None = None
    ) -> list[list[Playtest]]:
        """Paired playtests for each number of players, the study's own first. None if any cannot be played."""
        by_count, own = [], self._base.version.players
        for players in dict.fromkeys([own, *self._player_counts]):
            try:
                experiments = {one: self._experiment(one, players, games, stream) for one in candidates}
            except BadInputError:
                return []
            played = self._playtests(label, experiments, depth if depth and players == own else self.depth, paired=True)
            if len(played) < len(experiments):
                return []
            by_count.append([*played.values()])
        return by_count

    def _resolve(self, typed: Sequence[Target]) -> tuple[list[Target], bool]:
        """One target for each metric that they name, and whether none needs the game's own measures."""
        targets, is_general, games = [], True, min(self._base.games, _GAMES_TO_FIND_METRICS)
        for players in self._player_counts:
            trial = self._experiment(self.space.home, players, games, 0)
            played = run_playtests(
                self.lab, [trial, replace(trial, detail="outcomes")], self.depth, label="Finding the metrics"
            )
            if self.lab.is_stopped:
                raise KeyboardInterrupt
            full, general = map(metrics_of, played)
            self._most_unfinished[players] = _unfinished(played[0]).high
            for target in (target for target in typed if target.players == players):
                for path in matching(target.path, full, "--target"):
                    found = full[path].estimate
                    is_share = found.scale in LIMITS if found else path.endswith("win_rate")
                    targets.append(replace(target, path=path, is_share=is_share))
                    is_general &= path in general
        for target in targets:
            if target.is_share and (target.low > 1 or 1 < target.high < float("inf")):
                raise BadInputError(f"--target: {target.path} is a share, so write 25% or 0.25.")
        return targets, is_general

    def _readings(self, playtests: Sequence[Playtest]) -> Readings:
        """From one playtest for each player count. There are none if clearly more games never end than before."""
        if any(_unfinished(one).low > self._most_unfinished[one.experiment.version.players] for one in playtests):
            playtests = []
        metrics = {one.experiment.version.players: metrics_of(one) for one in playtests}
        found = (metrics.get(target.players, {}).get(target.path) for target in self.targets)
        return [Reading(value.mean, value.error) if one and (value := one.estimate) else None for one in found]

    def try_out(self, label: str, candidates: Sequence[Candidate], games: int, stream: int) -> list[Trial]:
        """All on the same seeds. One that makes no playable game has no readings."""
        keys = {
            one: f"{games} games of stream {stream}: {as_assignments(self.space.values(one))}" for one in candidates
        }
        if new := [one for one, key in keys.items() if key not in self._journal.entries]:
            played = self._play(label, new, games, stream)
            self._journal.add({keys[one]: self._readings(played.get(one, [])) for one in new})
        trials = [
            Trial(one, games, self._journal.entries[key], self.targets, self.space.size_of_change(one))
            for one, key in keys.items()
        ]
        self.trials += trials
        return trials

    def _play(
        self, label: str, candidates: Sequence[Candidate], games: int, stream: int
    ) -> dict[Candidate, list[Playtest]]:
        experiments: dict[Candidate, list[Experiment]] = {}
        for one in candidates:
            with suppress(BadInputError):
                experiments[one] = [self._experiment(one, count, games, stream) for count in self._player_counts]
        detail: Detail = "outcomes" if self._is_general else "full"
        played: dict[Candidate, list[Playtest]] = {one: [] for one in experiments}
        for at in range(len(self._player_counts)):
            left = {one: replace(experiments[one][at], detail=detail) for one in played}
            playtests = self._playtests(label, left, self.depth) if left else {}
            played = {one: [*played[one], playtest] for one, playtest in playtests.items()}
        return played


def _unfinished(playtest: Playtest) -> Estimate:
    return share_of(playtest.main.games - playtest.main.finished, playtest.main.games)
