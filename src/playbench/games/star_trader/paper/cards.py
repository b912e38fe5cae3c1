"""The planet, ship and news cards, on paper."""

from collections.abc import Iterator
from typing import Final

from playbench.kit import paper
from playbench.kit.draw import Shape, caption, circle, group, labelled_circle, line, rect, text, text_box
from playbench.kit.paper import MINI, POKER, Component, Outline, band

from ..art.cards import CARD, maiden_cargo, news_picture
from ..art.colours import FAINT, GOLD, HULL, INK, PAPER, RULE, SIDE_COLOURS, SIDE_TINTS, SPACE, STARLIGHT
from ..art.components import Components, icon
from ..rules.tables import Effect, MarketCard, Side
from .stars import stars

MARKET_WORDS: Final = {
    Side.BUY: ("SELLS", "from", "stock", "restock"),
    Side.SELL: ("BUYS", "up to", "demand", "recovery"),
}
"""What the planet does, and its words for a price, an amount and a rate."""

_COLUMNS: Final = (0.5, 11, 23)
_NEWS_KINDS: Final = {
    Effect.PRICE: "Move the price marker",
    Effect.STOCK: "Move the units marker",
    Effect.CLOSE_LANE: "Put the CLOSED coin on it",
    Effect.OPEN_LANE: "An OPEN coin at each end",
}


def planet_cards(parts: Components) -> Iterator[Component]:
    for planet, row in enumerate(parts.settings.planets):
        art = group(
            band(POKER, 20, parts.planets[planet].colour),
            icon(parts.planets[planet].icon, -21.5, -33.5, 12, "#fff"),
            caption(row.name, -13, -33.5, 41, 8, "#fff", anchor="start"),
            *_listings(parts, [card for card in parts.settings.markets if card.planet == planet]),
        )
        yield Component("planet cards", row.name, POKER, paper.Side(art, PAPER))


def _listings(parts: Components, markets: list[MarketCard]) -> Iterator[Shape]:
    y, step, edge = 20 - POKER.down / 2, min(14, 52 / max(1, len(markets))), POKER.across / 2 + paper.BLEED
    for side, (heading, *words) in MARKET_WORDS.items():
        if cards := [card for card in markets if card.side == side]:
            yield rect(-edge, y, 2 * edge, 6.5, fill=SIDE_TINTS[side])
            yield text(heading, -28, y + 3.3, 4, anchor="start", weight=900, fill=SIDE_COLOURS[side])
            for x, word in zip(_COLUMNS, words, strict=True):
                yield text(word, x, y + 3.3, 2.4, fill=SIDE_COLOURS[side])
            y += 6.5
        for card in cards:
            yield group(
                parts.good(card.good, -24, 0, 8),
                caption(parts.settings.goods[card.good].name, -19, 0, 14, 3.3, INK, anchor="start", weight=700),
                labelled_circle(card.price, _COLUMNS[0], 0, 4, size=5, ink=INK, fill=GOLD),
                text(f"\u00d7{card.amount}", _COLUMNS[1], 0, 5, weight=900),
                text(f"+{card.rate}", _COLUMNS[2], 0, 4.2, fill=FAINT),
                y=y + step / 2,
                fill=INK,
            )
            y += step


def _back(outline: Outline, colour: str, emblem: str, words: str) -> paper.Side:
    art = group(
        circle(0, -5, 17, fill=colour, stroke=GOLD, width=0.6),
        icon(emblem, 0, -5, 23, GOLD),
        text(words, 0, 21, 7, weight=900, fill="#fff"),
        text("STAR TRADER", 0, 28, 3.6, weight=900, fill=GOLD),
        scale=outline.across / POKER.across,
    )
    return paper.Side(group(group(stars(outline.across, outline.down), turn=180), art), colour)


def ship_cards(parts: Components) -> Iterator[Component]:
    back = _back(POKER, HULL, "gavel", "SHIPYARD")
    for kind, ship in enumerate(parts.settings.ships):
        special = parts.settings.special_texts[kind]
        art = group(
            band(POKER, 45, HULL),
            group(stars(POKER.across, 32), y=-16),
            caption(ship.name, 0, -36, 56, 7, "#fff"),
            parts.silhouette(kind, 0, -16, 27, STARLIGHT),
            circle(-21.5, -9.5, 6.5, fill=GOLD),
            caption(ship.cost, -21.5, -10.5, 10, 6.4, INK),
            text("cost", -21.5, -6, 2.4, fill=INK),
            *_figure(ship.hold, "hold", -19),
            *_figure(ship.speed, "speed", 0),
            *_figure(f"{ship.cost / 2:g}", "points", 19),
            line(-28, 16, 28, 16, stroke=RULE, width=0.25),
            text_box(special or "No special.", -28, 17, 56, 14, 3.7, weight=700, fill=INK if special else FAINT),
            line(-28, 32, 28, 32, stroke=RULE, width=0.25),
            *_launch(parts, kind),
        )
        yield Component("ship cards", ship.name, POKER, paper.Side(art, PAPER), back)


def _figure(number: str | int, words: str, x: float) -> Iterator[Shape]:
    yield caption(number, x, 6.5, 17, 8, INK)
    yield text(words, x, 12.6, 3, fill=FAINT)


def _launch(parts: Components, kind: int) -> Iterator[Shape]:
    ship, good = parts.settings.ships[kind], parts.settings.ship_cargo[kind]
    if kind and (units := maiden_cargo(parts.settings, kind)):
        yield parts.good(good, -24, 37, 7.5)
        yield caption(f"Maiden cargo: {units} {ship.cargo}", -18.5, 37, 46.5, 3.7, INK, anchor="start", weight=700)
    else:
        words = "No maiden cargo." if kind else "Everyone starts with one. Keep this card out of the deck."
        yield text_box(words, -24, 33, 48, 8, 3.1, weight=700, fill=FAINT)


def news_cards(parts: Components) -> Iterator[Component]:
    back, scale = _back(MINI, SPACE, "galaxy", "NEWS"), 0.42
    for news, card in enumerate(parts.settings.news):
        art = group(
            band(MINI, 17, GOLD),
            text_box(card.name, -19, -28.5, 38, 12.5, 5, weight=900, fill=INK),
            group(*news_picture(parts, news), x=-scale * CARD[0] / 2, y=-4 - scale * 62, scale=scale),
            text_box(parts.settings.news_texts[news], -19, 4, 38, 19, 3.8, weight=700, fill=INK),
            text(_NEWS_KINDS[card.effect], 0, 26.5, 2.5, fill=FAINT),
        )
        yield Component("news cards", card.name, MINI, paper.Side(art, PAPER), back, card.count)
