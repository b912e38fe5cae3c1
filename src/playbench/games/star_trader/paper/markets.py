"""The trade boards: a track for each market's price, and one for its stock or demand."""

from collections.abc import Iterator
from math import ceil
from typing import Final

from playbench.kit import paper
from playbench.kit.draw import Shape, caption, group, icon, labelled_rect, rect, text
from playbench.kit.layout import Block, grid, stack
from playbench.kit.paper import BLEED, Component, band

from ..art.colours import FAINT, GOLD, INK, PAPER, RULE, SIDE_COLOURS, SIDE_TINTS
from ..art.components import Components
from ..rules.settings import TraderSettings
from ..rules.tables import Effect
from .cards import MARKET_WORDS
from .tokens import MARKER

_ACROSS: Final = 180
_HEADER: Final = 13
_COLUMNS: Final = 12
_STEP: Final = MARKER + 1
_TRACKS_AT: Final = _ACROSS - 3.5 - _COLUMNS * _STEP
_NOTE: Final = "Start each marker on its boxed number. Turn a units marker over when the planet trades that good."


def most_units(settings: TraderSettings, market: int) -> int:
    """With all the news that could lift it in one game."""
    lifts = sorted(
        settings.news[news].amount
        for news in settings.all_news
        if settings.news[news].effect == Effect.STOCK and settings.news_links[news].market == market
    )
    return settings.markets[market].amount + sum(max(0, lift) for lift in lifts[-settings.rounds :])


def trade_boards(parts: Components) -> Iterator[Component]:
    settings = parts.settings
    for planet, row in enumerate(settings.planets):
        if markets := [_market(parts, at) for at, card in enumerate(settings.markets) if card.planet == planet]:
            tracks, down = stack(markets, _HEADER)
            outline, look = paper.rectangle(_ACROSS, down + 2), parts.planets[planet]
            art = group(
                icon(look.icon, 8.5, 7, 9, "#fff"),
                caption(row.name, 15, 7, 85, 7, "#fff", anchor="start"),
                text("Boxed numbers are the printed values", _ACROSS - 4, 7, 3, anchor="end", fill="#fff"),
                tracks,
                x=-_ACROSS / 2,
            )
            face = paper.Side(band(outline, _HEADER, look.colour, art), PAPER)
            yield Component("trade boards", row.name, outline, face, note=_NOTE)


def _market(parts: Components, market: int) -> Block:
    settings, card = parts.settings, parts.settings.markets[market]
    heading, limit, amount, rate = MARKET_WORDS[card.side]
    units, colour = range(most_units(settings, market) + 1), SIDE_COLOURS[card.side]
    down = 3 + _STEP * (1 + ceil(len(units) / _COLUMNS))
    shape = group(
        rect(-BLEED, 0.6, _ACROSS + 2 * BLEED, down - 0.6, fill=SIDE_TINTS[card.side]),
        parts.good(card.good, 9, 9.5, 11),
        text(heading, 16, 7, 3.6, anchor="start", weight=900, fill=colour),
        caption(settings.goods[card.good].name, 16, 11.6, 17.5, 4.2, INK, anchor="start"),
        text(f"{rate} +{card.rate}", 3.6, 19.5, 3.6, anchor="start", weight=900, fill=colour),
        *(
            text(words, _TRACKS_AT - 1, y, 2.7, anchor="end", fill=FAINT)
            for words, y in (("price", 5.8), (limit, 8.8), (amount, 7.3 + _STEP))
        ),
        group(*_track(range(settings.prices.lowest, settings.prices.highest + 1), card.price, GOLD), y=1.8),
        group(*_track(units, card.amount, "#fff"), y=1.8 + _STEP),
    )
    return shape, down


def _track(numbers: range, printed: int, fill: str) -> Iterator[Shape]:
    for x, y, number in grid(numbers, _COLUMNS, _STEP, _STEP, _TRACKS_AT + _STEP / 2, _STEP / 2):
        cell = (x - MARKER / 2, y - MARKER / 2, MARKER, MARKER, 1.5)
        if number == printed:
            yield labelled_rect(number, *cell, size=4.6, ink=INK, fill=fill, stroke=INK, width=0.8)
            # A second box, since low ink draws every edge equally thin.
            yield rect(x - 3.8, y - 3.8, 7.6, 7.6, 0.8, fill="none", stroke=INK, width=0.3)
        else:
            pale = "#ffefc4" if fill == GOLD else fill
            yield labelled_rect(number, *cell, size=4.6, ink=INK, weight=700, fill=pale, stroke=RULE, width=0.2)
