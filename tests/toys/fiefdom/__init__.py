"""Fiefdom: a deck-builder with no strategy, and one plain plan to beat."""

from enum import IntEnum
from typing import Annotated

from playbench.kit import (
    Bot,
    Design,
    Event,
    Game,
    Hidden,
    Move,
    Named,
    Private,
    Public,
    Record,
    Row,
    Seat,
    Settings,
    filled,
    per_seat,
    piles,
    setting,
    table,
    up_to,
)

Card = Annotated[int, Named("cards", 20)]


class Kind(IntEnum):
    TREASURE = 0
    VICTORY = 1
    ACTION = 2


class Effect(IntEnum):
    NONE = 0
    ATTACK = 1
    PEEK = 2


class CardRow(Row):
    type: Kind = setting(..., "Treasure, Victory or Action.")
    supply: int = setting(..., "Copies in the supply.", 0, 60)
    start: int = setting(0, "Copies in each starting deck.", 0, 10)
    cost: int = setting(..., "Price.", 0, 20)
    coins: int = setting(0, "Coins.", 0, 20)
    draw: int = setting(0, "Cards drawn.", 0, 9)
    actions: int = setting(0, "Extra actions.", 0, 9)
    buys: int = setting(0, "Extra buys.", 0, 9)
    points: int = setting(0, "Points.", 0, 20)
    effect: Effect = setting(Effect.NONE, "Special effect.")
    text: str = setting("", "Rules text.")


class Rules(Settings):
    hand: int = setting(5, "Cards in a hand.", 3, 8)
    cards: tuple[CardRow, ...] = table("The cards.", 20)


class Play(Move, text="play {card}"):
    card: Card


class Buy(Move, text="buy {card}"):
    card: Card


class Discard(Move, text="discard {card}"):
    card: Card


class EndTurn(Move, text="end turn"):
    pass


class Peeked(Event, text="Your top card is {card}."):
    card: Card


class Bought(Event, text="{seat} buys {card}."):
    seat: Seat
    card: Card


class Played(Event, text="{seat} plays {card}."):
    seat: Seat
    card: Card


class Player(Record):
    deck: Hidden[list[Card]] = up_to(100)
    hand: Private[list[Card]] = up_to(100)
    in_play: Public[list[Card]] = up_to(100)
    discards: Public[list[Card]] = up_to(100)
    owned: Public[list[int]] = filled(20, 0)


class Fiefdom(Game[Rules]):
    moves = (Play, Buy, Discard, EndTurn)

    players: list[Player] = per_seat()
    supply: Public[list[int]] = up_to(20)
    victims: Public[list[Seat]] = up_to(4)
    current: Public[Seat]
    actions: Public[int]
    buys: Public[int]
    coins: Public[int]

    def setup(self):
        for row in self.settings.cards:
            self.supply.append(row.supply)
        for p in self.players:
            for card, row in enumerate(self.settings.cards):
                for _ in range(row.start):
                    self.gain(p, card)
            self.draw(p, self.settings.hand)
        self.current, self.actions, self.buys, self.coins = 0, 1, 1, 0

    def gain(self, p, card):
        p.discards.append(card)
        p.owned[card] += 1

    def guess(self, seat, dice):
        for s, p in enumerate(self.players):
            held = len(p.hand)
            p.deck.clear()
            if s != seat:
                p.hand.clear()
            for card in range(len(self.settings.cards)):
                for _ in range(p.owned[card] - p.hand.count(card) - p.in_play.count(card) - p.discards.count(card)):
                    p.deck.append(card)
            dice.shuffle(p.deck)
            if s != seat:
                piles.deal(p.deck, p.hand, held)

    def draw(self, p, n):
        for _ in range(n):
            if not p.deck:
                piles.deal(p.discards, p.deck, len(p.discards))
                self.shuffler.shuffle(p.deck)
            if p.deck:
                p.hand.append(p.deck.pop())

    def money(self, p):
        return self.coins + sum(
            self.settings.cards[c].coins for c in p.hand if self.settings.cards[c].type == Kind.TREASURE
        )

    def legal_moves(self, seat):
        p = self.players[seat]
        if self.victims:
            for c in piles.kinds_in(p.hand):
                yield Discard(c)
            return
        for c in piles.kinds_in(p.hand):
            if self.settings.cards[c].type == Kind.ACTION and self.actions:
                yield Play(c)
        for c, left in enumerate(self.supply):
            if left and self.settings.cards[c].cost <= self.money(p):
                yield Buy(c)
        yield EndTurn()

    def apply(self, seat, move):
        p = self.players[seat]
        match move:
            case Play(card):
                p.hand.remove(card)
                p.in_play.append(card)
                self.announce(Played(seat, card))
                self.actions += self.settings.cards[card].actions - 1
                self.buys += self.settings.cards[card].buys
                self.coins += self.settings.cards[card].coins
                self.draw(p, self.settings.cards[card].draw)
                if self.settings.cards[card].effect == Effect.ATTACK:
                    self.attack(seat)
                elif self.settings.cards[card].effect == Effect.PEEK:
                    self.peek(seat)
            case Discard(card):
                p.hand.remove(card)
                p.discards.append(card)
                if len(p.hand) <= 3:
                    self.victims.pop(0)
            case Buy(card):
                self.supply[card] -= 1
                self.gain(p, card)
                self.coins -= self.settings.cards[card].cost
                self.announce(Bought(seat, card))
                self.buys, self.actions = self.buys - 1, 0
        if isinstance(move, EndTurn) or not self.buys:
            self.clean_up(p)
        self.active = self.victims[0] if self.victims else self.current

    def attack(self, seat):
        for s, p in enumerate(self.players):
            if s != seat and len(p.hand) > 3:
                self.victims.append(s)

    def peek(self, seat):
        if self.players[seat].deck:
            self.tell(seat, Peeked(self.players[seat].deck[-1]))

    def clean_up(self, p):
        piles.deal(p.hand, p.discards, len(p.hand))
        piles.deal(p.in_play, p.discards, len(p.in_play))
        self.draw(p, self.settings.hand)
        self.over = self.supply[5] == 0 or self.supply.count(0) >= 3
        self.end_turn()
        self.current, self.actions, self.buys, self.coins = self.active, 1, 1, 0

    def score(self, seat):
        p = self.players[seat]
        return self.worth(p.deck) + self.worth(p.hand) + self.worth(p.in_play) + self.worth(p.discards)

    def worth(self, pile):
        return sum(self.settings.cards[c].points for c in pile)


class PlainMoney(Bot[Fiefdom]):
    """The first plan that anyone finds: buy a County, a Crown or a Shilling, and nothing else."""

    def choose(self, known, moves, dice):
        wishes = [Discard(card) for card in (3, 4, 5, 0, 1, 2)] + [Buy(5), Buy(2), Buy(1), EndTurn()]
        return next((wish for wish in wishes if wish in moves), moves[0])


design = Design(name="fiefdom", title="Fiefdom", rules=Fiefdom, players=(2, 4), bots={"plain-money": PlainMoney()})
