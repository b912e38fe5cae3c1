"""What a study comes to: its winner on fresh seeds, and the trade-off if that misses a target."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import isfinite
from typing import Any, Final

from playbench.engine.changes import Change
from playbench.lab.estimates import Estimate
from playbench.lab.metrics import metrics_of
from playbench.lab.playtest import Playtest
from playbench.lab.results import estimate_json
from playbench.lab.tuning.targets import Reading, Target
from playbench.lab.tuning.trials import UNMEASURED, Space, Trial, combined

TUNING_FORMAT: Final = 1
_MOST_ALTERNATIVES: Final = 8


@dataclass(frozen=True)
class Outcome:
    space: Space
    best: Trial
    trials: Sequence[Trial]
    """The first is the game as it was, or as near to it as the knobs allow."""
    confirmed: Sequence[Playtest]
    """The first is for the study's own number of players."""

    @property
    def targets(self) -> Sequence[Target]:
        return self.best.targets

    def changes(self, trial: Trial | None = None) -> list[Change]:
        values = self.space.values((trial or self.best).candidate)
        return [
            Change(knob.key, knob.current, values[knob.key])
            for knob in self.space.knobs
            if values[knob.key] != knob.current
        ]

    def figure(self, target: Target) -> Estimate | None:
        """On fresh seeds."""
        playtest = next(one for one in self.confirmed if one.experiment.version.players == target.players)
        metric = metrics_of(playtest).get(target.path)
        return metric.estimate if metric else None

    def is_met(self, target: Target) -> bool:
        found = self.figure(target)
        return found is not None and target.is_met(Reading(found.mean, found.error))

    @property
    def missed(self) -> list[Target]:
        return [target for target in self.targets if not self.is_met(target)]

    @property
    def at_their_limits(self) -> list[str]:
        """The settings that have moved as far as they may."""
        pairs = zip(self.space.knobs, self.best.candidate, strict=True)
        return [
            knob.key for knob, at in pairs if knob.is_ordered and at != knob.home and at in (0, len(knob.values) - 1)
        ]

    def trade_off(self) -> list[Trial]:
        """Candidates of which none is nearer than another on every target: the best at each, and then all-rounders."""
        most_played = {trial.candidate: trial for trial in sorted(self.trials, key=lambda trial: trial.games)}
        misses = {
            one: trial.misses(lambda target, found: target.miss(found.mean)) for one, trial in most_played.items()
        }
        front: list[tuple[int, ...]] = []
        for one in sorted(misses, key=lambda one: (combined(misses[one]), most_played[one].size)):
            is_beaten = any(all(a <= b for a, b in zip(misses[other], misses[one], strict=True)) for other in front)
            if not is_beaten and UNMEASURED not in misses[one]:
                front.append(one)
        champions = [min(front, key=lambda one: misses[one][at]) for at in range(len(self.targets) if front else 0)]
        chosen = list(dict.fromkeys([*front[:1], *champions, *front]))[:_MOST_ALTERNATIVES]
        return [most_played[one] for one in sorted(chosen, key=lambda one: misses[one])]

    def document(self, confirmed: Sequence[dict[str, Any]], preset: str) -> dict[str, Any]:
        def means(trial: Trial) -> list[float | None]:
            return [round(reading.mean, 9) if reading else None for reading in trial.readings]

        return {
            "format": TUNING_FORMAT,
            "best": self.space.values(self.best.candidate),
            "changes": [vars(change) for change in self.changes()],
            "preset": preset,
            "met": not self.missed,
            "targets": [
                {"metric": target.path, "players": target.players}
                | {
                    end: value if isfinite(value) else None
                    for end, value in (("low", target.low), ("high", target.high))
                }
                | {"before": before, "confirmed": estimate_json(self.figure(target)), "met": self.is_met(target)}
                for target, before in zip(self.targets, means(self.trials[0]), strict=True)
            ],
            "trade_off": [
                {"settings": self.space.values(trial.candidate), "games": trial.games, "figures": means(trial)}
                for trial in (self.trade_off() if self.missed else ())
            ],
            "candidates": len({trial.candidate for trial in self.trials}),
            "confirmed": confirmed[0],
            "also_confirmed": list(confirmed[1:]),
        }
