"""No game to speak of: a field of every shape, huge numbers, and secrets that a re-deal cannot guess. For 1 to 12."""

from collections.abc import Iterator
from enum import IntEnum
from typing import Annotated

from playbench.kit import (
    NOBODY,
    Design,
    Event,
    Game,
    Guarded,
    Hidden,
    Move,
    Named,
    Private,
    Public,
    Record,
    Seat,
    Settings,
    Track,
    UpTo,
    filled,
    per_seat,
    up_to,
)  # fmt: skip


class Rules(Settings):
    spaces: tuple[str, ...] = ("moor", "fen", "tor")


class Mood(IntEnum):
    GLUM = 2
    GLAD = 5


Space = Annotated[int, Named("spaces", 3)]


class Score(Move, text="score {points} {loudly:loudly|softly} {mood}"):
    points: Annotated[int, UpTo(3)]
    loudly: bool
    mood: Mood


class Visit(Move, text="visit {host} on {space}"):
    host: Seat
    space: Space


class Whispered(Event, text="{a} {b} {c} {d} {e}"):
    a: int
    b: bool
    c: Seat
    d: Space
    e: int


class Sighed(Event):
    pass


class Flag(Record):
    items: list[bool] = up_to(3)


class Tent(Record):
    place: Public[int]
    secret: Guarded[int]
    items: Public[list[Flag]] = up_to(2)

    def is_seen_by(self, seat: int) -> bool:
        return seat == self.place


class Player(Record):
    points: Public[int]
    hand: Private[list[int]] = up_to(4)
    items: Public[list[Mood]] = up_to(40)


class Oddments(Game[Rules]):
    moves = (Score, Visit)

    players: list[Player] = per_seat()
    tents: list[Tent] = up_to(3)
    debts: Private[list[int]] = per_seat()
    owners: Public[list[int]] = filled(12, NOBODY)
    deck: Hidden[list[int]] = up_to(3)
    bits: Public[int] = (1 << 63) - 1
    depth: Public[int] = -(1 << 62)
    road: Track

    def setup(self) -> None:
        for place in range(3):
            self.tents.append(Tent(place=place, secret=self.dice.roll()))
            self.tents[-1].items.append(Flag())
            self.tents[-1].items[0].items.append(True)
        for seat, player in enumerate(self.players):
            player.hand.append(5000 * self.dice.roll())
            self.debts[seat] = -self.dice.roll()

    def legal_moves(self, seat: int) -> Iterator[Move]:
        for points in range(4):
            yield Score(points, points == 1, Mood.GLAD)
        yield Visit((seat + 1) % self.seat_count, self.round % 3)

    def apply(self, seat: int, move: Move) -> None:
        self.players[seat].hand.remove(self.players[seat].hand[0])
        self.players[seat].hand.append(-self.turns)
        match move:
            case Score(points, _, mood):
                self.players[seat].points += points
                self.players[seat].items.append(mood)
                self.announce(Sighed())
            case Visit(host, space):
                self.owners[host] = seat
                self.tell(host, Whispered(self.bits, True, seat, space, self.depth))
        self.over = self.turns + 1 == 3 * self.seat_count
        self.end_turn()

    def score(self, seat: int) -> int:
        return self.players[seat].points


design = Design(name="oddments", title="Oddments", rules=Oddments, players=(1, 12))
