"""Planet, ship and news cards, drawn from the settings alone. Each has its top left corner at the origin."""

import textwrap
from collections.abc import Iterator, Sequence
from typing import Final

from playbench.kit import NOTHING, counted
from playbench.kit.draw import Shape, circle, group, icon, icon_on_disc, labelled_circle, line, path, rect, text, titled
from playbench.kit.layout import spaced

from ..rules.settings import TraderSettings
from ..rules.state import Market
from ..rules.tables import Effect, ShipCard, Side, Special
from .colours import ALARM, FAINT, GOLD, HULL, INK, PAPER, SIDE_COLOURS, SIDE_TINTS, SPACE, STARLIGHT
from .components import Components, label

PLANET_CARD_ACROSS: Final = 144
CARD: Final = (96, 128)
"""Ship and news cards, across and down."""

_LINE_DOWN: Final = 32
_HEADING_DOWN: Final = 17


def planet_card_down(settings: TraderSettings, planet: int) -> int:
    sides = [card.side for card in settings.markets if card.planet == planet]
    return 40 + _HEADING_DOWN * len(set(sides)) + _LINE_DOWN * len(sides)


def planet_card(parts: Components, planet: int, markets: Sequence[Market] = ()) -> Shape:
    """As printed, or with the prices and amounts of `markets`."""
    settings, across, y = parts.settings, PLANET_CARD_ACROSS, 36
    listed = [(at, card) for at, card in enumerate(settings.markets) if card.planet == planet]
    shapes = [
        rect(0, 0, across, planet_card_down(settings, planet), 10, fill=PAPER),
        _header(across, 36, 10, parts.planets[planet].colour),
        parts.planet_die(planet, 20, 18, 26),
        label(settings.planets[planet].name, 39, 18, 21, 100, "#fff", 900),
    ]
    for side, heading, limit in ((Side.BUY, "SELLS", "from"), (Side.SELL, "BUYS", "up to")):
        if lines := [(at, card) for at, card in listed if card.side == side]:
            shapes += [
                rect(0, y, across, _HEADING_DOWN, fill=SIDE_TINTS[side]),
                label(heading, 8, y + 9, 13.5, 70, SIDE_COLOURS[side], 900),
                text(limit, across - 8, y + 9, 13, anchor="end", fill=SIDE_COLOURS[side]),
            ]
            y += _HEADING_DOWN
        for at, card in lines:
            now = (markets[at].price, markets[at].amount) if markets else (card.price, card.amount)
            shapes.append(group(_market_line(parts, at, *now), y=y + _LINE_DOWN / 2))
            y += _LINE_DOWN
    return group(*shapes)


def _market_line(parts: Components, market: int, price: int, amount: int) -> Shape:
    card = parts.settings.markets[market]
    name, change = parts.settings.goods[card.good].name, price - card.price
    shapes = [
        rect(0, -16, PLANET_CARD_ACROSS, 32, fill="#fff", opacity=0),
        parts.good(card.good, 19, 0, 27),
        label(name, 37, -8, 11.5, 54, FAINT),
        label(f"\u00d7{amount}", 37, 6.5, 18, 36, INK if amount else ALARM, 900),
        text(price, 137, 0, 24, anchor="end", weight=900, fill=INK),
        label(f"+{card.rate}", 62 if amount < 10 else 72, 8, 11, 22, FAINT),
    ]
    if change:
        arrow = path("M-6 -2L0 -11L6 -2Z" if change > 0 else "M-6 -11L0 -2L6 -11Z")
        colour = "#b45309" if change > 0 else "#6d28d9"
        shapes.append(group(arrow, text(abs(change), 0, 6, 14, weight=900), x=100, fill=colour))
    words = (
        f"{market_in_words(parts.settings, market, price, amount)} Each round adds {card.rate}, up to {card.amount}."
    )
    return titled(words + f" The printed price is {card.price}." * bool(change), *shapes)


def market_in_words(settings: TraderSettings, market: int, price: int, amount: int) -> str:
    card = settings.markets[market]
    planet, good = settings.planets[card.planet].name, settings.goods[card.good].name
    if card.side == Side.BUY:
        return f"{planet} has {amount} {good}, for {price} or more."
    return f"{planet} wants {amount} {good}, for {price} or less."


def special_in_words(ship: ShipCard) -> str:
    return {
        Special.NONE: "",
        Special.EXTRA_ORDERS: counted(ship.strength, "extra order"),
        Special.PRIORITY: "served first at equal prices",
        Special.PREMIUM: f"+{ship.strength} on each unit a planet buys",
        Special.SMUGGLING: f"sells {ship.strength} beyond the demand",
        Special.MINING: f"mines {ship.strength} {ship.cargo} in deep space",
        Special.FARES: f"earns {ship.strength} at each planet reached",
    }[ship.special]


def ship_in_words(ship: ShipCard) -> str:
    return ", ".join(filter(None, (f"{ship.name}: hold {ship.hold}", f"speed {ship.speed}", special_in_words(ship))))


def maiden_cargo(settings: TraderSettings, kind: int) -> int:
    """The units that a ship comes with."""
    return 0 if settings.ship_cargo[kind] == NOTHING else min(settings.ships[kind].hold, settings.shipyard.maiden_cargo)


def ship_card(parts: Components, kind: int) -> Shape:
    settings, (across, down) = parts.settings, CARD
    ship, good = settings.ships[kind], settings.ship_cargo[kind]
    units = maiden_cargo(settings, kind)
    shapes = [
        rect(0, 0, across, down, 8, fill=PAPER),
        _header(across, 72, 8, HULL),
        text(ship.name, across / 2, 13, 14, weight=900, fit=88, fill="#fff"),
        parts.silhouette(kind, across / 2, 46, 42, STARLIGHT),
        labelled_circle(ship.cost, 14, 58, 11, size=13, ink=INK, fill=GOLD),
        *([parts.good(good, 83, 59, 19), text(f"\u00d7{units}", 83, 43, 10.5, fill="#fff")] if units else []),
    ]
    shapes.append(text(f"hold {ship.hold} · speed {ship.speed}", across / 2, 84, 11, weight=900, fit=100, fill=INK))
    shapes += _centred(special_in_words(ship) or "no special", 101, FAINT)
    cargo = f" It comes with {units} {ship.cargo}." * bool(units)
    return titled(f"{ship_in_words(ship)}. Its cost is {ship.cost}.{cargo}", *shapes)


def news_in_words(settings: TraderSettings, news: int) -> str:
    card, links = settings.news[news], settings.news_links[news]
    if links.market == NOTHING:
        change = "closes" if card.effect == Effect.CLOSE_LANE else "opens"
        return f"{settings.spaces[links.start].name} to {settings.spaces[links.end].name} {change}"
    market = settings.markets[links.market]
    what = "price" if card.effect == Effect.PRICE else "stock" if market.side == Side.BUY else "demand"
    return f"{settings.planets[market.planet].name}: {settings.goods[market.good].name} {what} {signed(card.amount)}"


def news_picture(parts: Components, news: int) -> list[Shape]:
    """A row across the middle of the card, at a height of 62."""
    settings = parts.settings
    card, links = settings.news[news], settings.news_links[news]
    if links.market == NOTHING:
        is_closed = card.effect == Effect.CLOSE_LANE
        return [
            line(20, 62, 76, 62, stroke=ALARM if is_closed else "#0f9b80", width=3, dashes="2 5"),
            *(_space(parts, space, x) for space, x in ((links.start, 19), (links.end, 77))),
            circle(48, 62, 12, fill=PAPER),
            icon("hazard-sign" if is_closed else "vortex", 48, 62, 20, ALARM if is_closed else "#0f9b80"),
        ]
    market = settings.markets[links.market]
    return [
        _space(parts, market.planet, 19),
        parts.good(market.good, 48, 62, 25),
        text(signed(card.amount), 78, 62, 19, weight=900, fit=30, fill=INK),
    ]


def news_card(parts: Components, news: int) -> Shape:
    settings, (across, down) = parts.settings, CARD
    card, links, words = settings.news[news], settings.news_links[news], news_in_words(settings, news)
    headline = textwrap.wrap(card.name, 11, max_lines=2, placeholder="…")
    return titled(
        f"{card.name}. {words}" + " for one round" * (links.market == NOTHING) + ".",
        rect(0, 0, across, down, 8, fill=PAPER),
        _header(across, 38, 8, GOLD),
        *(text(row, across / 2, y, 13, weight=900, fit=90, fill=INK) for y, row in spaced(headline, 14, 19.5)),
        *news_picture(parts, news),
        *_centred(words, 96, INK),
    )


def _space(parts: Components, space: int, x: float) -> Shape:
    if space < parts.settings.gateway:
        return parts.planet_die(space, x, 62, 25)
    return icon_on_disc(stop_icon(parts.settings, space), x, 62, 13, STARLIGHT, fill=SPACE)


def stop_icon(settings: TraderSettings, space: int) -> str:
    stop = space - settings.gateway
    return ("vortex", "galaxy", "asteroid")[stop % 3] if stop else "star-gate"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "\u2212")


def _header(across: float, down: float, corner: float, fill: str) -> Shape:
    return group(rect(0, 0, across, down, corner, fill=fill), rect(0, corner, across, down - corner, fill=fill))


def _centred(words: str, y: float, fill: str) -> Iterator[Shape]:
    for n, row in enumerate(textwrap.wrap(words, 16, max_lines=2, placeholder="…")):
        yield text(row, CARD[0] / 2, y + 13.5 * n, 11, fit=92, fill=fill)
