from collections import Counter

import pytest

from playbench.bots.host.suggestion import bot_move
from playbench.engine.play.match import Match
from playbench.games.chaos_stone.analysis.charts import key
from playbench.games.chaos_stone.analysis.figure_totals import FigureTotals
from playbench.games.chaos_stone.analysis.report import ChaosAnalysis
from playbench.games.chaos_stone.rules.events import (
    Advanced,
    Attacked,
    Bought,
    Changed,
    Choked,
    Clouded,
    Collected,
    Eliminated,
    Scored,
    TimeRanOut,
    TurnBegan,
)
from playbench.kit import Concern, PlayedGame
from playbench.lab.playtest.findings import Check, find
from playbench.lab.statistics.columns import Columns, GameMeasures
from playbench.lab.statistics.tally import Tally
from playbench.report.charts.figures import draw
from tests.support import version_of

VERSION = version_of("chaos-stone", "victory.points=3", "victory.round_limit=10", players=2)
SETTINGS = VERSION.settings
ANALYSIS = ChaosAnalysis(SETTINGS, 2)
OURS, THEIRS = (key(faction.name) for faction in SETTINGS.factions[:2])
SOLDIER, VETERAN = SETTINGS.rosters[0].units[:2]
FOE = SETTINGS.rosters[1].units[0]


def tally_of(*games):
    tally = Tally()
    for game in games:
        measures = GameMeasures()
        ANALYSIS.measure(game, measures)
        tally.add(Columns.of([measures]))
    return tally


def played(events, scores=(3, 0), rounds=10):
    return PlayedGame(events, scores, (1, 0), rounds, 2 * rounds, (0, 1))


def name(kind):
    return key(SETTINGS.kinds[kind].name)


def kills(seat, kind, target, count, place=0):
    return Attacked(seat, kind, 1 - seat, target, place, 4, count, count, count, 6)


def test_use_losses_and_the_cost_destroyed_come_from_the_events():
    technology = SETTINGS.rosters[0].technologies[0]
    events = [
        *[Bought(0, SOLDIER, 5, False, 3)] * 2, *[Bought(1, FOE, 5, False, 1)] * 4, kills(0, SOLDIER, FOE, 3),
        Clouded(0, 5, 1), Choked(1, FOE, 5, False), Choked(1, FOE, 5, True), Advanced(0, technology, 4),
    ]  # fmt: skip
    tally = tally_of(played(events), played([]))
    expected = {
        f"used/{name(SOLDIER)}": 1 / 2,
        f"bought/{name(SOLDIER)}": 1,
        f"used/{name(VETERAN)}": 0,
        f"lost/{name(FOE)}": 2,
        f"destroyed_per_stone/{name(SOLDIER)}": 4 * SETTINGS.units[FOE].cost / 6,
        f"destroyed_per_stone/{name(FOE)}": 0,
        f"gained_in_round/{key(SETTINGS.technologies[technology].name)}": 4,
        "destroyed_on/nexus": 3 / 2,
    }
    assert {measure: tally.estimate(measure).mean for measure in expected} == pytest.approx(expected)
    assert tally.estimate(f"used/{name(SETTINGS.rosters[2].units[0])}") is None


def test_a_figure_that_changes_shape_shares_its_price_by_the_time_in_each():
    turn = TurnBegan(0, 1)
    events = [turn, Bought(0, SOLDIER, 5, False, 6), turn, Changed(0, SOLDIER, VETERAN, 5, 2), turn, turn]
    assert FigureTotals(SETTINGS, events).spent == {SOLDIER: 2, VETERAN: 6}


def test_the_nexus_and_the_economy_are_followed_through_the_game():
    events = [Collected(0, number, number, 10 * number) for number in range(1, 20)]
    events += [Collected(1, 4, 1, 7), Eliminated(1), Scored(0, 1, 9), Scored(0, 2, 10), Scored(0, 3, 11)]
    tally = tally_of(played(events, rounds=20))
    assert [tally.estimate(f"nexus_held/{OURS}/{stage}").mean for stage in (40, 50, 60)] == [0, 1, 0.5]
    assert [tally.estimate(f"nexus_idle/{stage}").mean for stage in (40, 50, 60)] == [1, 0, 0.5]
    assert [tally.estimate(f"army/{OURS}/{stage}").mean for stage in (0, 50, 100)] == [10, 100, 190]
    assert [tally.estimate(f"income/{THEIRS}/{stage}").mean for stage in (0, 50)] == [4, 0]


def concerns_found(games):
    tally = tally_of(*games)
    found: list[Concern] = [one.check.concern for one in find([Check(each, tally) for each in ANALYSIS.concerns()])]
    return {(concern.kind, concern.subject) for concern in found}


def test_games_at_the_round_limit_and_pieces_that_nobody_buys_become_findings():
    won, timed_out = played([Bought(0, SOLDIER, 5, False, 3)]), played([TimeRanOut(10)], scores=(2, 0))
    tally = tally_of(won, won, timed_out, played([Eliminated(1)], scores=(1, 0)))
    assert [tally.estimate(end).mean for end in ("won_on_points", "round_limit", "last_one_left")] == [0.5, 0.25, 0.25]
    found = concerns_found([won] * 260 + [timed_out] * 40)
    technology = SETTINGS.technologies[SETTINGS.rosters[0].technologies[0]].name
    assert {("round_limit", "round limit"), ("unused_technology", technology)} <= found
    assert ("unused_unit", SETTINGS.kinds[VETERAN].name) in found
    assert ("unused_unit", SETTINGS.kinds[SOLDIER].name) not in found
    assert ("round_limit", "round limit") not in concerns_found([won] * 290 + [timed_out] * 10)


def test_a_real_games_accounts_match_its_board_and_fill_every_chart():
    match = Match(version_of("chaos-stone", "victory.round_limit=10", players=2), 1)
    while not match.state.over:
        seat = match.state.active
        match.apply(seat, bot_move(match, seat, "heuristic"))
    state, totals = match.state, FigureTotals(SETTINGS, match.events())
    standing = Counter(totals.fielded)
    standing.update(state.roster(seat).main for seat in range(2))
    standing.subtract(totals.lost)
    standing.subtract(event.old for event in match.events() if isinstance(event, Changed))
    assert totals.lost.total() > 0
    assert [standing[kind] for kind in range(len(state.fielded))] == list(state.fielded)
    paid = sum(event.cost for event in match.events() if isinstance(event, Bought | Changed))
    assert sum(totals.spent.values()) == pytest.approx(paid)
    roles = [state.role(seat) for seat in range(2)]
    tally = tally_of(PlayedGame(match.events(), match.scores(), (1, 0), state.round, state.turns, roles))
    figures = {chart.title: draw(chart, tally.estimate) for chart in ANALYSIS.charts()}
    assert [title for title, figure in figures.items() if figure is None] == []
    picture = figures["Where the fighting is"].svg
    assert all(f">{label}<" in picture for label in ("Nexus", "Base 1", "Base 2"))
