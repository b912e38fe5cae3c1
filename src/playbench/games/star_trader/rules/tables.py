"""The columns of the data tables, and the forms in which the rules read them."""

from enum import IntEnum
from typing import Final

from playbench.kit import NOTHING, Row, Settings, setting

FACES: Final = 6
"""A die names the planet and another the good, so there are at most this many of each."""
LOWEST_PRICE: Final = 2
HIGHEST_PRICE: Final = 12
MOST_STOPS: Final = 10
MOST_SPACES: Final = FACES + MOST_STOPS
MOST_LANES: Final = 40
MOST_MARKETS: Final = FACES * FACES
MOST_SHIPS: Final = 12
MOST_NEWS: Final = 60
MOST_ORDERS: Final = 6
HIGHEST_BID: Final = 999
"""The last number on the dial counter."""
NO_WAY: Final = 99
"""The distance between spaces that no lanes join."""


class Side(IntEnum):
    """What a player does."""

    SELL = 0
    BUY = 1


class Special(IntEnum):
    NONE = 0
    EXTRA_ORDERS = 1
    PRIORITY = 2
    PREMIUM = 3
    SMUGGLING = 4
    MINING = 5
    FARES = 6


class Effect(IntEnum):
    PRICE = 0
    STOCK = 1
    CLOSE_LANE = 2
    OPEN_LANE = 3


class Good(Row):
    pass


class Place(Row):
    x: int = setting(..., "Where it is drawn, from the left.", 0, 100)
    y: int = setting(..., "Where it is drawn, from the top.", 0, 100)


class Planet(Place):
    home_port: bool = setting(False, "Whether a player may be dealt it, and start there.")


class Lane(Row):
    start: str = setting(..., "The planet or stop at one end.")
    end: str = setting(..., "The one at the other end.")


class Listing(Row):
    planet: str = setting(..., "The planet whose card lists it.")
    good: str = setting(..., "The good.")


class Supply(Listing):
    price: int = setting(..., "The lowest price that the planet sells at.", LOWEST_PRICE, HIGHEST_PRICE)
    stock: int = setting(..., "Units for sale at the start, and the most that restocking brings.", 0, 30)
    restock: int = setting(..., "Units added after each round.", 0, 30)


class Demand(Listing):
    price: int = setting(..., "The highest price that the planet pays.", LOWEST_PRICE, HIGHEST_PRICE)
    demand: int = setting(..., "Units wanted at the start, and the most that recovery brings.", 0, 30)
    recovery: int = setting(..., "Units added after each round.", 0, 30)


class ShipCard(Row):
    cost: int = setting(..., "The reserve at auction. Half of it counts in the final score.", 1, 200)
    hold: int = setting(..., "Units of goods that it carries.", 0, 20)
    speed: int = setting(..., "Lanes that it may fly in a round.", 1, 9)
    special: Special = setting(Special.NONE, "Its special, if any.")
    strength: int = setting(0, "The orders, credits or units that the special gives.", 0, 20)
    cargo: str = setting("", "The good that it is launched with, and that it mines if it can. Blank for none.")


class NewsCard(Row):
    count: int = setting(1, "Cards of it in the deck.", 0, MOST_NEWS)
    effect: Effect = setting(..., "What it changes. Stock also stands for demand. A lane changes for one round.")
    place: str = setting(..., "The planet, or one end of the lane.")
    subject: str = setting(..., "The good, or the lane's other end.")
    amount: int = setting(0, "How far the price or the stock moves.", -30, 30)


class MarketCard(Settings):
    """One line of a planet card. `side` is what a player can do there."""

    planet: int
    good: int
    side: Side
    price: int
    amount: int
    rate: int


class NewsLinks(Settings):
    """What a news card names, as numbers."""

    market: int = NOTHING
    start: int = NOTHING
    end: int = NOTHING
