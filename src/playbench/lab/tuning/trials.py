"""Candidates, and playing them against the targets."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from math import fsum, sqrt
from typing import Any, Final

from playbench.engine.changes import as_assignments
from playbench.engine.errors import BadInputError
from playbench.engine.seeds import SEED_LIMIT
from playbench.engine.version import Version
from playbench.lab.batches import Experiment
from playbench.lab.estimates import Scale
from playbench.lab.knobs import Knob, with_changes
from playbench.lab.measuring import Detail
from playbench.lab.metrics import matching, metrics_of, needs_side_experiments
from playbench.lab.playtest import Depth, Playtest, run_playtests
from playbench.lab.running import Lab
from playbench.lab.tuning.journal import Journal, Readings
from playbench.lab.tuning.targets import Reading, Target

COST_OF_A_CHANGE: Final = 0.1
"""Moving one setting as far as it may go is as bad as missing a target by this much of its scale."""
UNMEASURED: Final = 1000.0
_GAMES_TO_FIND_METRICS: Final = 200
_SHARES: Final = (Scale.SHARE, Scale.DIFFERENCE)

Candidate = tuple[int, ...]
"""For each knob, the position of its value."""


@dataclass(frozen=True)
class Space:
    knobs: Sequence[Knob]

    @property
    def home(self) -> Candidate:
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
        miss = combined(self.misses(lambda target, one: target.miss(one.mean, one.error)))
        return (0, self.size, self.loss) if self.is_success else (1, miss + 0.2 * COST_OF_A_CHANGE * self.size, 0)


class Bench:
    """Plays candidates at every player count that the targets name. Stopping the lab raises KeyboardInterrupt."""

    def __init__(self, lab: Lab, base: Experiment, space: Space, typed: Sequence[Target], journal: Journal) -> None:
        self._lab, self._base, self.space, self._journal = lab, base, space, journal
        self._depth: Depth = "usual" if any(needs_side_experiments(target.path) for target in typed) else "quick"
        self.player_counts = list(dict.fromkeys(target.players for target in typed))
        self.targets, self._is_general = self._resolve(typed)
        self.trials: list[Trial] = []

    def experiment(self, version: Version, players: int, games: int, stream: int) -> Experiment:
        """Each `stream` has seeds of its own."""
        bots = self._base.bots if players == len(self._base.bots) else self._base.bots[:1] * players
        return Experiment(replace(version, players=players), bots, (self._base.seed + stream) % SEED_LIMIT, games)

    def playtests(
        self, experiments: Sequence[Experiment], depth: Depth | None = None, label: str = ""
    ) -> list[Playtest]:
        playtests = run_playtests(self._lab, experiments, depth or self._depth, label=label or "Playing")
        if self._lab.is_stopped:
            raise KeyboardInterrupt
        return playtests

    def confirm(self, version: Version, players: int, stream: int, depth: Depth) -> Playtest:
        """A whole playtest, with side experiments if the targets need them."""
        experiment = self.experiment(version, players, self._base.games, stream)
        return self.playtests([experiment], self._depth if depth == "quick" else depth, "Confirming on fresh seeds")[0]

    def _resolve(self, typed: Sequence[Target]) -> tuple[list[Target], bool]:
        """One target for each metric that they name, and whether none needs the game's own measures."""
        targets, is_general, games = [], True, min(self._base.games, _GAMES_TO_FIND_METRICS)
        for players in self.player_counts:
            trial = self.experiment(self._base.version, players, games, 0)
            full, general = map(
                metrics_of, self.playtests([trial, replace(trial, detail="outcomes")], label="Finding the metrics")
            )
            for target in (target for target in typed if target.players == players):
                for path in matching(target.path, full, "--target"):
                    found = full[path].estimate
                    targets.append(replace(target, path=path, is_share=bool(found and found.scale in _SHARES)))
                    is_general &= path in general
        for target in targets:
            if target.is_share and (target.low > 1 or 1 < target.high < float("inf")):
                raise BadInputError(f"--target: {target.path} is a share, so write 25% or 0.25.")
        return targets, is_general

    def readings(self, playtests: Sequence[Playtest]) -> Readings:
        """From one playtest for each player count."""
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
            self._journal.add({keys[one]: self.readings(played.get(one, [])) for one in new})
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
        for candidate in candidates:
            with suppress(BadInputError):
                version = with_changes(self._base.version, self.space.values(candidate))
                experiments[candidate] = [
                    self.experiment(version, count, games, stream) for count in self.player_counts
                ]
        detail: Detail = "outcomes" if self._is_general else "full"
        by_count = [
            self.playtests([replace(own[at], detail=detail) for own in experiments.values()], label=label)
            for at in range(len(self.player_counts) if experiments else 0)
        ]
        return {candidate: [playtests[at] for playtests in by_count] for at, candidate in enumerate(experiments)}
