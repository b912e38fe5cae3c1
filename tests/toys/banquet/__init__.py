"""Banquet: pick a dish, pass the rest to the left, and collect sets over three courses."""

from collections.abc import Iterator
from enum import IntEnum
from functools import cached_property
from typing import Annotated

from playbench import kit
from playbench.kit import NOTHING, Commitment, Hidden, Private, Public, Sealed, piles, setting, up_to

Dish = Annotated[int, kit.Piece("box"), kit.Named("dishes", 12)]
Scoring = IntEnum("Scoring", "PLAIN ROAST SAUCE SET GROWING MOST VARIETY DESSERT", start=0)


class DishRow(kit.Row):
    count: int = setting(..., "Copies in the deck.", 0, 16)
    scoring: Scoring = setting(..., "How it scores.")
    points: int = setting(..., "What it scores.", 0, 20)
    needs: int = setting(1, "Cards in a set.", 1, 5)
    text: str = setting("", "Rules text.")


class Rules(kit.Settings):
    courses: int = setting(3, "Hands in a game.", 1, 3)
    hand: int = setting(7, "Cards in a hand.", 3, 8)
    dishes: tuple[DishRow, ...] = kit.table("The dishes.", 12)

    @cached_property
    def box(self) -> tuple[int, ...]:
        return piles.copies(self.dishes)


class Pick(kit.Move, text="pick {dish}"):
    dish: Dish


class Served(kit.Event, text="{seat} serves {dish}."):
    seat: kit.Seat
    dish: Dish


class Guest(kit.Record):
    hand: Private[list[Dish]] = up_to(8)
    table: Public[list[Dish]] = up_to(24)
    pick: Sealed[int] = NOTHING
    has_picked: Commitment
    gravy_waiting: Public[int]
    points: Public[int]


class Banquet(kit.Game[Rules]):
    moves = (Pick,)

    guests: list[Guest] = kit.per_seat()
    deck: Hidden[list[Dish]] = up_to(192)
    eaten: Public[list[Dish]] = up_to(96)
    course: Public[int]

    def setup(self) -> None:
        self.deck.extend(self.settings.box)
        self.shuffler.shuffle(self.deck)
        self.next_course()

    def next_course(self) -> None:
        self.course += 1
        for guest in self.guests:
            piles.deal(self.deck, guest.hand, self.settings.hand)

    def may_move(self, seat: int) -> bool:
        return not self.guests[seat].has_picked

    def legal_moves(self, seat: int) -> Iterator[kit.Move]:
        for dish in piles.kinds_in(self.guests[seat].hand):
            yield Pick(dish)

    def apply(self, seat: int, move: kit.Move) -> None:
        match move:
            case Pick(dish):
                self.guests[seat].pick, self.guests[seat].has_picked = dish, True
        if all(guest.has_picked for guest in self.guests):
            self.serve()
            for other in range(1, self.seat_count):  # swapping with each seat in turn passes every hand on
                first, second = self.guests[0].hand, self.guests[other].hand
                for at in range(len(first)):
                    first[at], second[at] = second[at], first[at]
            if not self.guests[0].hand:
                self.end_course()
            self.end_turn()

    def serve(self) -> None:
        for seat, guest in enumerate(self.guests):
            row = self.settings.dishes[guest.pick]
            guest.points += self.gain(guest, guest.pick)
            if row.scoring == Scoring.SAUCE:
                guest.gravy_waiting += 1
            elif row.scoring == Scoring.ROAST and guest.gravy_waiting:
                guest.gravy_waiting -= 1
            piles.move(guest.pick, guest.hand, guest.table)
            self.announce(Served(seat, guest.pick))
            guest.pick, guest.has_picked = NOTHING, False

    def gain(self, guest: Guest, dish: int) -> int:
        """The points that a dish scores as it is served."""
        row, held = self.settings.dishes[dish], guest.table.count(dish) + 1
        if row.scoring == Scoring.ROAST and guest.gravy_waiting:
            return row.points + max(r.points for r in self.settings.dishes if r.scoring == Scoring.SAUCE)
        if row.scoring == Scoring.GROWING:
            return row.points * held if held <= 5 else 0
        return row.points if row.scoring in (Scoring.PLAIN, Scoring.ROAST, Scoring.SET) and held % row.needs == 0 else 0

    def end_course(self) -> None:
        self.over = self.course == self.settings.courses
        for dish, row in enumerate(self.settings.dishes):
            most = max(guest.table.count(dish) for guest in self.guests)
            leaders = sum(guest.table.count(dish) == most for guest in self.guests)
            is_contest = row.scoring == Scoring.MOST or (row.scoring == Scoring.DESSERT and self.over)
            for guest in self.guests:
                if is_contest and guest.table.count(dish) == most > 0:
                    guest.points += row.points // leaders
                elif row.scoring == Scoring.VARIETY:
                    guest.points += (
                        row.points * guest.table.count(dish) * (sum(1 for _ in piles.kinds_in(guest.table)) // 2)
                    )
        for guest in self.guests:
            guest.gravy_waiting = 0
            for at in range(len(guest.table) - 1, -1, -1):
                if self.settings.dishes[guest.table[at]].scoring != Scoring.DESSERT:
                    self.eaten.append(guest.table.pop(at))
        if not self.over:
            self.next_course()

    def score(self, seat: int) -> int:
        return self.guests[seat].points


class RuleOfThumb(kit.Bot[Banquet]):
    """Take what scores most now, start a set while there is time to finish it, and keep up in a close contest."""

    def choose(self, known, moves, dice):
        game, me = known.view, known.view.guests[known.seat]

        def worth(move):
            row = game.settings.dishes[move.dish]
            missing = row.needs - me.table.count(move.dish) % row.needs
            if row.scoring == Scoring.SET and missing > 1:
                return row.points / row.needs if len(me.hand) > 2 * missing else 0
            if row.scoring in (Scoring.MOST, Scoring.DESSERT):
                best = max(guest.table.count(move.dish) for guest in game.guests if guest is not me)
                return 2.8 if abs(me.table.count(move.dish) - best) <= 1 else 0.5
            return game.gain(me, move.dish) or 2

        return max(moves, key=worth)


design = kit.Design(
    name="banquet", title="Banquet", rules=Banquet, players=(2, 4), bots={"rule-of-thumb": RuleOfThumb()}
)
