"""The sealed bid: commit in secret, reveal together, and the highest wins."""

from enum import IntEnum

from playbench.kit.state.records import Record, per_seat
from playbench.kit.state.secrets import Commitment, Public, Sealed


class Ties(IntEnum):
    """Who wins when the highest bids are equal."""

    ALL_WIN = 0
    NOBODY_WINS = 1


class Payers(IntEnum):
    """Who pays their bid."""

    EVERYONE = 0
    WINNERS = 1


class Bidder(Record):
    invited: Public[bool]
    committed: Commitment
    amount: Sealed[int]


class SealedBids(Record):
    """An auction: `open`, `invite`, `place` until `all_in`, read the result, then `close`.

    Return `awaits(seat)` from `may_move`. A bid below the reserve is a pass.
    """

    reserve: Public[int]
    ties: Public[Ties]
    payers: Public[Payers]
    bidders: list[Bidder] = per_seat()

    def open(self, reserve: int, ties: Ties, payers: Payers) -> None:
        self.close()
        self.reserve = reserve
        self.ties = ties
        self.payers = payers

    def close(self) -> None:
        for bidder in self.bidders:
            bidder.invited = False
            bidder.committed = False
            bidder.amount = 0

    def invite(self, seat: int) -> None:
        self.bidders[seat].invited = True

    def awaits(self, seat: int) -> bool:
        return self.bidders[seat].invited and not self.bidders[seat].committed

    def place(self, seat: int, amount: int) -> None:
        assert self.awaits(seat), "this seat is not invited, or has already bid"
        self.bidders[seat].amount = amount
        self.bidders[seat].committed = True

    def all_in(self) -> bool:
        return not any(self.awaits(seat) for seat in range(len(self.bidders)))

    def bid_of(self, seat: int) -> int:
        return self.bidders[seat].amount

    def highest(self) -> int:
        return max(bidder.amount for bidder in self.bidders)

    def winner_count(self) -> int:
        highest = self.highest()
        level = sum(bidder.committed and bidder.amount == highest for bidder in self.bidders)
        if highest < self.reserve or (level > 1 and self.ties == Ties.NOBODY_WINS):
            return 0
        return level

    def has_won(self, seat: int) -> bool:
        return self.bidders[seat].committed and self.bid_of(seat) == self.highest() and self.winner_count() > 0

    def owed_by(self, seat: int) -> int:
        if self.bid_of(seat) < self.reserve:
            return 0
        return self.bid_of(seat) if self.payers == Payers.EVERYONE or self.has_won(seat) else 0
