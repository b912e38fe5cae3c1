"""What the charts share: their frame, axes and keys."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor, log10
from typing import Any, Final
from unicodedata import east_asian_width

from playbench.kit import draw
from playbench.kit.draw import Anchor, Shape

Points = Sequence[dict[str, Any]]
_SPILL: Final = 0.01
"""Of a step. An interval that only just passes a tick is not worth another."""

WIDTH: Final = 440
RIGHT: Final = WIDTH - 16
LONGEST_LABEL: Final = 190
INK, MUTED, MAIN, ACCENT, GRID = "#23201b", "#6b6357", "#4f8f8b", "#b4532a", "#ebe6dc"
# Okabe and Ito's colours, which stay apart for colour-blind readers. Lines also differ in their points.
SERIES: Final = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#999999")


def width_of(words: str, size: float = 12) -> float:
    """Roughly, since the reader's browser picks the font."""
    wide, narrow = (
        (east_asian_width(one) in "WF" or one in "MWmw%" for one in words),
        map(" .,:;'!|ijltfrI()-".count, words),
    )
    return size * (0.57 * len(words) + 0.38 * sum(wide) - 0.26 * sum(narrow))


def clipped(words: str, room: float = LONGEST_LABEL, size: float = 12) -> str:
    kept = words[:100]
    while width_of(kept, size) > room and len(kept) > 2:
        kept = f"{kept[:-2]}…"
    return kept


def label(words: str, x: float, y: float, anchor: Anchor = "middle", fill: str = INK, size: float = 12) -> Shape:
    return draw.text(words, round(x, 1), round(y, 1), size, anchor=anchor, weight=400, fill=fill)


def slanted(words: str, x: float, y: float, turn: float, anchor: Anchor = "middle", fill: str = INK) -> Shape:
    return draw.group(label(words, 0, 0, anchor, fill), x=x, y=y, turn=turn)


def dashed(x: float, y: float, to_x: float, to_y: float) -> Shape:
    return draw.line(x, y, to_x, to_y, stroke=ACCENT, width=1.5, dashes="3 4")


def as_svg(shapes: Sequence[Shape], height: float) -> str:
    size = f'width="{WIDTH}" height="{ceil(height)}" viewBox="0 0 {WIDTH} {ceil(height)}"'
    return f'<svg {size} font-family="Helvetica, Arial, sans-serif">{"".join(one.markup for one in shapes)}</svg>'


@dataclass(frozen=True)
class Range:
    """The values along an axis, with round ones to mark."""

    low: float
    high: float
    step: float
    is_percent: bool

    @classmethod
    def over(
        cls, values: Sequence[float], *, as_percent: bool = False, margin: float | None = None, least_step: float = 0
    ) -> "Range":
        """It ends on round values, or else that share of its length beyond these."""
        low, high = min(values), max(values)
        if high - low < 1e-9 * max(1, abs(high)):
            low, high = low - (low != 0 and not as_percent), high + 1
        power = 10.0 ** floor(log10((high - low) / 5))
        step = max(least_step, next(times * power for times in (1, 2, 5, 10) if times * power >= (high - low) / 6.5))
        if margin is None:
            return cls(floor(low / step + _SPILL) * step, ceil(high / step - _SPILL) * step, step, as_percent)
        return cls(low - margin * (high - low), high + margin * (high - low), step, as_percent)

    @property
    def ticks(self) -> dict[float, str]:
        steps = range(ceil(self.low / self.step - 1e-9), floor(self.high / self.step + 1e-9) + 1)
        return {count * self.step: self.text(count * self.step) for count in steps}

    def text(self, value: float) -> str:
        return (f"{100 * value:.6g}%" if self.is_percent else f"{value:,.10g}").replace("-", "\N{MINUS SIGN}")

    def place(self, value: float, start: float, end: float) -> float:
        return round(start + (value - self.low) / (self.high - self.low) * (end - start), 1)


class Plot:
    """The area between two axes. `shapes` is all that has been drawn, and `foot` is where that ends."""

    def __init__(self, across: Range, left: float, top: float, height: float, right: float = RIGHT) -> None:
        self.across, self.left, self.right, self.top, self.bottom = across, left, right, top, top + height
        self.up, self.foot, self.shapes = across, self.bottom, list[Shape]()

    @classmethod
    def with_values_up(cls, across: Range, up: Range, title: str, height: float) -> "Plot":
        plot = cls(across, 26 + max(map(width_of, up.ticks.values())), 8, height)
        plot.up = up
        for value, words in up.ticks.items():
            plot.shapes.append(draw.line(plot.left, plot.y(value), plot.right, plot.y(value), stroke=GRID))
            plot.shapes.append(label(words, plot.left - 6, plot.y(value), "end"))
        plot.shapes.append(slanted(clipped(title, height + 16), 9, plot.top + height / 2, -90, fill=MUTED))
        return plot

    def x(self, value: float) -> float:
        return self.across.place(value, self.left, self.right)

    def y(self, value: float) -> float:
        return self.up.place(value, self.bottom, self.top)

    def mark_across(self, title: str) -> None:
        for value, words in self.across.ticks.items():
            self.shapes.append(draw.line(self.x(value), self.top, self.x(value), self.bottom, stroke=GRID))
            self.shapes.append(label(words, self.x(value), self.bottom + 12))
        title = clipped(title, WIDTH)
        middle = min((self.left + self.right) / 2, WIDTH - width_of(title) / 2)
        self.shapes.append(label(title, middle, self.bottom + 29, fill=MUTED))
        self.foot = self.bottom + 38

    def as_svg(self) -> str:
        return as_svg(self.shapes, self.foot)


def key_of(marks: dict[str, Shape], top: float) -> tuple[list[Shape], float]:
    """Each name beside its mark, which is centred on the origin. Gives its foot too."""
    shapes, x, y = list[Shape](), 4.0, top + 9
    for name, mark in marks.items():
        length = 30 + width_of(words := clipped(name))
        if x + length - 14 > WIDTH:
            x, y = 4, y + 17
        shapes += draw.group(mark, x=x + 5, y=y), label(words, x + 15, y, "start")
        x += length
    return shapes, y + 11
