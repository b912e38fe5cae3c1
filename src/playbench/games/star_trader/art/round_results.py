"""What each round's reveal came to, gathered from the events."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from playbench.kit import NOTHING, Event

from ..rules import events
from ..rules.tables import Side

Trade = events.Crossed | events.Served | events.Unserved


@dataclass
class RoundResult:
    round: int
    markets: dict[tuple[int, int], list[Trade]] = field(default_factory=dict)
    """By planet and good, each in the order in which it was cleared."""
    premiums: dict[tuple[int, int, int], int] = field(default_factory=dict)
    """By seat, planet and good."""
    lot: int = NOTHING
    bids: dict[int, int] = field(default_factory=dict)
    """A pass is 0."""
    buyers: list[int] = field(default_factory=list)
    is_auctioned: bool = False

    def takings(self, trade: events.Crossed | events.Served) -> int:
        """The seller's, between players."""
        if isinstance(trade, events.Crossed):
            return trade.units * trade.price
        sign = 1 if trade.side == Side.SELL else -1
        return sign * trade.units * trade.price + self.premiums.get((trade.seat, trade.planet, trade.good), 0)


def round_results(heard: Sequence[Event], players: int, most: int) -> list[RoundResult]:
    """Of the last few rounds whose boxes have been opened, the latest first."""
    results: list[RoundResult] = []
    end = len(heard)
    for at in reversed(range(end)):
        if isinstance(began := heard[at], events.RoundBegan):
            if sum(isinstance(event, events.BoxClosed) for event in heard[at:end]) == players:
                results.append(_result(began.round, heard[at:end]))
            if len(results) == most:
                break
            end = at
    return results


def _result(number: int, heard: Sequence[Event]) -> RoundResult:
    result = RoundResult(number)
    for trade in sorted((event for event in heard if isinstance(event, Trade)), key=_turn_of):
        result.markets.setdefault((trade.planet, trade.good), []).append(trade)
    for event in heard:
        match event:
            case events.EarnedPremium(seat, planet, good, credits):
                result.premiums[seat, planet, good] = credits
            case events.ShipOffered(ship):
                result.lot = ship
            case events.BidShown(seat, amount):
                result.bids[seat] = amount
            case events.Passed(seat):
                result.bids[seat] = 0
            case events.ShipBought(seat):
                result.buyers.append(seat)
        result.is_auctioned |= isinstance(event, events.ShipBought | events.ShipUnsold)
    return result


def _turn_of(trade: Trade) -> tuple[int, ...]:
    if isinstance(trade, events.Crossed):
        return trade.planet, trade.good, -1, trade.price
    return trade.planet, trade.good, trade.side, trade.price if trade.side == Side.SELL else -trade.price
