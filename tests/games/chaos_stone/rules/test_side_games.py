"""Merit, promotions, supply, overcharging, clouds and shape-shifting."""

import pytest

from playbench.games.chaos_stone.rules.tables import Currency
from tests.games.chaos_stone.scene import GREY, Scene, building, technology, unit

OGRE = unit("Ogre", seat=GREY, attack=0, defence=9)
THROWER = unit("Thrower", "clouds", range=2)


def test_kills_earn_merit_in_any_turn_and_buildings_do_not():
    scene = Scene(building("Den", seat=GREY, defence=1), blue={"merit_per_kill": 2})
    assert scene.put("f3", "Blue", "Dummy", "Dummy").put("f4", "Blue", "Den").fight(6, 6).blue.merit == 2
    assert scene.fight(6).blue.merit == 4


def test_each_hex_harvested_earns_merit():
    scene = Scene(unit("Cow", "harvests"), blue={"merit_per_harvest": 2}).lay("forest", "f3").mine(f4=3)
    assert scene.put("f3", "Cow", "Cow").put("f4", "Cow").put("f5", "Cow").pass_turns().blue.merit == 4


def test_ground_held_alone_is_consolidated_into_merit():
    scene = Scene(unit("Monk", attack=0), blue={"hexes_per_merit": 2}).put("f5", "Monk", "Dummy")
    assert scene.put("f3", "Monk").put("f4", "Monk").pass_turns().blue.merit == 1


def test_merit_and_supply_are_limited_by_their_tokens():
    scene = Scene(building("Depot", "supply 9"), blue={"hexes_per_merit": 1, "merit_tokens": 1, "supply_tokens": 4})
    assert (scene.put("f3", "Depot").pass_turns().blue.merit, scene.blue.supply) == (1, 4)


def test_advances_can_cost_merit():
    rows = building("Lab", "research 1"), technology("Claws", "aim 1", cost=4), technology("Horns", "aim 1", cost=6)
    scene = Scene(*rows, blue={"advances_cost": Currency.MERIT}).put("f3", "Lab")
    scene.blue.merit = 5
    assert scene.to_battle().options("gain") == {"claws"}
    assert (scene.do("gain claws").blue.merit, scene.blue.stones) == (1, 10)


def promoting(rank_tokens):
    scene = Scene(OGRE, blue={"rank_tokens": rank_tokens}, side_games={"promotion_cost": 3, "highest_rank": 2})
    scene.blue.merit = 20
    return scene.put("f3", "Blue").put("f7", "Ogre").to_battle()


def test_each_promotion_costs_merit_and_gives_1_to_hit_up_to_the_highest_rank():
    scene = promoting(9)
    assert [scene.do("promote blue on f3").needed("Blue", "Ogre") for _ in range(2)] == [3, 2]
    assert (scene.blue.merit, scene.state.active) == (14, GREY)


def test_rank_tokens_run_out_and_come_back_when_their_unit_falls():
    scene = promoting(1).do("promote blue on f3")
    assert scene.state.active == GREY
    scene.take_off("Blue").put("f4", "Blue")
    assert scene.pass_turns().to_battle().options("promote") == {"blue on f4"}


def test_supply_buys_a_reroll_of_each_miss_on_a_hex_and_a_reroll_is_never_rerolled():
    scene = Scene(unit("Brute", seat=GREY, defence=9, initiative=0), blue={"supply_tokens": 9})
    scene.blue.supply = 2
    scene.put("f3", "Brute", "Blue", "Blue", "Blue").to_battle().do("resupply on f3")
    assert (scene.blue.supply, scene.options("resupply")) == (1, set())
    assert scene.fight(4, 1, 4, 1, 1, 1).attacks() == [("Blue", "Brute", 4, 3, 2), ("Brute", "Blue", 4, 1, 0)]


def test_supply_repairs_a_wound_on_the_dearest_wounded_figure():
    scene = Scene(unit("Tank", defence=3, cost=9), building("Hut"), blue={"supply_tokens": 9})
    scene.blue.supply = 1
    scene.put("f3", "Tank", "Hut", wounds=2).do("repair on f3")
    assert (scene.wounds("Tank"), scene.wounds("Hut"), scene.options("repair")) == ([1], [2], set())


def test_overcharging_needs_a_stone_and_a_unit_that_has_yet_to_attack():
    scene = Scene(unit("Fusil", "burns 1", range=2), unit("Slinger", range=1), OGRE)
    scene.put("f2", "Fusil", "Slinger").put("f3", "Ogre").put("f4", "Ogre").to_battle()
    scene.blue.stones = 0
    assert scene.options("overcharge on") == set()
    scene.blue.stones = 1
    assert scene.options("overcharge on") == {"f2"}
    assert scene.rolls(1).do("aim from f2", "fire at f4").options("overcharge on") == set()


def clouded(face, *rows):
    scene = Scene(THROWER, OGRE, *rows, blue={"cloud_tokens": 1}, side_games={"cloud_attack": 5})
    return scene.put("f2", "Thrower").put("f3", "Ogre").fight(1, face).take_off("Thrower")


@pytest.mark.parametrize(("face", "rounds"), [(1, 1), (2, 1), (3, 2), (4, 2), (5, 3), (6, 3)])
def test_a_cloud_lasts_a_d3_which_is_a_d6_halved_and_rounded_up(face, rounds):
    assert clouded(face).rolls(*[6] * rounds).pass_turns(8).wounds("Ogre") == [rounds]


def test_a_cloud_attacks_each_enemy_unit_in_it_through_cover_but_not_armour():
    scene = clouded(1, unit("Knight", "armour 1", GREY), unit("Shade", "stealth", GREY)).take_off("Ogre")
    scene.lay("forest", "f3").put("f3", "Knight", "Shade", "Dummy").rolls(5, 5, 5).pass_turns(2)
    assert (scene.on("f3"), scene.unrolled) == (["Knight"], [])


def test_a_cloud_spares_buildings_and_its_owners_units():
    scene = clouded(1, building("Den", seat=GREY, defence=1), unit("Monk", attack=0)).take_off("Ogre")
    assert scene.put("f3", "Den", "Monk").pass_turns(2).on("f3") == ["Den", "Monk"]


def test_clouds_are_limited_by_their_tokens():
    scene = Scene(THROWER, OGRE, blue={"cloud_tokens": 1}).put("f2", "Thrower").put("f3", "Ogre")
    scene.put("b3", "Thrower").put("b4", "Ogre").fight(1, 6, 1)
    assert sorted(scene.hex(place).cloud for place in ("f3", "b4")) == [0, 3]


def test_a_shifter_keeps_its_wounds_and_takes_no_shape_that_is_too_frail_too_dear_or_out_of_the_box():
    shapes = {"Wolf": {}, "Bear": {}, "Crow": {"defence": 1}, "Drake": {"cost": 13}, "Ghost": {"count": 0}}
    scene = Scene(*(unit(name, "shifts", **{"defence": 2} | columns) for name, columns in shapes.items()))
    assert scene.put("f3", "Wolf", wounds=1).options("change wolf on f3 into") == {"bear"}
    assert scene.do("change wolf on f3 into bear").wounds("Bear") == [1]
