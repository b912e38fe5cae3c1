"""What it means to win, and to do as well as the others, when there are teams or no rivals at all."""

from statistics import fmean
from typing import Final

from playbench.bots.host.runner import Outcome
from playbench.engine.version import Version
from playbench.lab.statistics.tally import Tally, key_for

WIN_RATE: Final = "win_rate"
"""Of a co-operative game."""


def win_shares(outcome: Outcome) -> list[float]:
    """Team-mates each have the whole of their team's."""
    winners = outcome.winners()
    share = 1 / max(1, len({outcome.teams[seat] for seat in winners}))
    return [share * (seat in winners) for seat in range(len(outcome.scores))]


def team_wins(team: str) -> str:
    return f"team_wins/{key_for(team)}"


def fair_share(version: Version, tally: Tally) -> float:
    """How often the average seat wins in these games."""
    if version.is_each_for_themselves:
        return 1 / version.players
    rates = [found.mean for seat in range(version.players) if (found := tally.estimate(f"seat_wins/{seat}"))]
    return fmean(rates or [0.5])


def on_trial(version: Version, bot: str, rival: str) -> tuple[str, ...]:
    """One bot among copies of another. With no rivals, a table of it."""
    return (bot, *[rival if version.is_contest else bot] * (version.players - 1))
