"""A game with no art, built from the kit's common parts: one gem is auctioned."""

from functools import cached_property
from typing import Annotated

from playbench.kit import (
    NOBODY,
    NOTHING,
    Design,
    Event,
    Game,
    Grid,
    Hidden,
    Move,
    Named,
    OpenAuction,
    Piece,
    Private,
    Public,
    Record,
    Row,
    Seat,
    Settings,
    Track,
    per_seat,
    piles,
    setting,
    square_grid,
    up_to,
)

Gem = Annotated[int, Piece("box"), Named("gems", 2)]


class GemRow(Row):
    count: int = setting(..., "Copies in the bag.", 0, 9)


class Rules(Settings):
    gems: tuple[GemRow, ...] = (GemRow(name="jade", count=6), GemRow(name="ruby", count=0))

    @cached_property
    def box(self) -> tuple[int, ...]:
        return piles.copies(self.gems)

    @cached_property
    def board(self) -> Grid:
        return square_grid(2, 2)


class Bid(Move):
    pass


class Pass(Move):
    pass


class Sold(Event, text="It goes to {seat}, leaving {left}."):
    seat: Seat
    left: Gem


class Shelf(Record):
    gem: Public[Gem]


class Player(Record):
    hand: Private[list[Gem]] = up_to(2)
    home_space: Public[Annotated[int, Named("board.names", 4)]] = 3


class Market(Game[Rules]):
    moves = (Bid, Pass)

    players: list[Player] = per_seat()
    bag: Hidden[list[Gem]] = up_to(18)
    shelves: list[Shelf] = up_to(1)
    lot: Public[Gem]
    road: Track
    auction: OpenAuction

    def setup(self):
        self.bag.extend(self.settings.box)
        self.shelves.append(Shelf())
        for player in self.players:
            piles.deal(self.bag, player.hand)
        self.lot = piles.take_at_random(self.bag, self.dice)
        self.auction.open(self.seat_count)

    def legal_moves(self, seat):
        yield Pass()
        if self.auction.price == 0:
            yield Bid()

    def apply(self, seat, move):
        if isinstance(move, Bid):
            self.auction.bid(1)
        else:
            self.auction.drop_out()
        self.over = self.auction.is_over
        if not self.over:
            self.active = self.auction.bidder
            return
        if self.auction.leader != NOBODY:
            self.players[self.auction.leader].hand.append(self.lot)
            self.lot = NOTHING
        self.announce(Sold(self.auction.leader, self.shelves[0].gem))

    def score(self, seat):
        return len(self.players[seat].hand)


design = Design(name="market", title="Market", rules=Market, players=(2, 2))
