"""People's results beside what the bots predicted."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import inf
from statistics import fmean
from typing import Any, Final

from playbench.lab.statistics.estimates import Estimate, Scale, estimate
from playbench.web.workbench.diary.entries import Entry

FEWEST_GAMES_TO_AGREE: Final = 10
Figure = Mapping[str, float]
"""A `mean`, with its `low` and `high`."""


@dataclass(frozen=True)
class Line:
    label: str
    people: Estimate | None
    bots: Figure | None
    is_share: bool = False
    bounds: tuple[float, float] = (-inf, inf)
    """What the figure can be. The interval of a few games often reaches further."""

    def _shown(self, number: float) -> str:
        return f"{number:.0%}" if self.is_share else f"{number:.1f}"

    def _with_interval(self, figure: Figure) -> str:
        ends = figure["mean"], max(self.bounds[0], figure["low"]), min(self.bounds[1], figure["high"])
        mean, low, high = map(self._shown, ends)
        return mean if low == high else f"{mean} ({low} to {high})"

    @property
    def _has_interval(self) -> bool:
        """One game has no spread, and a few equal ones would look certain."""
        return self.people is not None and (self.is_share or (self.people.games > 1 and self.people.error > 0))

    @property
    def of_people(self) -> str:
        if self.people is None:
            return ""
        return self._with_interval(self.people.as_json()) if self._has_interval else self._shown(self.people.mean)

    @property
    def of_bots(self) -> str:
        return self._with_interval(self.bots) if self.bots else ""

    @property
    def verdict(self) -> str:
        if not (self.people and self.bots):
            return ""
        if self._has_interval and (self.people.high < self.bots["low"] or self.people.low > self.bots["high"]):
            return "they differ"
        return "no difference found" if self.people.games >= FEWEST_GAMES_TO_AGREE else "too few games to tell"


def _of(scale: Scale, values: Iterable[float | None]) -> Estimate | None:
    return estimate(scale, Counter((value, 1.0) for value in values if value is not None))


def _share_of_win(entry: Entry, seats: Iterable[int]) -> float:
    return sum(entry.players[seat].has_won for seat in seats) / max(1, sum(player.has_won for player in entry.players))


def _mean(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if known else None


def lines_for(entries: Sequence[Entry], results: Mapping[str, Any] | None, pace: Estimate | None) -> Iterator[Line]:
    """For the games of one version and one number of players. `results` are a playtest's."""
    finished = [entry for entry in entries if entry.is_finished]
    among_people = [entry for entry in finished if entry.is_all_people]
    length, seats = (results["length"], results["seats"]) if results else ({}, [])
    minutes = length.get("minutes")
    if pace and (turns := length.get("turns")):
        minutes = {end: max(0, turns[end] * getattr(pace, end) / 60) for end in ("mean", "low", "high")}
    taken = _of(Scale.AVERAGE, (entry.minutes for entry in among_people))
    yield Line("Minutes, with only people", taken, minutes, bounds=(0, inf))
    yield Line(
        "Rounds", _of(Scale.AVERAGE, (entry.rounds for entry in finished)), length.get("rounds"), bounds=(0, inf)
    )
    scores = [seat["score"] for seat in seats if seat["score"]]
    yield Line(
        "A person's score",
        _of(Scale.AVERAGE, (_mean(p.score for p in entry.players if not p.bot) for entry in finished)),
        {end: fmean(score[end] for score in scores) for end in ("mean", "low", "high")} if scores else None,
    )
    for seat in range(len(entries[0].players)):
        wins = _of(Scale.SHARE, (_share_of_win(entry, [seat]) for entry in among_people))
        yield Line(f"Seat {seat + 1} wins, with only people", wins, seats[seat]["win_rate"] if seats else None, True)
    mixed = (entry for entry in finished if not entry.is_all_people)
    shares = (_share_of_win(entry, (seat for seat, p in enumerate(entry.players) if not p.bot)) for entry in mixed)
    yield Line("People beat the bots", _of(Scale.SHARE, shares), None, True)
    ratings = _of(Scale.AVERAGE, (_mean(player.rating for player in entry.players) for entry in entries))
    yield Line("Rating, from 1 to 5", ratings, None, bounds=(1, 5))
