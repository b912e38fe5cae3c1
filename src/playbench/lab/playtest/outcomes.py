"""How each game of a series ended, as arrays. The last axis is the game, and any before it is the seat."""

from array import array
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playbench.bots.core.game_loop import FACTS_OF_A_SEAT
from playbench.bots.host.runner import Activity, Places, Series
from playbench.engine.state.runnable import DEFEATED
from playbench.lab.statistics.columns import Numbers

Wholes = NDArray[np.int64]


class Outcomes:
    def __init__(self, series: Series, places: Places) -> None:
        facts = np.frombuffer(series.totals, np.int64).reshape(-1, places.width).T.copy()
        self.series, self.count = series, facts.shape[1]
        self.is_finished: NDArray[np.bool_] = facts[Places.OVER] != 0
        self.rounds, self.turns, self.decisions = facts[Places.ROUNDS : Places.DECISIONS + 1]
        self.move_starts, self.log_starts = np.pad(facts[[Places.MOVES, Places.LOG_WORDS]], ((0, 0), (1, 0))).cumsum(1)
        self.activity = Activity(*facts[places.activity])
        self.offered, self.chosen = facts[places.offered], facts[places.chosen]
        ends = facts[places.leaders]
        self.leaders, self.trailers, self.lead_changes, self.last_leader = ends[:-2:2], ends[1:-2:2], *ends[-2:]
        by_fact = facts[places.seats].reshape(-1, places.seat_width, self.count).swapaxes(0, 1)
        self.scores, self.tiebreaks, self.roles, self.standings, self.teams = by_fact[:FACTS_OF_A_SEAT]
        self.parts = by_fact[FACTS_OF_A_SEAT:]
        """By part, seat and game."""
        self._has_teams = bool(np.any(self.teams != np.arange(len(self.teams))[:, None]))

    def moves_of(self, game: int) -> tuple["array[int]", "array[int]"]:
        """Who made each, and its number."""
        made = slice(*self.move_starts[game : game + 2])
        return array(
            "b", np.frombuffer(self.series.movers, np.int64)[made].astype(np.int8).tobytes()
        ), self.series.moves[made]

    def log_of(self, game: int) -> list[int]:
        return self.series.logs[slice(*self.log_starts[game : game + 2])].tolist()

    def by_team(self, amounts: NDArray[Any]) -> NDArray[Any]:
        """For each seat, its team's total."""
        return (
            np.array([(amounts * (self.teams == team)).sum(0) for team in self.teams]) if self._has_teams else amounts
        )

    @cached_property
    def is_first_of_team(self) -> NDArray[np.bool_]:
        return np.array([(self.teams[:seat] != team).all(0) for seat, team in enumerate(self.teams)])

    def ranks(self, scores: Wholes) -> tuple[Wholes, Wholes, Wholes]:
        """The first that differs decides, and the highest wins."""
        return self.standings, self.by_team(scores), self.by_team(self.tiebreaks)

    def is_best(self, scores: Wholes) -> NDArray[np.bool_]:
        is_best = np.ones(scores.shape, np.bool_)
        for rank in self.ranks(scores):
            is_best &= rank == np.where(is_best, rank, np.iinfo(np.int64).min).max(0)
        return is_best

    def win_shares(self, scores: Wholes) -> Numbers:
        """Team-mates each have the whole of their team's."""
        has_won = self.is_best(scores) & (self.standings != DEFEATED)
        winning_teams = np.bitwise_count(np.bitwise_or.reduce(has_won << self.teams))
        shares: Numbers = has_won / np.maximum(1, winning_teams).astype(np.float64)
        return shares

    @cached_property
    def wins(self) -> Numbers:
        return self.win_shares(self.scores)

    def wins_of(self, seats: Wholes) -> Numbers:
        """One seat in each game."""
        wins: Numbers = self.wins[seats, np.arange(self.count)]
        return wins

    def leads(self) -> Numbers:
        """Over the rivals' average. With no rivals, the score."""
        scores, rivals = self.by_team(self.scores), [self.teams != team for team in self.teams]
        return np.array(
            [own - (scores * are).sum(0) / np.maximum(1, are.sum(0)) for own, are in zip(scores, rivals, strict=True)]
        )
