"""Each plays a card face down, and the higher piles win. Tests give it events that say too much."""

from typing import Annotated

from playbench.kit import (
    Design,
    Event,
    Game,
    Hidden,
    Move,
    Piece,
    Private,
    Public,
    Record,
    Seat,
    Settings,
    UpTo,
    per_seat,
    up_to,
)

Card = Annotated[int, Piece("cards")]


class Rules(Settings):
    cards: tuple[int, ...] = tuple(range(24))


class Play(Move, text="play {card}"):
    card: Annotated[int, UpTo(23)]


class Said(Event, text="{seat} says {number}."):
    seat: Seat
    number: int


class Gasped(Event):
    pass


class Player(Record):
    hand: Private[list[Card]] = up_to(5)
    pile: Hidden[list[Card]] = up_to(5)
    purse: Private[int]


class FaceDown(Game[Rules]):
    moves = (Play,)

    players: list[Player] = per_seat()
    deck: Hidden[list[Card]] = up_to(24)
    shown: Public[list[Card]] = up_to(24)

    def setup(self):
        self.deck.extend(self.settings.cards)
        self.shuffler.shuffle(self.deck)
        for player in self.players:
            for _ in range(4):
                player.hand.append(self.deck.pop())

    def legal_moves(self, seat):
        for card in self.players[seat].hand:
            yield Play(card)

    def apply(self, seat, move):
        me = self.players[seat]
        match move:
            case Play(card):
                me.hand.remove(card)
                me.pile.append(card)
        self.over = self.turns == 4 * self.seat_count - 1
        self.end_turn()

    def guess(self, seat, dice):
        for rival, player in enumerate(self.players):
            if rival != seat:
                player.purse = dice.below(9)

    def score(self, seat):
        return sum(self.players[seat].pile)


design = Design(name="face-down", title="Face Down", rules=FaceDown, players=(2, 3))
