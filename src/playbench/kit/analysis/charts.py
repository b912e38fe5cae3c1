"""The charts that a game can add to its report."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Bars:
    """A bar for each label, showing the measure that it names."""

    title: str
    axis: str
    bars: Mapping[str, str]
    note: str = ""
    reference: float | None = None
    groups: Mapping[str, str] | None = None
    """For each label, a group such as its faction, which gives the bar its colour."""


@dataclass(frozen=True)
class Lines:
    """A line for each label, through the measures that it names at each x."""

    title: str
    x_axis: str
    y_axis: str
    lines: Mapping[str, Mapping[float, str]]
    note: str = ""


@dataclass(frozen=True)
class HeatMap:
    """A grid of measures, keyed by (row, column). `labels` puts a word in place of a cell's figure."""

    title: str
    legend: str
    cells: Mapping[tuple[str, str], str]
    note: str = ""
    labels: Mapping[tuple[str, str], str] | None = None


@dataclass(frozen=True)
class Hexagon:
    """A flat-topped hex: `q` counts columns to the right, and `r` hexes down a column."""

    q: int
    r: int
    name: str
    measure: str
    label: str = ""
    """A short word to go above its figure."""


@dataclass(frozen=True)
class HexMap:
    """A board of hexes, each shaded by its measure."""

    title: str
    legend: str
    hexes: Sequence[Hexagon]
    note: str = ""


Chart = Bars | Lines | HeatMap | HexMap
"""Any chart that `Analysis.charts` may give."""
