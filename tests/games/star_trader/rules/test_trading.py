"""The Clear step. Bay pays up to 9 for 5 ore, Ash sells 5 ore from 4, and Cove does not deal in ore."""

import pytest

from playbench.games.star_trader.rules.events import Crossed, Limit
from tests.games.star_trader.scene import Scene


def orders(words, prices):
    return [f"{words} for {price}" for price in prices]


def selling(*prices, ships=(), credits=(), changes=()):
    """Each seat brings 3 ore to Bay."""
    game = Scene(*changes, players=len(prices))
    game.fleets(*(f"{ship} at Bay with 3 ore" for ship in ships or ["Skiff"] * len(prices)))
    return game.funds(*credits or game.credits()).trade(*orders("sell ore at bay", prices))


def buying(*prices, ships=(), credits=(), changes=()):
    """Each seat brings an empty hold of 3 to Ash."""
    game = Scene(*changes, players=len(prices))
    game.fleets(*(f"{ship} at Ash" for ship in ships or ["Skiff"] * len(prices)))
    return game.funds(*credits or game.credits()).trade(*orders("buy ore at ash", prices))


def crossings(game):
    return [(e.seller, e.buyer, e.price, e.units) for e in game.events() if isinstance(e, Crossed)]


def test_the_lowest_sale_is_served_first_and_each_is_paid_its_own_price():
    game = selling(9, 7, 8)
    assert (game.served(), game.credits()) == ([0, 3, 2], [30, 30 + 21, 30 + 16])
    assert game.limits() == [Limit.RIVALS_FILLED_THE_DEMAND, Limit.ALL_SOLD, Limit.RIVALS_FILLED_THE_DEMAND]
    assert game.ships(2) == ["Skiff at Bay with 1 ore"]


def test_the_highest_purchase_is_served_first_and_each_pays_its_own_price():
    game = buying(4, 6, 5)
    assert (game.served(), game.credits()) == ([0, 3, 2], [30, 30 - 18, 30 - 10])
    assert game.limits() == [Limit.RIVALS_TOOK_THE_STOCK, Limit.THE_HOLDS_ARE_FULL, Limit.RIVALS_TOOK_THE_STOCK]
    assert game.ships(2) == ["Skiff at Ash with 2 ore"]


def test_a_sale_fails_above_the_planets_price():
    game = selling(10, 9)
    assert (game.served(), game.limits()[0]) == ([0, 3], Limit.THE_PLANET_PAYS_LESS)
    assert "Player 1's order to sell ore at Bay for 10 fails: the planet pays less." in game.log()


def test_a_purchase_fails_below_the_planets_price():
    game = buying(3, 4)
    assert (game.served(), game.limits()[0]) == ([0, 3], Limit.THE_PLANET_ASKS_MORE)


def test_the_price_that_counts_is_todays_and_not_the_printed_one():
    assert selling(11, 10, changes=["news.boom.count=1"]).served() == [0, 3]


def test_the_extreme_prices_are_called_too():
    assert (selling(3, 2).served(), buying(11, 12, credits=(99, 99)).served()) == ([2, 3], [2, 3])


@pytest.mark.parametrize(("clear", "price"), [(selling, 9), (buying, 4)])
@pytest.mark.parametrize(
    ("credits", "units"), [((30, 31, 32), [2, 2, 1]), ((32, 31, 30), [1, 2, 2]), ((31, 32, 30), [2, 1, 2])]
)
def test_equal_prices_take_a_unit_each_in_turn_poorest_first(clear, price, credits, units):
    assert clear(price, price, price, credits=credits).served() == units


@pytest.mark.parametrize(("rounds", "units"), [(0, [3, 2]), (1, [2, 3])])
def test_between_equally_poor_players_the_odd_unit_rotates_by_round(rounds, units):
    game = Scene().skip_rounds(rounds).fleets(*["Skiff at Ash"] * 2)
    assert game.trade(*["buy ore at ash for 4"] * 2).served() == units


def test_fares_earned_this_round_count_toward_who_is_poorest():
    game = Scene("ships.liner.hold=3").fleets("Liner at Gate", "Skiff at Ash").funds(30, 31).do("fly liner to ash")
    assert game.trade(*["buy ore at ash for 4"] * 2).served() == [2, 3]


def test_takings_during_clear_do_not_change_who_is_poorest():
    game = Scene().fleets("Skiff at Ash with 3 fuel", "Skiff at Ash").funds(30, 31)
    assert game.trade("sell fuel at ash for 8, buy ore at ash for 4", "buy ore at ash for 4").served() == [3, 3, 2]


def test_when_one_of_a_tie_is_done_the_others_go_on():
    game = Scene().fleets("Dart at Bay with 1 ore", "Barge at Bay with 8 ore")
    assert game.trade(*["sell ore at bay for 9"] * 2).served() == [1, 4]


@pytest.mark.parametrize(
    ("ship", "credits", "order", "units", "limit"),
    [
        ("Skiff at Bay with 2 ore", 0, "sell ore at bay for 9", 2, Limit.ALL_SOLD),
        ("Barge at Bay with 5 ore", 0, "sell ore at bay for 9", 5, Limit.ALL_SOLD),
        ("Barge at Bay with 6 ore", 0, "sell ore at bay for 9", 5, Limit.THE_DEMAND_IS_FILLED),
        ("Barge at Ash", 30, "buy ore at ash for 4", 5, Limit.THE_STOCK_RAN_OUT),
        ("Skiff at Ash with 1 silk", 30, "buy ore at ash for 4", 2, Limit.THE_HOLDS_ARE_FULL),
        ("Skiff at Ash with 3 silk", 30, "buy ore at ash for 4", 0, Limit.THE_HOLDS_ARE_FULL),
        ("Skiff at Ash", 10, "buy ore at ash for 5", 2, Limit.NOT_ENOUGH_CREDITS),
        ("Skiff at Ash", 9, "buy ore at ash for 5", 1, Limit.NOT_ENOUGH_CREDITS),
        ("Skiff at Ash", 4, "buy ore at ash for 5", 0, Limit.NOT_ENOUGH_CREDITS),
        ("Skiff at Cove with 2 ore", 0, "sell ore at cove for 2", 0, Limit.NO_RIVAL_TOOK_IT_UP),
        ("Skiff at Ash with 2 ore", 0, "sell ore at ash for 2", 0, Limit.NO_RIVAL_TOOK_IT_UP),
    ],
)
def test_an_order_trades_all_that_it_can_and_says_what_stopped_it(ship, credits, order, units, limit):
    game = Scene().fleet(0, ship).funds(credits, 30).trade(order)
    assert (game.served(), game.limits()) == ([units], [limit])


@pytest.mark.parametrize(("credits", "second"), [(99, Limit.THE_HOLDS_ARE_FULL), (36, Limit.NOT_ENOUGH_CREDITS)])
def test_a_later_purchase_does_not_change_why_an_earlier_one_stopped(credits, second):
    game = Scene().fleet(0, "Barge at Ash").funds(credits, 30).trade("buy ore at ash for 6, buy silk at ash for 5")
    assert game.limits() == [Limit.THE_STOCK_RAN_OUT, second]


def test_sales_free_room_and_raise_credits_for_purchases_in_the_same_round():
    game = Scene().fleet(0, "Skiff at Ash with 3 fuel").funds(0, 30)
    game.trade("buy ore at ash for 4, sell fuel at ash for 8")
    assert (game.ships(0), game.credits()[0]) == (["Skiff at Ash with 3 ore"], 24 - 12)


def test_a_players_dearer_purchase_has_first_call_on_their_credits_at_any_planet():
    game = Scene().fleet(0, "Skiff at Ash", "Barge at Cove").funds(14, 30)
    assert game.trade("buy ore at ash for 4, buy fuel at cove for 5").served() == [1, 2]


def test_a_players_own_orders_at_one_price_take_turns_in_the_order_of_the_box():
    game = Scene().fleet(0, "Skiff at Ash").trade("buy silk at ash for 5, buy ore at ash for 5")
    assert game.ships(0) == ["Skiff at Ash with 1 ore 2 silk"]


def test_pooled_holds_sell_from_the_oldest_ship_first_and_not_from_elsewhere():
    game = Scene().fleet(0, "Dart at Ash with 1 ore", "Skiff at Bay with 3 ore", "Barge at Bay with 4 ore")
    game.trade("sell ore at bay for 9")
    assert game.ships(0) == ["Dart at Ash with 1 ore", "Skiff at Bay", "Barge at Bay with 2 ore"]


def test_pooled_holds_fill_the_fastest_ship_first_and_none_elsewhere():
    game = Scene().fleet(0, "Barge at Ash", "Skiff at Ash", "Dart at Bay").trade("buy ore at ash for 4")
    assert game.ships(0) == ["Barge at Ash with 2 ore", "Skiff at Ash with 3 ore", "Dart at Bay"]


def at_cove(*traders, credits=()):
    """Each is a ship, the ore that it carries, and a price: an ask if it has ore, and otherwise a bid."""
    game = Scene(players=len(traders))
    game.fleets(*(f"{ship} at Cove with {units} ore" for ship, units, _ in traders))
    boxes = (f"{'sell' if units else 'buy'} ore at cove for {price}" for _, units, price in traders)
    return game.funds(*credits or game.credits()).trade(*boxes)


@pytest.mark.parametrize("bid", [6, 9])
def test_orders_that_cross_trade_at_the_sellers_price(bid):
    game = at_cove(("Skiff", 2, 6), ("Skiff", 0, bid))
    assert (game.credits(), game.ships(0), game.ships(1)) == ([42, 18], ["Skiff at Cove"], ["Skiff at Cove with 2 ore"])
    assert "Player 1's order to sell ore at Cove for 6 ends: all sold." in game.log()


def test_a_bid_below_the_ask_does_not_cross():
    game = at_cove(("Skiff", 2, 6), ("Skiff", 0, 5))
    assert (game.credits(), game.limits()) == ([30, 30], [Limit.NO_RIVAL_TOOK_IT_UP] * 2)


def test_a_bid_that_met_no_seller_does_not_blame_its_owners_credits():
    assert at_cove(("Skiff", 2, 9), ("Skiff", 0, 8), credits=(30, 7)).limits()[1] == Limit.NO_RIVAL_TOOK_IT_UP


@pytest.mark.parametrize(
    ("seller", "order"),
    [("Skiff at Bay with 1 ore", "sell ore at bay for 2"), ("Skiff at Ash with 1 silk", "sell silk at ash for 2")],
)
def test_orders_at_different_planets_or_for_different_goods_do_not_cross(seller, order):
    assert crossings(Scene().fleets(seller, "Skiff at Ash").trade(order, "buy ore at ash for 9")) == []


def test_the_lowest_ask_crosses_with_the_highest_bid():
    game = at_cove(("Skiff", 3, 6), ("Skiff", 3, 5), ("Skiff", 0, 7), ("Skiff", 0, 8))
    assert crossings(game) == [(1, 3, 5, 3), (0, 2, 6, 3)]


def test_a_seller_goes_on_to_the_next_bid_when_the_highest_is_full():
    game = at_cove(("Skiff", 3, 5), ("Dart", 0, 9), ("Skiff", 0, 5))
    assert crossings(game) == [(0, 1, 5, 1), (0, 2, 5, 2)]
    assert game.limits()[:2] == [Limit.ALL_SOLD, Limit.THE_HOLDS_ARE_FULL]


@pytest.mark.parametrize(("credits", "units"), [((30, 31, 30), [2, 1]), ((31, 30, 30), [1, 2])])
def test_equal_asks_cross_a_unit_each_in_turn_poorest_first(credits, units):
    game = at_cove(("Skiff", 3, 5), ("Skiff", 3, 5), ("Skiff", 0, 5), credits=credits)
    assert [sold for *_, sold in sorted(crossings(game))] == units


@pytest.mark.parametrize(("credits", "units"), [((30, 30, 31), [2, 1]), ((30, 31, 30), [1, 2])])
def test_equal_bids_cross_a_unit_each_in_turn_poorest_first(credits, units):
    game = at_cove(("Skiff", 3, 5), ("Skiff", 0, 7), ("Skiff", 0, 7), credits=credits)
    assert [sold for *_, sold in sorted(crossings(game))] == units


def test_a_crossing_buyer_needs_credits_only_for_the_sellers_price():
    game = at_cove(("Skiff", 3, 5), ("Skiff", 0, 12), credits=(30, 11))
    assert (crossings(game), game.limits()[1]) == ([(0, 1, 5, 2)], Limit.NOT_ENOUGH_CREDITS)


def test_a_hold_that_only_a_sale_to_the_planet_would_free_is_full_for_crossing():
    game = Scene().fleets("Skiff at Bay with 3 fuel", "Skiff at Bay with 3 ore")
    game.trade("sell fuel at bay for 5", "sell ore at bay for 9, buy fuel at bay for 5")
    assert (game.ships(1), game.limits()[2]) == (["Skiff at Bay"], Limit.THE_HOLDS_ARE_FULL)


def test_what_is_left_of_a_crossed_sale_goes_to_the_planet_whose_demand_is_untouched():
    game = (
        Scene().fleets("Barge at Bay with 8 ore", "Dart at Bay").trade("sell ore at bay for 7", "buy ore at bay for 7")
    )
    assert (crossings(game), game.served(), game.credits()) == ([(0, 1, 7, 1)], [5, 0], [30 + 42, 23])


def test_what_is_left_of_a_crossed_purchase_is_bought_from_the_planet_at_the_buyers_price():
    game = (
        Scene().fleets("Dart at Ash with 1 ore", "Skiff at Ash").trade("sell ore at ash for 2", "buy ore at ash for 6")
    )
    assert (game.served(), game.credits(), game.market("Ash ore").amount) == ([0, 2], [32, 30 - 2 - 12], 3)


@pytest.mark.parametrize(("clear", "price"), [(selling, 9), (buying, 4)])
def test_priority_is_served_in_full_before_an_equal_price_even_of_a_poorer_player(clear, price):
    game = clear(price, price, price, ships=("Skiff", "Skiff", "Envoy"), credits=(20, 21, 40))
    assert game.served() == [1, 1, 3]


def test_priority_does_not_beat_a_better_price():
    assert selling(8, 9, ships=("Skiff", "Envoy")).served() == [3, 2]


def test_two_players_with_priority_take_turns_before_the_rest():
    assert selling(9, 9, 9, ships=("Skiff", "Envoy", "Envoy"), credits=(1, 40, 30)).served() == [0, 2, 3]


@pytest.mark.parametrize(("place", "units"), [("Bay", [2, 3]), ("Ash", [3, 2])])
def test_priority_serves_its_owners_other_ships_only_at_its_planet(place, units):
    game = Scene().fleet(0, "Skiff at Bay with 3 ore").fleet(1, "Skiff at Bay with 3 ore", f"Envoy at {place}")
    assert game.trade(*["sell ore at bay for 9"] * 2).served() == units


def test_a_premium_is_paid_on_each_unit_sold_to_the_planet():
    game = selling(8, 9, ships=("Skiff", "Merchant"))
    assert game.credits() == [30 + 3 * 8, 30 + 2 * (9 + 2)]
    assert "Player 2 earns a premium of 4 credits on the ore at Bay." in game.log()


def test_no_premium_is_paid_on_a_purchase_or_a_sale_to_a_rival():
    assert buying(4, 3, ships=("Merchant", "Skiff")).credits() == [18, 30]
    assert at_cove(("Merchant", 2, 6), ("Skiff", 0, 6)).credits() == [42, 18]


def test_a_smuggler_sells_its_strength_beyond_a_filled_demand():
    game = selling(7, 8, 9, ships=("Skiff", "Skiff", "Smuggler"))
    assert (game.served(), game.limits()[2]) == ([3, 2, 2], Limit.RIVALS_FILLED_THE_DEMAND)
    assert game.market("Bay ore").amount == 0


def test_a_smuggler_uses_up_the_demand_first_and_then_goes_beyond_it():
    game = Scene().fleet(0, "Barge at Bay with 8 ore", "Smuggler at Bay").trade("sell ore at bay for 9")
    assert (game.served(), game.limits()) == ([7], [Limit.THE_DEMAND_IS_FILLED])


def test_a_smuggler_cannot_beat_the_planets_price_or_buy_beyond_the_stock():
    assert selling(9, 10, ships=("Skiff", "Smuggler")).served() == [3, 0]
    assert buying(5, 4, ships=("Skiff", "Smuggler")).served() == [3, 2]


@pytest.mark.parametrize(("there", "is_contested"), [(5, True), (6, False)])
def test_two_orders_are_both_contested_if_there_is_too_little_for_both(there, is_contested):
    assert selling(8, 9, changes=[f"demands.bay ore.demand={there}"]).contested() == [is_contested] * 2
    assert buying(4, 5, changes=[f"supplies.ash ore.stock={there}"]).contested() == [is_contested] * 2


def test_an_order_that_the_planet_refuses_contests_nothing():
    assert selling(8, 9, 10).contested() == [True, True, False]
    assert buying(3, 4, changes=["supplies.ash ore.stock=1"]).contested() == [False, False]


def test_a_buyer_wants_no_more_than_they_can_pay_for():
    assert buying(4, 4, credits=(11, 30)).contested() == [False, False]


def test_an_order_is_not_contested_by_one_for_another_good_or_side():
    game = Scene(players=3).fleets("Barge at Bay with 8 ore", "Barge at Bay with 8 silk", "Dart at Bay")
    game.trade("sell ore at bay for 9", "sell silk at bay for 9", "buy ore at bay for 9")
    assert game.contested() == [False] * 3
