"""Outbid's own figures: how much is bid, and how much of the game is a foregone conclusion."""

from collections import Counter
from collections.abc import Callable, Iterator

from playbench.kit import Analysis, Bars, Chart, Concern, Lines, Measures, PlayedGame, Puzzle, Solution

from ..rules.game import Outbid, OutbidSettings, Paid

_LARGEST_BID_SHOWN = 8
_ROUNDS_SHOWN = 20


class OutbidAnalysis(Analysis[OutbidSettings]):
    def measure(self, game: PlayedGame, measures: Measures) -> None:
        bids = [event for event in game.events if isinstance(event, Paid)]
        sizes = Counter(min(bid.amount, _LARGEST_BID_SHOWN) for bid in bids)
        for size in range(_LARGEST_BID_SHOWN + 1):
            measures.share(f"bids_of/{size}", sizes[size], len(bids))
        for bid in bids:
            if bid.round <= _ROUNDS_SHOWN:
                measures.average(f"bid_in_round/{bid.round}", bid.amount)
        bidders = Counter(bid.round for bid in bids)
        measures.share("unopposed_rounds", sum(count == 1 for count in bidders.values()), game.rounds)

    def charts(self) -> Iterator[Chart]:
        sizes = range(min(self.settings.min_bid, _LARGEST_BID_SHOWN), _LARGEST_BID_SHOWN + 1)
        labels = {size: f"{size} or more" if size == _LARGEST_BID_SHOWN else str(size) for size in sizes}
        yield Bars("How often each amount is bid", "Share of bids", {labels[size]: f"bids_of/{size}" for size in sizes})
        rounds = {float(number): f"bid_in_round/{number}" for number in range(1, _ROUNDS_SHOWN + 1)}
        yield Lines("The average bid in each round", "Round", "Coins", {"Bid": rounds}, "Among those who have coins.")

    def concerns(self) -> Iterator[Concern]:
        yield Concern(
            "foregone_ending",
            "unopposed rounds",
            "unopposed_rounds",
            "In {value} of rounds only one player has coins, so there is nothing to guess. "
            "Try ending the game at that point and scoring the coins left.",
            scale=0.2,
            above=0.15,
        )

    def solve(self, puzzle: Puzzle, new_game: Callable[[], Outbid]) -> Solution:
        from .solving import solve  # scipy would slow every command's start

        return solve(puzzle, new_game())
