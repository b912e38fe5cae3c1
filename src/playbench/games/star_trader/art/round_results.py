"""What each round's reveal came to, gathered from the events."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from playbench.games.star_trader.rules import events
from playbench.games.star_trader.rules.tables import Side
from playbench.kit import NOTHING, Event

Trade = events.Crossed | events.Served | events.Unserved


@dataclass
class Ledger:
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


def ledgers_in(heard: Sequence[Event], players: int, most: int) -> list[Ledger]:
    """Of the last few rounds whose boxes have been opened, the latest first."""
    ledgers: list[Ledger] = []
    end = len(heard)
    for at in reversed(range(end)):
        if isinstance(began := heard[at], events.RoundBegan):
            if sum(isinstance(event, events.BoxClosed) for event in heard[at:end]) == players:
                ledgers.append(_ledger(began.round, heard[at:end]))
            if len(ledgers) == most:
                break
            end = at
    return ledgers


def _ledger(number: int, heard: Sequence[Event]) -> Ledger:
    ledger = Ledger(number)
    for trade in sorted((event for event in heard if isinstance(event, Trade)), key=_turn_of):
        ledger.markets.setdefault((trade.planet, trade.good), []).append(trade)
    for event in heard:
        match event:
            case events.EarnedPremium(seat, planet, good, credits):
                ledger.premiums[seat, planet, good] = credits
            case events.ShipOffered(ship):
                ledger.lot = ship
            case events.BidShown(seat, amount):
                ledger.bids[seat] = amount
            case events.Passed(seat):
                ledger.bids[seat] = 0
            case events.ShipBought(seat):
                ledger.buyers.append(seat)
        ledger.is_auctioned |= isinstance(event, events.ShipBought | events.ShipUnsold)
    return ledger


def _turn_of(trade: Trade) -> tuple[int, ...]:
    if isinstance(trade, events.Crossed):
        return trade.planet, trade.good, -1, trade.price
    return trade.planet, trade.good, trade.side, trade.price if trade.side == Side.SELL else -trade.price
