"""Set-up, the news, turn order, restocking and the score."""

import pytest

from playbench.engine.play.match import Gift, Match
from playbench.games.star_trader.rules.events import News, ShipOffered
from playbench.kit import NOTHING
from tests.games.star_trader.scene import ALL_NEWS, Scene
from tests.support import version_of


@pytest.mark.parametrize("players", [2, 3, 4])
def test_everyone_starts_with_the_first_ship_empty_at_the_first_stop(players):
    game = Scene("ships.skiff.cargo=ore", players=players)
    assert [game.ships(seat) for seat in range(players)] == [["Skiff at Gate"]] * players
    assert game.credits() == [30] * players


def test_each_seat_can_start_with_more_than_the_last():
    assert Scene("start.credits=20", "start.seat_credits=2", players=3).credits() == [20, 22, 24]


def test_later_seats_have_savings_that_score_but_cannot_be_spent():
    game = Scene("start.savings=2", players=3)
    assert (game.credits(), game.scores()) == ([30, 30, 30], [35, 37, 39])


def test_markets_start_as_printed():
    markets = Scene().state.markets
    assert [(market.price, market.amount) for market in markets] == [(4, 5), (5, 4), (3, 6), (9, 5), (10, 3), (8, 4)]


@pytest.mark.parametrize("kind", [News, ShipOffered])
def test_the_seed_shuffles_each_deck(kind):
    firsts = {next(e for e in Scene(*ALL_NEWS, seed=seed).events() if isinstance(e, kind)) for seed in range(8)}
    assert len(firsts) > 2


@pytest.mark.parametrize(
    ("card", "amount", "market", "after"),
    [
        ("boom", 1, "Bay ore", (10, 5)),
        ("boom", 5, "Bay ore", (11, 5)),
        ("sale", -1, "Ash silk", (4, 4)),
        ("sale", -4, "Ash silk", (3, 4)),
        ("strike", 3, "Ash ore", (4, 8)),
        ("slump", -2, "Bay ore", (9, 3)),
        ("slump", -9, "Bay ore", (9, 0)),
    ],
)
def test_news_shifts_a_price_within_its_bounds_or_a_stock_as_far_as_nothing(card, amount, market, after):
    now = Scene(f"news.{card}.count=1", f"news.{card}.amount={amount}").market(market)
    assert (now.price, now.amount) == after


def test_a_closed_lane_cannot_be_flown_for_one_round():
    game = Scene("news.storm.count=1")
    assert game.options("fly skiff to") == {"bay", "deep"}
    assert game.finish_round().options("fly skiff to") == {"ash", "bay", "deep"}


def test_an_opened_lane_can_be_flown_both_ways_for_one_round():
    game = Scene("news.wormhole.count=1", "ships.skiff.speed=1").fleet(1, "Skiff at Cove")
    assert game.options("fly skiff to") == {"ash", "bay", "cove"}
    assert game.do("end move").options("fly skiff to") == {"deep", "gate"}
    assert game.finish_round().options("fly skiff to") == {"deep"}


def test_everyone_sees_next_rounds_news_and_each_card_comes_once():
    game = Scene(*ALL_NEWS)
    for _ in range(5):
        coming = game.view(1).next_news
        assert game.finish_round().state.news == coming != NOTHING
    assert game.finish_round().state.news == NOTHING
    assert sorted(event.card for event in game.events() if isinstance(event, News)) == [0, 1, 2, 3, 4, 5]


def test_the_last_round_shows_no_next_card():
    assert Scene(*ALL_NEWS, "rounds=2").finish_round().view(0).next_news == NOTHING


def movers(game):
    seats = []
    for _ in game.state.players:
        seats += game.waiting()
        game.do("end move")
    return seats


def test_the_poorest_moves_first():
    assert movers(Scene("start.seat_credits=-1", players=4)) == [3, 2, 1, 0]


@pytest.mark.parametrize(("rounds", "order"), [(0, [0, 1, 2]), (1, [1, 2, 0]), (2, [2, 0, 1]), (3, [0, 1, 2])])
def test_ties_for_poorest_rotate_by_round(rounds, order):
    assert movers(Scene(players=3).skip_rounds(rounds)) == order


def test_rotation_only_breaks_ties():
    assert movers(Scene(players=4).funds(5, 9, 5, 2).finish_round()) == [3, 2, 0, 1]


def test_poorest_counts_credits_and_not_ships_or_cargo():
    assert movers(Scene().fleet(0, "Barge at Gate with 8 ore").funds(5, 6).finish_round()) == [0, 1]


def test_stock_and_demand_recover_at_their_rates():
    game = Scene().fleets("Skiff at Ash", "Barge at Bay with 4 ore")
    game.finish_round("buy ore at ash for 4", "sell ore at bay for 9")
    assert (game.market("Ash ore").amount, game.market("Bay ore").amount) == (5 - 3 + 2, 5 - 4 + 2)
    game.finish_round()
    assert (game.market("Ash ore").amount, game.market("Bay ore").amount) == (5, 5)


def test_a_stock_that_news_put_above_its_printed_value_stays_there():
    assert Scene("news.strike.count=1").finish_round().market("Ash ore").amount == 8


@pytest.mark.parametrize(
    ("changes", "prices"),
    [
        ((), (5, 8)),
        (("prices.step=3",), (7, 6)),
        (("supplies.ash ore.price=11", "demands.bay ore.price=3"), (11, 3)),
    ],
)
def test_selling_out_raises_a_price_and_filling_a_demand_lowers_it_within_the_bounds(changes, prices):
    game = Scene(*changes).fleets("Barge at Ash", "Barge at Bay with 5 ore").funds(99, 99)
    game.finish_round("buy ore at ash for 12", "sell ore at bay for 2")
    assert (game.market("Ash ore").price, game.market("Bay ore").price) == prices


@pytest.mark.parametrize(("price", "after"), [(11, 10), (9, 9), (5, 6)])
def test_a_price_with_no_trade_moves_one_toward_its_printed_value(price, after):
    game = Scene()
    game.market("Bay ore").price = price
    assert game.finish_round().market("Bay ore").price == after


def test_a_price_stays_if_some_was_traded_and_some_is_left_but_only_for_that_round():
    game = Scene("news.boom.count=1").fleet(0, "Skiff at Bay with 1 ore")
    assert game.finish_round("sell ore at bay for 10").market("Bay ore").price == 10
    assert game.finish_round().market("Bay ore").price == 9


def test_a_stock_that_news_emptied_has_not_sold_out():
    assert Scene("news.strike.count=1", "news.strike.amount=-5").finish_round().market("Ash ore").price == 4


def test_the_game_ends_after_the_last_clear_with_no_restock():
    game = Scene("rounds=2").fleet(0, "Barge at Bay with 5 ore").finish_round()
    assert not game.state.over
    game.trade("sell ore at bay for 9")
    assert (game.state.over, game.market("Bay ore").amount, game.market("Bay ore").price) == (True, 0, 9)


def test_the_score_is_credits_and_half_the_cost_of_ships_and_cargo_counts_for_nothing():
    game = Scene("rounds=1").fleet(0, "Skiff at Gate", "Barge at Gate with 8 ore").funds(23, 30).trade()
    assert (game.scores(), game.winners()) == ([23 + 5 + 7.5, 30 + 5], [0])


def test_equal_scores_share_the_win():
    assert Scene("rounds=1").fleet(0, "Dart at Gate").funds(29, 30).trade().winners() == [0, 1]


def test_a_ship_that_the_report_weighs_comes_halfway_and_is_paid_for_out_of_the_score():
    game = Scene("rounds=4", gift=Gift(seat=1, item=0)).finish_round()
    assert game.ships(1) == ["Skiff at Gate"]
    assert game.finish_round().ships(1) == ["Skiff at Gate", "Barge at Gate with 2 ore"]
    assert (game.skip_rounds(2).credits(), game.scores()) == ([30, 30], [35, 35 + 7.5 - 15])


def test_a_seat_that_has_bought_that_ship_already_gets_no_second_and_owes_nothing():
    game = Scene("rounds=2", gift=Gift(seat=1, item=0)).fleet(1, "Barge at Gate").finish_round()
    assert (game.ships(1), game.scores()[1]) == (["Barge at Gate"], 37.5)


def test_each_seat_is_dealt_a_home_port_of_its_own_and_any_port_may_be_anyones():
    version = version_of("star-trader", players=4)
    deals = [[player.ships[0].space for player in Match(version, seed).state.players] for seed in range(60)]
    assert all(len(set(deal)) == 4 for deal in deals)
    assert [set(ports) for ports in zip(*deals, strict=True)] == [set(range(6))] * 4


def test_with_too_few_home_ports_everyone_starts_at_the_first_stop():
    closed = (f"planets.{name}.home_port=false" for name in ("Aurora", "Brine", "Cinder"))
    version = version_of("star-trader", *closed, players=4)
    assert {player.ships[0].space for player in Match(version, 0).state.players} == {version.settings.gateway}
