"""The score sheet, with a line for each round that the game can last."""

from collections.abc import Iterator
from math import ceil
from typing import Final

from playbench.kit import counted, draw, paper
from playbench.kit.draw import Shape, group, icon, line, rect, text, text_box
from playbench.kit.paper import BLEED, Component, Side

from ..art.components import CREAM, FAINT, FELT, GOLD, NAVY
from ..rules.game import OutbidSettings

_EDGE: Final = 5
_LABELS: Final = 14
_BAND: Final = 19
_HEADINGS: Final = 15
_ROW: Final = 6.5
_TOTAL: Final = 10
_MOST_ROWS: Final = 20
_MOST_SHEETS: Final = 3
_RULE: Final = "#b9c7cc"


def score_sheet(settings: OutbidSettings, players: int) -> Component:
    # With free passes there is no useful bound, so allow for one pass to each coin.
    rounds = ceil(settings.purse / settings.min_bid) if settings.min_bid else 2 * settings.purse
    rows, sheets = min(rounds, _MOST_ROWS), ceil(rounds / _MOST_ROWS)
    across = max(130, min(250, 2 * _EDGE + _LABELS + 24 * players))
    down = _BAND + _HEADINGS + _ROW * rows + _TOTAL + _EDGE
    grid = _grid(players, rows, across - 2 * _EDGE, is_numbered=sheets == 1)
    art = group(_band(settings, across), group(*grid, x=_EDGE, y=_BAND), x=-across / 2, y=-down / 2)
    note = "a game uses one up." if sheets == 1 else "number the rounds as you go, and carry the totals over."
    outline = paper.rectangle(across, down)
    return Component("score sheets", "score sheet", outline, Side(art), count=min(sheets, _MOST_SHEETS), note=note)


def _band(settings: OutbidSettings, across: float) -> Shape:
    least = f"Bid at least {settings.min_bid}, or all you have." if settings.min_bid else "You may bid nothing."
    words = f"Start with {counted(settings.purse, 'coin')}. {least}"
    words += " Every bid is spent. The highest scores 1, and ties split it."
    words += " Write down only the highest bid." * settings.hidden_purses
    if not settings.min_bid:
        words += f" The game ends after {counted(settings.idle_rounds, 'round')} in a row with no coin bid."
    return group(
        rect(-BLEED, -BLEED, across + 2 * BLEED, _BAND + BLEED, fill=NAVY),
        icon("crown", _EDGE + 4.5, 10, 9, GOLD),
        text("OUTBID", _EDGE + 11, 10.4, 7.5, anchor="start", weight=900, fill=CREAM),
        text_box(words, 52, 3.5, across - 52 - _EDGE, 13.5, 3.1, anchor="start", weight=700, fill=CREAM),
    )


def _grid(players: int, rows: int, across: float, *, is_numbered: bool) -> Iterator[Shape]:
    step, foot = (across - _LABELS) / players, _HEADINGS + _ROW * rows
    yield text("round", _LABELS / 2, _HEADINGS - 2.4, 2.6, fill=FAINT)
    for row in range(rows):
        y = _HEADINGS + _ROW * row
        yield line(0, y, across, y, stroke=_RULE if row else NAVY, width=0.2 if row else 0.4)
        if is_numbered:
            yield text(row + 1, _LABELS / 2, y + _ROW / 2, 3.4, fill=FELT)
    yield rect(0, foot, across, _TOTAL, fill=CREAM, stroke=NAVY, width=0.4)
    yield text("total", _LABELS / 2, foot + _TOTAL / 2, 3.6, weight=900, fill=NAVY)
    for seat in range(players):
        x = _LABELS + step * seat
        yield line(x, 3, x, foot + _TOTAL, stroke=NAVY, width=0.4)
        yield line(x + step / 2, _HEADINGS - 4, x + step / 2, foot, stroke=_RULE, width=0.2)
        yield group(draw.seat_token(seat, 0, 0, 14), x=x + 4, y=6, scale=0.21)
        yield line(x + 7.5, 8.6, x + step - 1.2, 8.6, stroke=_RULE, width=0.2)
        for share, label in ((0.25, "bid"), (0.75, "points")):
            yield text(label, x + step * share, _HEADINGS - 2.4, 2.6, fill=FAINT)
