"""All that lies on the table, and who may see it."""

from enum import IntEnum
from typing import Annotated

from playbench.kit import (
    NOTHING,
    Commitment,
    Game,
    Hidden,
    Piece,
    Public,
    Record,
    Sealed,
    SealedBids,
    filled,
    per_seat,
    up_to,
)

from .settings import TraderSettings
from .tables import FACES, MOST_MARKETS, MOST_NEWS, MOST_ORDERS, MOST_SHIPS, ShipCard, Side, Special

NewsPiece = Annotated[int, Piece("all_news")]
ShipPiece = Annotated[int, Piece("ships_for_sale")]


class Phase(IntEnum):
    MOVE = 0
    ORDERS = 1
    SHIPYARD = 2


class Market(Record):
    """One line of a planet card, as it stands now."""

    price: int
    amount: int
    """The stock, or the demand."""
    traded: int
    """Units that the planet has sold or bought this round."""


class Ship(Record):
    kind: int
    space: int
    has_moved: bool
    cargo: list[int] = filled(FACES, 0)
    """Units of each good."""


class Slot(Record):
    """A place for one order in the trade box. It is empty while its price is 0."""

    side: Sealed[Side]
    planet: Sealed[int]
    good: Sealed[int]
    price: Sealed[int]

    @property
    def is_set(self) -> bool:
        return self.price > 0

    def empty(self) -> None:
        self.side = Side.SELL
        self.planet = self.good = self.price = 0


class Player(Record):
    credits: Public[int]
    ships: Public[list[Ship]] = up_to(MOST_SHIPS)
    box: list[Slot] = up_to(MOST_ORDERS)
    is_ready: Commitment
    promised: Public[int] = NOTHING
    """Only in the report's experiment on ships: the kind that this player will be sold halfway through."""
    debt: Public[int]
    """What they owe for it, out of their final score."""

    def owns(self, kind: int) -> bool:
        return any(ship.kind == kind for ship in self.ships)

    def ship(self, kind: int) -> Ship:
        """Each colour has one ship of each kind."""
        for ship in self.ships:
            if ship.kind == kind:
                return ship
        raise ValueError("this player has no such ship")

    def ships_at(self, space: int) -> int:
        return sum(ship.space == space for ship in self.ships)

    def cargo_at(self, space: int, good: int) -> int:
        return sum(ship.cargo[good] for ship in self.ships if ship.space == space)


class Table(Game[TraderSettings]):
    phase: Public[Phase]
    queue: Public[list[int]] = up_to(4)
    """The seats, poorest first, as they stood when the Move step began, and then when it ended."""
    handlings: Public[int]
    """Times that the active player has passed cargo between ships this turn."""
    players: list[Player] = per_seat()
    markets: Public[list[Market]] = up_to(MOST_MARKETS)
    news: Public[int] = NOTHING
    next_news: Public[NewsPiece] = NOTHING
    news_deck: Hidden[list[NewsPiece]] = up_to(MOST_NEWS)
    old_news: Public[list[NewsPiece]] = up_to(MOST_NEWS)
    """Every card that has taken effect, this round's included."""
    lot: Public[int] = NOTHING
    """The kind of ship to be auctioned this round."""
    ship_deck: Hidden[list[ShipPiece]] = up_to(MOST_SHIPS)
    old_lots: Public[list[ShipPiece]] = up_to(MOST_SHIPS)
    """Every ship card turned up, this round's included."""
    bids: SealedBids

    def card_of(self, ship: Ship) -> ShipCard:
        return self.settings.ships[ship.kind]

    def distance(self, space: int, other: int) -> int:
        """Over the lanes that are open this round."""
        return self.settings.distances[self.news][space][other]

    def is_planet(self, space: int) -> bool:
        return space < self.settings.gateway

    def market_for(self, side: Side, planet: int, good: int) -> int:
        """The line of the planet's card at which a player can do this, or NOTHING."""
        market = self.settings.market_at[planet][good]
        return market if market != NOTHING and self.settings.markets[market].side == side else NOTHING

    def room_in(self, ship: Ship) -> int:
        return self.card_of(ship).hold - sum(ship.cargo)

    def room_at(self, player: Player, space: int) -> int:
        return sum(self.room_in(ship) for ship in player.ships if ship.space == space)

    def strength_at(self, player: Player, space: int, special: Special) -> int:
        """What a special gives a player on a space. It serves all their ships there."""
        return sum(
            self.card_of(ship).strength
            for ship in player.ships
            if ship.space == space and self.card_of(ship).special == special
        )

    def has_priority(self, player: Player, space: int) -> bool:
        return any(ship.space == space and self.card_of(ship).special == Special.PRIORITY for ship in player.ships)
