"""What each proposal changes, played on top of the thirteenth playtest."""

from collections import Counter

import pytest

from tests.games.hunt_or_gather.scene import PLAYTESTS, PROPOSALS, Opening, Scene, proposal, settings_with

PLANTS = ("nuts", "herbs", "berries")


def stack_of(game):
    return Counter(map(game.tile_name, game.state.stack))


def reach_along_the_top_row(game, role):
    return sum(space.endswith("1") for space in game.stand(role, "a1").do(f"play the {role}").options("go to"))


@pytest.mark.parametrize("name", PROPOSALS)
def test_a_proposal_changes_the_default_and_joins_any_later_playtest(name):
    assert settings_with(preset=name) != settings_with()
    for playtest in PLAYTESTS[3:]:
        assert not list(settings_with(preset=f"{playtest}+{name}").problems(5))


def test_mushrooms_come_with_their_own_mix_of_plants():
    mix = {"nuts": (6, 3, 2), "herbs": (3, 3, 3), "berries": (4, 4, 2)}
    expected = {f"{units} {plant}": tiles for plant in mix for units, tiles in enumerate(mix[plant], 1)}
    stack = stack_of(Scene(preset="playtest-5+proposal-mushrooms"))
    assert ({name: stack[name] for name in expected}, stack["mushroom"], stack.total()) == (expected, 5, 70)


def test_a_gatherer_who_finds_a_mushroom_dies_under_eleven():
    game = proposal("mushrooms").give("pouch", "1 nuts", "1 herbs").rolls(10).meet("gatherer", "mushroom")
    assert (game.where("gatherer"), game.tiles(), game.cards(), game.waiting()) == ("e4", [], [], [1])
    assert game.tile_on("e3") == "mushroom"


def test_a_hunter_does_not_roll_for_a_mushroom():
    assert proposal("mushrooms").meet("hunter", "mushroom").options() == {"leave it"}


def test_a_mushroom_that_is_survived_may_be_kept_and_counts_as_a_kind():
    game = proposal("mushrooms").rolls(11).meet("gatherer", "mushroom").do("collect").pass_turns()
    assert game.meet("gatherer", "1 nuts", "e2").options() == {"swap for my mushroom", "leave it"}


def test_a_mushroom_sells_for_nothing_and_has_no_place_in_the_market():
    game = proposal("mushrooms").give("mushroom").prices("meat hide nuts herbs berries")
    game.do("play the gatherer", "sell mushroom")
    assert (game.tracks(), game.tiles(), game.market()) == ((0, 0), [], "meat hide nuts herbs berries")
    assert "mushrooms" not in proposal("mushrooms").market()


def test_mushrooms_sold_as_a_whole_kind_are_all_counted():
    game = proposal("mushrooms", "selling.whole_kinds=yes").give("mushroom", "mushroom")
    game.do("play the gatherer", "sell all mushrooms")
    assert game.tiles() == []
    assert any(line.endswith("sells 2 mushrooms for 0 points.") for line in game.log(1))


def test_a_mushroom_swapped_onto_the_board_is_a_trap():
    game = proposal("mushrooms").give("mushroom").give("1 herbs", seat=1).meet("gatherer", "3 nuts")
    game.do("swap for my mushroom", "end turn").rolls(10).do("play the gatherer", "go to e3", "turn up the tile")
    assert (game.where("gatherer", 1), game.tiles(1)) == ("e4", [])


@pytest.mark.parametrize(
    ("rivals", "marker"), [((2, 3), 7), ((2, 2), 6), ((5, 6), 7), ((6, 0), 5), ((0, 0), 5)], ids=str
)
def test_catching_up_skips_each_occupied_space_once(rivals, marker):
    game = proposal("catch-up", players=3).points(4, rivals[0], seat=1).points(1, rivals[1], seat=2)
    game.give("1 nuts").prices("meat hide herbs berries nuts").do("play the gatherer", "sell 1 nuts")
    assert game.tracks() == (0, marker)


def test_paying_skips_nothing_on_a_catch_up_track():
    game = proposal("catch-up").points(5, 0).points(4, 0, seat=1).row("club")
    assert game.do("play the hunter").buy("club", 3).tracks() == (2, 0)


def test_a_step_on_hexes_has_six_directions():
    game = proposal("hex", "movement.steps=1").do("play the hunter")
    assert game.options("go to") == {"d4", "f4", "e3", "f3", "e5", "f5"}


def test_an_animal_flees_over_hexes_away_from_the_village():
    game = proposal("hex").rolls(3).meet("hunter", "deer", "f4").do("attack with bare hands")
    assert game.options("it flees to") == {"h4", "h3", "h5", "g2", "g6"}


@pytest.mark.parametrize(("preset", "bonuses"), [("proposal-hex", [5, 0]), (None, [5, 5])])
def test_claims_on_hexes_join_across_rows(preset, bonuses):
    game = Scene("ending.idle_rounds=1", preset=preset).claim("a2", "b1").claim("j7", seat=1).pass_turns(4)
    assert game.score_parts()["Territory bonus"] == bonuses


def test_with_three_steps_animals_flee_one():
    assert reach_along_the_top_row(proposal("move-3"), "hunter") == 3
    game = proposal("move-3").rolls(3).meet("hunter", "deer").do("attack with bare hands")
    assert game.options("it flees to") == {"d3", "f3", "e2"}


def test_a_safe_gatherer_walks_away_from_a_bear():
    assert proposal("safe-gatherers").meet("gatherer", "bear").options() == {"leave it"}


def test_with_no_swapping_a_plant_of_another_kind_must_be_left():
    assert proposal("no-swapping").give("1 nuts").meet("gatherer", "3 herbs").options() == {"leave it"}


@pytest.mark.parametrize(
    ("name", "birds", "plants"),
    [("36-tiles", 0, (1, 3, 2)), ("36-even-tiles", 0, (2, 2, 2)), ("42-tiles", 3, (2, 3, 2))],
)
def test_the_larger_stacks_have_three_of_each_animal(name, birds, plants):
    expected = Counter(dict.fromkeys(("squirrel", "rabbit", "deer", "boar", "wolf", "bear"), 3), bird=birds)
    expected.update({f"{units} {plant}": tiles for plant in PLANTS for units, tiles in enumerate(plants, 1)})
    assert (stack_of(proposal(name)), expected.total()) == (expected, int(name[:2]))


@pytest.mark.parametrize(
    ("name", "counts"), [("30-cards", (4, 4, 6, 6, 2, 4, 4)), ("more-pouches", (8, 8, 12, 12, 4, 8, 12))]
)
def test_the_other_decks_are_dealt(name, counts):
    game = proposal(name)
    dealt = Counter(game.named_cards([*game.state.deck, *game.state.for_sale]))
    assert dealt == dict(zip(("club", "sling", "spear", "arrow", "atlatl", "bow", "pouch"), counts, strict=True))


@pytest.mark.parametrize(("roll", "tiles"), [(4, []), (5, ["deer"])])
def test_the_better_bow_adds_four(roll, tiles):
    assert proposal("better-bow").give("bow").rolls(roll).meet("hunter", "deer").do("attack with bow").tiles() == tiles


@pytest.mark.parametrize(
    ("good", "points", "kept", "market"),
    [("meat", 25, ["wolf"], "meat nuts herbs berries hide"), ("hide", 20, ["boar"], "hide nuts herbs berries meat")],
)
def test_meat_or_hide_sells_every_animal_that_yields_the_good_for_that_alone(good, points, kept, market):
    game = proposal("meat-or-hide").give("boar", "deer", "wolf").prices("nuts herbs berries hide meat")
    game.do("play the hunter", f"sell animals as {good}")
    assert (game.tracks(), game.tiles(), game.market()) == ((points, 0), kept, market)


def test_meat_or_hide_offers_only_a_good_that_the_animals_yield():
    assert proposal("meat-or-hide").give("wolf").do("play the hunter").options("sell") == {"animals as hide"}


def test_each_visit_gives_one_free_card():
    game = proposal("free-card").points(4, 4).row("club", "sling").do("play the hunter").buy("club")
    assert (game.cards(), game.tracks(), game.options("buy")) == (["club"], (4, 4), set())
    assert game.do("end turn").pass_turns().do("play the hunter").buy("sling").cards() == ["club", "sling"]


@pytest.mark.parametrize(
    ("role", "tile", "before", "after"),
    [
        ("gatherer", "3 nuts", "nuts herbs berries hide meat", "herbs nuts berries hide meat"),
        ("gatherer", "3 nuts", "herbs berries hide meat nuts", "herbs berries hide meat nuts"),
        ("hunter", "wolf", "hide meat nuts herbs berries", "meat hide nuts herbs berries"),
        ("hunter", "deer", "hide meat nuts herbs berries", "nuts hide meat herbs berries"),
        ("hunter", "deer", "nuts herbs berries hide meat", "nuts herbs berries hide meat"),
    ],
)
def test_a_tile_buys_a_card_and_its_goods_move_up_one(role, tile, before, after):
    game = proposal("tile-for-card").give(tile).prices(before).row("club")
    game.do(f"play the {role}", "buy club", f"pay with {tile}")
    assert (game.cards(), game.tiles(), game.tracks(), game.market()) == (["club"], [], (0, 0), after)


@pytest.mark.parametrize("tile", ["deer", "mushroom"])
def test_points_the_other_characters_tiles_and_mushrooms_buy_no_card(tile):
    game = Scene(preset="proposal-tile-for-card+proposal-mushrooms").points(9, 9).give(tile)
    assert not game.do("play the gatherer").options("buy")


def test_a_card_sells_back_for_one_point():
    game = proposal("sell-back-for-1").give("club").do("play the hunter", "sell back club onto gather")
    assert (game.tracks(), game.cards()) == ((0, 1), [])


@pytest.mark.parametrize(("animals", "steps"), [(0, 4), (1, 3), (3, 1), (5, 1)])
def test_a_hunter_loses_a_step_for_each_animal_but_keeps_one(animals, steps):
    load = ("deer", "deer", "wolf", "wolf", "bear")[:animals]
    reaches = [reach_along_the_top_row(proposal("slow-hunters").give(*load), role) for role in ("hunter", "gatherer")]
    assert reaches == [steps, 4]


@pytest.mark.parametrize(("carried", "has_room"), [(["1 nuts"], True), (["1 nuts", "1 herbs"], False)])
def test_a_gatherer_carries_two_kinds(carried, has_room):
    assert ("collect" in proposal("two-kinds").give(*carried).meet("gatherer", "1 berries").options()) == has_room


@pytest.mark.parametrize(("role", "pairs", "steps"), [("gatherer", 1, 5), ("gatherer", 2, 6), ("hunter", 1, 4)])
def test_boots_add_a_step_for_the_gatherer(role, pairs, steps):
    assert reach_along_the_top_row(proposal("boots").give(*["boots"] * pairs), role) == steps


def with_a_parcel(*assignments):
    """The gatherer has bought a club, while the hunter is away on e2."""
    game = proposal("buyer-carries", *assignments).stand("hunter", "e2").points(0, 20).row("club", "sling")
    return game.do("play the gatherer").buy("club")


def test_a_card_bought_for_the_other_character_is_no_use_until_the_two_meet():
    game = with_a_parcel()
    assert (game.cards(), game.options("hand over")) == ([], set())
    game.do("end turn").pass_turns().do("play the hunter", "go to e4", "hand over club")
    assert (game.cards(), game.state.players[0].parcels) == (["club"], [])


def test_a_buyer_uses_its_own_card_at_once():
    game = proposal("buyer-carries").points(0, 3).row("club")
    assert game.do("play the hunter").buy("club").cards() == ["club"]


def test_a_parcel_takes_up_room_and_a_full_character_cannot_buy():
    assert with_a_parcel("equipment.carry=2").options("buy")
    assert not with_a_parcel("equipment.carry=1").options("buy")


def test_a_character_who_is_handed_one_card_too_many_discards():
    game = with_a_parcel().give("bow", "bow", "spear").stand("hunter", "e4").do("hand over club")
    assert game.options() == {"discard bow", "discard spear", "discard club"}


def test_a_parcel_can_be_discarded_to_make_room():
    game = with_a_parcel("equipment.carry=1").give("pouch", seat=1)
    game.do(f"trade with {game.options('trade with').pop()}", "ask for pouch", "propose", "accept", "discard club")
    assert (game.cards(), game.state.players[0].parcels) == (["pouch"], [])


def test_a_character_who_carries_what_it_buys_sells_back_only_its_own_cards():
    game = proposal("buyer-carries", "equipment.sell_back=one_point").give("club", "pouch").do("play the hunter")
    assert game.options("sell back") == {"club onto hunt", "club onto gather"}


@pytest.mark.parametrize(("rolls", "space"), [([3], "e4"), ([18, 10], "e4"), ([18, 11], "e3")])
def test_a_miss_kills_with_no_roll_and_a_hit_that_does_not_kill_gets_the_usual_one(rolls, space):
    game = proposal("deadly-misses").rolls(*rolls).meet("hunter", "bear").do("attack with bare hands")
    assert (game.where("hunter"), game.state.dice.rolls) == (space, [])


def test_a_miss_is_safe_from_afar_or_against_a_harmless_animal():
    afar = proposal("deadly-misses").give("bow").put(e3="bear").rolls(3).do("play the hunter", "shoot at e3")
    harmless = proposal("deadly-misses").rolls(3).meet("hunter", "deer")
    assert afar.do("attack with bow").options("it flees to")
    assert harmless.do("attack with bare hands").options("it flees to")


def test_rivals_pawns_box_a_character_in():
    game = proposal("pawns-block").stand("hunter", "a1").stand("hunter", "b1", seat=1).stand("gatherer", "a2", seat=1)
    assert not game.do("play the hunter").options("go to")


def test_neither_ones_own_pawn_nor_a_rival_in_the_village_blocks():
    game = proposal("pawns-block", "movement.steps=1").stand("hunter", "e3").stand("gatherer", "e2")
    assert game.do("play the hunter").options("go to") == {"e2", "e4", "d3", "f3"}


def test_a_kill_from_afar_does_not_move_the_hunter_onto_a_pawn_that_blocks():
    game = proposal("pawns-block").give("bow").put(e3="deer").stand("gatherer", "e3", seat=1).rolls(18)
    game.do("play the hunter", "shoot at e3", "attack with bow")
    assert (game.tiles(), game.where("hunter")) == (["deer"], "e4")


def test_a_rivals_claim_must_be_walked_around_and_ones_own_is_still_free():
    game = proposal("claims-block").stand("hunter", "a1").claim("b1", seat=1).claim("a2").do("play the hunter")
    assert {space for space in game.options("go to") if space.endswith("1")} == {"c1", "d1"}


def test_a_proposal_joined_to_a_playtest_keeps_the_rest_of_that_playtest():
    game = Opening(preset="playtest-5+proposal-hex")
    assert game.settings == settings_with("board.shape=hex", preset="playtest-5")
