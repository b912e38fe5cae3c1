"""Moving, terrain, retreat and exploration."""

import pytest

from playbench.games.chaos_stone.rules.hexes import NAMES, distance
from playbench.games.chaos_stone.rules.state import Dial
from tests.games.chaos_stone.scene import BLUE, GREY, LINE, Scene, building, unit


def along_the_line(scene):
    """How far the units on f2 get in a straight line."""
    return max(LINE.index(place) for place in scene.reach("f2") & set(LINE))


def rider(movement=3, *rows):
    return Scene(unit("Rider", movement=movement), *rows).put("f2", "Rider")


def test_a_unit_moves_up_to_its_movement():
    assert Scene().put("nexus", "Blue").reach("nexus") == {NAMES[at] for at in range(61) if distance(0, at) in (1, 2)}


def test_beyond_the_third_ring_only_bases_can_be_entered():
    reached = Scene().put("e8", "Blue").reach("e8")
    assert {place for place in reached if distance(0, NAMES.index(place)) == 4} == {"e9", "d8", "c7"}


def test_each_unit_moves_once():
    scene = Scene().put("f2", "Blue").to_movement().do("select f2", "go to f3")
    assert (scene.on("f2"), scene.on("f3"), scene.options()) == ([], ["Blue"], {"end step"})


def test_a_unit_may_move_in_the_turn_that_it_is_bought():
    assert "e3" in Scene().do("deploy blue on e1").reach("e1")


def test_buildings_do_not_move():
    assert Scene().to_movement().options("select") == set()


def test_a_group_can_split():
    scene = Scene(unit("Rider")).put("f2", "Blue", "Blue", "Blue", "Rider").to_movement()
    scene.do("select f2", "one blue fewer", "go to f3", "select f2", "stay")
    assert (scene.on("f2"), scene.on("f3")) == (["Blue"], ["Blue", "Blue", "Rider"])
    assert scene.options() == {"end step"}
    scene.pass_turns(2).to_movement().do("select f3", "just one blue", "one rider more", "go to f4")
    assert scene.on("f4") == ["Blue", "Rider"]


def test_scouts_fan_out_at_one_move_each_and_the_rest_can_be_gathered_again():
    scene = Scene().put("f2", *["Blue"] * 4).to_movement()
    scene.do("select f2", "just one blue", "go to f3", "go to g2", "select them all", "go to e3")
    assert [len(scene.on(place)) for place in ("f2", "f3", "g2", "e3")] == [0, 1, 1, 2]


def test_those_too_slow_to_follow_the_group_may_still_move():
    scene = rider().put("f2", "Blue").to_movement().do("select f2", "go to f5", "select f2", "go to f4")
    assert (scene.on("f5"), scene.on("f4")) == (["Rider"], ["Blue"])


@pytest.mark.parametrize("blocker", ["Dummy", "Den"])
def test_entering_a_hex_with_enemies_ends_the_move(blocker):
    assert along_the_line(Scene(building("Den", seat=GREY)).put("f2", "Blue").put("f3", blocker)) == 1


def test_forests_and_friends_do_not_slow_a_move():
    assert along_the_line(rider().lay("forest", "f3", "f4").put("f3", "Blue")) == 3


@pytest.mark.parametrize(("movement", "hexes"), [(1, 1), (2, 1), (3, 2), (4, 3)])
def test_a_river_takes_1_from_movement_once_and_never_below_1(movement, hexes):
    assert along_the_line(rider(movement).lay("river", *LINE[1:])) == hexes


def test_leaving_a_river_costs_nothing():
    assert along_the_line(rider().lay("river", "f2")) == 3


def test_a_river_slows_only_the_moves_that_enter_it():
    reached = rider().lay("river", "f3").reach("f2")
    assert ("f5" in reached, "nexus" in reached) == (False, True)


@pytest.mark.parametrize(
    ("owner", "place", "is_reached"), [(GREY, "f4", True), (GREY, "f5", False), (BLUE, "f5", True)]
)
def test_a_river_under_a_building_slows_only_its_enemies(owner, place, is_reached):
    scene = rider(3, building("Bastion", "defensive", owner)).lay("river", place).put(place, "Bastion")
    assert (place in scene.reach("f2")) == is_reached


def test_retreat_is_an_ordinary_move_after_which_a_ranged_unit_may_shoot():
    scene = Scene(unit("Archer", range=2)).put("f4", "Archer", "Grey").to_movement().do("select f4", "go to f2")
    assert scene.fight(4).attacks() == [("Archer", "Grey", 4, 1, 1)]


def test_the_dial_shows_deployed_moved_and_attacked_and_resets_with_the_turn():
    scene = Scene().put("f3", "Dummy").put("f7", "Dummy", "Blue").put("f2", "Blue")
    figure = scene.figures("Blue")[1]
    assert figure.dial == Dial.DEPLOYED
    scene.to_movement().do("select f2", "go to f3")
    assert figure.dial == Dial.MOVED
    scene.to_battle().rolls(1).do("assault on f3")
    assert figure.dial == Dial.ATTACKED
    scene.fight(1)
    assert (scene.state.active, figure.dial) == (GREY, Dial.DEPLOYED)


def test_exploration_flips_the_tokens_where_your_units_end_their_moves():
    scene = Scene().bury("f3", 1).bury("f4", 2).bury("f6", 3).put("f2", "Blue").put("f6", "Dummy")
    scene.to_movement().do("select f2", "go to f4")
    assert not scene.hex("f4").is_explored
    scene.do("end step")
    assert [scene.hex(place).is_explored for place in ("f3", "f4", "f6")] == [False, True, False]


def test_exploration_comes_before_the_battle():
    scene = Scene().bury("f3", 2, is_mine=False).put("f3", "Blue", "Grey").fight(6, 6)
    assert (scene.on("f3"), scene.blue.stones) == ([], 12)


def test_a_deposit_pays_once():
    scene = Scene(unit("Miner", "mines")).bury("f3", 3, is_mine=False).put("f3", "Miner")
    assert (scene.takings(), scene.pass_turns().takings()) == (3, 0)


def test_a_mine_stays_and_pays_only_when_worked():
    scene = Scene(unit("Miner", "mines")).bury("f3", 3).put("f3", "Blue")
    assert scene.takings() == 0
    scene.put("f3", "Miner")
    assert [scene.pass_turns().takings() for _ in range(2)] == [3, 3]
