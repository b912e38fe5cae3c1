"""Secret missions: the hand, and what each goal asks."""

import pytest

from playbench.games.chaos_stone.rules.cards import goal_text, reward_text
from playbench.games.chaos_stone.rules.tables import Currency, Goal
from tests.games.chaos_stone.scene import GREY, Scene, building, mission, technology, unit

ROWS = (
    unit("Archer", range=1),
    unit("Monk", "mines", attack=0),
    unit("Cow", "harvests"),
    building("Hut", "income 5"),
    building("Den", seat=GREY, defence=1),
    *(technology(name, "aim 1") for name in ("One", "Two", "Three")),
)


def spread(scene, *places):
    """Hold some hexes alone, and contest f5."""
    for place in places:
        scene.put(place, "Monk")
    return scene.put("f5", "Monk", "Dummy")


def skirmish(scene):
    """One unit falls in assault, one at range, and one building."""
    scene.put("f2", "Archer").put("f3", "Dummy").put("f6", "Blue", "Dummy").put("f7", "Blue", "Den")
    return scene.rolls(6, 6, 6)


def learned(scene):
    for item in range(2):
        scene.state.grant(0, len(scene.settings.units) + item)
    return scene


# Each arrangement reaches exactly 2, beside things that must not count.
GOALS = {
    Goal.KILL: ("Destroy 2 units in your turn", skirmish),
    Goal.SHOOT: (
        "Destroy 2 units at range in your turn",
        lambda scene: skirmish(scene).put("f2", "Archer").put("f3", "Dummy").rolls(6),
    ),
    Goal.RAZE: ("Destroy 2 buildings in your turn", lambda scene: skirmish(scene).put("b3", "Blue", "Den").rolls(6)),
    Goal.EXPLORE: (
        "Explore 2 hexes in your turn",
        lambda scene: spread(scene.bury("f2", 1).bury("f3", 1).mine(f4=1), "f2", "f3", "f4"),
    ),
    Goal.MINE: (
        "Mine or harvest 2 stones in your turn",
        lambda scene: spread(scene.mine(f2=1, f5=3), "f2").lay("forest", "f3").put("f3", "Cow").put("f7", "Hut"),
    ),
    Goal.PLAINS: ("Hold 2 plains hexes alone", lambda scene: spread(scene.lay("river", "f2"), "f2", "f3", "f4")),
    Goal.FORESTS: (
        "Hold 2 forests alone",
        lambda scene: spread(scene.lay("forest", "f3", "f4", "f5"), "f2", "f3", "f4"),
    ),
    Goal.RIVERS: ("Hold 2 rivers alone", lambda scene: spread(scene.lay("river", "f3", "f4", "f5"), "f2", "f3", "f4")),
    Goal.INNER_RING: ("Hold 2 hexes next to the Nexus alone", lambda scene: spread(scene, "nexus", "f3", "f4", "e4")),
    Goal.NEXUS: ("Have 2 units on the Nexus", lambda scene: spread(scene, "nexus", "nexus").put("nexus", "Dummy")),
    Goal.INVADE: ("Have 2 units in enemy bases", lambda scene: spread(scene, "e9", "d8", "e1").put("e9", "Hut")),
    Goal.ARMY: ("Have 2 units", lambda scene: spread(scene, "f2").put("f2", "Hut")),
    Goal.BUILDINGS: ("Have 2 buildings", lambda scene: spread(scene).put("f2", "Hut").put("f3", "Den")),
    Goal.TECHNOLOGIES: ("Have 2 advances", learned),
}


def holding(*missions, **options):
    scene = Scene(*ROWS, *missions, **options)
    scene.blue.missions.extend(sorted(scene.blue.deck))
    scene.blue.deck.clear()
    return scene


@pytest.mark.parametrize("goal", Goal, ids=lambda goal: goal.name)
def test_a_goal_counts_what_its_text_says(goal):
    text, arrange = GOALS[goal]
    scene = arrange(holding(mission("Two", goal, 2, reward=5), mission("Three", goal, 3, reward=7)))
    scene.to_battle()
    if "fight all battles" in scene.options():
        scene.fight()
    assert (goal_text(scene.settings.missions[0]), scene.blue.merit) == (text, 5)


def test_what_is_counted_in_your_turn_does_not_carry_over():
    scene = holding(mission("Two", Goal.KILL, 2)).put("f3", "Blue", *["Dummy"] * 3).fight(6).fight(6).fight(6)
    assert (scene.on("f3"), scene.blue.merit) == (["Blue"], 0)


@pytest.mark.parametrize(
    ("currency", "text", "purse"), [(Currency.STONES, "5 stones", (15, 0)), (Currency.MERIT, "5 glory", (10, 5))]
)
def test_a_mission_pays_in_its_factions_currency(currency, text, purse):
    scene = holding(mission("Easy", Goal.BUILDINGS, 1), blue={"missions_pay": currency, "merit": "glory"}).pass_turns()
    assert (reward_text(scene.settings, 0), (scene.blue.stones, scene.blue.merit)) == (text, purse)


def hard_missions():
    return Scene(*(mission(f"Task {number}", Goal.ARMY, 50) for number in range(5)))


def test_one_mission_is_drawn_each_turn_and_the_oldest_of_four_is_discarded():
    scene = hard_missions()
    hands = [list(scene.pass_turns(2).blue.missions) for _ in range(4)]
    assert [len(hand) for hand in hands] == [1, 2, 3, 3]
    assert (hands[3][:2], scene.blue.discards) == (hands[2][1:], hands[0])


def test_a_mission_may_be_discarded_to_keep_an_older_one():
    scene = hard_missions().pass_turns(6)
    oldest, middle, _ = scene.blue.missions
    scene.to_movement().do(f"discard task {middle}").pass_turns()
    assert (scene.blue.missions[0], scene.blue.discards) == (oldest, [middle])


def test_discards_are_reshuffled_when_the_deck_is_empty():
    scene = hard_missions().pass_turns(10)
    discards = set(scene.blue.discards)
    assert (len(discards), scene.blue.deck) == (2, [])
    assert {scene.pass_turns().blue.missions[-1], *scene.blue.deck} == discards


def test_a_mission_is_not_completed_in_the_turn_that_it_is_drawn():
    scene = Scene(mission("Easy", Goal.BUILDINGS, 1))
    assert [scene.pass_turns(2).blue.merit for _ in range(2)] == [0, 5]
