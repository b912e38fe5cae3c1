"""Buying units, building, and the limits of the box."""

from playbench.games.chaos_stone.rules.tables import Terrain
from tests.games.chaos_stone.scene import GREY, Scene, building, technology, unit

HUT = building("Hut")
LAB = building("Lab", "research 1")


def test_units_are_bought_onto_the_base():
    scene = Scene()
    assert scene.options("deploy blue on") == {"e1", "f1", "g1"}
    scene.do("deploy blue on e1", "deploy blue on e1")
    assert (scene.on("e1"), scene.blue.stones) == (["Blue", "Blue"], 6)


def test_only_your_own_units_that_you_can_pay_for_are_offered():
    scene = Scene(unit("Knight", cost=10), unit("Giant", cost=11))
    assert {text.split()[0] for text in scene.options("deploy")} == {"blue", "knight"}


def test_enemies_on_the_hex_do_not_stop_deployment():
    scene = Scene(building("Camp", "deploys")).put("f4", "Camp", "Dummy").put("e1", "Dummy")
    assert {"e1", "f4"} <= scene.options("deploy blue on")


def test_the_component_counts_are_the_limits():
    scene = Scene(unit("Hero", count=1), building("Hut", count=1)).put("f3", "Blue").put("f4", "Blue")
    scene.do("deploy hero on e1", "build hut on f3")
    assert scene.options("deploy hero") == scene.options("build") == set()
    scene.take_off("Hero", "Hut")
    assert scene.options("deploy hero")
    assert scene.options("build hut on") == {"f3", "f4"}


def test_a_building_needs_your_unit_on_its_hex():
    scene = Scene(HUT).put("f3", "Blue").put("f4", "Dummy")
    assert scene.options("build hut on") == {"f3"}
    assert (scene.do("build hut on f3").on("f3"), scene.blue.stones) == (["Blue", "Hut"], 7)


def test_a_hex_has_room_for_one_building():
    scene = Scene(HUT, building("Den", seat=GREY)).put("f3", "Blue", "Hut").put("f4", "Blue", "Den").put("f1", "Blue")
    assert scene.options("build") == set()


def test_nothing_is_built_on_the_nexus():
    assert Scene(HUT).put("nexus", "Blue").options("build") == set()


def test_a_lost_main_building_is_never_rebuilt():
    assert Scene().put("f3", "Blue").take_off("Blue Keep").options("build") == set()


def test_a_building_clears_a_forest_for_good():
    scene = Scene(HUT).lay("forest", "f3").put("f3", "Blue").do("build hut on f3").take_off("Hut")
    assert scene.hex("f3").terrain == Terrain.PLAINS


def test_a_mining_building_is_built_only_on_a_known_mine():
    scene = Scene(building("Pit", "mines")).mine(f2=1).bury("f3", 3).bury("f4", 3, is_mine=False, is_explored=True)
    scene.put("f2", "Blue").put("f3", "Blue").put("f4", "Blue")
    assert scene.options("build pit on") == {"f2"}


def test_a_unit_can_be_bought_only_while_the_building_that_it_needs_stands():
    scene = Scene(HUT, unit("Knight", needs="Hut"))
    assert not scene.options("deploy knight")
    assert scene.put("f3", "Hut").options("deploy knight")
    assert not scene.take_off("Hut").options("deploy knight")


def test_a_technology_can_open_up_a_unit():
    scene = Scene(LAB, technology("Riding", "aim 1"), unit("Knight", needs="Riding")).put("f3", "Lab")
    assert not scene.options("deploy knight")
    assert scene.to_battle().do("gain riding").pass_turns().options("deploy knight")


def test_buildings_and_earlier_technologies_open_up_the_tree():
    tree = (
        technology("Root", "aim 1"),
        technology("Twig", "aim 1", needs="Root"),
        technology("Nut", "aim 1", needs="Hut"),
    )
    scene = Scene(HUT, LAB, *tree, technology("Dear", "aim 1", cost=11)).put("f3", "Lab").put("f4", "Lab").to_battle()
    assert scene.options("gain") == {"root"}
    assert (scene.do("gain root").options("gain"), scene.blue.stones) == ({"twig"}, 6)
    assert scene.put("f5", "Hut").options("gain") == {"twig", "nut"}
