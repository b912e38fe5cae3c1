"""What a study comes to: what it advises, how that did on fresh seeds, and the trade-off if that misses a target."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import isfinite
from typing import Any, Final

from playbench.engine.settings.changes import Change
from playbench.lab.compare.improvement import Judgement, Rematch
from playbench.lab.playtest.run import Playtest
from playbench.lab.statistics.estimates import Estimate, estimate_json
from playbench.lab.tuning.targets import Standing, Target
from playbench.lab.tuning.trials import UNMEASURED, Candidate, Space, Trial, TrialRunner, combined

TUNING_FORMAT: Final = 1
_MOST_ALTERNATIVES: Final = 8


@dataclass(frozen=True)
class Finalist:
    candidate: Candidate
    rematches: Sequence[Rematch]
    judgement: Judgement


@dataclass(frozen=True)
class Outcome:
    runner: TrialRunner
    best: Candidate
    """The game as it is, unless a change clearly beat it and broke nothing."""
    rematches: Sequence[Rematch]
    """The unchanged game and the best, on fresh seeds. The first is for the study's own number of players."""
    turned_down: Sequence[Finalist]

    @property
    def space(self) -> Space:
        return self.runner.space

    @property
    def trials(self) -> Sequence[Trial]:
        return self.runner.trials

    @property
    def targets(self) -> Sequence[Target]:
        return self.runner.targets

    @property
    def confirmed(self) -> list[Playtest]:
        return [rematch.after for rematch in self.rematches]

    def changes(self, candidate: Candidate | None = None) -> list[Change]:
        values = self.space.values(candidate or self.best)
        return [
            Change(knob.key, knob.current, values[knob.key])
            for knob in self.space.knobs
            if values[knob.key] != knob.current
        ]

    def figures(self, target: Target) -> list[Estimate | None]:
        """Of the unchanged game and of the best, on fresh seeds."""
        return next(one for one in self.rematches if one.players == target.players).figures(target.path)

    def standing(self, target: Target) -> Standing:
        return target.standing(self.figures(target)[1])

    @property
    def unmet(self) -> list[Target]:
        return [target for target in self.targets if self.standing(target) != "met"]

    @property
    def missed(self) -> list[Target]:
        """Clearly."""
        return [target for target in self.targets if self.standing(target) == "missed"]

    @property
    def at_their_limits(self) -> list[str]:
        """The settings that have moved as far as they may."""
        pairs = zip(self.space.knobs, self.best, strict=True)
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

    def document(
        self, confirmed: Sequence[dict[str, Any]], preset: str, reasons: Sequence[Sequence[str]]
    ) -> dict[str, Any]:
        """`reasons` says why each finalist was turned down."""

        def means(trial: Trial) -> list[float | None]:
            return [round(reading.mean, 9) if reading else None for reading in trial.readings]

        return {
            "format": TUNING_FORMAT,
            "best": self.space.values(self.best),
            "changes": [vars(change) for change in self.changes()],
            "preset": preset,
            "met": not self.unmet,
            "targets": [
                {"metric": target.path, "players": target.players}
                | {
                    end: value if isfinite(value) else None
                    for end, value in (("low", target.low), ("high", target.high))
                }
                | {
                    "before": round(before.mean, 9) if before else None,
                    "unchanged": estimate_json(before),
                    "confirmed": estimate_json(after),
                    "met": self.standing(target) == "met",
                    "verdict": self.standing(target),
                }
                for target in self.targets
                for before, after in [self.figures(target)]
            ],
            "turned_down": [
                {"settings": self.space.values(finalist.candidate), "reasons": list(why)}
                for finalist, why in zip(self.turned_down, reasons, strict=True)
            ],
            "trade_off": [
                {"settings": self.space.values(trial.candidate), "games": trial.games, "figures": means(trial)}
                for trial in (self.trade_off() if self.missed else ())
            ],
            "candidates": len({trial.candidate for trial in self.trials}),
            "confirmed": confirmed[0],
            "also_confirmed": list(confirmed[1:]),
        }
