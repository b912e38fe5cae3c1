"""Whether a changed game is clearly better than the one before, and whether the change breaks anything else."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import isfinite, sqrt
from typing import Final, Protocol

from playbench.lab.playtest.findings import FALSE_ALARM_RATE, Check, Finding
from playbench.lab.playtest.metrics import metrics_of
from playbench.lab.playtest.run import Playtest
from playbench.lab.statistics.differences import Difference, difference
from playbench.lab.statistics.estimates import Estimate
from playbench.lab.statistics.pairing import CUT_SHORT

SERIOUS: Final = 0.5
"""Of a finding's own unit: a seat that wins 4.5 points over its share, say, or a move that is never made."""
_UNEQUAL_SEATS: Final = ("seat_advantage", "seat_disadvantage", "runaway_leader", "few_comebacks")


class Aim(Protocol):
    """A range in which a metric should lie, for some number of players. Either end may be infinite."""

    @property
    def path(self) -> str: ...
    @property
    def players(self) -> int: ...
    @property
    def low(self) -> float: ...
    @property
    def high(self) -> float: ...


@dataclass(frozen=True)
class Rematch:
    """Two versions, paired on seeds that played no part in choosing either."""

    before: Playtest
    after: Playtest

    @property
    def players(self) -> int:
        return self.before.experiment.version.players

    def figures(self, path: str) -> list[Estimate | None]:
        return [metric.estimate if (metric := metrics_of(one).get(path)) else None for one in (self.before, self.after)]

    def change(self, path: str) -> Difference | None:
        one, other = (metrics_of(playtest).get(path) for playtest in (self.before, self.after))
        return difference(one.tally, other.tally, one.measure) if one and other else None


@dataclass(frozen=True)
class Judgement:
    is_clearly_better: bool
    """On at least one aim."""
    worse: Sequence[Aim]
    findings: Sequence[Finding]
    """Serious ones, that the change brings."""
    unfinished: Sequence[Difference]
    """Each rise in the share of games that never end."""

    @property
    def is_advisable(self) -> bool:
        return self.is_clearly_better and not (self.worse or self.findings or self.unfinished)


def judge(rematches: Sequence[Rematch], aims: Sequence[Aim], tries: int = 1) -> Judgement:
    """There is a rematch for each number of players. Luck passes any of so many `tries` with a chance of 5% at most."""
    aimed = [(rematch, aim) for rematch in rematches for aim in aims if aim.players == rematch.players]
    return Judgement(
        any(_is_nearer(rematch, aim, tries, len(aims)) for rematch, aim in aimed),
        [aim for rematch, aim in aimed if _is_spoilt(rematch, aim, aims)],
        [finding for rematch in rematches for finding in _new_findings(rematch, aims)],
        [rise for rematch in rematches if (rise := _rise_in_unfinished(rematch))],
    )


def _miss(aim: Aim, value: float) -> float:
    return max(0.0, aim.low - value, value - aim.high)


def _is_nearer(rematch: Rematch, aim: Aim, tries: int, aims: int) -> bool:
    from scipy.special import stdtrit

    (before, after), change = rematch.figures(aim.path), rematch.change(aim.path)
    if not (before and after and change):
        return after is not None and before is None and aim.low <= after.low and after.high <= aim.high
    if _miss(aim, after.mean) >= _miss(aim, before.mean) or change.verdict(tries * aims) != "different":
        return False
    if not isfinite(aim.high - aim.low):
        return True
    # It must also not overshoot by as much as it gains: 55% to 45% is a clear change, and no nearer to a half.
    room = (before.mean + after.mean - aim.low - aim.high) * (1 if before.mean > aim.high else -1)
    error = sqrt(max(0.0, 2 * before.error**2 + 2 * after.error**2 - change.error**2))
    return room > float(stdtrit(change.games - 1, 1 - FALSE_ALARM_RATE / tries)) * error


def _is_spoilt(rematch: Rematch, aim: Aim, aims: Sequence[Aim]) -> bool:
    """Aims that share a range, as fair seats do, are as bad as the worst of them."""
    (before, after), change = rematch.figures(aim.path), rematch.change(aim.path)
    if not (before and after and change):
        return before is not None
    alike = (one for one in aims if (one.players, one.low, one.high) == (aim.players, aim.low, aim.high))
    worst = max(_miss(aim, found.mean) for one in alike if (found := rematch.figures(one.path)[0]))
    return change.verdict(1) == "different" and max(aim.low - after.high, after.low - aim.high) > worst


def _rise_in_unfinished(rematch: Rematch) -> Difference | None:
    """The benefit of the doubt goes to the game as it was."""
    change = rematch.change(CUT_SHORT)
    return change if change and change.mean > (change.error if change.before else 0) else None


def _new_findings(rematch: Rematch, aims: Sequence[Aim]) -> Iterator[Finding]:
    own_aims = [aim for aim in aims if aim.players == rematch.players]
    for finding in rematch.after.findings:
        check = finding.check
        if check.concern.kind == CUT_SHORT or _is_asked_for(check, rematch.after, own_aims):
            continue
        kin = [one for one in rematch.before.checks if one.concern.kind == check.concern.kind]
        same = [one for one in kin if one.concern.subject == check.concern.subject]
        # One unfair seat in place of a worse one is nothing new.
        worst_before = max(map(_seriousness, same if check.par is None else kin), default=0.0)
        change = difference(same[0].tally, check.tally, check.concern.measure) if same else None
        has_moved = change is None or not change.interval().low <= 0 <= change.interval().high
        if has_moved and finding.seriousness - worst_before >= SERIOUS:
            yield finding


def _seriousness(check: Check) -> float:
    found = check.tally.estimate(check.concern.measure)
    return max(0.0, Finding(check, found).seriousness) if found else 0.0


def _is_asked_for(check: Check, playtest: Playtest, aims: Sequence[Aim]) -> bool:
    """The aims may want what would otherwise be a fault, such as one seat that scores more than another."""
    metrics, par = metrics_of(playtest), 1 / playtest.experiment.version.players
    own = (aim for aim in aims if aim.path in metrics and metrics[aim.path].measure == check.concern.measure)
    if any(min(check.excess(aim.low), check.excess(aim.high)) >= 0 for aim in own):
        return True
    wins, scores = (
        [aim for aim in aims if aim.path.startswith("seats.") and aim.path.endswith(end)] for end in ("rate", "score")
    )
    return check.concern.kind in _UNEQUAL_SEATS and (
        any(not aim.low <= par <= aim.high for aim in wins) or any(a.low > b.high for a in scores for b in scores)
    )
