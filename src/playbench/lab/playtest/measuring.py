"""The figures that are taken from every game, whatever its rules. They are worked out for many games at once."""

from collections.abc import Sequence
from typing import Final, Literal

import numpy as np

from playbench.bots.core.game_loop import STAGES
from playbench.compiler.types.move_numbering import KIND_BITS
from playbench.engine.state.derived_methods import score_parts
from playbench.engine.version import Version
from playbench.kit.state.records import NOBODY
from playbench.lab.playtest.outcomes import Outcomes, Wholes
from playbench.lab.playtest.own_measures.reader import EventReader
from playbench.lab.playtest.roles import measure_roles, role_names
from playbench.lab.playtest.sides import WIN_RATE, team_wins
from playbench.lab.playtest.table_time import WHEN_NEW, minutes_at_table, stated_turn
from playbench.lab.statistics.columns import Columns
from playbench.lab.statistics.estimates import Scale
from playbench.lab.statistics.pairing import CUT_SHORT, WHEN_STOPPED
from playbench.lab.statistics.tally import key_for

HALFWAY: Final = 50

Detail = Literal["full", "outcomes", "habits"]
"""Outcomes leave out the game's own measures. Habits are how each bot plays."""


class Measurer:
    def __init__(self, version: Version) -> None:
        self._version, self._teams, self._is_cooperative = version, version.teams, version.is_cooperative
        self._has_scores = version.game.rules.engine_has_scores
        rules = version.game.design.rules
        self.roles, self.own = role_names(version), EventReader(version)
        self._unit = rules.score_unit
        self._parts = list(score_parts(rules).values())
        self._part_keys = [f"points/{key_for(part.label)}" for part in self._parts]
        self._bonuses = [index for index, part in enumerate(self._parts) if part.is_bonus]
        self._kinds = [key_for(kind.__name__) for kind in rules.moves]

    def measure(self, games: Outcomes, bots: Sequence[str], rotation: int, detail: Detail) -> Columns:
        """All but the game's own measures. Of a game that was cut short, only its length is kept, and apart."""
        columns, is_cut_short = Columns(games.is_finished), ~games.is_finished
        columns.note(CUT_SHORT, Scale.SHARE, is_cut_short, np.ones(games.count))
        lengths = games.rounds, games.turns, games.decisions, minutes_at_table(self._version, games.activity)
        for name, length in zip(WHEN_STOPPED.values(), lengths, strict=True):
            columns.note(name, Scale.AVERAGE, length, is_cut_short)
        seats = [(at + rotation + np.arange(games.count)) % len(bots) for at in range(len(bots))]
        for at, bot in enumerate(bots):
            columns.share(f"seat_wins/{at}", games.wins[at])
            columns.average(f"seat_score/{at}", games.scores[at] / self._unit)
            columns.share(f"bot_wins/{bot}", games.wins_of(seats[at]))
        if detail == "habits":
            self._habits(games, list(zip(bots, seats, strict=True)), columns)
            return columns
        measure_roles(self.roles, games, columns)
        for name, length in zip(WHEN_STOPPED, lengths, strict=True):
            columns.average(name, length)
        if stated_turn(self._version) is None:
            columns.average(WHEN_NEW, minutes_at_table(self._version, games.activity, new_players=1.0))
        if self._is_cooperative:
            columns.share(WIN_RATE, games.wins[0])
            columns.average("rounds_to_win", games.rounds, games.wins[0] > 0)
            columns.average("rounds_to_lose", games.rounds, games.wins[0] == 0)
        else:
            self._contest(games, columns)
            self._leaders(games, columns)
        self._points(games, columns)
        for kind, offered, chosen in zip(self._kinds, games.offered, games.chosen, strict=True):
            columns.share(f"chosen_when_legal/{kind}", chosen, offered)
            columns.share(f"games_using/{kind}", chosen > 0, offered > 0)
        return columns

    def _contest(self, games: Outcomes, columns: Columns) -> None:
        for number, team in enumerate(self._teams):
            is_its_first = games.is_first_of_team & (games.teams == number)
            columns.share(team_wins(team), (games.wins * is_its_first).sum(0), is_its_first.any(0))
        columns.share("shared_win", games.wins.max(0) < 1)
        if self._has_scores:
            points = games.by_team(games.scores) / self._unit
            columns.average("winning_score", np.where(games.is_best(games.scores), points, -np.inf).max(0))
            best, second = np.full((2, games.count), -np.inf)
            for own in np.where(games.is_first_of_team, points, -np.inf):
                best, second = np.maximum(best, own), np.maximum(second, np.minimum(best, own))
            columns.average("margin", np.where(second == -np.inf, 0, best - second))
            columns.share("tied_on_points", best == second)

    def _habits(self, games: Outcomes, seated: Sequence[tuple[str, Wholes]], columns: Columns) -> None:
        each, leads, made = np.arange(games.count), games.leads(), self._moves_made(games)
        for bot, seats in seated:
            columns.average(f"bot_lead/{bot}", leads[seats, each] / self._unit)
            for key, points in zip(self._part_keys, games.parts, strict=True):
                columns.average(f"bot_{key}/{bot}", points[seats, each] / self._unit)
            for kind, counts in zip(self._kinds, made, strict=True):
                columns.average(f"bot_moves/{kind}/{bot}", counts[seats, each])

    def _moves_made(self, games: Outcomes) -> Wholes:
        """By kind, seat and game."""
        numbering, moves = self._version.game.numbering, np.frombuffer(games.series.moves, np.int64)
        kinds = moves & KIND_BITS
        for kind, block in numbering.blocks.items():
            kinds[(moves >= block.start) & (moves < block.stop)] = numbering.kinds.index(kind)
        made, owners = np.zeros((len(self._kinds), *games.scores.shape), np.int64), np.diff(games.move_starts)
        np.add.at(made, (kinds, np.frombuffer(games.series.movers, np.int64), np.arange(games.count).repeat(owners)), 1)
        return made

    @staticmethod
    def _leaders(games: Outcomes, columns: Columns) -> None:
        for stage, leaders, trailers in zip(STAGES, games.leaders, games.trailers, strict=True):
            columns.share(f"leader_wins/{stage}", games.wins_of(leaders), leaders != NOBODY)
            columns.share(f"last_place_wins/{stage}", games.wins_of(trailers), trailers != NOBODY)
        is_overtaken = (games.wins.max(0) == 1) & (games.last_leader != NOBODY)
        columns.average(
            "lead_changes", games.lead_changes + (is_overtaken & (games.wins.argmax(0) != games.last_leader))
        )

    def _points(self, games: Outcomes, columns: Columns) -> None:
        for key, points in zip(self._part_keys, games.parts, strict=True):
            columns.average(key, points.sum(0) / self._unit, len(points))
        dropped = {f"changes_winner/{key_for(self._parts[index].label)}": [index] for index in self._bonuses}
        for name, parts in (dropped | {"bonuses_change_winner": self._bonuses}).items() if self._bonuses else ():
            columns.share(name, (games.win_shares(games.scores - games.parts[parts].sum(0)) != games.wins).any(0))
