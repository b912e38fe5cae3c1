"""The choices and plans that are clearly stronger or weaker in one version than in another."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import hypot
from statistics import NormalDist, fmean
from typing import Final

from playbench.lab.choices.screening import Choice
from playbench.lab.choices.study import Study
from playbench.lab.playtest.findings import FALSE_ALARM_RATE
from playbench.lab.statistics.estimates import FEWEST_GAMES, Z_95, Estimate, Scale

_SMALLEST: Final = 0.05
"""Of the chance of winning."""


@dataclass(frozen=True)
class Shift:
    """In a seat's chance of winning."""

    subject: str
    move: str | None
    label: str
    experiment: str
    before: Estimate
    after: Estimate

    @property
    def change(self) -> Estimate:
        """Its error comes from the intervals, since a figure that is the same in every game has none of its own."""
        error = hypot(*((one.high - one.low) / 2 / Z_95 for one in (self.before, self.after)))
        games = min(self.before.games, self.after.games)
        return Estimate.normal(Scale.DIFFERENCE, self.after.mean - self.before.mean, error, games)

    @property
    def is_a_plan(self) -> bool:
        return self.experiment == "plan"


def possible_shifts(before: Study | None, after: Study | None) -> list[Shift]:
    shifts = [*_of_choices(before, after), *_of_plans(before, after)] if before and after else []
    return [one for one in shifts if one.change.games >= FEWEST_GAMES]


def clear_shifts(shifts: list[Shift], tests: int) -> list[Shift]:
    """The largest first, and one for each subject. All the `tests` share one allowance of false alarms."""
    reach, clearest = NormalDist().inv_cdf(1 - FALSE_ALARM_RATE / 2 / max(1, tests)), dict[object, Shift]()
    for shift in sorted(shifts, key=lambda one: -abs(one.change.mean)):
        if abs(shift.change.mean) > max(_SMALLEST, reach * shift.change.error):
            clearest.setdefault((shift.is_a_plan, shift.subject), shift)
    return list(clearest.values())


def _of_choices(before: Study, after: Study) -> Iterator[Shift]:
    """Of a row, only the move that brings it into play counts: the others follow from that one."""

    def by_name(study: Study) -> dict[tuple[str, str | None], Choice]:
        return {(one.subject.name, one.subject.move): one for one in study.screen.in_order}

    later = by_name(after)
    for key, old in by_name(before).items():
        if (new := later.get(key)) and (old.is_gateway or old.subject.move is None or not old.subject.row):
            label = old.subject.name if old.subject.row else old.subject.action
            if old.first_loss and new.first_loss:
                yield Shift(*key, label, "banned", old.first_loss, new.first_loss)
            if old.steered and new.steered:
                yield Shift(*key, label, "steered" if old.subject.move else "dealt", old.steered, new.steered)


def _of_plans(before: Study, after: Study) -> Iterator[Shift]:
    if [plan.name for plan in before.plans.plans] == [plan.name for plan in after.plans.plans]:
        for at, plan in enumerate(before.plans.plans):
            old, new = ([wins for pair, wins in one.plans.table.items() if pair[0] == at] for one in (before, after))
            if old and new:
                yield Shift(plan.name, None, f"The plan that {plan.name}", "plan", _average(old), _average(new))


def _average(shares: list[Estimate]) -> Estimate:
    """They come from the same deals, so their errors may all go one way."""
    mean, low, high = (fmean(getattr(one, end) for one in shares) for end in ("mean", "low", "high"))
    return Estimate(Scale.SHARE, mean, low, high, shares[0].games, fmean(one.error for one in shares))
