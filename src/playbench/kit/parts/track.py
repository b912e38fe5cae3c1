"""A track with a marker for each seat."""

from playbench.kit.state.records import Record, per_seat
from playbench.kit.state.secrets import Public


class Track(Record):
    """A marker for each seat, on `spaces[seat]`, from 0. The first to reach a space is ahead."""

    spaces: Public[list[int]] = per_seat()
    arrivals: Public[list[int]] = per_seat()

    def advance(self, seat: int, steps: int, end: int = 1 << 31) -> int:
        """Move forward or back, stopping at 0 and at `end`. Returns the steps taken."""
        taken = max(0, min(end, self.spaces[seat] + steps)) - self.spaces[seat]
        if taken != 0:
            self.spaces[seat] += taken
            self.arrivals[seat] = max(self.arrivals) + 1
        return taken

    def is_ahead(self, seat: int, other: int) -> bool:
        if self.spaces[seat] != self.spaces[other]:
            return self.spaces[seat] > self.spaces[other]
        return (
            seat < other if self.arrivals[seat] == self.arrivals[other] else self.arrivals[seat] < self.arrivals[other]
        )

    def rank(self, seat: int) -> int:
        """How many seats are ahead."""
        return sum(self.is_ahead(other, seat) for other in range(len(self.spaces)))

    def seat_ranked(self, rank: int) -> int:
        """Rank 0 is the leader, and -1 the last."""
        return sum(seat for seat in range(len(self.spaces)) if self.rank(seat) == rank % len(self.spaces))
