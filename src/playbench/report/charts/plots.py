"""Bars, lines, dots and histograms, as SVG. A point has a `mean`, its interval's `low` and `high`, and its `text`."""

from collections.abc import Sequence
from itertools import cycle
from typing import Any, Final

from playbench.kit import draw
from playbench.kit.draw import Shape, enclose
from playbench.report.charts.canvas import (
    ACCENT,
    INK,
    MAIN,
    MUTED,
    RIGHT,
    SERIES,
    WIDTH,
    Plot,
    Points,
    Range,
    clipped,
    dashed,
    key_of,
    label,
    slanted,
    width_of,
)

_MOST_ROOMY_BARS: Final = 13
_SYMBOLS: Final = (
    "M-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0", "M-3.3-3.3h6.6v6.6h-6.6Z", "M0-4.5l4.4 8h-8.8Z",
    "M0-4.6l4.6 4.6l-4.6 4.6l-4.6-4.6Z", "M0 4.5l4.4-8h-8.8Z",
    "M-1.4-4h2.8v2.6h2.6v2.8h-2.6v2.6h-2.8v-2.6h-2.6v-2.8h2.6Z",
    "M4.5 0l-8 4.4v-8.8Z", "M-4.5 0l8 4.4v-8.8Z",
)  # fmt: skip


def _distinct(points: Points, field: str) -> list[Any]:
    return list(dict.fromkeys(point[field] for point in points if field in point))


def _ends(points: Points, reference: float | None) -> list[float]:
    return [point[end] for point in points for end in ("low", "high")] + ([] if reference is None else [reference])


def bars(points: Points, axis: str, reference: float | None, *, as_percent: bool, versions: Sequence[str] = ()) -> str:
    """A point's `group` gives its colour. With `versions`, each label has a bar for each `version`."""
    labels, colours = _distinct(points, "label"), dict(zip(versions or _distinct(points, "group"), cycle(SERIES)))
    key, top = key_of({name: draw.rect(-5, -5, 10, 10, fill=fill) for name, fill in colours.items()}, 0)
    step = 16 * len(versions) + 10 if versions else 26 if len(labels) <= _MOST_ROOMY_BARS else 19
    across, left = (
        Range.over([0, *_ends(points, reference)], as_percent=as_percent),
        8 + max(width_of(clipped(one)) for one in labels),
    )
    left = max(left, width_of(across.text(across.low)) / 2 + 2)
    # Each bar's figure follows it, and must end inside the picture.
    shares = ((one, (max(0, one["high"]) - across.low) / (across.high - across.low)) for one in points)
    right = min([RIGHT, *(left + (WIDTH - 8 - width_of(one["text"]) - left) / share for one, share in shares if share)])
    plot = Plot(across, left, top + 4 if colours else 6, step * len(labels), right)
    plot.mark_across(axis)
    middles = {name: plot.top + step * (at + 0.5) for at, name in enumerate(labels)}
    plot.shapes += key + [label(clipped(name), left - 6, y, "end") for name, y in middles.items()]
    figures, thickness = [], 13 if versions else step // 2 + 3
    for point in points:
        y = middles[point["label"]] + (
            16 * (versions.index(point["version"]) + 0.5 - len(versions) / 2) if versions else 0
        )
        start, end = sorted((plot.x(0), plot.x(point["mean"])))
        fill = colours.get(point.get("version", point.get("group")), MAIN)
        plot.shapes.append(draw.rect(start, y - thickness / 2, end - start, thickness, 2, fill=fill))
        plot.shapes.append(draw.line(plot.x(point["low"]), y, plot.x(point["high"]), y, stroke=INK, width=1.5))
        figures.append(label(point["text"], plot.x(max(0, point["high"])) + 6, y, "start"))
    if reference is not None:
        plot.shapes.append(dashed(plot.x(reference), plot.top, plot.x(reference), plot.bottom))
    plot.shapes.append(enclose(' stroke="#fff" stroke-width="4" stroke-linejoin="round" paint-order="stroke"', figures))
    return plot.as_svg()


def lines(
    points: Points, x_axis: str, y_axis: str, reference: float | None = None, *, as_percent: bool, beside: Points = ()
) -> str:
    """Each point has its `line` and its `x`. The axis also spans the points of any charts `beside` it."""
    places = _distinct(points, "x")
    across = Range.over(places, margin=0.025, least_step=all(place == int(place) for place in places))
    plot = Plot.with_values_up(across, _heights([*points, *beside], reference, as_percent), y_axis, 210)
    plot.mark_across(x_axis)
    return _with_lines(plot, points, reference)


def timeline(points: Points, versions: Sequence[str], axis: str, reference: float | None, *, as_percent: bool) -> str:
    """A line for each `label`, through the versions in order."""
    plot = Plot.with_values_up(
        Range(-0.5, len(versions) - 0.5, 1, False), _heights(points, reference, as_percent), axis, 210
    )
    longest, room = max(map(width_of, versions)), plot.x(1) - plot.x(0)
    for at, name in list(enumerate(versions))[:: 1 + int(14 / room)]:
        x, y = plot.x(at), plot.bottom + 12
        plot.shapes.append(
            label(name, x, y) if longest < room else slanted(clipped(name, min(110, 1.3 * x)), x, y, -40, "end")
        )
    plot.foot += 22 + (0 if longest < room else 0.65 * min(110, longest))
    placed = [{**point, "line": point["label"], "x": versions.index(point["version"])} for point in points]
    return _with_lines(plot, placed, reference)


def _heights(points: Points, reference: float | None, as_percent: bool) -> Range:
    return Range.over(_ends(points, reference) + [0] * as_percent, as_percent=as_percent)


def _with_lines(plot: Plot, points: Points, reference: float | None) -> str:
    marks, bands, strokes = dict[str, Shape](), list[Shape](), list[Shape]()
    for name, colour, symbol in zip(_distinct(points, "line"), cycle(SERIES), cycle(_SYMBOLS)):
        own = sorted((point for point in points if point["line"] == name), key=lambda point: point["x"])
        low, mean, high = ([f"{plot.x(one['x'])} {plot.y(one[end])}" for one in own] for end in ("low", "mean", "high"))
        marks[name] = draw.path(symbol, fill=colour)
        bands.append(draw.path(f"M{'L'.join([*low, *high[::-1]])}Z", fill=colour, opacity=0.15))
        strokes.append(draw.path(f"M{'L'.join(mean)}", fill="none", stroke=colour, width=2))
        strokes += (draw.group(marks[name], x=plot.x(one["x"]), y=plot.y(one["mean"])) for one in own)
    plot.shapes += bands + strokes
    if reference is not None:
        plot.shapes.append(dashed(plot.left, plot.y(reference), plot.right, plot.y(reference)))
    if len(marks) > 1:
        key, plot.foot = key_of(marks, plot.foot + 2)
        plot.shapes += key
    return plot.as_svg()


def scatter(points: Points, x_axis: str, y_axis: str) -> str:
    """Each point has a `cost`, and is `shown` by name on one `side` of it."""
    across = Range.over(_distinct(points, "cost"), margin=0.05, least_step=1)
    plot = Plot.with_values_up(across, Range.over([0, *_distinct(points, "mean")]), y_axis, 300)
    plot.mark_across(x_axis)
    plot.shapes.append(draw.line(plot.left, plot.y(0), plot.right, plot.y(0), stroke=MUTED))
    for point in points:
        x, y, is_left = plot.x(point["cost"]), plot.y(point["mean"]), point["side"] == "left"
        plot.shapes.append(draw.circle(x, y, 5, fill=ACCENT if point["is_marked"] else MAIN, opacity=0.85))
        plot.shapes.append(label(clipped(point["shown"]), x + (-8 if is_left else 8), y, "end" if is_left else "start"))
    return plot.as_svg()


def histogram(points: Points, x_axis: str, y_axis: str) -> str:
    """Each point is a column `from` one value `to` another, as high as its `share`."""
    across = Range.over([*_distinct(points, "from"), *_distinct(points, "to")], margin=0)
    plot = Plot.with_values_up(across, Range.over([0, *_distinct(points, "share")], as_percent=True), y_axis, 170)
    plot.mark_across(x_axis)
    for point in points:
        left, top, fill = plot.x(point["from"]), plot.y(point["share"]), ACCENT if point.get("is_marked") else MAIN
        size = plot.x(point["to"]) - left, plot.bottom - top
        plot.shapes.append(draw.rect(left, top, *size, fill=fill, stroke="#fff", width=int(len(points) <= 60)))
    return plot.as_svg()
