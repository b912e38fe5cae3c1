"""Taking two face-down tiles in a turn: plants from the fourth playtest, and small animals from the seventh."""

import pytest

from tests.games.hunt_or_gather.scene import playtest

ON_TO_THE_SECOND = ("go to e2", "turn up the tile")


def after_collecting(number, second="2 nuts"):
    return playtest(number).put(e2=second).meet("gatherer", "1 nuts").do("collect")


def after_killing(number, first, second):
    return playtest(number).give("club").put(e2=second).rolls(18).meet("hunter", first).do("attack with club")


@pytest.mark.parametrize("number", [4, 7, 10])
def test_a_gatherer_takes_two_face_down_plants_and_claims_both_spaces(number):
    game = after_collecting(number).do(*ON_TO_THE_SECOND, "collect")
    assert (game.tiles(), game.waiting()) == (["1 nuts", "2 nuts"], [1])
    assert (game.space("e3").claim, game.space("e2").claim) == (0, 0)


@pytest.mark.parametrize("number", [3, 11])
def test_one_plant_ends_the_turn_before_the_fourth_and_from_the_eleventh(number):
    assert after_collecting(number).waiting() == [1]


def test_after_one_tile_a_character_may_only_go_on_for_the_second():
    game = playtest(7).stand("hunter", "e3", seat=1).put(e2="2 nuts").meet("gatherer", "1 nuts").do("collect")
    assert game.options() == {"go to e2", "end turn"}


@pytest.mark.parametrize("second", ["deer", "1 herbs"])
def test_a_second_tile_that_cannot_be_carried_is_left_and_the_turn_ends(second):
    game = after_collecting(7, second).do(*ON_TO_THE_SECOND)
    assert "collect" not in game.options()
    assert game.do("leave it").waiting() == [1]


@pytest.mark.parametrize("number", [4, 7])
def test_a_plant_that_was_just_explored_ends_the_turn(number):
    game = playtest(number).put(e2="2 nuts").next_tiles("1 nuts")
    assert game.do("play the gatherer", "go to e3", "explore", "collect").waiting() == [1]


def test_in_the_fourth_a_swap_may_be_one_of_the_two():
    game = playtest(4).give("1 herbs").put(e2="2 nuts").meet("gatherer", "1 nuts").do("swap for my 1 herbs")
    assert game.do(*ON_TO_THE_SECOND, "collect").tiles() == ["1 nuts", "2 nuts"]


@pytest.mark.parametrize(("number", "may_explore"), [(3, True), (4, False), (6, False), (7, True)])
def test_from_the_fourth_to_the_sixth_a_gatherer_who_tries_a_face_down_tile_may_not_explore(number, may_explore):
    game = playtest(number).meet("gatherer", "deer").do("leave it", "go to e2")
    assert ("explore" in game.options()) == may_explore


def test_in_the_fourth_a_hunter_may_still_explore_after_a_wrong_tile():
    assert "explore" in playtest(4).meet("hunter", "1 nuts").do("leave it", "go to e2").options()


@pytest.mark.parametrize("number", [7, 10])
def test_a_hunter_poaches_two_small_animals(number):
    game = after_killing(number, "rabbit", "squirrel").rolls(18).do(*ON_TO_THE_SECOND, "attack with club")
    assert (game.tiles(), game.waiting()) == (["rabbit", "squirrel"], [1])


@pytest.mark.parametrize(("number", "first"), [(6, "rabbit"), (11, "rabbit"), (7, "deer")])
def test_a_kill_ends_the_turn_unless_it_is_poaching(number, first):
    assert after_killing(number, first, "squirrel").waiting() == [1]


def test_a_poacher_cannot_attack_a_large_animal():
    assert after_killing(7, "rabbit", "deer").do(*ON_TO_THE_SECOND).options() == {"leave it"}


def test_after_a_failed_hunt_the_other_look_may_explore():
    game = playtest(7).rolls(3).meet("hunter", "rabbit").do("attack with bare hands", "it flees to e1", "go to e2")
    assert "explore" in game.options()


def test_a_wrong_tile_puts_the_turn_back_to_one_tile_however_many_looks_remain():
    game = playtest(7, "movement.looks=3").put(e2="1 nuts", e1="2 nuts").meet("gatherer", "deer").do("leave it")
    assert game.do(*ON_TO_THE_SECOND, "collect").waiting() == [1]
