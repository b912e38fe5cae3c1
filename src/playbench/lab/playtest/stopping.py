"""Ends the main batch early if it has settled every question, by Haybittle and Peto's rule.

An early look may err only once in a thousand times, so the two add next to nothing to the 5% of the last.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Final

from playbench.bots.host.bot_names import make_bot
from playbench.lab.playtest.finding_kinds import main_checks
from playbench.lab.playtest.findings import Check
from playbench.lab.statistics.estimates import FEWEST_GAMES
from playbench.lab.statistics.tally import Tally
from playbench.lab.workers.batches import Experiment
from playbench.lab.workers.scheduler import Looks

EARLY_TAIL: Final = 0.0005
_WORTH_SAVING: Final = 1_000_000
"""Decisions, where a search's count once for each simulation. Fewer take a moment, and sharpen every figure."""


def looks_for(experiment: Experiment) -> Looks:
    version = experiment.version
    thoughts = max(1, *(make_bot(version.game, bot).simulations for bot in experiment.bots))

    def is_enough(tallies: Sequence[Tally]) -> bool:
        (tally,) = tallies
        decisions = tally.estimate("decisions")
        is_costly = decisions is None or decisions.mean * thoughts * (experiment.games - tally.games) >= _WORTH_SAVING
        if is_costly and are_settled(list(main_checks(version, replace(tally, tail=EARLY_TAIL)))):
            tally.tail = EARLY_TAIL
        return tally.tail == EARLY_TAIL

    return Looks((experiment.games // 4, experiment.games // 2), is_enough)


def are_settled(checks: Sequence[Check]) -> bool:
    """Whether each one's whole interval lies on one side of its limit."""

    def is_settled(check: Check) -> bool:
        found = check.tally.estimate(check.concern.measure)
        if found is None:
            return True
        least, most = sorted(map(check.excess, (found.low, found.high)))
        is_a_finding = least > 0 and check.p_value(found) * len(checks) <= 2 * EARLY_TAIL
        return found.games >= FEWEST_GAMES and (most < 0 or is_a_finding)

    return all(map(is_settled, checks))
