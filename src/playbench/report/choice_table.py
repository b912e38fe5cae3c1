"""The table of a game's cards or options, and the picture of their worth against their cost."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Final

from playbench.lab.choices.screening import Choice
from playbench.lab.playtest.run import Playtest
from playbench.lab.statistics.estimates import Estimate
from playbench.report.charts import plots
from playbench.report.charts.figures import Figure, point

_MOST_BARS: Final = 24
_MARKS: Final = {
    "overpowered_item": "too strong",
    "overpowered_pair": "strong pair",
    "useless_item": "useless",
    "weak_item": "weak",
}
_LETTER, _LINE = 0.017, 0.05
"""The room that a label's letter and its line take, as shares of the picture."""


@dataclass(frozen=True)
class Line:
    choice: Choice
    name: str
    mark: str
    """What a finding says of it."""


@dataclass(frozen=True)
class ChoiceTable:
    title: str
    lines: list[Line]
    others: list[Choice]
    """What else can be done with the same things, and the options that are no row."""
    picture: Figure | None

    @property
    def is_long(self) -> bool:
        """Then it scrolls, and those at fault come first."""
        return len(self.lines) > _MOST_BARS

    @property
    def has_costs(self) -> bool:
        return any(line.choice.cost is not None for line in self.lines)


def choice_table(playtest: Playtest) -> ChoiceTable | None:
    choices = playtest.study.screen.in_order if playtest.study else []
    chosen = {one.subject.row for one in choices if one.is_gateway}
    rows = [one for one in choices if one.is_gateway or (one.subject.move is None and one.subject.row not in chosen)]
    concerns = [one.check.concern for one in playtest.findings if one.check.concern.kind in _MARKS]
    marks = {name: _MARKS[one.kind] for one in reversed(concerns) for name in (one.subject, *one.subject.split(" + "))}
    namesakes = Counter(one.subject.name for one in rows)
    lines = [
        Line(
            one,
            one.subject.action if namesakes[one.subject.name] > 1 else one.subject.name,
            marks.get(one.subject.name, ""),
        )
        for one in rows
    ]
    lines = lines or [Line(one, one.subject.action, "") for one in choices]
    title = f"The {(rows and playtest.study and playtest.study.screen.tables) or 'choices'}"
    others = [one for one in choices if rows and one not in rows]
    shown = sorted(lines, key=lambda line: not line.mark) if len(lines) > _MOST_BARS else lines
    return ChoiceTable(title, shown, others, _picture(lines)) if lines else None


def _picture(lines: Sequence[Line]) -> Figure | None:
    weighed = [(line, line.choice.worth) for line in lines if line.choice.worth]
    priced = [
        _point(line, worth) | {"cost": line.choice.cost} for line, worth in weighed if line.choice.cost is not None
    ]
    axis = "Worth: points on the chance of winning"
    if len({one["cost"] for one in priced}) > 1:
        note = "Anything far above the others at its cost is a bargain, and anything far below is a trap."
        return Figure("Worth against cost", note, plots.scatter(_labelled(priced), "Cost", axis), (), ())
    points = [_point(line, worth) for line, worth in weighed]
    ends = points if len(points) <= _MOST_BARS else points[: _MOST_BARS // 2] + points[-_MOST_BARS // 2 :]
    note = "The best and the worst." * (len(ends) < len(points))
    return Figure("What each is worth", note, plots.bars(ends, axis, None, as_percent=False), (), ()) if ends else None


def _point(line: Line, worth: Estimate) -> dict[str, Any]:
    return {"label": line.name, "is_marked": bool(line.mark), **point(worth)}


def _labelled(points: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Those at fault and the most extreme get a label first, and the rest where there is room."""
    width, height = (max(one[key] for one in points) - min(one[key] for one in points) or 1 for key in ("cost", "mean"))
    middle, taken = (max(one["cost"] for one in points) - width / 3), list[tuple[float, float, float]]()
    for rank, one in enumerate(sorted(points, key=lambda one: (not one["is_marked"], -abs(one["mean"])))):
        one["side"] = "left" if one["cost"] > middle else "right"
        x, y, length = one["cost"] / width, one["mean"] / height, _LETTER * (len(one["label"]) + 2)
        start, end = (x - length, x) if one["side"] == "left" else (x, x + length)
        is_free = all(abs(y - level) > _LINE or end < left or start > right for level, left, right in taken)
        is_free = is_free and (one["is_marked"] or rank < 4 or len(points) <= _MOST_BARS)
        taken += [(y, start, end)] * is_free
        one["shown"] = one["label"] * is_free
    return points
