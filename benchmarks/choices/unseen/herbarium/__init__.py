"""Herbarium: everyone presses one flower from their hand, and passes the rest to the left."""

from collections.abc import Iterator
from enum import IntEnum
from functools import cached_property
from typing import Annotated

from playbench.kit import (
    Commitment,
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
    Sealed,
    Seat,
    Settings,
    per_seat,
    piles,
    setting,
    table,
    up_to,
)

Flower = Annotated[int, Named("flowers", 14)]
Card = Annotated[int, Piece("deck"), Named("flowers", 14)]


class Habitat(IntEnum):
    MEADOW = 0
    WOOD = 1
    MARSH = 2


class FlowerRow(Row):
    count: int = setting(..., "Copies in the deck.", 0, 16)
    habitat: Habitat = setting(..., "Where it grows.")
    each: int = setting(0, "Points for every copy.", 0, 40)
    set_size: int = setting(1, "Copies that make a set.", 1, 20)
    set_bonus: int = setting(0, "Points for every full set.", 0, 99)
    most: int = setting(0, "Points for having the most, shared in a tie.", 0, 99)
    company: int = setting(0, "Points a copy, for each other kind that you have from its habitat.", 0, 20)


class Rules(Settings):
    seasons: int = setting(3, "Hands that are dealt.", 1, 4)
    hand: int = setting(7, "Cards in a new hand. The last is thrown away.", 2, 8)
    flowers: tuple[FlowerRow, ...] = table("The kinds of flower.", 14)

    @cached_property
    def deck(self) -> tuple[int, ...]:
        return piles.copies(self.flowers)

    def problems(self, players: int) -> Iterator[str]:
        if len(self.deck) < players * self.hand * self.seasons:
            yield "There are too few flowers to deal every hand."


class Press(Move, text="press the {flower}"):
    flower: Flower


class Pressed(Event, text="{seat} presses the {flower}."):
    seat: Seat
    flower: Flower


class Botanist(Record):
    hand: Private[list[Card]] = up_to(8)
    album: Public[list[Card]] = up_to(32)
    choice: Sealed[Flower]
    ready: Commitment


class Herbarium(Game[Rules]):
    moves = (Press,)

    botanists: list[Botanist] = per_seat()
    deck: Hidden[list[Card]] = up_to(224)
    compost: Public[list[Card]] = up_to(16)
    season: Public[int]

    def setup(self) -> None:
        self.deck.extend(self.settings.deck)
        self.shuffler.shuffle(self.deck)
        self.new_season()

    def new_season(self) -> None:
        self.season += 1
        for botanist in self.botanists:
            piles.deal(self.deck, botanist.hand, self.settings.hand)

    def may_move(self, seat: int) -> bool:
        return not self.botanists[seat].ready

    def legal_moves(self, seat: int) -> Iterator[Move]:
        for flower in piles.kinds_in(self.botanists[seat].hand):
            yield Press(flower)

    def apply(self, seat: int, move: Move) -> None:
        match move:
            case Press(flower):
                self.botanists[seat].choice = flower
                self.botanists[seat].ready = True
        if all(botanist.ready for botanist in self.botanists):
            self.reveal()

    def reveal(self) -> None:
        for seat, botanist in enumerate(self.botanists):
            piles.move(botanist.choice, botanist.hand, botanist.album)
            self.announce(Pressed(seat, botanist.choice))
            botanist.choice, botanist.ready = 0, False
        left = len(self.botanists[0].hand)
        self.over = left == 1 and self.season == self.settings.seasons
        for _ in range(self.seat_count):
            self.end_turn()
        if left > 1:
            self.pass_hands(left)
            return
        for botanist in self.botanists:
            piles.deal(botanist.hand, self.compost, 1)
        if not self.over:
            self.new_season()

    def pass_hands(self, cards: int) -> None:
        last: list[int] = up_to(8)
        piles.deal(self.botanists[self.seat_count - 1].hand, last, cards)
        for seat in range(self.seat_count - 1, 0, -1):
            piles.deal(self.botanists[seat - 1].hand, self.botanists[seat].hand, cards)
        piles.deal(last, self.botanists[0].hand, cards)

    def score(self, seat: int) -> int:
        album = self.botanists[seat].album
        total = 0
        for flower in piles.kinds_in(album):
            row = self.settings.flowers[flower]
            held = album.count(flower)
            total += held * row.each + held // row.set_size * row.set_bonus
            for other in piles.kinds_in(album):
                if other != flower and self.settings.flowers[other].habitat == row.habitat:
                    total += held * row.company
            if all(rival.album.count(flower) <= held for rival in self.botanists):
                total += row.most // sum(int(rival.album.count(flower) == held) for rival in self.botanists)
        return total


design = Design(name="herbarium", title="Herbarium", rules=Herbarium, players=(2, 4), usual_players=3)
