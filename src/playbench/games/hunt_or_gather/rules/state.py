"""All that lies on the table, and who may see it."""

from enum import IntEnum
from typing import Annotated, Final

from playbench.kit import (
    NOBODY,
    NOTHING,
    Commitment,
    Dice,
    Game,
    Guarded,
    Hidden,
    Piece,
    Private,
    Public,
    Record,
    Sealed,
    filled,
    per_seat,
    up_to,
)

from .settings import HuntSettings
from .tables import (
    LARGEST_OFFER,
    MOST_CARDS,
    MOST_CARRIED,
    MOST_GOODS,
    MOST_PLANTS,
    MOST_SPACES,
    MOST_TILES,
    Character,
    Role,
    Track,
)

TilePiece = Annotated[int, Piece("all_tiles")]
CardPiece = Annotated[int, Piece("all_cards")]

EXPLORED: Final = -2
"""In place of a seat: a claim that serves everyone."""


class Phase(IntEnum):
    OPENING = 0
    CHOOSING = 1
    ROAMING = 2
    LOOKING = 3
    FLEEING = 4
    PAYING = 5
    DISCARDING = 6
    OFFERING = 7
    ANSWERING = 8


class Market(Record):
    order: list[int] = up_to(MOST_GOODS)
    """The goods, cheapest first."""

    def price_of(self, good: int) -> int:
        return self.order.index(good) + 1

    def lift(self, good: int) -> None:
        """By one place. The good that it passes drops."""
        position = self.order.index(good)
        self.order.pop(position)
        self.order.insert(position + 1, good)

    def lower(self, good: int, places: int) -> None:
        """Each good that it passes rises by one."""
        position = self.order.index(good)
        self.order.pop(position)
        self.order.insert(max(0, position - places), good)


class Hand(Record):
    """The cards of both a player's characters. Of several alike, the most worn is used and lost first."""

    cards: list[CardPiece] = up_to(MOST_CARDS)
    wear: list[int] = up_to(MOST_CARDS)

    def add(self, card: int, wear: int = 0) -> None:
        self.cards.append(card)
        self.wear.append(wear)

    def most_worn(self, card: int) -> int:
        found = self.cards.index(card)
        for position, held in enumerate(self.cards):
            if held == card and self.wear[position] > self.wear[found]:
                found = position
        return found

    def take(self, card: int) -> int:
        """Remove one such card, and return its wear."""
        position = self.most_worn(card)
        self.cards.pop(position)
        return self.wear.pop(position)


class Space(Record):
    tile: Guarded[TilePiece] = NOTHING
    claim: Public[int] = NOBODY
    wounds: Public[int]
    is_shown: Public[bool]
    viewer: Public[int] = NOBODY
    lookers: Public[int]
    """Bit n is set if seat n has looked at a tile here. After a swap, what they saw may be gone."""
    left_by: Public[Role]
    is_fresh: Public[bool]
    """Its tile was put here during this turn."""

    def is_seen_by(self, seat: int) -> bool:
        return self.is_shown or (seat == self.viewer and seat != NOBODY)


class Player(Record):
    tracks: Public[list[int]] = filled(2, 0)
    pawns: Public[list[int]] = filled(2, 0)
    """The space of each character, by role."""
    cast: Public[list[int]] = filled(2, 0)
    """Who each character is, by role, in the settings' cast."""
    hand: Public[Hand]
    parcels: Public[list[CardPiece]] = up_to(2 * MOST_CARRIED)
    """Cards that one character has bought for the other, and has yet to hand over."""
    animals: Public[list[TilePiece]] = up_to(MOST_TILES)
    plants: Private[list[TilePiece]] = up_to(MOST_TILES)
    containers: Private[list[int]] = up_to(MOST_PLANTS + MOST_CARDS)
    """The plant in the gatherer's arms, and then the one in each pouch. NOTHING where it is empty."""
    memory: Private[list[int]] = up_to(MOST_SPACES)
    """The tile that this player last saw on each space."""
    prediction: Private[Track]
    drawn: Private[list[CardPiece]] = up_to(10)
    opening_prediction: Sealed[int] = NOTHING
    opening_cards: Sealed[list[int]] = up_to(MOST_CARRIED)
    is_ready: Commitment


class Turn(Record):
    role: Role
    has_begun: bool
    """False only before the first turn, when an opening hand may be over the limit."""
    half_steps: int
    looks: int
    taken: int
    is_stealing: bool
    """Nothing has happened yet that rules out taking a second tile."""
    may_explore: bool
    has_bought: bool
    has_sold_card: bool
    may_move: bool
    has_shopped: bool
    has_offered: bool
    target: int = NOTHING
    """The space whose tile is being looked at, or whose animal is fleeing."""
    purchase: int = NOTHING
    """The face-up card being paid for, or NOTHING for the top of the deck."""
    costs: list[int] = up_to(MOST_SPACES)
    """While the character may move, the half steps to each space."""


class Bundle(Record):
    """One side of an offer."""

    cards: list[int] = up_to(LARGEST_OFFER)
    tiles: list[int] = up_to(LARGEST_OFFER)
    plants: list[int] = up_to(LARGEST_OFFER)
    """Plants asked for by kind, since the asker cannot see the tiles."""

    def clear(self) -> None:
        self.cards.clear()
        self.tiles.clear()
        self.plants.clear()

    def size(self) -> int:
        return len(self.cards) + len(self.tiles) + len(self.plants)


class Offer(Record):
    partner: int = NOBODY
    given: Bundle
    asked: Bundle


class Table(Game[HuntSettings]):
    phase: Public[Phase]
    turn: Public[Turn]
    offer: Public[Offer]
    market: Public[Market]
    idle_turns: Public[int]
    turns_to_go: Public[int] = NOTHING
    """Once the end is in sight, the turns that remain, this one included."""
    players: list[Player] = per_seat()
    spaces: list[Space] = up_to(MOST_SPACES)
    stack: Hidden[list[TilePiece]] = up_to(MOST_TILES)
    spent_tiles: Public[list[TilePiece]] = up_to(MOST_TILES)
    lost_plants: Hidden[list[TilePiece]] = up_to(MOST_TILES)
    deck: Hidden[list[CardPiece]] = up_to(MOST_CARDS)
    for_sale: Public[list[CardPiece]] = up_to(10)
    discards: Public[list[CardPiece]] = up_to(MOST_CARDS)
    forgetting: Hidden[Dice]
    """A stream of its own, so that `recall` changes no shuffle and no roll."""

    @property
    def player(self) -> Player:
        """Whose turn it is."""
        return self.players[self.active]

    @property
    def here(self) -> int:
        """Where the active character stands."""
        return self.player.pawns[self.turn.role]

    @property
    def actor(self) -> Character:
        """The active character."""
        return self.character(self.player, self.turn.role)

    def character(self, player: Player, role: int) -> Character:
        return self.settings.cast[player.cast[role]]

    def distance(self, space: int, other: int) -> int:
        return self.settings.grid.distances[space][other]
