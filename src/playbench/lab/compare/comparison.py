"""Several versions of a game on the same seeds, each set against the first."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Final

from playbench.engine.settings.changes import Change, changes_between
from playbench.lab.playtest.findings import Finding
from playbench.lab.playtest.metrics import OTHER, metrics_of
from playbench.lab.playtest.run import Playtest
from playbench.lab.statistics.differences import Difference, Verdict, difference
from playbench.lab.statistics.estimates import Estimate, estimate_json

if TYPE_CHECKING:
    from playbench.lab.choices.changes import Shift

COMPARISON_FORMAT: Final = 1


@dataclass(frozen=True)
class MetricChange:
    variant: int
    path: str
    measure: str
    change: Difference | None
    """None if only one of the two has the metric."""
    tests: int

    @cached_property
    def interval(self) -> Estimate | None:
        return self.change.interval(self.tests) if self.change else None

    @cached_property
    def verdict(self) -> Verdict | None:
        return self.change.verdict(self.tests) if self.change else None

    @property
    def games_needed(self) -> int | None:
        return self.change.games_needed(self.tests) if self.change and self.verdict == "too few games" else None

    @property
    def size(self) -> float:
        """How surely large it is, in margins that matter."""
        if not (self.change and self.interval and self.verdict == "different"):
            return 0.0
        least = min(abs(self.interval.low), abs(self.interval.high))
        return least / self.change.margin


@dataclass(frozen=True)
class FindingChange:
    variant: int
    finding: Finding
    has_appeared: bool
    is_clear: bool
    """Its measure really moved. Otherwise it may only have wobbled across the limit."""


def identity(finding: Finding) -> tuple[str, str]:
    return finding.check.concern.kind, finding.check.concern.subject


class Comparison:
    """The playtests must have been paired."""

    def __init__(self, names: Sequence[str], playtests: Sequence[Playtest]) -> None:
        self.names, self.playtests = names, playtests
        found = [entry for variant in range(1, len(playtests)) for entry in self._differences(variant)]
        self.tests = max(1, sum(change is not None for *_, change in found))
        self.metrics = [MetricChange(*entry, self.tests) for entry in found]
        self.shifts = self._shifts()
        self.findings = [change for variant in range(1, len(playtests)) for change in self._findings(variant)]

    def rule_changes(self, variant: int, since: int = 0) -> list[Change]:
        return changes_between(*(self.playtests[at].experiment.version.settings for at in (since, variant)))

    def of(self, variant: int) -> list[MetricChange]:
        return [change for change in self.metrics if change.variant == variant]

    def _differences(self, variant: int) -> Iterator[tuple[int, str, str, Difference | None]]:
        first, other = self.playtests[0], self.playtests[variant]
        before, after = metrics_of(first), metrics_of(other)
        is_same_game = first.experiment == other.experiment
        for path in sorted(before | after, key=lambda path: path if path.startswith(OTHER) else ""):
            measure = (before.get(path) or after[path]).measure
            one, two = (
                metrics[path].tally if path in metrics else playtest.main
                for metrics, playtest in ((before, first), (after, other))
            )
            yield variant, path, measure, difference(one, two, measure, is_same_game=is_same_game)

    def _shifts(self) -> dict[int, list["Shift"]]:
        """Of choices and plans, for each variant."""
        studies = [playtest.study for playtest in self.playtests]
        if studies[0] is None:
            return {variant: [] for variant in range(1, len(studies))}
        from playbench.lab.choices.changes import clear_shifts, possible_shifts  # here, since it is slow to load

        possible = {variant: possible_shifts(studies[0], studies[variant]) for variant in range(1, len(studies))}
        return {variant: clear_shifts(own, sum(map(len, possible.values()))) for variant, own in possible.items()}

    def _findings(self, variant: int) -> Iterator[FindingChange]:
        before, after = ({identity(one): one for one in self.playtests[at].findings} for at in (0, variant))
        # A figure that one of them lacks has moved, unless that is because no game ended.
        clear = ("different", None) if all(self.playtests[at].main.finished for at in (0, variant)) else ("different",)
        moved = {change.measure for change in self.of(variant) if change.verdict in clear}
        rows = {shift.subject for shift in self.shifts[variant]}
        edits = [f".{change.key}." for change in self.rule_changes(variant)]
        for key, finding in (before | after).items():
            if (key in before) != (key in after):
                has_moved = any(row in rows or any(f".{row}." in edit for edit in edits) for row in finding.rows)
                yield FindingChange(variant, finding, key in after, has_moved or finding.check.concern.measure in moved)

    def document(self, variants: Sequence[dict[str, Any]]) -> dict[str, Any]:
        """`variants` holds each playtest's results."""

        def named(variant: int) -> dict[str, Any]:
            return {"variant": self.names[variant], "index": variant}

        return {
            "format": COMPARISON_FORMAT,
            "names": list(self.names),
            "variants": list(variants),
            "changes": [
                named(variant) | {"key": change.key, "before": change.before, "after": change.after}
                for variant in range(1, len(self.names))
                for change in self.rule_changes(variant)
            ],
            "differences": [
                named(change.variant)
                | {
                    "metric": change.path,
                    "difference": estimate_json(change.interval),
                    "significant": change.verdict == "different",
                    "verdict": change.verdict,
                    "games_needed": change.games_needed,
                }
                for change in self.metrics
            ],
            "choices": self._shifts_json(are_plans=False),
            "plans": self._shifts_json(are_plans=True),
            "findings": [
                named(change.variant)
                | dict(zip(("kind", "subject"), identity(change.finding), strict=True))
                | {"change": "appeared" if change.has_appeared else "went away", "clear": change.is_clear}
                for change in self.findings
            ],
        }

    def _shifts_json(self, *, are_plans: bool) -> list[dict[str, Any]]:
        return [
            {"variant": self.names[variant], "index": variant}
            | ({"name": one.subject} if are_plans else {"subject": one.subject, "move": one.move or "dealt"})
            | {"change": "better" if one.change.mean > 0 else "worse", "difference": one.change.as_json()}
            for variant, shifts in self.shifts.items()
            for one in shifts
            if one.is_a_plan == are_plans
        ]
