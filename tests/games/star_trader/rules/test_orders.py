"""What may be set in the trade box."""

from tests.games.star_trader.scene import Scene

AT_ASH = ("buy ore at ash for 4", "buy silk at ash for 5")


def trades(game):
    """The orders on offer to seat 0, without their prices."""
    return {text.partition(" for ")[0] for text in game.options(seat=0) if text.startswith(("buy", "sell"))}


def test_a_price_is_the_sum_of_two_dice():
    prices = Scene().fleet(0, "Skiff at Ash").stay().options("buy ore at ash for")
    assert sorted(map(int, prices)) == [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]


def test_a_ship_in_deep_space_allows_no_order():
    assert Scene().fleet(0, "Skiff at Deep with 2 ore").stay().options() == {"close the box"}


def test_a_sale_needs_the_good_aboard_at_that_planet():
    game = Scene().fleet(0, "Skiff at Bay with 1 fuel", "Barge at Deep with 1 ore").stay()
    assert trades(game) == {"sell fuel at bay"}


def test_a_purchase_needs_the_planet_or_a_rival_there_to_have_the_good():
    game = Scene(players=3).fleets("Skiff at Cove", "Skiff at Cove with 1 silk", "Skiff at Bay with 1 ore").stay()
    assert trades(game) == {"buy fuel at cove", "buy silk at cove"}


def test_each_ship_allows_two_orders_at_its_own_planet():
    game = Scene().fleet(0, "Skiff at Ash with 1 fuel", "Barge at Cove").stay().do(*AT_ASH)
    assert trades(game) == {"buy fuel at cove"}


def test_two_ships_at_a_planet_pool_their_orders():
    assert trades(Scene().fleet(0, "Skiff at Ash with 1 fuel", "Barge at Ash").stay().do(*AT_ASH)) == {
        "sell fuel at ash"
    }


def test_a_broker_allows_an_extra_order_only_at_its_planet():
    assert trades(Scene().fleet(0, "Broker at Ash with 1 fuel").stay().do(*AT_ASH)) == {"sell fuel at ash"}
    assert trades(Scene().fleet(0, "Skiff at Ash with 1 fuel", "Broker at Bay").stay().do(*AT_ASH)) == set()


def test_the_box_holds_six_orders_however_many_the_ships_allow():
    cargo = "with 1 ore 1 fuel 1 silk"
    game = Scene().fleet(0, f"Broker at Ash {cargo}", f"Skiff at Bay {cargo}", f"Barge at Cove {cargo}").stay()
    game.do(*AT_ASH, "sell ore at bay for 9", "sell silk at bay for 9", "sell ore at cove for 9")
    assert trades(game) == {"sell fuel at ash", "sell fuel at cove", "buy fuel at cove", "sell silk at cove"}
    assert trades(game.do("buy fuel at cove for 3")) == set()


def test_there_is_one_order_for_each_planet_and_good():
    game = Scene().fleet(0, "Skiff at Ash with 1 ore").stay()
    assert trades(game) == {"buy ore at ash", "sell ore at ash", "buy silk at ash"}
    assert trades(game.do("buy ore at ash for 4")) == {"buy silk at ash"}


def test_a_withdrawn_order_frees_its_place_and_does_not_trade():
    game = Scene().fleet(0, "Skiff at Ash").stay().do(*AT_ASH, "withdraw the order for ore at ash")
    assert trades(game) == {"buy ore at ash"}
    assert game.trade().ships(0) == ["Skiff at Ash with 3 silk"]


def test_nothing_clears_until_the_last_box_is_closed():
    game = Scene().fleet(0, "Skiff at Ash").stay().do("buy ore at ash for 4", "close the box")
    assert (game.waiting(), game.credits()) == ([1], [30, 30])
    assert game.do("close the box").credits() == [18, 30]


def test_an_order_lasts_one_round():
    game = Scene().fleet(0, "Barge at Bay with 8 ore").finish_round("sell ore at bay for 5").finish_round()
    assert game.ships(0) == ["Barge at Bay with 3 ore"]
