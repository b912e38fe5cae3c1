"""Attacks, wear, the bow, flight and the hunter's death."""

import pytest

from playbench.kit import NOBODY
from tests.games.hunt_or_gather.scene import Scene

TO_HIT = {"squirrel": 14, "rabbit": 13, "deer": 9, "boar": 10, "wolf": 12, "bear": 11}
WEAPONS = {
    "bare hands": ((), 0, 1),
    "club": (("club",), 0, 4),
    "sling": (("sling",), 2, 1),
    "spear": (("spear",), 1, 3),
    "atlatl": (("spear", "atlatl"), 1, 4),
    "bow": (("arrow", "bow"), 3, 2),
}
MISS, HIT, SURVIVE, DIE = 3, 18, 11, 10


def miss_in_the_corner(game, weapon):
    """Spend a round on a miss at a deer that has nowhere to run."""
    if game.tile_on("a1") is None:
        game.put(a1="deer").stand("hunter", "a1")
    game.rolls(MISS).do("play the hunter", "turn up the tile", f"attack with {weapon}", "end turn")
    return game.pass_turns()


def aim(game, tile):
    return game.put(e3=tile).do("play the hunter", "shoot at e3")


def test_attacking_is_optional():
    game = Scene().meet("hunter", "bear").do("leave it")
    assert (game.tile_on("e3"), game.where("hunter"), game.waiting()) == ("bear", "e3", [0])


@pytest.mark.parametrize(
    ("cards", "weapons"),
    [
        ((), set()),
        (("club", "sling"), {"club", "sling"}),
        (("atlatl",), set()),
        (("spear", "atlatl"), {"spear", "atlatl"}),
        (("arrow",), set()),
        (("bow",), {"bow"}),
        (("pouch",), set()),
    ],
)
def test_a_hunter_picks_among_bare_hands_and_the_weapons_that_its_cards_make(cards, weapons):
    assert Scene().give(*cards).meet("hunter", "deer").options("attack with") == {"bare hands", *weapons}


@pytest.mark.parametrize(("animal", "to_hit"), TO_HIT.items())
def test_a_roll_at_the_to_hit_number_hits_and_one_below_misses(animal, to_hit):
    for roll, bag in ((to_hit, [animal]), (to_hit - 1, [])):
        game = Scene().give("club").rolls(roll, SURVIVE).meet("hunter", animal)
        assert game.do("attack with club").tiles() == bag


@pytest.mark.parametrize("weapon", WEAPONS)
def test_each_weapon_adds_its_bonus_to_the_roll_and_deals_its_damage(weapon):
    cards, bonus, damage = WEAPONS[weapon]
    for roll, wounds in ((9 - bonus, damage), (8 - bonus, 0)):
        game = Scene("animals.deer.life=9").give(*cards).rolls(roll).meet("hunter", "deer")
        assert game.do(f"attack with {weapon}").space("e3").wounds == wounds


@pytest.mark.parametrize(
    ("animal", "life"), [("squirrel", 1), ("rabbit", 1), ("deer", 2), ("boar", 3), ("wolf", 3), ("bear", 4)]
)
def test_damage_at_or_above_its_life_kills_an_animal(animal, life):
    for damage, bag in ((life - 1, []), (life, [animal]), (life + 1, [animal])):
        game = Scene(f"weapons.club.damage={damage}").give("club").rolls(HIT, SURVIVE)
        assert game.meet("hunter", animal).do("attack with club").tiles() == bag


@pytest.mark.parametrize(("first", "second"), [("bow", "bow"), ("spear", "sling")])
def test_a_hunter_may_follow_and_wounds_add_up_within_a_turn(first, second):
    game = Scene().give(*{*WEAPONS[first][0], *WEAPONS[second][0]}).rolls(HIT, SURVIVE, HIT)
    game.meet("hunter", "bear").do(f"attack with {first}", "it flees to e1", "go to e1", "turn up the tile")
    assert game.do(f"attack with {second}").tiles() == ["bear"]
    assert (game.space("e3").claim, game.space("e1").claim) == (0, 0)


def test_following_needs_movement():
    game = Scene().rolls(MISS).meet("hunter", "deer", "h4").do("attack with bare hands", "it flees to j4")
    assert "j4" not in game.options("go to")


def test_a_second_attack_needs_a_look():
    game = Scene().rolls(MISS).put(e2="deer").meet("hunter", "1 nuts").do("leave it", "go to e2")
    game.do("turn up the tile", "attack with bare hands", "it flees to f1", "go to f1")
    assert game.options() == {"end turn"}


def test_wounds_heal_when_the_turn_ends():
    game = Scene().rolls(HIT, HIT).meet("hunter", "deer")
    game.do("attack with bare hands", "it flees to e1", "end turn")
    game.do("play the hunter", "go to e1", "turn up the tile", "attack with bare hands")
    assert game.tiles(1) == []


@pytest.mark.parametrize("weapon", ["club", "sling"])
def test_clubs_and_slings_never_wear_out(weapon):
    game = Scene("ending.idle_rounds=50").give(weapon)
    for _ in range(8):
        miss_in_the_corner(game, weapon)
    assert game.cards() == [weapon]


def test_a_spear_is_discarded_after_two_throws():
    game = Scene().give("spear")
    assert [miss_in_the_corner(game, "spear").cards() for _ in range(2)] == [["spear"], []]
    assert game.named_cards(game.state.discards) == ["spear"]


def test_a_throw_that_kills_wears_the_spear_too():
    game = Scene().give("spear", wear=1).rolls(HIT).meet("hunter", "deer").do("attack with spear")
    assert (game.tiles(), game.cards()) == (["deer"], [])


def test_an_atlatl_outlasts_the_two_throws_of_its_spear():
    game = Scene().give("spear", "atlatl")
    assert [miss_in_the_corner(game, "atlatl").cards() for _ in range(2)] == [["atlatl", "spear"], ["atlatl"]]


def test_of_several_cards_alike_the_most_worn_is_used_first():
    game = Scene().give("spear").give("spear", wear=1)
    assert [miss_in_the_corner(game, "spear").cards() for _ in range(3)] == [["spear"], ["spear"], []]


def test_a_bow_has_one_shot_of_its_own():
    game = miss_in_the_corner(Scene().give("bow"), "bow")
    assert game.cards() == ["bow"]
    assert game.do("play the hunter", "turn up the tile").options("attack with") == {"bare hands"}


def test_the_bows_own_shot_is_used_before_the_two_of_an_arrow_card():
    game = Scene().give("arrow", "bow")
    hands = [miss_in_the_corner(game, "bow").cards() for _ in range(3)]
    assert hands == [["arrow", "bow"], ["arrow", "bow"], ["bow"]]


def test_a_bow_shoots_at_face_down_tiles_one_space_away():
    game = Scene().give("bow").put(e3="deer", f4="1 nuts", f3="boar", e6="wolf")
    assert game.do("play the hunter").options("shoot at") == {"e3", "f4"}


def test_only_a_hunter_with_a_bow_and_a_shot_can_shoot():
    for game, role in (
        (Scene().give("spear", "atlatl", "sling"), "hunter"),
        (Scene().give("bow", wear=1), "hunter"),
        (Scene().give("bow"), "gatherer"),
    ):
        assert not game.put(e3="deer").do(f"play the {role}").options("shoot at")


def test_only_the_bow_reaches_a_tile_that_is_aimed_at_and_the_shot_may_be_declined():
    assert aim(Scene().give("bow", "club"), "deer").options() == {"attack with bow", "leave it"}


def test_a_shot_at_a_plant_costs_a_look_but_no_arrow():
    game = aim(Scene().give("bow").put(f4="deer", d4="deer").rolls(HIT), "1 nuts")
    assert game.options() == {"leave it"}
    assert "attack with bow" in game.do("leave it", "shoot at f4").options()
    assert not game.do("leave it").options("shoot at")


def test_a_deadly_animal_cannot_strike_back_at_a_shot_from_the_next_space():
    game = aim(Scene().give("bow").rolls(MISS, DIE), "bear").do("attack with bow", "it flees to e1")
    assert (game.state.dice.rolls, game.cards(), game.waiting()) == ([DIE], ["bow"], [0])


def test_after_a_kill_by_a_shot_the_hunter_moves_onto_that_space_free():
    game = Scene().give("bow").put(j4="deer").rolls(HIT)
    game.do("play the hunter", "go to i4", "shoot at j4", "attack with bow")
    assert (game.where("hunter"), game.space("j4").claim, game.tiles()) == ("j4", 0, ["deer"])


def test_after_a_shot_that_does_not_kill_the_hunter_stays_and_claims_the_space_left():
    game = aim(Scene().give("bow").rolls(MISS), "deer").do("attack with bow", "it flees to e1")
    assert (game.where("hunter"), game.space("e3").claim) == ("e4", 0)


@pytest.mark.parametrize(
    ("space", "refuges"), [("e3", {"e1", "d2", "f2", "c3", "g3"}), ("f5", {"h5", "g6", "f7"}), ("b2", {"a1"})]
)
def test_a_survivor_flees_two_spaces_away_from_the_village_where_the_hunter_picks(space, refuges):
    game = Scene().stand("hunter", "d3").rolls(MISS).meet("hunter", "deer", space)
    assert game.do("attack with bare hands").options() == {f"it flees to {refuge}" for refuge in refuges}
    assert game.waiting() == [0]


def test_an_animal_flees_only_to_a_space_with_no_tile():
    game = Scene().put(h5="1 nuts", g6="rabbit").rolls(MISS).meet("hunter", "deer", "f5")
    assert game.do("attack with bare hands").options() == {"it flees to f7"}


def test_an_animal_with_nowhere_to_flee_stays_and_its_space_is_not_claimed():
    game = Scene().put(h5="1 nuts", g6="rabbit", f7="boar").rolls(MISS).meet("hunter", "deer", "f5")
    game.do("attack with bare hands")
    assert (game.tile_on("f5"), game.space("f5").claim) == ("deer", NOBODY)
    assert "turn up the tile" in game.options()


def test_the_hunter_claims_the_space_that_an_animal_left():
    game = Scene().rolls(MISS).meet("hunter", "deer").do("attack with bare hands", "it flees to f2")
    assert (game.tile_on("e3"), game.space("e3").claim) == (None, 0)
    assert (game.tile_on("f2"), game.space("f2").claim) == ("deer", NOBODY)


def test_driving_an_animal_off_a_rivals_claim_does_not_take_the_claim():
    game = Scene().claim("e3", seat=1).rolls(MISS).meet("hunter", "deer")
    assert game.do("attack with bare hands", "it flees to f2").space("e3").claim == 1


def test_an_animal_may_land_on_a_claim_which_passes_to_whoever_takes_it_there():
    game = Scene().give("club").claim("e1", seat=1).rolls(MISS, HIT).meet("hunter", "deer")
    assert game.do("attack with club", "it flees to e1").space("e1").claim == 1
    assert game.do("go to e1", "turn up the tile", "attack with club").space("e1").claim == 0


@pytest.mark.parametrize("animal", ["boar", "wolf", "bear"])
@pytest.mark.parametrize("attack", [MISS, HIT])
def test_a_deadly_survivor_kills_the_hunter_on_a_roll_under_eleven_and_stays(animal, attack):
    game = Scene().rolls(attack, 10).meet("hunter", animal).do("attack with bare hands")
    assert (game.where("hunter"), game.waiting()) == ("e4", [1])
    assert (game.tile_on("e3"), game.space("e3").claim) == (animal, NOBODY)


def test_on_eleven_the_hunter_survives_and_the_animal_flees():
    game = Scene().rolls(MISS, 11).meet("hunter", "bear").do("attack with bare hands")
    assert game.where("hunter") == "e3"
    assert game.options("it flees to")


@pytest.mark.parametrize("animal", ["squirrel", "rabbit", "deer"])
def test_other_animals_do_not_strike_back(animal):
    game = Scene().rolls(MISS, DIE).meet("hunter", animal).do("attack with bare hands")
    assert game.state.dice.rolls == [DIE]


def test_a_killed_animal_does_not_strike_back():
    game = Scene().give("club").rolls(HIT, DIE).meet("hunter", "bear").do("attack with club")
    assert (game.tiles(), game.where("hunter")) == (["bear"], "e3")


@pytest.mark.parametrize(
    ("weapon", "held", "left"),
    [
        ("club", "club club sling", "club sling"),
        ("spear", "spear atlatl pouch", "atlatl pouch"),
        ("atlatl", "spear atlatl club", "club"),
        ("bare hands", "club", "club"),
    ],
)
def test_a_dead_hunter_loses_the_weapon_in_use_and_no_other_card(weapon, held, left):
    game = Scene().give(*held.split()).rolls(MISS, DIE).meet("hunter", "bear")
    assert game.do(f"attack with {weapon}").cards() == left.split()


@pytest.mark.parametrize(("bow_wear", "left"), [(0, ["arrow"]), (1, [])])
def test_a_dead_archer_loses_the_bow_and_the_arrow_card_if_it_was_in_use(bow_wear, left):
    game = Scene().give("bow", wear=bow_wear).give("arrow").rolls(MISS, DIE).meet("hunter", "bear")
    assert game.do("attack with bow").cards() == left


def test_dying_on_a_spears_last_throw_does_not_cost_a_second_spear():
    game = Scene().give("spear").give("spear", wear=1).rolls(MISS, DIE).meet("hunter", "bear")
    assert game.do("attack with spear").cards() == ["spear"]
    assert game.state.players[0].hand.wear == [0]


@pytest.mark.parametrize(
    ("assignments", "left"), [((), ["1 nuts", "deer"]), (("danger.hunter_keeps_animals=no",), ["1 nuts"])]
)
def test_a_dead_hunter_keeps_carried_animals_unless_that_setting_is_off(assignments, left):
    game = Scene(*assignments).give("deer", "1 nuts").rolls(MISS, DIE).meet("hunter", "bear")
    assert game.do("attack with bare hands").tiles() == left


def test_with_a_flight_of_zero_an_animal_stays():
    game = Scene("movement.flee=0").rolls(MISS).meet("hunter", "deer").do("attack with bare hands")
    assert (game.tile_on("e3"), game.options("it flees to")) == ("deer", set())
