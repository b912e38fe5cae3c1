"""Grids and boards whose cells are shaded by a `mean`, as SVG."""

from math import sqrt
from typing import Any, Final

from playbench.kit import draw
from playbench.kit.draw import Shape
from playbench.kit.drawing.colours import blend, ink_on
from playbench.report.charts.canvas import MUTED, RIGHT, WIDTH, Points, Range, as_svg, clipped, label, slanted, width_of

_PALE, _DEEP, _BLANK = "#f6f1e4", "#1f5f5b", "#f7f6f3"
_ROW: Final = 34
_KEY_STEPS: Final = 40


class _Shading:
    def __init__(self, points: Points, as_percent: bool, *, from_zero: bool = True) -> None:
        means = [point["mean"] for point in points if point["mean"] is not None] + [0] * from_zero
        self.range = Range.over(means, as_percent=as_percent, margin=0)

    def of(self, mean: float | None) -> str:
        return _BLANK if mean is None else blend(_PALE, _DEEP, self.range.place(mean, 0, 100) / 100)

    def key(self, title: str, left: float, top: float) -> list[Shape]:
        """It is 50 high."""
        left, length = max(20, min(left, RIGHT - 200)), 200 / _KEY_STEPS
        shades = (blend(_PALE, _DEEP, (at + 0.5) / _KEY_STEPS) for at in range(_KEY_STEPS))
        ticks = list(self.range.ticks.items())
        return [
            label(clipped(title, WIDTH - left), left, top + 12, "start", MUTED),
            *(draw.rect(left + at * length, top + 22, length + 0.5, 10, fill=fill) for at, fill in enumerate(shades)),
            *(
                label(words, self.range.place(at, left, left + 200), top + 42)
                for at, words in ticks[:: 1 + (len(ticks) > 4)]
            ),
        ]


def heat_map(
    points: Points, legend: str, *, as_percent: bool, beside: Points = (), settings: tuple[str, str] | None = None
) -> str:
    """Each point has a `row` and a `column`. For the values of two `settings`, the shades need not start at 0."""
    shading = _Shading([*points, *beside], as_percent, from_zero=settings is None)
    rows, columns = (_places(points, side) for side in ("row", "column"))
    left = 8 + 18 * bool(settings) + max(width_of(clipped(row)) for row in rows)
    across, longest, top = (RIGHT - left) / len(columns), max(map(width_of, columns)), 20.0 + 18 * bool(settings)
    top += 0 if (is_level := longest < across + 4) else 0.87 * min(90, longest) - 8
    shapes = [label(clipped(row), left - 6, top + _ROW * (at + 0.5), "end") for row, at in rows.items()]
    for column, at in list(columns.items())[:: 1 + int(12 / across)]:
        x = left + across * (at + 0.5)
        shapes.append(label(column, x, top - 10) if is_level else slanted(clipped(column, 90), x, top - 6, 60, "end"))
    if settings:
        shapes.append(
            slanted(clipped(settings[0], 2 * top + _ROW * len(rows)), 9, top + _ROW * len(rows) / 2, -90, fill=MUTED)
        )
        shapes.append(label(clipped(settings[1], RIGHT - left), (left + RIGHT) / 2, 8, fill=MUTED))
    for point in points:
        x, y, fill = (
            left + across * columns[point["column"]],
            top + _ROW * rows[point["row"]],
            shading.of(point["mean"]),
        )
        shapes.append(draw.rect(round(x, 1), y, round(across, 1), _ROW, fill=fill, stroke="#fff", width=2))
        shapes.append(label(point.get("text", ""), x + across / 2, y + _ROW / 2, fill=ink_on(fill), size=11))
    foot = top + _ROW * len(rows) + 4
    return as_svg(shapes + shading.key(legend, left, foot), foot + 50)


def _places(points: Points, side: str) -> dict[Any, int]:
    return {name: at for at, name in enumerate(dict.fromkeys(point[side] for point in points))}


def hex_map(points: Points, legend: str, *, as_percent: bool, beside: Points = ()) -> str:
    """Each point has a `q`, an `r` and a `label`."""
    shading, shapes = _Shading([*points, *beside], as_percent), list[Shape]()
    xs, ys = [1.5 * point["q"] for point in points], [sqrt(3) * (point["r"] + point["q"] / 2) for point in points]
    left, top, radius = min(xs) - 1, min(ys) - 1, min(40, (WIDTH - 4) / (max(xs) - min(xs) + 2))
    for point, column, row in zip(points, xs, ys, strict=True):
        x, y, fill = 2 + radius * (column - left), radius * (row - top), shading.of(point["mean"])
        shapes.append(draw.hexagon(x, y, 0.95 * radius, flat_top=True, fill=fill, stroke="#d9d2c3"))
        shapes.append(label(point["text"], x, y + 7 * bool(point["label"]), fill=ink_on(fill)))
        shapes.append(draw.text(point["label"], round(x, 1), round(y - 7, 1), 11, fill=ink_on(fill)))
    foot = radius * (max(ys) + 1 - top)
    return as_svg(shapes + shading.key(legend, 0, foot), foot + 50)
