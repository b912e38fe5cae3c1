"""The figures that are taken from every game, whatever its rules."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import Final, Literal

from playbench.bots.host.runner import Outcome, Runner
from playbench.engine.play.match import as_points, rules_running
from playbench.engine.state.derived_methods import score_parts
from playbench.engine.version import Version
from playbench.kit import Analysis, PlayedGame
from playbench.kit.messages import read_events
from playbench.kit.state.records import NOBODY
from playbench.lab.playtest.roles import measure_roles, role_names
from playbench.lab.playtest.sides import WIN_RATE, team_wins, win_shares
from playbench.lab.playtest.table_time import WHEN_NEW, minutes_at_table, stated_turn
from playbench.lab.statistics.pairing import CUT_SHORT, WHEN_STOPPED
from playbench.lab.statistics.tally import GameMeasures, key_for

STAGES: Final = tuple(range(10, 100, 10))
"""Per cent of a game's rounds."""
HALFWAY: Final = 50
_STAGE_NAMES: Final = tuple((stage, f"leader_wins/{stage}", f"last_place_wins/{stage}") for stage in STAGES)

Detail = Literal["full", "outcomes", "habits"]
"""Outcomes leave out the game's own measures, which are most of the work. Habits are how each bot plays."""


class Measurer:
    def __init__(self, version: Version) -> None:
        self._version, self._teams, self._is_cooperative = version, version.teams, version.is_cooperative
        self._has_scores = version.game.rules.engine_has_scores
        rules = version.game.design.rules
        self._design = version.game.design
        self.roles = role_names(version)
        self._unit = rules.score_unit
        self._parts = list(score_parts(rules).values())
        self._part_keys = [f"points/{key_for(part.label)}" for part in self._parts]
        self._bonuses = [index for index, part in enumerate(self._parts) if part.is_bonus]
        self._kinds = [key_for(kind.__name__) for kind in rules.moves]
        self._kind_of = cache(lambda number: key_for(type(version.game.numbering.move(number)).__name__))
        with rules_running():
            self._analysis = self._design.analysis(version.settings, version.players)

    def minutes(self, outcome: Outcome) -> float:
        return minutes_at_table(self._version, outcome.activity)

    def scores(self, outcome: Outcome) -> list[float]:
        return [as_points(score, self._unit) for score in outcome.scores]

    def measure(
        self, runner: Runner, outcome: Outcome, bots: Sequence[str], measures: GameMeasures, detail: Detail = "full"
    ) -> None:
        """`bots` names the bot in each seat. Of a game that was cut short, only its length is kept, and apart."""
        measures.share(CUT_SHORT, not outcome.is_finished)
        if not outcome.is_finished:
            lengths = outcome.rounds, outcome.turns, outcome.decisions, self.minutes(outcome)
            for name, length in zip(WHEN_STOPPED.values(), lengths, strict=True):
                measures.average(name, length)
            return
        wins, scores = win_shares(outcome), self.scores(outcome)
        for seat, bot in enumerate(bots):
            measures.share(f"seat_wins/{seat}", wins[seat])
            measures.average(f"seat_score/{seat}", scores[seat])
            measures.share(f"bot_wins/{bot}", wins[seat])
        if detail == "habits":
            self._habits(runner, outcome, bots, measures)
            return
        if self.roles:
            measure_roles(self.roles, outcome, wins, measures)
        measures.average("rounds", outcome.rounds)
        measures.average("turns", outcome.turns)
        measures.average("decisions", outcome.decisions)
        measures.average("minutes", self.minutes(outcome))
        if stated_turn(self._version) is None:
            measures.average(WHEN_NEW, minutes_at_table(self._version, outcome.activity, new_players=1.0))
        if self._is_cooperative:
            measures.share(WIN_RATE, wins[0])
            measures.average("rounds_to_win" if wins[0] else "rounds_to_lose", outcome.rounds)
        else:
            self._contest(outcome, wins, measures)
            self._leaders(runner.leaders(), wins, measures)
        self._points(outcome, wins, measures)
        for kind, offered, chosen in zip(self._kinds, runner.offered(), runner.chosen(), strict=True):
            if offered:
                measures.share(f"chosen_when_legal/{kind}", chosen, offered)
                measures.share(f"games_using/{kind}", chosen > 0)
        if detail == "outcomes" or type(self._analysis).measure is Analysis.measure:
            return
        with rules_running():
            events, _ = read_events(runner.log())
            played = PlayedGame(events, scores, wins, outcome.rounds, outcome.turns, outcome.roles)
            self._analysis.measure(played, measures)

    def _contest(self, outcome: Outcome, wins: Sequence[float], measures: GameMeasures) -> None:
        totals = dict(zip(outcome.teams, outcome.by_team(outcome.scores), strict=True))
        for seat in (outcome.teams.index(team) for team in totals if self._teams):
            measures.share(team_wins(self._teams[outcome.teams[seat]]), wins[seat])
        ranked = sorted((as_points(total, self._unit) for total in totals.values()), reverse=True)
        if self._has_scores:
            measures.average("winning_score", as_points(max(outcome.ranks())[1], self._unit))
            measures.average("margin", ranked[0] - ranked[min(1, len(ranked) - 1)])
        measures.share("shared_win", max(wins) < 1)
        if self._has_scores:
            measures.share("tied_on_points", ranked.count(ranked[0]) > 1)

    def _habits(self, runner: Runner, outcome: Outcome, bots: Sequence[str], measures: GameMeasures) -> None:
        made = Counter(zip(runner.movers(), map(self._kind_of, runner.moves()), strict=True))
        for seat, bot in enumerate(bots):
            measures.average(f"bot_lead/{bot}", outcome.lead(seat) / self._unit)
            for key, points in zip(self._part_keys, outcome.parts[seat], strict=True):
                measures.average(f"bot_{key}/{bot}", points / self._unit)
            for kind in self._kinds:
                measures.average(f"bot_moves/{kind}/{bot}", made[seat, kind])

    @staticmethod
    def _leaders(ends: Sequence[int], wins: Sequence[float], measures: GameMeasures) -> None:
        leaders, trailers = ends[::2], ends[1::2]
        for stage, leader_wins, last_place_wins in _STAGE_NAMES:
            rounds_done = (len(leaders) + 1) * stage // 100
            if rounds_done == 0:
                continue
            if leaders[rounds_done - 1] != NOBODY:
                measures.share(leader_wins, wins[leaders[rounds_done - 1]])
            if trailers[rounds_done - 1] != NOBODY:
                measures.share(last_place_wins, wins[trailers[rounds_done - 1]])
        sole_leaders = [seat for seat in leaders if seat != NOBODY] + ([wins.index(1)] if 1 in wins else [])
        measures.average("lead_changes", sum(before != after for before, after in pairwise(sole_leaders)))

    def _points(self, outcome: Outcome, wins: Sequence[float], measures: GameMeasures) -> None:
        for key, points in zip(self._part_keys, zip(*outcome.parts, strict=True), strict=True):
            measures.average(key, sum(points) / self._unit, len(wins))

        def changes_winner(dropped: Sequence[int]) -> bool:
            seats = zip(outcome.scores, outcome.parts, strict=True)
            return win_shares(outcome, [score - sum(parts[i] for i in dropped) for score, parts in seats]) != wins

        for index in self._bonuses:
            measures.share(f"changes_winner/{key_for(self._parts[index].label)}", changes_winner([index]))
        if self._bonuses:
            measures.share("bonuses_change_winner", changes_winner(self._bonuses))
