"""Ship markers, goods and market markers, and the stickers for coins and dice."""

from collections.abc import Iterator
from math import ceil
from typing import Final

from playbench.kit import paper
from playbench.kit.draw import Shape, caption, group, icon, labelled_circle, path, seat_colour, text
from playbench.kit.paper import Component, Order, Side

from ..art.colours import ACCENT, CLOSED, GOLD, HULL, INK, SPACE, WORMHOLE
from ..art.components import Components
from ..rules.tables import Effect

GOOD: Final = 12
MARKER: Final = 10
_SHIP: Final = 18
_COINS_NOTE: Final = (
    "The round and seat coins go on their tracks. The ties coin starts with seat 1, and passes left each round."
)


def ship_markers(parts: Components, players: int) -> Iterator[Component]:
    outline = paper.rectangle(_SHIP, _SHIP)
    for seat in range(players):
        for kind, ship in enumerate(parts.settings.ships):
            art = group(
                parts.silhouette(kind, 0.8, -1.6, 11, "#fff"),
                labelled_circle(seat + 1, -5.8, -5.8, 2.2, size=3.4, ink=INK, fill="#fff"),
                caption(ship.name, 0, 6.2, 16, 2.8, "#fff"),
            )
            yield Component("ship markers", ship.name, outline, Side(art, seat_colour(seat)))


def goods(parts: Components, players: int) -> Iterator[Component]:
    """The rules set no limit. The count is about the most of one good that bots carry at once."""
    count = ceil((players + 6) * max(ship.hold for ship in parts.settings.ships) / 4)
    note = "The supply has no limit. If a good runs out, let something else stand in for it."
    for row, look in zip(parts.settings.goods, parts.goods, strict=True):
        face = Side(icon(look.icon, 0, 0, 9, "#fff"), look.colour)
        yield Component("goods", row.name, paper.rectangle(GOOD, GOOD), face, count=count, note=note)


def market_markers(markets: int) -> Iterator[Component]:
    outline = paper.rectangle(MARKER, MARKER)
    tick = path("M-0.42 0.02L-0.13 0.31L0.44 -0.33", fill="none", stroke="#fff", width=0.19)
    price = paper.token_side(icon("two-coins", 0, 0, 1, GOLD), "price", MARKER, GOLD, INK)
    units = paper.token_side(icon("cardboard-box-closed", 0, 0, 1, "#fff"), "units", MARKER, "#fff", ACCENT)
    traded = paper.token_side(tick, "traded", MARKER, "#fff", "#b45309")
    yield Component("market markers", "Price", outline, price, price, markets)
    yield Component("market markers", "Units", outline, units, traded, markets)


def coin_stickers(parts: Components, order: Order) -> Iterator[Component]:
    def coin(name: str, emblem: Shape, words: str, ink: str, colour: str, count: int = 1) -> Component:
        art = group(emblem, text(words, 0, 27, 14, weight=900, fill=ink), scale=order.coin_sticker / 100)
        outline, face = paper.disc(order.coin_sticker), Side(art, colour)
        return Component("coin stickers", name, outline, face, count=count, is_sticker=True, note=_COINS_NOTE)

    def sign(name: str, ink: str) -> Shape:
        return icon(name, 0, -11, 50, ink)

    for seat in range(order.players):
        number = text(seat + 1, 0, -9, 62, weight=900, fill="#fff")
        yield coin(f"Seat {seat + 1}", number, "SEAT", "#fff", seat_colour(seat))
    yield coin("Round", sign("fast-forward-button", INK), "ROUND", INK, GOLD)
    yield coin("Ties", text("=", 0, -9, 70, weight=900, fill=GOLD), "TIES", GOLD, HULL)
    effects = {card.effect for card in parts.settings.news if card.count}
    if Effect.CLOSE_LANE in effects:
        yield coin("Closed lane", sign("hazard-sign", INK), "CLOSED", INK, CLOSED)
    if Effect.OPEN_LANE in effects:
        yield coin("Wormhole", sign("vortex", WORMHOLE), "OPEN", WORMHOLE, SPACE, 2)


def dice_faces(parts: Components, order: Order) -> Iterator[Component]:
    settings, outline = parts.settings, paper.rectangle(order.die_sticker, order.die_sticker)
    count, size = order.players * settings.orders.most, 0.8 * order.die_sticker
    faces = [Side(icon(name, 0, 0, size, "#fff"), colour) for name, colour in parts.planets]
    faces += [Side(icon(name, 0, 0, size, colour)) for name, colour in parts.goods]
    note = "A planet die takes one of each coloured face, and a goods die one of each white face."
    for row, face in zip((*settings.planets, *settings.goods), faces, strict=True):
        yield Component("dice faces", row.name, outline, face, count=count, is_sticker=True, note=note)
