"""The tracks on paper that count points and rounds."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import Final, NamedTuple

from playbench.kit import paper
from playbench.kit.draw import Shape, group, labelled_rect, rect, text, text_box
from playbench.kit.layout import grid
from playbench.kit.paper import Component, Side

from ..art.colours import BARK, FAINT_INK, GOLD, INK, IVORY, PAPER, ROLE_COLOURS, SHADE
from ..art.symbols import ROLE_ICONS, TRACK_NAMES, icon
from ..art.wording import PRICED_BY_ROUND
from ..rules.mechanics import Pricing
from ..rules.settings import HuntSettings
from ..rules.tables import Track
from .pieces import LAP, MARKER, marker_side

_CELL: Final = MARKER + 1
_POINTS_IN_A_ROW: Final = 20
_ROUNDS_IN_A_ROW: Final = 18
_BAR: Final = 5
_LABELS: Final = 26
_EDGE: Final = 4
_HEADING: Final = 11


class _Calendar(NamedTuple):
    rounds: int
    prices: tuple[int, ...]


def _cell(number: int, x: float, y: float, fill: str = IVORY) -> Shape:
    """Its top left is (x, y)."""
    cell, weight = (x + 0.3, y + 0.3, _CELL - 0.6, _CELL - 0.6, 1.2), 700 if fill == IVORY else 900
    return labelled_rect(number, *cell, size=5, ink=INK, weight=weight, fill=fill, stroke=FAINT_INK, width=0.15)


def score_tracks() -> Component:
    across, half = _POINTS_IN_A_ROW * _CELL + 2 * _EDGE, LAP // _POINTS_IN_A_ROW * _CELL + _HEADING + 2
    hints = "Only the lower of your two tracks counts.", f"Past {LAP - 1}, turn your marker over and go round again."
    shapes, left = [], _EDGE - across / 2
    for track in Track:
        top = half * (track - 1) - (track == Track.GATHER)
        bleed = paper.BLEED + 1
        shapes += [
            rect(-across / 2 - bleed, top - bleed * (not track), across + 2 * bleed, half + bleed + 1,
                 fill=ROLE_COLOURS[track]),
            icon(ROLE_ICONS[track], left + 4, top + 6, 7, "#fff"),
            text(TRACK_NAMES[track], left + 10, top + 6.2, 6, anchor="start", weight=900, fill="#fff"),
            text(hints[track], -left, top + 6.6, 3.4, anchor="end", fill="#fff"),
        ]  # fmt: skip
        for x, y, points in grid(range(LAP), _POINTS_IN_A_ROW, _CELL, _CELL, left, top + _HEADING - 1):
            shapes.append(_cell(points, x, y, IVORY if points % 5 else SHADE))
    return Component("tracks", "scores", paper.rectangle(across, 2 * half), Side(group(*shapes)))


def round_tracks(settings: HuntSettings, players: int) -> Iterator[Component]:
    """Each with its marker."""
    if settings.ending.round_track or settings.equipment.pricing == Pricing.BY_ROUND:
        bars = _bars(settings, players)
        is_priced = settings.equipment.pricing in PRICED_BY_ROUND
        hint = "The bars give the price of a card. " * is_priced + (
            "The game ends where the bar does." if settings.ending.round_track else "The last price goes on."
        )
        yield from _counter("rounds", hint, range(1, max(calendar.rounds for calendar in bars.values()) + 1), bars)
    if not settings.ending.round_track:
        last = settings.ending.idle_rounds
        hint = f"In a row, with no tile drawn. At {last}, the end comes."
        yield from _counter("idle rounds", hint, range(last + 1), {})


def _bars(settings: HuntSettings, players: int) -> dict[str, _Calendar]:
    """By the numbers of players that each is for."""
    groups: list[tuple[_Calendar, list[int]]] = []
    for seats in range(2, players + 1):
        rounds = settings.last_round(seats) if settings.ending.round_track else len(settings.equipment.prices_by_round)
        is_priced = settings.equipment.pricing in PRICED_BY_ROUND
        calendar = _Calendar(rounds, tuple(settings.price_in_round(n + 1, seats) for n in range(rounds) if is_priced))
        if groups and groups[-1][0] == calendar:
            groups[-1][1].append(seats)
        else:
            groups.append((calendar, [seats]))
    return {f"{seats[0]}{f' to {seats[-1]}' * (len(seats) > 1)} players": calendar for calendar, seats in groups}


def _counter(name: str, hint: str, numbers: Sequence[int], bars: dict[str, _Calendar]) -> Iterator[Component]:
    lines = ceil(len(numbers) / _ROUNDS_IN_A_ROW)
    in_a_row, step, labels = ceil(len(numbers) / lines), _CELL + _BAR * len(bars) + 2, _LABELS * bool(bars)
    across = max(140 if bars else 80, labels + _CELL * in_a_row + 2 * _EDGE)
    heading = _HEADING + 4 * (not bars)
    down = heading + step * lines + _EDGE - 2
    shapes = [text(name.capitalize(), _EDGE, 6.2, 5, anchor="start", weight=900, fill="#fff")]
    if bars:
        shapes.append(text(hint, across - _EDGE, 6.6, 3.2, anchor="end", fill=PAPER))
    else:
        shapes.append(text_box(hint, _EDGE, 9.4, across - 2 * _EDGE, 4.6, 3.2, anchor="start", weight=700, fill=PAPER))
    for x, y, number in grid(numbers, in_a_row, _CELL, step, _EDGE + labels, heading):
        shapes.append(_cell(number, x, y))
        for row, (label, calendar) in enumerate(bars.items()):
            middle = y + _CELL + _BAR * (row + 0.5)
            if number <= calendar.rounds:
                shapes.append(_bar(calendar, number, x, middle))
                if number in numbers[::in_a_row]:
                    shapes.append(text(label, x - 2, middle, 3.2, anchor="end", fill=PAPER))
    art = group(*shapes, x=-across / 2, y=-down / 2)
    yield Component("tracks", name, paper.rectangle(across, down), Side(art, BARK))
    face = marker_side("round", "footsteps", INK, GOLD) if bars else marker_side("idle", "tipi", INK, GOLD)
    yield Component("markers", name.removesuffix("s"), paper.rectangle(MARKER, MARKER), face)


def _bar(calendar: _Calendar, number: int, x: float, y: float) -> Shape:
    bar = x + 0.3, y - _BAR / 2 + 0.3, _CELL - 0.6, _BAR - 0.6, 1.2
    if calendar.prices:
        return labelled_rect(calendar.prices[number - 1], *bar, size=3.6, ink=INK, fill=GOLD)
    words = "last" if number == calendar.rounds else "\u203a"
    return labelled_rect(words, *bar, size=3, ink=FAINT_INK, weight=700, fill=GOLD)
