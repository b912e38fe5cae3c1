"""The odds that the table shows before an attack."""

from itertools import product

import pytest

from playbench.games.hunt_or_gather.art.odds import odds_of_attack
from playbench.kit import per_cent
from tests.games.hunt_or_gather.scene import Scene

WAYS = {total: sum(sum(dice) == total for dice in product(range(1, 7), repeat=3)) for total in range(3, 19)}


def facing(animal, weapon, cards):
    game = Scene().give(*cards)
    if weapon == "bow":
        return game.put(e3=animal).do("play the hunter", "shoot at e3")
    return game.meet("hunter", animal)


def shown(game, weapon):
    return odds_of_attack(game.view(0), [row.name for row in game.settings.weapons].index(weapon))[1:]


def test_a_club_kills_a_bear_half_the_time_and_a_quarter_of_hunters_die():
    assert shown(facing("bear", "club", ["club"]), "club") == (0.5, 0.25)


@pytest.mark.parametrize(
    ("animal", "weapon", "cards"),
    [
        ("rabbit", "sling", ["sling"]),
        ("wolf", "spear", ["spear"]),
        ("bear", "spear", ["spear"]),
        ("boar", "bow", ["bow"]),
    ],
)
def test_the_odds_shown_are_those_of_playing_out_every_roll(animal, weapon, cards):
    kills = deaths = 0
    for attack, strike in product(WAYS, (10, 11)):  # half of all rolls are 10 or less
        log = " ".join(facing(animal, weapon, cards).rolls(attack, strike).do(f"attack with {weapon}").log())
        kills += WAYS[attack] * ("kills" in log)
        deaths += WAYS[attack] * ("dies" in log)
    assert shown(facing(animal, weapon, cards), weapon) == pytest.approx((kills / 432, deaths / 432))


def test_only_the_certain_and_the_impossible_round_to_the_ends():
    assert [per_cent(ways / 216) for ways in (0, 1, 135, 215, 216)] == ["0%", "1%", "63%", "99%", "100%"]
