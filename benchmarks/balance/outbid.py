"""The learned bot against the exact solution for two, and how far a best reply can exploit it."""

from collections import Counter
from collections.abc import Callable
from functools import cache
from random import Random
from statistics import fmean
from typing import Final

from benchmarks.balance.bench import Bench
from playbench.bots.host.adviser import Adviser
from playbench.games.outbid.analysis.duel import Duel
from playbench.games.outbid.rules.game import Bid
from playbench.lab.playtest.findings import in_words
from playbench.lab.statistics.estimates import share_of

_DRAWS: Final = 100
"""From which its chances in one position are taken."""
_GAMES: Final = 4000

History = tuple[tuple[int, int], ...]
"""Each round's bids: the learned bot's, and its rival's. Someone with no coins bids 0."""


class Table:
    """Keeps the score by the rule sheet, with the learned bot in the first seat."""

    def __init__(self, bench: Bench, *changes: str) -> None:
        version = bench.version("outbid", 2, *changes)
        self.rules, self._numbering = version.settings, version.game.numbering
        brains = (("learned", bench.brain(version, bench.training_seeds[0])),)
        self._bot = Adviser(version, "learned", "compiled", brains)

    def standing(self, history: History) -> tuple[int, int, int]:
        """The bot's purse, the rival's, and the rival's lead."""
        purses = (self.rules.purse - sum(bids[seat] for bids in history) for seat in (0, 1))
        return *purses, sum((rival > own) - (rival < own) for own, rival in history)

    def bids(self, purse: int) -> range:
        return range(min(self.rules.min_bid, purse), purse + 1)

    def bots_bid(self, history: History, seed: int) -> int:
        if not self.standing(history)[0]:
            return 0
        made = [(seat, self._numbering.number(Bid(bid))) for bids in history for seat, bid in enumerate(bids) if bid]
        self._bot.catch_up(0, made)
        return self._numbering.move(self._bot.move_for(0, seed)).amount

    def play(self, name: str, rival: Callable[[History], int]) -> None:
        leads = []
        for seed in range(_DRAWS, _DRAWS + _GAMES):
            history: History = ()
            while any((standing := self.standing(history))[:2]):
                history += ((self.bots_bid(history, seed), rival(history) if standing[1] else 0),)
            leads.append(standing[2])
        wins = share_of(sum(map(_share, leads)), _GAMES)
        print(f"  {name} wins {in_words(wins)} against learned, and leads by {fmean(leads):+.2f}", flush=True)


def _share(lead: int) -> float:
    return (lead > 0) + (lead == 0) / 2


def exact_player(table: Table) -> Callable[[History], int]:
    opening, random = cache(Duel(table.rules, table.rules.purse).opening), Random(0)

    def bid(history: History) -> int:
        theirs, own, _ = table.standing(history)
        mix = opening(own, theirs) if theirs else {table.bids(own)[0]: 1.0}
        return random.choices(list(mix), list(mix.values()))[0]

    return bid


def best_reply(table: Table) -> Callable[[History], int]:
    """By backward induction. Positions with the same purses and lead are taken to be alike."""
    known: dict[tuple[int, int, int], tuple[float, int]] = {}

    def solve(history: History) -> tuple[float, int]:
        theirs, own, lead = standing = table.standing(history)
        if not (theirs or own):
            return _share(lead), 0
        if standing not in known:
            drawn = Counter(table.bots_bid(history, seed) for seed in range(_DRAWS))
            worth_trying = (bid for bid in table.bids(own) if bid <= max(max(drawn) + 1, table.rules.min_bid))
            shares = {
                bid: sum(times * solve((*history, (other, bid)))[0] for other, times in drawn.items()) / _DRAWS
                for bid in worth_trying
            }
            known[standing] = max(shares.values()), max(shares, key=shares.__getitem__)
        return known[standing]

    return lambda history: solve(history)[1]


def exploitability(bench: Bench) -> None:
    for changes in ((), ("purse=30", "min_bid=3")):
        print(f"Outbid {', '.join(changes)}")
        table = Table(bench, *changes)
        table.play("the exact solution", exact_player(table))
        table.play("the best reply", best_reply(table))


PARTS = (exploitability,)
