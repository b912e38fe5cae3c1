"""The planet, ship and news cards, on paper."""

from collections.abc import Iterator
from functools import partial
from typing import Final

from playbench.kit import Badge, Face, back_of, paper
from playbench.kit.draw import Shape, caption, group, icon, labelled_circle, rect, text
from playbench.kit.paper import MINI, POKER, Component, band

from ..art.cards import CARD, maiden_cargo, news_picture
from ..art.colours import FAINT, GOLD, HULL, INK, PAPER, SIDE_COLOURS, SIDE_TINTS, SPACE
from ..art.components import Components
from ..rules.tables import Effect, MarketCard, Side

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


def ship_cards(parts: Components) -> Iterator[Component]:
    back = back_of("Shipyard", POKER, HULL, "gavel")
    for kind, ship in enumerate(parts.settings.ships):
        units = maiden_cargo(parts.settings, kind)
        launch = f"Maiden cargo: {units} {{{parts.goods[parts.settings.ship_cargo[kind]].icon}}} {ship.cargo}" * bool(
            units
        )
        face = Face(
            ship.name,
            parts.settings.special_texts[kind],
            cost=str(ship.cost),
            badges=[Badge(ship.hold, "hold"), Badge(ship.speed, "speed"), Badge(f"{ship.cost / 2:g}", "points")],
            small_print=launch if kind else "Everyone starts with one. Keep this card out of the deck.",
            icon=parts.ships[kind].icon,
            colour=HULL,
        )
        yield Component("ship cards", ship.name, POKER, face.on(), back)


def news_cards(parts: Components) -> Iterator[Component]:
    back = back_of("News", MINI, SPACE, "galaxy")

    def picture(news: int, x: float, y: float, across: float, down: float) -> Shape:
        row = group(*news_picture(parts, news), x=-CARD[0] / 2, y=-62)
        return group(row, x=x + across / 2, y=y + down / 2, scale=across / CARD[0])

    for news, card in enumerate(parts.settings.news):
        words, reminder = parts.settings.news_texts[news], _NEWS_KINDS[card.effect]
        face = Face(card.name, words, small_print=reminder, colour=GOLD, picture=partial(picture, news))
        yield Component("news cards", card.name, MINI, face.on(MINI), back, card.count)
