"""Characters' skills and flaws, and a price for each card. The numbers here are the tests' own."""

from collections import Counter

import pytest

from playbench.games.hunt_or_gather.rules.character_texts import skill_and_flaw
from playbench.games.hunt_or_gather.rules.tables import Role
from tests.games.hunt_or_gather.scene import Opening, Scene, settings_with

TRAITS = ("steps", "looks", "aim", "damage", "guard", "kinds", "haggling", "start")
CHARACTERS = settings_with().characters


def everyone_has(**traits):
    cells = (f"characters.{one.name}.{trait}={traits.get(trait, 0)}" for one in CHARACTERS for trait in TRAITS)
    return Scene("with_characters=true", *cells)


def test_there_are_four_hunters_and_four_gatherers_each_with_a_skill_and_a_flaw_of_its_own():
    assert Counter(one.role for one in CHARACTERS) == {Role.HUNTER: 4, Role.GATHERER: 4}
    assert all(all(skill_and_flaw(one)) for one in CHARACTERS)
    assert len({(one.role, skill_and_flaw(one)) for one in CHARACTERS}) == 8


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_no_character_is_dealt_twice_until_all_have_been(players):
    for seed in range(10):
        game = Opening(preset="characters", players=players, seed=seed)
        for role in Role:
            dealt = [game.state.character(player, role) for player in game.state.players]
            assert ({one.role for one in dealt}, len({one.name for one in dealt})) == ({role}, min(4, players))


def test_the_designers_versions_have_no_characters():
    assert not any(one.name in line for one in CHARACTERS for line in map(str, Opening().log(0)))


def test_a_character_starts_its_own_track_ahead():
    assert everyone_has(start=3).tracks() == (3, 3)


@pytest.mark.parametrize(("steps", "reached"), [(-2, False), (-1, True)])
def test_steps_change_how_far_it_walks(steps, reached):
    assert ("e1" in everyone_has(steps=steps).do("play the gatherer").options("go to")) == reached


@pytest.mark.parametrize(("roll", "bag"), [(7, ["deer"]), (6, [])])
def test_aim_is_added_to_the_roll(roll, bag):
    assert everyone_has(aim=2).give("club").rolls(roll).meet("hunter", "deer").do("attack with club").tiles() == bag


@pytest.mark.parametrize(
    ("damage", "prey", "bag"), [(1, "deer", ["deer"]), (0, "deer", []), (-3, "rabbit", ["rabbit"])]
)
def test_damage_is_added_but_a_hit_always_wounds(damage, prey, bag):
    assert everyone_has(damage=damage).rolls(18).meet("hunter", prey).do("attack with bare hands").tiles() == bag


@pytest.mark.parametrize(("roll", "place"), [(8, "e3"), (7, "e4")])
def test_guard_is_added_to_the_roll_to_survive(roll, place):
    game = everyone_has(guard=3).rolls(3, roll).meet("hunter", "bear").do("attack with bare hands")
    assert game.where("hunter") == place


def test_haggling_pays_for_each_tile_and_leaves_the_market_as_it_would_be():
    plain, haggler = (
        game.prices("nuts herbs berries hide meat").give("deer", "rabbit").do("play the hunter", "sell animals")
        for game in (Scene(), everyone_has(haggling=3))
    )
    assert (haggler.tracks(), haggler.market()) == ((3 * 5 + 3 * 4 + 2 * 3, 0), plain.market())


def test_each_card_costs_the_price_in_its_row():
    game = Scene("equipment.pricing=by_card", "cards.club.price=5", "cards.bow.price=1", "cards.spear.price=7")
    game.row("club", "bow", "spear").points(6, 0).do("play the hunter")
    assert game.options("buy") == {"club", "bow"}
    assert game.buy("club", from_hunt=5).buy("bow", from_hunt=1).tracks() == (0, 0)
