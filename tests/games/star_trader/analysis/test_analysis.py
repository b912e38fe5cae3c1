"""The report's own measures, on lists of events that are written out by hand."""

from random import Random

import pytest

from playbench.games.star_trader.analysis.report import TraderAnalysis
from playbench.games.star_trader.rules import events as e
from playbench.games.star_trader.rules.events import Limit
from playbench.games.star_trader.rules.tables import Side
from playbench.kit import PlayedGame
from playbench.lab.playtest.findings import Check, find
from playbench.lab.statistics.columns import Columns, GameMeasures
from playbench.lab.statistics.tally import Tally
from playbench.report.charts.figures import draw
from tests.games.star_trader.scene import ALL_NEWS, Scene, settings_with

ASH, BAY, COVE, GATE = range(4)
ORE, FUEL, SILK = range(3)
SKIFF, BARGE, DART = range(3)


def tally_of(events, games=1, players=4, changes=()):
    tally, analysis = Tally(), TraderAnalysis(settings_with(*changes), players)
    for _ in range(games):
        measures = GameMeasures()
        analysis.measure(PlayedGame(events, [0] * players, [1 / players] * players, 10, 40), measures)
        tally.add(Columns.of([measures]))
    return tally


def figures(events, *names, **options):
    tally = tally_of(events, **options)
    return [found.mean if (found := tally.estimate(name)) else None for name in names]


def findings(events, kind, players=4):
    tally, concerns = tally_of(events, 100, players), TraderAnalysis(settings_with(), players).concerns()
    checks = [Check(concern, tally) for concern in concerns if concern.kind == kind]
    return {finding.check.concern.subject for finding in find(checks)}


def fly(planet, ship=SKIFF, seat=0):
    return e.Flew(seat, ship, GATE, planet)


def buy(units, good, planet, price, seat=0, is_contested=False):
    return e.Served(seat, Side.BUY, planet, good, price, Limit.THE_HOLDS_ARE_FULL, is_contested, units)


def sell(units, good, planet, price, seat=0):
    return e.Served(seat, Side.SELL, planet, good, price, Limit.ALL_SOLD, False, units)


def unserved(limit, price=9, is_contested=False, has_crossed=False):
    return e.Unserved(0, Side.SELL, BAY, ORE, price, limit, is_contested, has_crossed)


def test_a_round_counts_at_the_price_after_its_news_and_before_its_restock():
    events = [e.RoundBegan(1), e.PriceMoved(BAY, ORE, 11, True), e.BoxClosed(1), e.BoxClosed(0)]
    events += [e.PriceMoved(BAY, ORE, 10, False), e.RoundBegan(2), e.BoxClosed(0), e.BoxClosed(1)]
    assert figures(events, "pays/ore/1", "pays/ore/2", "asks/ore/2") == [11, 10, 4]


def test_a_goods_price_is_the_mean_over_the_planets_that_list_it():
    changes = ("demands.bay silk.planet=Cove", "demands.bay silk.good=ore")
    assert figures([e.RoundBegan(1), e.BoxClosed(0)], "pays/ore/1", changes=changes) == [9.5]


def test_unsold_units_count_against_the_good_but_not_the_route():
    events = [fly(ASH), buy(3, ORE, ASH, 4), fly(BAY), sell(2, ORE, BAY, 9)]
    assert figures(events, "route_profit/ash/bay", "good_profit/ore", "units_left") == [10, 6, 1]


def test_a_sale_is_traced_to_the_ship_that_is_there_and_not_to_the_oldest_purchase():
    events = [fly(ASH), buy(2, ORE, ASH, 4), e.Mined(0, BARGE, ORE, 2), fly(BAY, BARGE), sell(2, ORE, BAY, 9)]
    assert figures(events, "route_profit/mined/bay", "route_profit/ash/bay") == [18, None]


def test_a_unit_is_followed_when_it_is_passed_to_another_ship():
    events = [e.Mined(0, DART, ORE, 1), e.MaidenCargo(0, BARGE, ORE, 2), e.Shifted(0, ORE, BARGE, SKIFF)]
    assert figures([*events, fly(BAY), sell(1, ORE, BAY, 9)], "route_profit/maiden_cargo/bay") == [9]


def test_a_trade_between_players_ends_one_route_and_starts_another():
    events = [fly(ASH), buy(2, ORE, ASH, 4), fly(COVE), fly(COVE, seat=1), e.Crossed(0, 1, COVE, ORE, 5, 2)]
    events += [fly(BAY, seat=1), sell(2, ORE, BAY, 9, seat=1)]
    names = ("route_profit/ash/cove", "route_profit/cove/bay", "good_profit/ore", "units_crossed")
    assert figures(events, *names) == [2, 8, 10, 2]


def test_a_premium_is_shared_among_the_units_of_its_sale():
    events = [fly(ASH), buy(2, ORE, ASH, 4), e.Mined(0, SKIFF, ORE, 1), fly(BAY), sell(3, ORE, BAY, 9)]
    names = ("route_profit/ash/bay", "route_profit/mined/bay", "good_profit/ore")
    assert figures([*events, e.EarnedPremium(0, BAY, ORE, 6)], *names) == [14, 11, 25]


def test_collisions_and_failures_are_shares_of_all_orders_and_a_crossed_order_has_not_failed():
    events = [
        buy(1, ORE, ASH, 4, is_contested=True),
        unserved(Limit.RIVALS_FILLED_THE_DEMAND, is_contested=True),
        unserved(Limit.THE_PLANET_PAYS_LESS),
        unserved(Limit.THE_PLANET_PAYS_LESS),
        unserved(Limit.ALL_SOLD, has_crossed=True),
    ]
    assert figures(events, "orders_contested", "contested/buy", "contested/sell") == [0.4, 1, 0.25]
    names = ("orders_failed", "failed/the_planet_pays_less", "failed/not_enough_credits")
    assert figures(events, *names) == [0.6, 0.4, 0]


def test_shade_is_measured_from_todays_price_alone_beside_a_rival_and_in_a_collision():
    events = [fly(ASH), e.PriceMoved(ASH, ORE, 5, True), buy(1, ORE, ASH, 5), fly(ASH, seat=1), buy(1, ORE, ASH, 6)]
    events += [buy(1, ORE, ASH, 8, is_contested=True), fly(BAY), sell(1, ORE, BAY, 7)]
    names = ("shade/buy/alone", "shade/buy/beside_a_rival", "shade/buy/contested", "shade/sell/alone")
    assert figures([*events, unserved(Limit.THE_PLANET_PAYS_LESS, price=12)], *names) == [0, 1, 3, 2]


def test_a_tied_auction_counts_once():
    events = [e.RoundBegan(1), e.ShipBought(0, BARGE, 19), e.ShipBought(1, BARGE, 19), e.RoundBegan(2)]
    events += [e.ShipUnsold(3), e.RoundBegan(3), e.ShipBought(0, DART, 12)]
    assert figures(events, "over_cost/barge", "over_cost_in_round/3", "auctions_tied") == [4, 0, 0.5]
    assert figures(events, "ship_unsold/barge", "ship_unsold/broker", "ship_unsold/envoy") == [0, 1, None]
    assert set(tally_of(events).frequencies["over_cost/barge"]) == {(4, 1)}


@pytest.mark.parametrize(("players", "found"), [(4, {"orders"}), (2, set())])
def test_one_collision_in_ten_is_too_few_for_four_players_but_not_for_two(players, found):
    events = [buy(1, ORE, ASH, 4, is_contested=number == 0) for number in range(10)]
    assert findings(events, "few_collisions", players) == found


@pytest.mark.parametrize(("fuel", "found"), [(1, {"Ash to Bay"}), (6, set())])
def test_a_route_that_makes_most_of_the_profit_is_a_finding(fuel, found):
    events = [fly(COVE), buy(fuel, FUEL, COVE, 3), fly(ASH), sell(fuel, FUEL, ASH, 8)]
    events += [buy(6, ORE, ASH, 4), fly(BAY), sell(6, ORE, BAY, 9)]
    assert findings(events, "dominant_route") == found


def test_a_market_that_nobody_uses_is_a_finding():
    events = [buy(1, ORE, ASH, 4), sell(1, ORE, BAY, 9), buy(1, FUEL, COVE, 3), sell(1, FUEL, ASH, 8)]
    assert findings(events, "idle_market") == {"silk at Ash", "silk at Bay"}


def test_a_ship_that_nobody_buys_is_a_finding():
    assert findings([e.ShipUnsold(BARGE), e.ShipBought(0, DART, 12)], "unwanted_ship") == {"Barge"}


def test_in_a_real_game_every_chart_has_figures_and_the_count_ends_with_the_cargo_that_is_aboard():
    game, random = Scene(*ALL_NEWS, "start.credits=200", players=4), Random(1)
    while waiting := game.waiting():
        game.apply(waiting[0], random.choice(game.legal_moves(waiting[0])[:40]))
    tally = tally_of(game.events())
    assert tally.estimate("units_left").mean == sum(sum(ship.cargo) for p in game.state.players for ship in p.ships)
    assert all(draw(chart, tally.estimate) for chart in TraderAnalysis(game.settings, 4).charts())
