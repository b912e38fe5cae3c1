"""A small card game with every kind of secret. Tests plant faults in it by editing its text."""

from collections.abc import Iterator
from typing import Annotated

from playbench.kit import (
    NOTHING,
    Commitment,
    Design,
    Dice,
    Event,
    Game,
    Hidden,
    Move,
    Piece,
    Private,
    Public,
    Record,
    Sealed,
    Seat,
    Settings,
    Strategy,
    UpTo,
    per_seat,
    points,
    up_to,
)

Card = Annotated[int, Piece("cards")]
OUTSIDE = {"moves": 0, "game": None}


class Rules(Settings):
    cards: tuple[int, ...] = tuple(range(16))


class Play(Move, text="play {card}"):
    card: Annotated[int, UpTo(15)]


class Chose(Event, text="{seat} has chosen."):
    seat: Seat
    unused: int


class Player(Record):
    hand: Private[list[Card]] = up_to(4)
    choice: Sealed[int] = NOTHING
    has_chosen: Commitment
    tricks: Public[int]


class HighCard(Game[Rules]):
    moves = (Play,)
    move_limit = 200

    players: list[Player] = per_seat()
    deck: Hidden[list[Card]] = up_to(16)
    played: Public[list[Card]] = up_to(16)

    def setup(self) -> None:
        self.deck.extend(self.settings.cards)
        self.shuffler.shuffle(self.deck)
        for player in self.players:
            for _ in range(3):
                player.hand.append(self.deck.pop())

    def may_move(self, seat: int) -> bool:
        return not self.players[seat].has_chosen

    def legal_moves(self, seat: int) -> Iterator[Move]:
        for card in self.players[seat].hand:
            yield Play(card)

    def apply(self, seat: int, move: Move) -> None:
        match move:
            case Play(card):
                self.players[seat].choice = card
                self.players[seat].has_chosen = True
                self.announce(Chose(seat, 0))
        if all(player.has_chosen for player in self.players):
            self.reveal()

    def reveal(self) -> None:
        highest = max(player.choice for player in self.players)
        for player in self.players:
            player.tricks += player.choice == highest
            player.hand.remove(player.choice)
            self.played.append(player.choice)
            player.choice = NOTHING
            player.has_chosen = False
        self.over = not self.players[0].hand
        self.end_turn()

    @points("Tricks")
    def tricks(self, seat: int) -> int:
        return self.players[seat].tricks

    def score(self, seat: int) -> int:
        return self.tricks(seat)


class Highest(Strategy[HighCard, Settings]):
    def prepare(self, game: HighCard, seat: int, dice: Dice) -> None:
        pass

    def rate(self, game: HighCard, seat: int, move: Move) -> float:
        match move:
            case Play(card):
                return card * 0.1
        return 0.0


design = Design(name="high-card", title="High Card", rules=HighCard, players=(2, 3), strategy=Highest)
