"""Intrigue: a knock-out game of deduction with sixteen cards, and no strategy."""

from functools import cached_property
from typing import Annotated

from playbench.kit import (
    Design,
    Event,
    Game,
    Hidden,
    Move,
    Named,
    Piece,
    Private,
    Public,
    Record,
    Row,
    Seat,
    Settings,
    per_seat,
    piles,
    setting,
    table,
    up_to,
)

Card = Annotated[int, Piece("deck"), Named("cards", 8)]
SENTRY, SPY, DUELLIST, HERMIT, HERALD, ENVOY, WIDOW, HEIR = range(8)


class CardRow(Row):
    count: int = setting(..., "Copies.", 0, 10)
    rank: int = setting(..., "Rank.", 0, 9)
    text: str = setting("", "Text.")


class Rules(Settings):
    cards: tuple[CardRow, ...] = table("The cards.", 8)

    @cached_property
    def deck(self) -> tuple[int, ...]:
        return piles.copies(self.cards)


class Play(Move, text="play {card} on {target}"):
    card: Card
    target: Seat


class Accuse(Move, text="accuse {target} of holding {guess}"):
    target: Seat
    guess: Card


class Played(Event, text="{seat} plays {card} on {target}."):
    seat: Seat
    card: Card
    target: Seat


class Saw(Event, text="{target} holds {card}."):
    target: Seat
    card: Card


class Player(Record):
    hand: Private[list[Card]] = up_to(2)
    discards: Public[list[Card]] = up_to(16)
    out: Public[bool]
    safe: Public[bool]


class Intrigue(Game[Rules]):
    moves = (Play, Accuse)
    players: list[Player] = per_seat()
    deck: Hidden[list[Card]] = up_to(16)

    def setup(self):
        self.deck.extend(self.settings.deck)
        self.shuffler.shuffle(self.deck)
        for p in self.players:
            p.hand.append(self.deck.pop())
        self.players[0].hand.append(self.deck.pop())

    def targets(self, seat):
        for s, p in enumerate(self.players):
            if s != seat and not p.out and not p.safe:
                yield s

    def legal_moves(self, seat):
        hand = self.players[seat].hand
        if WIDOW in hand and (ENVOY in hand or HERALD in hand):
            yield Play(WIDOW, seat)
            return
        for card in piles.kinds_in(hand):
            if card in (HERMIT, WIDOW, HEIR, HERALD) or not any(True for _ in self.targets(seat)):
                yield Play(card, seat)
            for t in self.targets(seat):
                if card == SENTRY:
                    for guess in range(1, 8):
                        yield Accuse(t, guess)
                elif card in (SPY, DUELLIST, HERALD, ENVOY):
                    yield Play(card, t)

    def knock_out(self, p):
        p.out = True
        piles.deal(p.hand, p.discards, len(p.hand))

    def apply(self, seat, move):
        me = self.players[seat]
        match move:
            case Accuse(t, guess):
                piles.move(SENTRY, me.hand, me.discards)
                if guess in self.players[t].hand:
                    self.knock_out(self.players[t])
            case Play(card, t):
                piles.move(card, me.hand, me.discards)
                self.announce(Played(seat, card, t))
                them = self.players[t]
                if card == SPY:
                    self.tell(seat, Saw(t, them.hand[0]))
                elif card == DUELLIST and me.hand[0] != them.hand[0]:
                    self.knock_out(me if me.hand[0] < them.hand[0] else them)
                elif card == HERMIT:
                    me.safe = True
                elif card == HERALD:
                    if them.hand[0] == HEIR:
                        self.knock_out(them)
                    else:
                        them.discards.append(them.hand.pop())
                        them.hand.append(self.deck.pop())
                elif card == ENVOY:
                    me.hand[0], them.hand[0] = them.hand[0], me.hand[0]
                elif card == HEIR:
                    self.knock_out(me)
        self.over = len(self.deck) <= 1 or sum(not p.out for p in self.players) == 1
        self.end_turn()
        while not self.over and self.players[self.active].out:
            self.end_turn()
        if not self.over:
            self.players[self.active].safe = False
            self.players[self.active].hand.append(self.deck.pop())

    def score(self, seat):
        p = self.players[seat]
        return 0 if p.out else self.settings.cards[p.hand[0]].rank


design = Design(name="intrigue", title="Intrigue", rules=Intrigue, players=(2, 4))
