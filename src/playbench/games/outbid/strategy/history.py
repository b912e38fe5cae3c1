"""Reads a seat's events as rounds."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from playbench.kit import Event

from ..rules.game import NobodyBid, Paid, RanOut, Won


@dataclass
class Round:
    number: int
    bids: dict[int, int] = field(default_factory=dict)
    """Those that this seat was told."""
    winners: list[int] = field(default_factory=list)
    ran_out: list[int] = field(default_factory=list)

    @property
    def highest(self) -> int:
        return self.bids[self.winners[0]] if self.winners else 0


def rounds_in(events: Iterable[Event]) -> list[Round]:
    """Only those that have been revealed."""
    rounds: list[Round] = []
    for event in events:
        if isinstance(event, (Paid, Won, NobodyBid)):
            if event.round > len(rounds):
                rounds.append(Round(event.round))
            if not isinstance(event, NobodyBid):
                rounds[-1].bids[event.seat] = event.amount
            if isinstance(event, Won):
                rounds[-1].winners.append(event.seat)
        elif isinstance(event, RanOut):
            rounds[-1].ran_out.append(event.seat)
    return rounds


def rounds_with(seat: int, rounds: list[Round]) -> list[Round]:
    """Those in which the seat had coins."""
    return rounds[: next((played.number for played in rounds if seat in played.ran_out), None)]
