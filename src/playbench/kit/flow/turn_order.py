"""Turns that do not simply go round the table, and the open auction that is built on them."""

from playbench.kit.messages import MAX_SEATS, Seat
from playbench.kit.state.records import NOBODY, Record, up_to
from playbench.kit.state.secrets import Public


class TurnOrder(Record):
    """The seats that are still in, next to act first. Copy `current` to the game's `active`."""

    seats: Public[list[Seat]] = up_to(MAX_SEATS)

    @property
    def current(self) -> int:
        return self.seats[0] if len(self.seats) > 0 else NOBODY

    def start(self, seat_count: int, first: int = 0) -> None:
        self.seats.clear()
        for step in range(seat_count):
            self.seats.append((first + step) % seat_count)

    def advance(self) -> None:
        self.seats.append(self.seats.pop(0))

    def drop_out(self, seat: int) -> None:
        self.seats.remove(seat)

    def reverse(self) -> None:
        """Play goes the other way round from the current seat."""
        self.advance()
        self.seats.reverse()

    def lowest_first(self, values: list[int]) -> None:
        """Sort by a number for each seat. Equals stay in their order."""
        for unsorted in range(1, len(self.seats)):
            seat = self.seats.pop(unsorted)
            self.seats.insert(sum(values[self.seats[at]] <= values[seat] for at in range(unsorted)), seat)


class OpenAuction(Record):
    """An auction in which each `bidder` in turn bids `least_bid` or more, or drops out.

    Copy `bidder` to `active` after each step. Once it `is_over`, take the `price` from the `leader`.
    """

    order: TurnOrder
    least_bid: Public[int]
    price: Public[int]
    leader: Public[Seat] = NOBODY
    """NOBODY if all passed."""

    @property
    def bidder(self) -> int:
        return self.order.current

    @property
    def is_over(self) -> bool:
        return self.order.current in (NOBODY, self.leader)

    def open(self, seat_count: int, first: int = 0, reserve: int = 1) -> None:
        self.order.start(seat_count, first)
        self.least_bid, self.price, self.leader = reserve, 0, NOBODY

    def bid(self, amount: int) -> None:
        assert amount >= self.least_bid, "this bid is too low"
        self.least_bid, self.price, self.leader = amount + 1, amount, self.bidder
        self.order.advance()

    def drop_out(self) -> None:
        self.order.drop_out(self.bidder)
