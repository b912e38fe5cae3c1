"""The market, buying, and the limit on cards."""

import pytest

from tests.games.hunt_or_gather.scene import Scene

ROW = ("club", "sling", "spear", "bow", "pouch")
PAY = "pay 3 from hunt, the rest from gather"


def shop(*row, assignments=(), role="hunter"):
    return Scene(*assignments).row(*(row or ROW)).points(30, 0).do(f"play the {role}")


def test_selling_n_units_at_position_p_scores_n_times_p_on_gather():
    game = Scene().prices("meat hide herbs nuts berries").give("3 nuts")
    game.do("play the gatherer", "sell 3 nuts")
    assert (game.tracks(), game.tiles()) == ((0, 12), [])


def test_a_good_drops_a_position_per_unit_and_each_good_that_it_passes_rises_by_one():
    game = Scene().prices("meat hide herbs nuts berries").give("2 nuts")
    assert game.do("play the gatherer", "sell 2 nuts").market() == "meat nuts hide herbs berries"


def test_a_good_drops_no_lower_than_position_one():
    game = Scene().prices("meat nuts hide herbs berries").give("3 nuts")
    game.do("play the gatherer", "sell 3 nuts")
    assert (game.market(), game.tracks()) == ("nuts meat hide herbs berries", (0, 6))


def test_a_gatherer_sells_one_tile_at_a_time_as_many_as_it_likes():
    game = Scene().prices("meat hide herbs berries nuts").give("1 nuts", "2 nuts", "3 nuts")
    game.do("play the gatherer", "sell 1 nuts", "sell 3 nuts", "end turn")
    assert (game.tracks(), game.tiles()) == ((0, 1 * 5 + 3 * 4), ["2 nuts"])


def test_a_hunter_sells_all_animals_at_once_for_meat_and_hide_at_the_prices_before_the_sale():
    game = Scene().prices("nuts herbs berries hide meat").give("deer", "boar", "rabbit").do("play the hunter")
    assert game.options("sell") == {"animals"}
    game.do("sell animals")
    assert (game.tracks(), game.tiles()) == ((6 * 5 + 3 * 4, 0), [])


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("nuts herbs berries hide meat", "nuts herbs hide meat berries"),
        ("nuts herbs berries meat hide", "nuts herbs meat hide berries"),
        ("nuts meat hide herbs berries", "meat hide nuts herbs berries"),
    ],
)
def test_the_higher_placed_good_drops_first(before, after):
    assert Scene().prices(before).give("deer").do("play the hunter", "sell animals").market() == after


def test_a_good_of_which_nothing_is_sold_only_rises():
    game = Scene().prices("nuts herbs meat berries hide").give("wolf").do("play the hunter", "sell animals")
    assert (game.tracks(), game.market()) == ((15, 0), "nuts hide herbs meat berries")


@pytest.mark.parametrize(("role", "sales"), [("hunter", {"animals"}), ("gatherer", {"1 nuts"})])
def test_a_character_sells_only_what_it_carries(role, sales):
    assert Scene().give("deer", "1 nuts").do(f"play the {role}").options("sell") == sales


@pytest.mark.parametrize("role", ["hunter", "gatherer"])
def test_selling_and_buying_need_the_active_character_in_the_village(role):
    game = Scene().give("deer", "1 nuts").points(9, 9).stand(role, "e3").do(f"play the {role}")
    assert (game.options("sell"), game.options("buy")) == (set(), set())
    game.do("go to e4")
    assert game.options("sell")
    assert game.options("buy")


@pytest.mark.parametrize("business", [("sell animals",), ("buy club", PAY)])
def test_shopping_ends_movement_and_shooting(business):
    game = Scene().row(*ROW).points(3, 0).give("deer", "bow").put(e3="rabbit").do("play the hunter")
    assert game.options("shoot at")
    game.do(*business)
    assert (game.options("go to"), game.options("shoot at"), game.waiting()) == (set(), set(), [0])


def test_selling_a_plant_ends_movement():
    assert not Scene().give("1 nuts").do("play the gatherer", "sell 1 nuts").options("go to")


def test_points_from_a_sale_can_be_spent_in_the_same_visit():
    game = Scene().row(*ROW).prices("nuts herbs berries hide meat").give("rabbit")
    game.do("play the hunter", "sell animals", "buy club", PAY, "buy bow", PAY)
    assert (game.tracks(), game.cards()) == ((3, 0), ["bow", "club"])


def test_only_face_up_cards_can_be_bought_and_none_sold():
    game = shop().give("arrow")
    assert (game.options("buy"), game.options("sell")) == (set(ROW), set())


@pytest.mark.parametrize("from_hunt", [0, 1, 2, 3])
def test_a_card_costs_three_points_from_either_track_or_both(from_hunt):
    game = shop().points(5, 5).do("buy club", f"pay {from_hunt} from hunt, the rest from gather")
    assert (game.tracks(), game.cards()) == ((5 - from_hunt, 2 + from_hunt), ["club"])


@pytest.mark.parametrize(("tracks", "from_hunt"), [((2, 2), "12"), ((0, 3), "0"), ((9, 0), "3")])
def test_a_payment_takes_no_track_below_zero(tracks, from_hunt):
    assert {option[0] for option in shop().points(*tracks).do("buy club").options("pay")} == set(from_hunt)


def test_a_player_with_under_three_points_cannot_buy():
    assert not shop().points(1, 1).options("buy")


@pytest.mark.parametrize("price", [0, 2, 20])
def test_the_price_is_a_setting(price):
    game = shop(assignments=[f"equipment.price={price}"])
    assert game.do("buy club", f"pay {price} from hunt, the rest from gather").tracks() == (30 - price, 0)


@pytest.mark.parametrize(("role", "card"), [("hunter", "pouch"), ("gatherer", "club")])
def test_either_character_may_buy_for_the_other(role, card):
    game = shop(role=role).stand("gatherer" if role == "hunter" else "hunter", "a1")
    assert game.do(f"buy {card}", PAY).cards() == [card]


def test_the_row_is_refilled_from_the_deck():
    game = shop().next_cards("atlatl").do("buy club", PAY)
    assert game.named_cards(game.state.for_sale) == ["atlatl", "bow", "pouch", "sling", "spear"]


def test_three_alike_stay_for_sale():
    game = shop("club", "club", "bow", "sling", "pouch").next_cards("club").do("buy bow", PAY)
    assert game.named_cards(game.state.for_sale) == ["club", "club", "club", "pouch", "sling"]


def test_four_alike_replace_the_whole_row():
    game = shop("club", "club", "club", "sling", "pouch").next_cards("club", *ROW).do("buy sling", PAY)
    assert game.named_cards(game.state.for_sale) == sorted(ROW)
    assert game.named_cards(game.state.discards) == ["club"] * 4 + ["pouch"]


def test_the_row_is_replaced_only_once_per_refill():
    game = shop("club", "club", "club", "sling", "pouch").next_cards("club", *["spear"] * 5)
    assert game.named_cards(game.do("buy sling", PAY).state.for_sale) == ["spear"] * 5
    assert game.named_cards(game.do("end turn").state.for_sale) == ["spear"] * 5


def test_with_flush_at_zero_the_row_is_never_replaced():
    game = shop("club", "club", "club", "club", "bow", assignments=["equipment.flush_at=0"])
    assert game.named_cards(game.next_cards("club").do("buy bow", PAY).state.for_sale) == ["club"] * 5


def test_the_discards_are_reshuffled_when_the_deck_runs_out():
    game = shop()
    state = game.state
    state.discards.extend(state.deck)
    state.deck.clear()
    unshuffled = list(state.discards)
    game.do("buy club", PAY)
    assert (len(state.for_sale), len(state.deck), state.discards) == (5, 54, [])
    assert state.deck != unshuffled[:54]


def test_with_no_cards_left_to_deal_the_row_runs_short():
    game = shop()
    game.state.deck.clear()
    assert len(game.do("buy club", PAY, "end turn").state.for_sale) == 4


def test_a_row_that_has_sold_out_is_refilled_from_later_discards():
    game = Scene().give("spear", wear=1).rolls(18)
    game.state.deck.clear()
    game.state.for_sale.clear()
    game.meet("hunter", "deer").do("attack with spear")
    assert game.named_cards(game.state.for_sale) == ["spear"]


def test_each_character_carries_three_cards():
    game = shop().give("club", "club", "pouch", "pouch").do("buy bow", PAY, "buy pouch", PAY)
    assert (len(game.cards()), game.options("discard")) == (6, set())


def test_a_hunter_over_the_limit_discards_down_from_its_own_cards():
    game = shop().give("club", "club", "arrow", "pouch").do("buy bow", PAY)
    assert game.options() == {"discard club", "discard arrow", "discard bow"}
    assert game.do("discard club").cards() == ["arrow", "bow", "club", "pouch"]
    assert "end turn" in game.options()


def test_a_gatherer_over_the_limit_discards_a_pouch_and_keeps_its_plants():
    game = shop().give("club", "pouch", "pouch", "pouch", "1 nuts", "1 herbs", "1 berries")
    assert game.do("buy pouch", PAY).options() == {"discard pouch"}
    assert len(game.do("discard pouch").tiles()) == 3


def test_of_several_cards_alike_the_most_worn_is_discarded_first():
    game = shop().give("spear").give("spear", wear=1).give("club").do("buy spear", PAY, "discard spear")
    assert game.state.players[0].hand.wear == [0, 0, 0]


def test_a_pouch_in_use_cannot_be_discarded_in_place_of_another_gatherers_card():
    changes = ["equipment.carry=1", "cards.atlatl.carrier=gatherer", "weapons.atlatl.launcher=sling"]
    game = shop("atlatl", assignments=changes).give("pouch", "1 nuts", "1 herbs")
    assert game.do("buy atlatl", PAY).options() == {"discard atlatl"}
