"""A chart together with the table of its numbers."""

import itertools
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from math import ceil, floor
from typing import Any

from playbench.kit import Bars, Chart, HeatMap, HexMap, Lines
from playbench.lab.playtest.findings import figure, in_words
from playbench.lab.statistics.estimates import Estimate, Scale
from playbench.report.charts import maps, plots

Lookup = Callable[[str], Estimate | None]
_MOST_COLUMNS = 30


@dataclass(frozen=True)
class Figure:
    title: str
    note: str
    svg: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]


def point(found: Estimate) -> dict[str, Any]:
    factor = 100 if found.scale is Scale.DIFFERENCE else 1
    is_round = found.scale is Scale.SHARE and (0.1 <= found.mean < 0.995 or found.mean == 1)
    text = f"{found.mean:.0%}" if is_round else figure(found.mean, found.scale)
    return {"mean": found.mean * factor, "low": found.low * factor, "high": found.high * factor, "text": text}


def _measured(chart: Chart, lookup: Lookup) -> dict[Any, Estimate]:
    names: Mapping[Any, str]
    match chart:
        case Bars():
            names = {str(label): name for label, name in chart.bars.items()}
        case Lines():
            names = {(str(line), x): name for line, points in chart.lines.items() for x, name in points.items()}
        case HeatMap():
            names = chart.cells
        case HexMap():
            names = {spot.name: spot.measure for spot in chart.hexes}
    return {label: found for label, name in names.items() if (found := lookup(name))}


def _are_shares(estimates: Mapping[Any, Estimate]) -> bool:
    return all(found.scale is Scale.SHARE for found in estimates.values())


def draw(chart: Chart, lookup: Lookup, beside: Sequence[tuple[Chart, Lookup]] = ()) -> Figure | None:
    """None if nothing was measured for it. It has the range of values of any charts that it is to be read `beside`."""
    if not (found := _measured(chart, lookup)):
        return None
    others, as_percent = [point(one) for pair in beside for one in _measured(*pair).values()], _are_shares(found)
    match chart:
        case Bars():
            points = [{"label": label, **point(value)} for label, value in found.items()]
            if chart.groups:
                points = [bar | {"group": chart.groups.get(bar["label"], "")} for bar in points]
            svg = plots.bars(points, chart.axis, chart.reference, as_percent=as_percent)
            header = ["", chart.axis]
            rows = [[label, in_words(value)] for label, value in found.items()]
        case Lines():
            # A point that rests on a handful of games would swamp the chart with its band.
            enough = max(value.games for value in found.values()) / 50
            points = [
                {"line": line, "x": x, **point(value)} for (line, x), value in found.items() if value.games >= enough
            ]
            svg = plots.lines(points, chart.x_axis, chart.y_axis, as_percent=as_percent, beside=others)
            header = ["", chart.x_axis, chart.y_axis]
            rows = [[line, f"{x:g}", in_words(value)] for (line, x), value in found.items()]
        case HeatMap():
            labels = chart.labels or {}
            points = [
                {"row": str(cell[0]), "column": str(cell[1])}
                | (point(found[cell]) if cell in found else {"mean": None, "text": ""})
                | ({"text": labels[cell]} if cell in labels else {})
                for cell in chart.cells
            ]
            svg = maps.heat_map(points, chart.legend, as_percent=as_percent, beside=others)
            header = ["", "", chart.legend]
            rows = [[*cell, in_words(value)] for cell, value in found.items()]
        case HexMap():
            points = [
                {"q": spot.q, "r": spot.r, "label": spot.label}
                | (point(found[spot.name]) if spot.name in found else {"mean": 0, "text": ""})
                for spot in chart.hexes
            ]
            svg = maps.hex_map(points, chart.legend, as_percent=as_percent, beside=others)
            header = ["", chart.legend]
            rows = [[name, in_words(value)] for name, value in found.items()]
    return Figure(chart.title, chart.note, svg, header, rows)


def histogram(title: str, axis: str, counts: Counter[float], note: str = "", of: str = "games") -> Figure | None:
    if not counts:
        return None
    values, total = sorted(counts), counts.total()
    # Values often come in fixed steps, such as a turn's minutes. Other widths would show false gaps.
    step = min((later - earlier for earlier, later in itertools.pairwise(values)), default=1)
    step = round(step, 6) if step >= 0.2 else 0.5
    width = step * max(1, ceil((values[-1] - values[0]) / step / _MOST_COLUMNS))
    columns: Counter[int] = Counter()
    for value, count in counts.items():
        columns[floor((value - values[0]) / width + 1e-3)] += count
    starts = {values[0] + column * width: columns[column] / total for column in sorted(columns)}
    points = [
        {"from": start - step / 2, "to": start + width - step / 2, "share": share} for start, share in starts.items()
    ]
    rows = [
        [f"{start:.4g}" + f" to {start + width - step:.4g}" * (width > step), f"{share:.1%}"]
        for start, share in starts.items()
    ]
    return Figure(title, note, plots.histogram(points, axis, f"Share of {of}"), [axis, f"Share of {of}"], rows)


def percentile(counts: Counter[float], share: float) -> float:
    remaining = share * counts.total()
    for value in sorted(counts):
        remaining -= counts[value]
        if remaining <= 0:
            return value
    return max(counts)
