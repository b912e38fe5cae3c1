"""Every word of the effect vocabulary does what its text says."""

import pytest

from playbench.games.chaos_stone.rules.effects import Trait, effects_in_words, parse_effects
from tests.games.chaos_stone.scene import GREY, LINE, Scene, building, technology, unit

OGRE = unit("Ogre", seat=GREY, attack=0, defence=9)
SHADE = unit("Shade", "stealth", GREY, attack=0)
PROVEN = {}


def says(effect, text):
    """Marks a test as the proof that an effect does what this text says."""
    PROVEN[effect] = text
    return pytest.mark.parametrize("effect", [effect])


def hero(effect, *rows, blue=None, **columns):
    return Scene(unit("Hero", effect, **columns), OGRE, *rows, blue=blue)


def steps_along_the_line(scene):
    return max(LINE.index(place) for place in scene.put("f2", "Hero").reach("f2") & set(LINE))


@says("cost -2", "-2 Cost")
def test_cost(effect):
    assert [hero(effect, cost=cost).do("deploy hero on e1").blue.stones for cost in (5, 2)] == [7, 9]


@says("range 1", "+1 Range")
def test_range(effect):
    assert hero(effect, range=1).put("f2", "Hero").put("f4", "Dummy").put("f5", "Dummy").targets("f2") == {"f4"}


@says("movement 2", "+2 Movement")
def test_movement(effect):
    assert steps_along_the_line(hero(effect)) == 4


@says("initiative 1", "+1 Initiative")
def test_initiative(effect):
    assert hero(effect).put("f3", "Grey", "Hero").fight(6).on("f3") == ["Hero"]


@says("defence 2", "+2 Defence")
def test_defence(effect):
    for wounds, left in ((1, ["Grey", "Hero"]), (2, ["Grey"])):
        assert hero(effect, attack=0).put("f3", "Grey").put("f3", "Hero", wounds=wounds).fight(6).on("f3") == left


def needed_by_hero(effect):
    """In assault, at range, and at range against a building."""
    scene = hero(effect, building("Den", seat=GREY), range=1).put("f2", "Hero", "Ogre").put("f3", "Dummy", "Den")
    return [scene.needed("Hero", target) for target in ("Ogre", "Dummy", "Den")]


@says("aim 1", "+1 to hit")
def test_aim(effect):
    assert needed_by_hero(effect) == [3, 3, 3]


@says("assault -1", "-1 to hit in assault")
def test_assault(effect):
    assert needed_by_hero(effect) == [5, 4, 4]


@says("siege 2", "+2 to hit buildings")
def test_siege(effect):
    assert needed_by_hero(effect) == [4, 4, 2]


@says("armour 2", "+2 Armour")
def test_armour(effect):
    assert hero(effect).put("f3", "Hero", "Grey").needed("Grey", "Hero") == 6


@says("pierce 2", "ignores 2 Armour")
def test_pierce_ignores_armour_and_not_cover(effect):
    scene = hero(effect, unit("Knight", "armour 3", GREY), range=1).lay("forest", "f3").put("f2", "Hero")
    scene.put("f3", "Knight", "Dummy")
    assert (scene.needed("Hero", "Knight"), scene.needed("Hero", "Dummy")) == (6, 5)


@says("volleys 2", "2 extra attacks")
def test_volleys(effect):
    assert hero(effect).put("f3", "Hero", "Ogre").fight(6, 6, 6).wounds("Ogre") == [3]


@says("area 2", "area effect: also attacks 2 more figures, ignoring Cover and Stealth")
def test_area(effect):
    assert hero(effect).put("f3", "Hero", *["Ogre"] * 4).fight(6, 6, 6).wounds("Ogre") == [0, 1, 1, 1]
    assert hero(effect).put("f3", "Hero", "Ogre").fight(6).wounds("Ogre") == [1]
    assert hero(effect, SHADE, range=1).lay("forest", "f3").put("f2", "Hero").put("f3", "Shade").fight(4).on("f3") == []


@says("burns 2", "+2 to hit when overcharged")
def test_burns(effect):
    scene = hero(effect, attack=5).put("f3", "Hero", "Ogre").to_battle()
    assert scene.needed("Hero", "Ogre") == 5
    assert (scene.do("overcharge on f3").blue.stones, scene.options("overcharge")) == (9, set())
    assert [attack[2] for attack in scene.fight(1).fight(1).fight(1).attacks()] == [3, 5, 5]


@says("clouds", "its shots leave a cloud")
def test_clouds(effect):
    scene = hero(effect, range=1, blue={"cloud_tokens": 1}).put("f2", "Hero").put("f3", "Ogre")
    assert scene.fight(1, 1).hex("f3").cloud == 1


@says("stealth", "Stealth")
def test_stealth(effect):
    assert hero(effect, attack=0).put("f3", "Hero", "Grey").fight(3, 3).attacks() == []


@says("detects", "always detects Stealth")
def test_detects(effect):
    assert hero(effect, SHADE).put("f3", "Hero", "Shade").fight(4).on("f3") == ["Hero"]


@says("unhindered", "rivers and enemies do not hinder its move")
def test_unhindered(effect):
    assert steps_along_the_line(hero(effect).lay("river", "f3").put("f3", "Dummy")) == 2


@says("wades", "rivers do not slow it")
def test_wades(effect):
    assert steps_along_the_line(hero(effect).lay("river", "f3")) == 2
    assert steps_along_the_line(hero(effect).put("f3", "Dummy")) == 1


@says("plains 1", "+1 Movement if it enters only plains")
def test_plains(effect):
    assert [steps_along_the_line(hero(effect).lay("forest", place)) for place in ("f2", "f3", "f5")] == [3, 2, 2]


@says("mends 2", "mends 2 wounds on its hex a round")
def test_mends(effect):
    scene = hero(effect, unit("Tank", defence=9), attack=0).put("f3", "Hero").put("f3", "Tank", wounds=5)
    assert scene.put("f4", "Tank", wounds=5).pass_turns(2).wounds("Tank") == [3, 5]


@says("regrows 2", "heals 2 of its own wounds a round")
def test_regrows(effect):
    scene = hero(effect, unit("Tank", defence=9), defence=9).put("f3", "Hero", "Tank", wounds=3).pass_turns(2)
    assert (scene.wounds("Hero"), scene.wounds("Tank"), scene.pass_turns(2).wounds("Hero")) == ([1], [3], [0])


@says("mutates", "mutates other units on its hex into dearer ones")
def test_mutates(effect):
    scene = hero(effect, unit("Tank", cost=5), unit("Runt", cost=1)).put("f3", "Hero", "Blue").put("f4", "Blue")
    assert scene.options("change") == {"blue on f3 into tank"}
    assert (scene.do("change blue on f3 into tank").on("f3"), scene.blue.stones) == (["Hero", "Tank"], 7)


@says("shifts", "shifts shape")
def test_shifts(effect):
    scene = hero(effect, unit("Bear", effect, cost=6), unit("Crow", effect, cost=1)).put("f3", "Hero", "Blue")
    assert scene.options("change") == {"hero on f3 into bear", "hero on f3 into crow"}
    assert (scene.do("change hero on f3 into bear").blue.stones, scene.options("change")) == (6, set())
    assert (scene.pass_turns(2).do("change bear on f3 into crow").on("f3"), scene.blue.stones) == (["Blue", "Crow"], 6)


@says("mines", "works a mine")
def test_mines(effect):
    assert hero(effect).mine(f3=2, f4=3).lay("forest", "f5").put("f3", "Hero").put("f5", "Hero").takings() == 2


@says("harvests", "harvests a mine or a forest")
def test_harvests(effect):
    for place, stones in (("f2", 0), ("f3", 2), ("f4", 3), ("f5", 1)):
        assert hero(effect).mine(f3=2, f4=3).lay("forest", "f4", "f5").put(place, "Hero").takings() == stones
    assert hero(effect, attack=0).mine(f3=2).put("f3", "Hero", "Dummy").takings() == 0


@says("channels", "when linked, works the mines on and next to it")
def test_channels(effect):
    scene = Scene(building("Shrine", effect)).mine(f5=1, f6=2, f7=3).put("f5", "Shrine")
    assert scene.takings() == 0
    assert scene.put("f3", "Shrine").pass_turns().takings() == 3
    assert scene.put("f5", "Dummy").put("f6", "Dummy").pass_turns().takings() == 1
    assert scene.take_off("Blue Keep").pass_turns().takings() == 0


@says("income 2", "yields 2 stones a round")
def test_income(effect):
    assert hero(effect).put("f3", "Hero", "Hero").pass_turns(2).blue.stones == 14


@says("supply 2", "yields 2 supply a round")
def test_supply(effect):
    assert hero(effect, blue={"supply_tokens": 9}).put("f3", "Hero").pass_turns(2).blue.supply == 2


@says("deploys", "units deploy here")
def test_deploys(effect):
    scene = Scene(building("Camp", effect), building("Hut"), building("Den", effect, GREY))
    scene.put("f3", "Camp").put("f4", "Hut").put("f5", "Den", "Blue")
    assert scene.options("deploy blue on") == {"e1", "f1", "g1", "f3"}


@says("research 1", "allows 1 more advance a round")
@pytest.mark.parametrize("labs", [0, 1, 2])
def test_research(effect, labs):
    scene = Scene(building("Lab", effect), *(technology(name, "aim 1", cost=1) for name in ("one", "two", "three")))
    for place in LINE[:labs]:
        scene.put(place, "Lab")
    scene.to_battle().do(*["gain one", "gain two"][:labs])
    assert (scene.state.active, scene.blue.stones) == (GREY, 10 - labs)


@says("tunnel", "a tunnel mouth")
def test_tunnel(effect):
    scene = Scene(building("Hole", effect), building("Den", effect, GREY)).put("f2", "Hole", "Blue").put("f7", "Hole")
    assert scene.put("b3", "Den").reach("f2") & {"f5", "f6", "f7", "b3"} == {"f6", "f7"}


@says("defensive", "defensive")
def test_defensive(effect):
    assert Scene(building("Fort", effect)).put("f3", "Fort", "Blue", "Grey").needed("Grey", "Blue") == 5


def test_every_effect_has_a_test_of_its_text():
    assert {trait for effect in PROVEN for trait in parse_effects(effect)} == set(Trait)
    assert {effect: effects_in_words(parse_effects(effect)) for effect in PROVEN} == PROVEN


@pytest.mark.parametrize("cell", ["aim 2; stealth", "AIM +2,Stealth", " aim2 ;; stealth 1;", "aim + 2\nstealth"])
def test_effects_may_be_typed_loosely(cell):
    assert parse_effects(cell) == {Trait.AIM: 2, Trait.STEALTH: 1}
