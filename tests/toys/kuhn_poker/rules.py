"""The rules. The cards are 0, 1 and 2, and the higher wins."""

from collections.abc import Iterator
from typing import Annotated

from playbench.kit import NOBODY, Event, Game, Hidden, Move, Piece, Private, Public, Seat, Settings, per_seat, up_to

Card = Annotated[int, Piece("cards")]


class Rules(Settings):
    cards: tuple[int, ...] = (0, 1, 2)


class Speak(Move, text="{bets:bet|pass}"):
    bets: bool


class Spoke(Event, text="{seat} {bets:bets|passes}."):
    seat: Seat
    bets: bool


class Showed(Event, text="{seat} shows the {card}."):
    seat: Seat
    card: int


class KuhnPoker(Game[Rules]):
    moves = (Speak,)

    deck: Hidden[list[Card]] = up_to(3)
    hands: Private[list[Card]] = per_seat()
    shown: Public[list[int]] = up_to(2)
    stakes: Public[list[int]] = per_seat()
    winner: Public[int] = NOBODY

    def setup(self) -> None:
        self.deck.extend(self.settings.cards)
        self.shuffler.shuffle(self.deck)
        for seat in range(2):
            self.hands[seat], self.stakes[seat] = self.deck.pop(), 1

    def legal_moves(self, seat: int) -> Iterator[Move]:
        yield Speak(False)
        yield Speak(True)

    def apply(self, seat: int, move: Move) -> None:
        match move:
            case Speak(bets):
                self.stakes[seat] += bets
                self.announce(Spoke(seat, bets))
        if self.stakes[seat] < self.stakes[1 - seat]:
            self.winner = 1 - seat
        elif self.stakes[0] == self.stakes[1] and self.turns > 0:
            self.winner = int(self.hands[1] > self.hands[0])
            for player in range(2):
                self.shown.append(self.hands[player])
                self.announce(Showed(player, self.hands[player]))
        self.over = self.winner != NOBODY
        self.end_turn()

    def score(self, seat: int) -> int:
        return 0 if not self.over else self.stakes[1 - seat] if seat == self.winner else -self.stakes[seat]
