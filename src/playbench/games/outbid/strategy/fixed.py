"""Bots with one fixed habit, to try other bots against."""

from collections.abc import Sequence
from typing import Final

from playbench.kit import Bot, Dice, Knowledge, Move

from ..rules.game import Bid, Outbid


class FixedHabit(Bot[Outbid]):
    """Bids one of its amounts at random, or the nearest that is allowed."""

    def __init__(self, *amounts: int) -> None:
        self._amounts = amounts

    def bids(self, purse: int, min_bid: int) -> list[int]:
        """Each is as likely as the next."""
        return [min(max(amount, min_bid), purse) for amount in self._amounts]

    def choose(self, known: Knowledge[Outbid], moves: Sequence[Move], dice: Dice) -> Move:
        bids = self.bids(known.view.players[known.seat].purse, known.view.settings.min_bid)
        return Bid(bids[dice.below(len(bids))])


FIXED_HABITS: Final = {"always-1": FixedHabit(1), "always-2": FixedHabit(2), "one-to-three": FixedHabit(1, 2, 3)}
