"""Assault, ranged fire, armour and cover, pools, area effects and stealth."""

import pytest

from tests.games.chaos_stone.scene import GREEN, GREY, Scene, building, unit

ARCHER = unit("Archer", range=2)
FORT = building("Fort", "defensive", GREY)
SHADE = unit("Shade", "stealth", GREY, attack=0)


def ogre(specials="", **columns):
    return unit("Ogre", specials, GREY, **{"attack": 0, "defence": 9} | columns)


@pytest.mark.parametrize(("face", "left"), [(3, ["Blue", "Dummy"]), (4, ["Blue"])])
def test_a_roll_of_the_attack_value_or_more_hits(face, left):
    assert Scene().put("f3", "Blue", "Dummy").fight(face).on("f3") == left


def test_no_roll_needed_is_better_than_2_so_a_1_always_fails():
    scene = Scene(unit("Ace", "aim 5"), ogre()).put("f3", "Ace", "Ace", "Ogre")
    assert scene.fight(1, 2).attacks() == [("Ace", "Ogre", 2, 2, 1)]


def test_a_hit_removes_1_defence_and_below_1_the_target_is_destroyed():
    scene = Scene(ogre(defence=2)).put("f3", "Blue", "Ogre").fight(6)
    assert scene.wounds("Ogre") == [1]
    assert scene.rolls(6).pass_turns().on("f3") == ["Blue"]


def test_armour_and_cover_add_to_the_roll_needed_and_bonuses_cancel_them():
    scene = Scene(ARCHER, unit("Ace", "aim 4", range=2), ogre("armour 2")).lay("forest", "f3")
    scene.put("f2", "Archer", "Ace").put("f3", "Ogre")
    assert (scene.needed("Archer", "Ogre"), scene.needed("Ace", "Ogre")) == (7, 3)


def test_cover_never_applies_in_assault():
    assert Scene(ogre("armour 1")).lay("forest", "f3").put("f3", "Blue", "Ogre").needed("Blue", "Ogre") == 5


def test_a_defensive_building_has_1_armour_and_gives_1_to_its_owners_units():
    scene = Scene(FORT, ogre("armour 1")).put("f3", "Fort", "Ogre", "Grey", "Blue")
    assert [scene.needed("Blue", target) for target in ("Fort", "Grey", "Ogre")] == [5, 5, 6]
    assert scene.needed("Grey", "Blue") == 4


def test_buildings_can_be_attacked_and_destroyed():
    scene = Scene(building("Den", seat=GREY, defence=2)).put("f3", "Den", "Blue", "Blue").fight(4, 4)
    assert scene.on("f3") == ["Blue", "Blue"]


@pytest.mark.parametrize(
    ("armour", "units", "dice"), [(2, 2, 2), (3, 1, 0), (3, 2, 1), (3, 5, 2), (4, 2, 0), (4, 6, 2)]
)
def test_above_6_like_units_pool_two_for_7_and_three_for_8(armour, units, dice):
    scene = Scene(ogre(f"armour {armour}")).put("f3", "Ogre", *["Blue"] * units).fight(*[6] * dice)
    assert scene.wounds("Ogre") == [dice]


def test_a_pooled_roll_needs_a_6():
    assert Scene(ogre("armour 3")).put("f3", "Ogre", "Blue", "Blue").fight(5).wounds("Ogre") == [0]


def test_unlike_units_do_not_pool():
    assert Scene(ARCHER, ogre("armour 3")).put("f3", "Ogre", "Blue", "Archer").fight().attacks() == []


def test_those_who_detect_and_those_who_do_not_pool_against_a_target_in_plain_view():
    scene = Scene(unit("Shade", "stealth; armour 3", GREY, attack=0), ogre("armour 3"))
    scene.put("f3", "Blue", "Blue", "Shade", "Ogre").fight(6, 1, 1, 6, 6)
    assert scene.attacks() == [("Blue", "Ogre", 7, 1, 1)]


def test_assault_is_compulsory_even_for_units_that_cannot_strike_back():
    scene = Scene(unit("Monk", attack=0)).put("f3", "Monk", "Grey").to_battle()
    assert scene.options() == {"assault on f3", "fight all battles"}
    assert scene.fight(4).on("f3") == ["Grey"]


def test_holding_fire_does_not_avoid_an_assault():
    scene = Scene(ARCHER).put("f2", "Archer").put("f3", "Dummy").put("f7", "Blue", "Dummy").to_battle()
    assert scene.rolls(4).do("hold fire").attacks() == [("Blue", "Dummy", 4, 1, 1)]


@pytest.mark.parametrize(("initiative", "faces", "left"), [(2, [6], ["Blue"]), (4, [6], ["Ogre"]), (3, [6, 6], [])])
def test_the_higher_initiative_strikes_first_and_equals_strike_together(initiative, faces, left):
    scene = Scene(ogre(attack=4, defence=1, initiative=initiative)).put("f3", "Blue", "Ogre")
    assert scene.fight(*faces).on("f3") == left


def test_an_assault_is_one_round_in_falling_initiative_across_both_sides():
    scene = Scene(unit("Hare", initiative=5), unit("Snail", initiative=1)).put("f3", "Hare", "Snail", "Grey")
    assert [attack[0] for attack in scene.fight(1, 1, 1).attacks()] == ["Hare", "Grey", "Snail"]
    assert scene.state.active == GREY


def test_a_forest_costs_its_attackers_1_initiative_in_the_first_round_only():
    scene = Scene().lay("forest", "f3").put("f3", "Grey", "Blue")
    assert scene.fight(6).on("f3") == ["Grey"]
    scene.pass_turns().put("f3", "Blue").fight(1, 1)
    assert scene.fight(6, 6).on("f3") == []


def test_a_combat_that_is_broken_off_starts_again_with_a_first_round():
    scene = Scene().lay("forest", "f3").put("f3", "Grey", "Blue").fight(1, 1)
    scene.to_movement().do("select f3", "go to f4").pass_turns().pass_turns()
    assert scene.to_movement().do("select f4", "go to f3").fight(6).on("f3") == ["Blue"]


def test_only_hexes_with_the_active_players_units_fight():
    scene = Scene(players=3).put("f3", "Grey", "Green").put("f1", "Grey").pass_turns()
    assert (scene.state.active, scene.attacks()) == (GREY, [])


def test_all_others_on_the_hex_fight_the_active_player_and_not_each_other():
    scene = Scene(unit("Tank", defence=9), unit("Hare", seat=GREEN, initiative=5, cost=1), players=3)
    scene.put("f3", "Tank", "Grey", "Hare").fight(1, 1, 1)
    assert {attack[:2] for attack in scene.attacks()} == {("Hare", "Tank"), ("Grey", "Tank"), ("Tank", "Grey")}


@pytest.mark.parametrize(("target", "left"), [("dummy", "Ogre"), ("ogre", "Dummy")])
def test_the_attacker_picks_targets(target, left):
    rows = ARCHER, ogre(defence=1)
    assault = Scene(*rows).put("f3", "Archer", "Dummy", "Ogre").to_battle().rolls(6).do(f"assault {target} on f3")
    shot = Scene(*rows).put("f2", "Archer").put("f3", "Dummy", "Ogre").to_battle().rolls(6)
    assert assault.on("f3") == ["Archer", left]
    assert shot.do("aim from f2", f"fire at {target} on f3").on("f3") == [left]


def test_once_a_target_falls_the_rest_turn_on_the_next():
    assert Scene().put("f3", *["Blue"] * 3, "Dummy", "Dummy").fight(6, 6).on("f3") == ["Blue"] * 3


def test_ranged_attacks_are_one_sided():
    scene = Scene(ARCHER, ogre(attack=2, range=3, initiative=9)).put("f2", "Archer").put("f4", "Ogre")
    assert scene.fight(4).attacks() == [("Archer", "Ogre", 4, 1, 1)]


def test_shots_stay_within_range():
    scene = Scene(ARCHER).put("f2", "Archer").put("f3", "Dummy").put("f4", "Dummy").put("f5", "Dummy")
    assert scene.targets("f2") == {"f3", "f4"}


def test_no_shot_goes_into_a_hex_that_holds_your_own_units():
    scene = Scene(ARCHER, building("Hut")).put("f2", "Archer").put("f3", "Dummy", "Blue").put("f4", "Dummy", "Hut")
    assert scene.targets("f2") == {"f4"}


def test_a_unit_in_an_assault_does_not_also_shoot():
    scene = Scene(ARCHER).put("f2", "Archer", "Dummy").put("f3", "Dummy")
    assert scene.targets("f2") == set()
    assert scene.rolls(6).do("assault on f2").state.active == GREY


def test_each_unit_shoots_once_and_those_out_of_range_keep_their_shot():
    scene = Scene(ARCHER, unit("Slinger", range=1), ogre()).put("f2", "Archer", "Slinger").put("f3", "Ogre")
    scene.put("f4", "Dummy").to_battle().rolls(1, 1).do("aim from f2", "fire at f4", "aim from f2")
    assert scene.options("fire at") == {"f3"}
    assert [attack[:2] for attack in scene.do("fire at f3").attacks()] == [("Archer", "Dummy"), ("Slinger", "Ogre")]


def test_an_armed_building_shoots_and_strikes_back():
    scene = Scene(building("Tower", range=1, attack=5, initiative=9)).put("f3", "Tower").put("f4", "Grey").fight(1)
    assert scene.to_movement().do("select f4", "go to f3").fight(5).attacks() == [
        ("Tower", "Grey", 5, 1, 0),
        ("Tower", "Grey", 5, 1, 1),
    ]


def test_area_effects_ignore_cover_but_not_armour():
    scene = Scene(unit("Mortar", "area 1", range=2), ogre("armour 1")).lay("forest", "f3")
    scene.put("f2", "Mortar").put("f3", "Ogre", "Dummy").fight(4, 4)
    assert sorted(scene.attacks()) == [("Mortar", "Dummy", 4, 1, 1), ("Mortar", "Ogre", 5, 1, 0)]


@pytest.mark.parametrize(("faces", "is_hit"), [([5, 3, 6], True), ([4, 3], False), ([3, 3], False)])
def test_stealth_is_detected_by_an_initiative_comparison_and_a_tie_fails(faces, is_hit):
    scene = Scene(unit("Shade", "stealth", GREY, attack=0, initiative=4)).put("f3", "Blue", "Shade").fight(*faces)
    assert ("Shade" not in scene.on("f3")) == is_hit


def test_each_attacker_tries_once_to_detect_however_many_attacks_it_has():
    scene = Scene(unit("Twin", "volleys 1"), SHADE).put("f3", "Twin", "Twin", "Shade").fight(6, 1, 1, 6, 1, 1)
    assert sum(attack[3] for attack in scene.attacks()) == 2


def test_an_attacker_that_fails_to_detect_may_attack_something_else():
    assert Scene(SHADE).put("f3", "Blue", "Shade", "Dummy").fight(1, 6, 6).on("f3") == ["Blue", "Shade"]


def test_units_on_the_nexus_are_always_detected():
    assert Scene(SHADE).put("nexus", "Blue", "Shade").fight(4).on("nexus") == ["Blue"]


@pytest.mark.parametrize(("terrain", "faces", "left"), [("plains", [4, 3, 6], []), ("forest", [4, 3], ["Shade"])])
def test_a_forest_costs_a_shooter_1_initiative_in_detecting(terrain, faces, left):
    assert Scene(ARCHER, SHADE).lay(terrain, "f3").put("f2", "Archer").put("f3", "Shade").fight(*faces).on("f3") == left
