"""One of 29 cards is a trap. You may pay a coin to learn whether it is on top, and then draw."""

from collections.abc import Iterator
from typing import Annotated

from playbench.kit import Design, Event, Game, Hidden, Move, Piece, Public, Settings, per_seat, up_to

Card = Annotated[int, Piece("cards")]


class Rules(Settings):
    cards: tuple[int, ...] = (0,) * 28 + (1,)


class Peek(Move, text="peek"):
    pass


class Draw(Move, text="draw"):
    pass


class Saw(Event, text="The top card is {trap:the trap|safe}."):
    trap: bool


class Trap(Game[Rules]):
    moves = (Peek, Draw)

    deck: Hidden[list[Card]] = up_to(30)
    drawn: Public[list[Card]] = up_to(30)
    paid: Public[list[int]] = per_seat()

    def setup(self) -> None:
        self.deck.extend(self.settings.cards)
        self.shuffler.shuffle(self.deck)

    def legal_moves(self, seat: int) -> Iterator[Move]:
        yield Draw()
        if self.paid[seat] < 3:
            yield Peek()

    def apply(self, seat: int, move: Move) -> None:
        match move:
            case Peek():
                self.paid[seat] += 1
                self.tell(seat, Saw(self.deck[-1] == 1))
            case Draw():
                self.drawn.append(self.deck.pop())
                self.over = self.drawn[-1] == 1
                self.end_turn()

    def score(self, seat: int) -> int:
        return -self.paid[seat]


design = Design(name="trap", title="Trap", rules=Trap, players=(2, 2))
