"""Collecting, swapping, pouches and the gatherer's death."""

import pytest

from playbench.kit import NOBODY
from tests.games.hunt_or_gather.scene import Scene


@pytest.mark.parametrize(
    ("held", "found", "has_room"),
    [
        ((), "1 nuts", True),
        (("2 nuts", "2 nuts", "3 nuts"), "1 nuts", True),
        (("1 nuts",), "1 herbs", False),
        (("pouch", "1 nuts"), "1 herbs", True),
        (("pouch", "1 nuts", "1 herbs"), "2 herbs", True),
        (("pouch", "1 nuts", "1 herbs"), "1 berries", False),
        (("pouch", "pouch", "1 nuts", "1 herbs"), "1 berries", True),
    ],
)
def test_a_gatherer_carries_any_number_of_one_kind_and_one_more_kind_per_pouch(held, found, has_room):
    assert ("collect" in Scene().give(*held).meet("gatherer", found).options()) == has_room


def test_the_kinds_carried_with_no_pouch_are_a_setting():
    assert "collect" in Scene("gathering.kinds=2").give("1 nuts").meet("gatherer", "1 herbs").options()


def test_a_gatherer_may_collect_a_plant_leave_it_or_swap_it():
    game = Scene().give("1 nuts", "2 nuts").meet("gatherer", "3 nuts")
    assert game.options() == {"collect", "leave it", "swap for my 1 nuts", "swap for my 2 nuts"}


def test_a_swap_exchanges_the_carried_tile_with_the_one_on_the_board():
    game = Scene().give("1 nuts").meet("gatherer", "3 herbs").do("swap for my 1 nuts")
    assert (game.tiles(), game.tile_on("e3")) == (["3 herbs"], "1 nuts")


@pytest.mark.parametrize(
    ("held", "swaps"),
    [
        (("1 nuts", "2 nuts"), set()),
        (("pouch", "1 nuts", "2 nuts"), {"1 nuts", "2 nuts"}),
        (("pouch", "1 nuts", "2 nuts", "1 berries"), {"1 berries"}),
    ],
)
def test_a_swap_must_keep_to_the_limit_on_kinds(held, swaps):
    assert Scene().give(*held).meet("gatherer", "3 herbs").options("swap for my") == swaps


def test_a_swap_claims_nothing_and_a_tile_may_still_be_taken_that_turn():
    game = Scene().give("1 nuts").next_tiles("2 herbs").meet("gatherer", "3 herbs").do("swap for my 1 nuts")
    assert game.space("e3").claim == NOBODY
    assert game.do("go to e2", "explore", "collect").tiles() == ["2 herbs", "3 herbs"]


def test_there_is_one_swap_per_look():
    game = Scene().give("1 nuts").put(e2="3 berries").meet("gatherer", "3 herbs").do("swap for my 1 nuts")
    assert not game.options("swap")
    game.do("go to e2", "turn up the tile", "swap for my 3 herbs")
    assert game.tiles() == ["3 berries"]
    assert "turn up the tile" not in game.options()


def test_an_animal_cannot_be_collected_swapped_or_attacked_by_a_gatherer():
    assert Scene().give("1 nuts", "club").meet("gatherer", "rabbit").options() == {"leave it"}


def test_with_swapping_off_a_plant_is_collected_or_left():
    game = Scene("gathering.swapping=no").give("1 nuts").meet("gatherer", "3 nuts")
    assert game.options() == {"collect", "leave it"}


@pytest.mark.parametrize("animal", ["wolf", "bear"])
def test_a_gatherer_who_finds_a_wolf_or_a_bear_dies_on_a_roll_under_eleven(animal):
    game = Scene().rolls(10).meet("gatherer", animal)
    assert (game.where("gatherer"), game.waiting(), game.tile_on("e3")) == ("e4", [1], animal)


def test_a_bear_drawn_by_exploring_attacks_too():
    game = Scene().rolls(10).next_tiles("bear").do("play the gatherer", "go to e3", "explore")
    assert (game.where("gatherer"), game.tile_on("e3")) == ("e4", "bear")


@pytest.mark.parametrize("animal", ["wolf", "bear"])
def test_on_eleven_the_gatherer_survives_and_the_turn_goes_on(animal):
    game = Scene().give("1 nuts").rolls(11).meet("gatherer", animal).do("leave it", "go to e2")
    assert (game.tiles(), game.tile_on("e3")) == (["1 nuts"], animal)


def test_a_boar_does_not_attack_gatherers():
    assert Scene().rolls(3).meet("gatherer", "boar").where("gatherer") == "e3"


def test_with_gatherers_die_off_no_animal_attacks_them():
    assert Scene("danger.gatherers_die=no").rolls(3).meet("gatherer", "bear").where("gatherer") == "e3"


def test_a_dead_gatherer_loses_all_its_tiles_and_only_the_pouches_in_use():
    game = Scene().give("pouch", "pouch", "club", "deer", "1 nuts", "2 nuts", "1 herbs")
    game.rolls(10).meet("gatherer", "wolf")
    assert (game.tiles(), game.cards()) == (["deer"], ["club", "pouch"])


def test_the_first_kind_needs_no_pouch_so_a_death_costs_none():
    assert Scene().give("pouch", "1 nuts").rolls(10).meet("gatherer", "wolf").cards() == ["pouch"]


def test_a_pouch_is_discarded_when_the_kind_that_it_held_is_sold_out():
    game = Scene().give("pouch", "1 nuts", "1 herbs", "2 herbs").do("play the gatherer")
    assert game.do("sell 1 herbs").cards() == ["pouch"]
    assert game.do("sell 2 herbs").cards() == []
    assert game.named_cards(game.state.discards) == ["pouch"]


def test_a_pouch_holds_the_kind_that_first_needed_it():
    game = Scene().give("pouch", "1 nuts", "1 herbs").do("play the gatherer")
    assert game.do("sell 1 nuts").cards() == ["pouch"]
    assert game.do("sell 1 herbs").cards() == []


def test_each_of_two_pouches_goes_with_its_own_kind():
    game = Scene().give("pouch", "pouch", "1 nuts", "1 herbs", "1 berries").do("play the gatherer")
    assert [len(game.do(f"sell 1 {plant}").cards()) for plant in ("herbs", "nuts", "berries")] == [1, 1, 0]


def test_a_kind_swapped_into_a_pouch_is_the_one_that_it_holds():
    game = Scene().give("pouch", "1 nuts", "1 herbs").meet("gatherer", "3 berries")
    assert game.do("swap for my 1 herbs", "go to e4").cards() == ["pouch"]
    assert game.do("sell 3 berries").cards() == []


def test_with_pouches_wear_out_off_a_pouch_outlasts_its_sale():
    game = Scene("gathering.pouches_wear_out=no").give("pouch", "1 nuts", "1 herbs")
    assert game.do("play the gatherer", "sell 1 herbs", "sell 1 nuts").cards() == ["pouch"]
