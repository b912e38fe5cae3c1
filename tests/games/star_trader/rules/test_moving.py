"""The Move step, and the specials that work in it."""

import pytest

from playbench.games.star_trader.rules.state import Phase
from tests.games.star_trader.scene import Scene


@pytest.mark.parametrize(
    ("ship", "reach"), [("barge", {"gate"}), ("skiff", {"gate", "bay"}), ("dart", {"gate", "bay", "deep", "cove"})]
)
def test_a_ship_flies_up_to_its_speed_past_any_rival(ship, reach):
    assert Scene().fleet(0, f"{ship} at Ash").options(f"fly {ship} to") == reach


def test_each_ship_flies_once_with_its_cargo_and_then_the_turn_passes():
    game = Scene().fleet(0, "Skiff at Gate with 2 ore", "Barge at Gate").do("fly skiff to bay")
    assert game.options() == {"fly barge to ash", "fly barge to bay", "end move"}
    assert game.do("fly barge to ash").waiting() == [1]
    assert game.ships(0) == ["Skiff at Bay with 2 ore", "Barge at Ash"]


def test_orders_begin_for_all_when_the_last_player_has_moved():
    game = Scene(players=3).do("end move", "fly skiff to ash", "end move")
    assert (game.state.phase, game.waiting(), game.ships(0)) == (Phase.ORDERS, [0, 1, 2], ["Skiff at Gate"])


def test_ships_at_one_planet_pass_cargo_a_unit_at_a_time():
    game = Scene().fleet(0, "Skiff at Bay with 2 ore", "Dart at Bay").do("shift ore from skiff to dart")
    assert game.ships(0) == ["Skiff at Bay with 1 ore", "Dart at Bay with 1 ore"]
    assert game.options("shift") == {"ore from dart to skiff"}


def test_two_full_ships_swap_cargo():
    game = Scene().fleet(0, "Skiff at Bay with 3 ore", "Dart at Bay with 1 silk")
    assert (game.options("shift"), game.options("swap")) == (set(), {"ore on skiff for silk on dart"})
    game.do("swap ore on skiff for silk on dart")
    assert game.ships(0) == ["Skiff at Bay with 2 ore 1 silk", "Dart at Bay with 1 ore"]


@pytest.mark.parametrize(("one", "other"), [("Ash", "Bay"), ("Deep", "Deep")])
def test_cargo_is_not_passed_between_planets_or_in_deep_space(one, other):
    assert Scene().fleet(0, f"Skiff at {one} with 2 ore", f"Dart at {other}").options("shift") == set()


def test_cargo_is_not_passed_to_or_from_a_ship_that_has_flown():
    game = Scene().fleet(0, "Skiff at Gate with 2 ore", "Barge at Bay with 1 silk").do("fly skiff to bay")
    assert game.options("shift") == set()


def test_cargo_cannot_be_passed_to_and_fro_for_ever():
    game = Scene().fleet(0, "Skiff at Bay with 1 ore", "Dart at Bay")
    game.do(*["shift ore from skiff to dart", "shift ore from dart to skiff"] * 4)
    assert game.options("shift") == set()
    assert game.finish_round().do("end move").options("shift") == {"ore from skiff to dart"}


@pytest.mark.parametrize(("move", "credits"), [("fly liner to ash", 33), ("fly liner to deep", 30), ("end move", 30)])
def test_fares_are_earned_only_by_flying_to_a_planet(move, credits):
    assert Scene().fleet(0, "Liner at Bay").do(move).stay().credits() == [credits, 30]


@pytest.mark.parametrize(
    ("before", "move", "after"),
    [
        ("Miner at Bay", "fly miner to deep", "Miner at Deep with 2 ore"),
        ("Miner at Deep", "end move", "Miner at Deep with 2 ore"),
        ("Miner at Deep with 2 silk", "end move", "Miner at Deep with 1 ore 2 silk"),
        ("Miner at Bay", "fly miner to cove", "Miner at Cove"),
    ],
)
def test_a_miner_that_ends_in_deep_space_mines_what_fits(before, move, after):
    assert Scene().fleet(0, before).do(move).stay().ships(0) == [after]
