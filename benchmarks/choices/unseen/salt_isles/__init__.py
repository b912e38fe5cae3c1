"""Salt Isles: a deck-builder in which a fleet pays for islands."""

from collections.abc import Iterator
from typing import Annotated

from playbench.kit import (
    Design,
    Game,
    Move,
    Named,
    Public,
    Record,
    Row,
    Settings,
    per_seat,
    piles,
    setting,
    table,
    up_to,
)

Card = Annotated[int, Named("cards", 14)]


class CardType(Row):
    start: int = setting(0, "Copies in each starting deck.", 0, 10)
    supply: int = setting(..., "Copies for sale.", 0, 12)
    price: int = setting(..., "Gold to buy it.", 0, 60)
    gold: int = setting(0, "Gold when drawn.", 0, 20)
    draw: int = setting(0, "More cards when drawn.", 0, 10)
    buys: int = setting(0, "More purchases this turn.", 0, 5)
    scrap: int = setting(0, "Starting cards that you may scrap from your hand.", 0, 5)
    glory: int = setting(0, "Points at the end.", 0, 50)


class Rules(Settings):
    hand_size: int = setting(5, "Cards drawn each turn.", 3, 8)
    last_round: int = setting(22, "The game ends after this round at the latest.", 5, 40)
    cards: tuple[CardType, ...] = table("The cards. The last is the top victory card.", 14)


class Buy(Move, text="buy {card}"):
    card: Card


class Scrap(Move, text="scrap {card}"):
    card: Card


class Done(Move, text="end the turn"):
    pass


class Fleet(Record):
    # Cards are drawn blind from a bag, so there is no order to hide.
    bag: Public[list[Card]] = up_to(320)
    used: Public[list[Card]] = up_to(320)
    glory: Public[int]


class SaltIsles(Game[Rules]):
    moves = (Buy, Scrap, Done)

    fleets: list[Fleet] = per_seat()
    stock: Public[list[int]] = up_to(14)
    hand: Public[list[Card]] = up_to(320)
    gold: Public[int]
    buys: Public[int]
    scraps: Public[int]

    def setup(self) -> None:
        for card, kind in enumerate(self.settings.cards):
            self.stock.append(kind.supply)
            for fleet in self.fleets:
                for _ in range(kind.start):
                    fleet.bag.append(card)
                    fleet.glory += kind.glory
        self.set_sail()

    def set_sail(self) -> None:
        fleet = self.fleets[self.active]
        self.gold, self.buys, self.scraps = 0, 1, 0
        to_draw = self.settings.hand_size
        while to_draw > 0 and len(fleet.bag) + len(fleet.used) > 0:
            if len(fleet.bag) == 0:
                piles.deal(fleet.used, fleet.bag, len(fleet.used))
            card = piles.take_at_random(fleet.bag, self.shuffler)
            self.hand.append(card)
            kind = self.settings.cards[card]
            self.gold += kind.gold
            self.buys += kind.buys
            self.scraps += kind.scrap
            to_draw += kind.draw - 1

    def legal_moves(self, seat: int) -> Iterator[Move]:
        for card, kind in enumerate(self.settings.cards):
            if self.stock[card] > 0 and kind.price <= self.gold:
                yield Buy(card)
            if self.scraps > 0 and kind.start > 0 and card in self.hand:
                yield Scrap(card)
        yield Done()

    def apply(self, seat: int, move: Move) -> None:
        fleet = self.fleets[seat]
        match move:
            case Buy(card):
                self.stock[card] -= 1
                self.gold -= self.settings.cards[card].price
                self.buys -= 1
                fleet.used.append(card)
                fleet.glory += self.settings.cards[card].glory
            case Scrap(card):
                self.scraps -= 1
                self.hand.remove(card)
                fleet.glory -= self.settings.cards[card].glory
            case Done():
                self.buys = 0
        if self.buys == 0:
            piles.deal(self.hand, fleet.used, len(self.hand))
            if seat == self.seat_count - 1:
                sold_out = self.stock[len(self.stock) - 1] == 0
                self.over = sold_out or self.turns + 1 >= self.settings.last_round * self.seat_count
            self.end_turn()
            if not self.over:
                self.set_sail()

    def score(self, seat: int) -> int:
        return self.fleets[seat].glory


design = Design(name="salt-isles", title="Salt Isles", rules=SaltIsles, players=(2, 2))
