"""What each of the thirteen versions changes. Each rule is played in the last version without it and the first with."""

from collections import Counter

import pytest

from tests.games.hunt_or_gather.scene import PLAYTESTS, Opening, playtest, settings_with

ANIMALS = ("bird", "squirrel", "rabbit", "deer", "boar", "wolf", "bear")
PLANTS = ("nuts", "herbs", "berries")
MARKET = "nuts herbs berries hide meat"


def rounds_played(game):
    rounds = 0
    while game.waiting():
        game.pass_turns(game.version.players)
        rounds += 1
    return rounds


def prices_paid(game):
    """In each round, the most that a rich first player can be charged for a card."""
    prices = []
    while game.waiting():
        shopper = game.points(50, 50).fork()
        shopper.play(0, "play the hunter")
        shopper.play(0, f"buy {game.card_names[game.state.for_sale[0]]}")
        prices.append(max(move.from_hunt for move in shopper.legal_moves(0)))
        game.pass_turns(game.version.players)
    return prices


def is_killed(number, animal, weapon, roll):
    cards = {"atlatl": ("spear", "atlatl"), "bow": ("bow", "arrow")}.get(weapon, (weapon,))
    game = playtest(number).give(*cards).rolls(roll, 18).meet("hunter", animal).do(f"attack with {weapon}")
    return game.tiles() == [animal]


def test_the_thirteenth_playtest_is_the_default():
    assert settings_with(preset="playtest-13") == settings_with()


def test_the_ninth_playtest_is_the_eighth_again():
    assert settings_with(preset="playtest-9") == settings_with(preset="playtest-8")


@pytest.mark.parametrize("preset", PLAYTESTS)
def test_no_playtest_has_a_proposal_on(preset):
    every_proposal_off = (
        *("gathering.mushrooms=0", "gathering.kinds=1", "selling.catch_up=no", "board.shape=square"),
        *("movement.flee=2", "movement.slowed_per_animal=0", "movement.pawns_block=no", "movement.claims_block=no"),
        *("equipment.buyer_carries=no", "danger.any_miss_kills=no", "cards.boots.count=0", "cards.pouch.count=8"),
    )
    settings = settings_with(preset=preset)
    assert settings == settings_with(*every_proposal_off, preset=preset)
    chosen = {settings.equipment.pricing.name, settings.equipment.sell_back.name, settings.selling.animals_as.name}
    assert not chosen & {"ONE_FREE", "TILE_FOR_CARD", "ONE_POINT", "MEAT_OR_HIDE"}
    assert (len(settings.all_cards), settings.recall) == (60, 1)


@pytest.mark.parametrize(
    ("numbers", "animals", "plants"),
    [((1, 2), (5,) * 7, (12, 0, 0)), ((3, 9), (5,) * 7, (6, 4, 3)), ((10, 13), (0, *(2,) * 6), (1, 2, 1))],
)
def test_the_stack_of_each_playtest(numbers, animals, plants):
    expected = Counter(dict(zip(ANIMALS, animals, strict=True)))
    expected.update({f"{units} {plant}": tiles for plant in PLANTS for units, tiles in enumerate(plants, 1)})
    for game in map(playtest, numbers):
        assert Counter(map(game.tile_name, game.state.stack)) == expected


@pytest.mark.parametrize(("number", "cards"), [(1, 4), (9, 4), (10, 5)])
def test_players_draw_four_cards_until_the_tenth(number, cards):
    assert len(Opening(preset=f"playtest-{number}").state.players[0].drawn) == cards


@pytest.mark.parametrize(("number", "reach"), [(1, 6), (2, 6), (3, 4)])
def test_characters_move_six_until_the_third(number, reach):
    game = playtest(number).stand("hunter", "a1").do("play the hunter")
    assert sum(space.endswith("1") for space in game.options("go to")) == reach


@pytest.mark.parametrize(
    ("number", "claims", "furthest"), [(2, 1, "g1"), (2, 2, "h1"), (3, 3, "f1"), (3, 4, "g1"), (4, 4, "i1")]
)
def test_own_claims_cost_half_a_step_and_from_the_fourth_nothing(number, claims, furthest):
    game = playtest(number).stand("hunter", "a1").claim(*("b1", "c1", "d1", "e1")[:claims]).do("play the hunter")
    assert max(space for space in game.options("go to") if space.endswith("1")) == furthest


def test_half_a_step_is_kept_for_the_move_after_a_look():
    game = playtest(3).stand("hunter", "a1").claim("b1", "f1").next_tiles("1 nuts")
    assert game.do("play the hunter", "go to e1", "explore", "leave it").options("go to") == {"f1"}


@pytest.mark.parametrize(("number", "is_cheap"), [(1, True), (2, False)])
def test_in_the_first_a_space_that_a_rival_explored_is_cheap_too(number, is_cheap):
    game = playtest(number).stand("hunter", "a1", seat=1)
    game.meet("gatherer", "1 nuts", "c1").do("collect").pass_turns().meet("gatherer", "1 nuts", "d1").do("collect")
    assert ("h1" in game.do("play the hunter").options("go to")) == is_cheap


@pytest.mark.parametrize(
    ("animal", "first", "later"),
    [*zip(ANIMALS, (14, 13, 12, 10, 11, 13, 12), (15, 14, 13, 9, 10, 12, 11), strict=True)],
)
def test_the_numbers_to_hit_change_after_the_first(animal, first, later):
    for number, needed in ((1, first - 2), (2, later)):
        assert [is_killed(number, animal, "club", roll) for roll in (needed - 1, needed)] == [False, True]


@pytest.mark.parametrize(
    ("number", "weapon", "bonus", "damage"),
    [
        *((1, *row) for row in (("club", 2, 6), ("sling", 5, 2), ("spear", 3, 4), ("atlatl", 4, 6), ("bow", 7, 3))),
        *((2, *row) for row in (("club", 0, 4), ("sling", 2, 1), ("spear", 1, 3), ("atlatl", 2, 4), ("bow", 3, 3))),
        *((5, "bow", 3, 3), (6, "bow", 3, 2), (12, "atlatl", 2, 4), (13, "atlatl", 1, 4)),
    ],
)
def test_the_weapons_of_each_playtest(number, weapon, bonus, damage):
    for roll, wounds in ((11 - bonus, 0), (12 - bonus, damage)):
        game = playtest(number, "animals.deer.life=20", "animals.deer.to_hit=12")
        game.give("club", "sling", "spear", "atlatl", "bow", "arrow").rolls(roll).meet("hunter", "deer")
        assert game.do(f"attack with {weapon}").space("e3").wounds == wounds


@pytest.mark.parametrize(("number", "may_leave"), [(1, False), (3, False), (4, True)])
def test_a_hunter_must_attack_until_the_fourth(number, may_leave):
    assert ("leave it" in playtest(number).meet("hunter", "bear").options()) == may_leave


@pytest.mark.parametrize(("role", "tile"), [("hunter", "1 nuts"), ("gatherer", "deer")])
def test_having_to_attack_stops_nobody_leaving_what_they_cannot_attack(role, tile):
    assert playtest(1).meet(role, tile).options() == {"leave it"}


@pytest.mark.parametrize(("number", "is_finished_off"), [(1, True), (6, True), (7, False)])
def test_wounds_last_into_a_rivals_turn_until_the_seventh(number, is_finished_off):
    game = playtest(number).rolls(18, 18).meet("hunter", "deer").do("attack with bare hands", "it flees to e1")
    game.do("end turn", "play the hunter", "go to e1", "turn up the tile", "attack with bare hands")
    assert (game.tiles(1) == ["deer"]) == is_finished_off


@pytest.mark.parametrize(("number", "space"), [(1, "e3"), (5, "e3"), (6, "e4")])
@pytest.mark.parametrize("animal", ["wolf", "bear"])
def test_gatherers_can_die_from_the_sixth(number, space, animal):
    assert playtest(number).rolls(10).meet("gatherer", animal).where("gatherer") == space


@pytest.mark.parametrize(
    ("number", "cards", "can_shoot"),
    [(5, ["bow", "arrow"], False), (6, ["bow", "arrow"], True), (6, ["bow"], False), (7, ["bow"], True)],
)
def test_the_bow_has_range_from_the_sixth_and_a_shot_of_its_own_from_the_seventh(number, cards, can_shoot):
    assert ("shoot at e3" in playtest(number).give(*cards).put(e3="deer").do("play the hunter").options()) == can_shoot


@pytest.mark.parametrize(("number", "can_swap"), [(1, False), (3, False), (4, True)])
def test_swapping_begins_in_the_fourth(number, can_swap):
    assert bool(playtest(number).give("1 nuts").meet("gatherer", "1 herbs").options("swap")) == can_swap


@pytest.mark.parametrize(("number", "is_taking"), [(4, True), (5, True), (6, False)])
def test_a_swap_ends_the_turn_and_claims_the_space_until_the_sixth(number, is_taking):
    game = playtest(number).give("1 nuts").next_tiles("3 herbs")
    game.do("play the gatherer", "go to e3", "explore", "swap for my 1 nuts")
    assert (game.tiles(), game.tile_on("e3")) == (["3 herbs"], "1 nuts")
    assert (game.waiting() == [1], game.space("e3").claim == 0) == (is_taking, is_taking)


@pytest.mark.parametrize(("number", "remembered"), [(1, "deer"), (12, "deer"), (13, None)])
def test_every_tile_left_behind_is_shown_until_the_thirteenth(number, remembered):
    game = playtest(number).meet("gatherer", "deer").do("leave it")
    assert (game.remembered(1, "e3"), game.tile_on("e3", seen_by=1)) == (remembered, "?")


@pytest.mark.parametrize(("number", "cards"), [(1, ["pouch"]), (12, ["pouch"]), (13, [])])
def test_pouches_last_until_the_thirteenth(number, cards):
    game = playtest(number).give("pouch", "1 nuts", "1 herbs").do("play the gatherer")
    assert game.do("sell all herbs" if number == 1 else "sell 1 herbs").cards() == cards


@pytest.mark.parametrize(("number", "sales"), [(7, {"all nuts"}), (8, {"1 nuts", "2 nuts"})])
def test_gatherers_sell_one_tile_at_a_time_from_the_eighth(number, sales):
    assert playtest(number).give("1 nuts", "2 nuts").do("play the gatherer").options("sell") == sales


def test_a_whole_kind_sells_at_one_price_and_other_kinds_are_kept():
    game = playtest(7).give("pouch", "1 nuts", "3 herbs", "2 nuts").prices("meat hide herbs berries nuts")
    game.do("play the gatherer", "sell all nuts")
    assert (game.tracks(), game.tiles(), game.market()) == ((0, 15), ["3 herbs"], "meat nuts hide herbs berries")


@pytest.mark.parametrize(
    ("number", "yields"),
    [(1, "10 11 12 22 31 13 33"), (11, "10 11 12 22 31 13 33"), (13, "10 11 11 22 30 03 22")],
)
def test_the_meat_and_hide_of_each_animal(number, yields):
    for animal, (meat, hide) in zip(ANIMALS, yields.split(), strict=True):
        game = playtest(number, "animals.bird.count=1").give(animal).prices("hide nuts herbs berries meat")
        assert game.do("play the hunter", "sell animals").tracks() == (5 * int(meat) + int(hide), 0)


@pytest.mark.parametrize(
    ("animal", "points"), [("squirrel", 1), ("rabbit", 1), ("deer", 5), ("boar", 5), ("wolf", 5), ("bear", 10)]
)
def test_the_twelfth_sells_small_game_and_large_game(animal, points):
    game = playtest(12).give(animal).prices("small nuts herbs berries large")
    assert game.do("play the hunter", "sell animals").tracks() == (points, 0)


def test_in_the_first_a_card_costs_its_place_in_the_market_and_then_rises():
    game = playtest(1).prices("nuts equipment herbs berries hide meat").points(9, 0).row("club", "sling")
    game.do("play the hunter").buy("club", 2).buy("sling", 3)
    assert (game.tracks(), game.market()) == ((4, 0), "nuts herbs berries equipment hide meat")


def test_equipment_at_the_top_of_the_market_stays_there():
    game = playtest(1).prices(f"{MARKET} equipment").points(6, 0).row("club").do("play the hunter").buy("club", 6)
    assert game.market() == f"{MARKET} equipment"


def test_in_the_first_a_card_sells_back_at_its_place_onto_either_track_and_then_drops():
    game = playtest(1).prices(f"{MARKET} equipment").give("club", "sling")
    game.do("play the hunter", "sell back club onto gather", "sell back sling onto hunt")
    assert (game.tracks(), game.cards(), game.market()) == ((5, 6), [], "nuts herbs berries equipment hide meat")


@pytest.mark.parametrize("players", [2, 3, 4])
def test_in_the_second_the_price_rises_evenly_from_three_to_seven_and_back(players):
    prices = prices_paid(playtest(2, players=players))
    rise = prices[: len(prices) // 2]
    assert (prices, rise) == (prices[::-1], sorted(rise))
    assert (sorted(set(rise)), max(Counter(rise).values())) == ([3, 4, 5, 6, 7], 3)


@pytest.mark.parametrize(("number", "rounds"), [(3, 26), (4, 18), (9, 20)])
def test_from_the_third_the_price_follows_the_designers_table(number, rounds):
    assert prices_paid(playtest(number)) == [*map(int, "65432233443322212121101010")][:rounds]


def test_from_the_tenth_a_card_always_costs_three():
    assert set(prices_paid(playtest(10))) == {3}


@pytest.mark.parametrize(("number", "points"), [(3, 5), (4, 2), (9, 2)])
def test_cards_sell_back_at_half_price_rounded_down_from_the_fourth(number, points):
    game = playtest(number).give("club").pass_turns(2)
    assert game.do("play the hunter", "sell back club onto gather").tracks() == (0, points)


def test_cards_cannot_be_sold_from_the_tenth():
    assert not playtest(10).give("club").do("play the hunter").options("sell")


def test_a_turn_either_buys_cards_or_sells_them_back():
    buyer, seller = (playtest(3).give("club").points(20, 0).row("sling").do("play the hunter") for _ in range(2))
    assert not buyer.buy("sling", 6).options("sell back")
    assert not seller.do("sell back club onto hunt").options("buy")
    assert seller.do("end turn").pass_turns().do("play the hunter").options("buy")


@pytest.mark.parametrize(("pouches", "can_sell"), [(1, False), (2, True)])
def test_a_pouch_with_plants_in_it_cannot_be_sold_even_by_a_gatherer_with_empty_arms(pouches, can_sell):
    game = playtest(3).give(*["pouch"] * pouches, "1 nuts", "1 herbs").do("play the gatherer")
    assert bool(game.options("sell back pouch")) == can_sell
    assert bool(game.do("sell all nuts").options("sell back pouch")) == can_sell


@pytest.mark.parametrize(("number", "must_discard"), [(1, False), (3, False), (4, True)])
def test_there_is_no_limit_on_cards_until_the_fourth(number, must_discard):
    game = playtest(number).give("club", "club", "club").points(0, 9).row("sling").do("play the hunter").buy("sling")
    assert bool(game.options("discard")) == must_discard


@pytest.mark.parametrize(("number", "face_up", "is_blind"), [(1, 3, True), (4, 3, True), (5, 5, False)])
def test_five_cards_face_up_replace_blind_buys_in_the_fifth(number, face_up, is_blind):
    game = playtest(number).points(9, 0).do("play the hunter")
    assert (len(game.state.for_sale), "buy from the deck" in game.options()) == (face_up, is_blind)


def test_a_blind_buy_takes_the_top_of_the_deck_and_leaves_the_row():
    game = playtest(4).points(0, 7).row("club", "club", "sling").next_cards("atlatl")
    game.do("play the hunter").buy("from the deck")
    assert (game.cards(), game.tracks()) == (["atlatl"], (0, 1))
    assert game.named_cards(game.state.for_sale) == ["club", "club", "sling"]


@pytest.mark.parametrize(("number", "discards"), [(7, 0), (8, 5)])
def test_four_alike_flush_the_row_from_the_eighth(number, discards):
    game = playtest(number).points(0, 9).row("club", "club", "club", "sling", "bow").next_cards("club")
    assert len(game.do("play the hunter").buy("bow").state.discards) == discards


@pytest.mark.parametrize(
    ("number", "rounds"),
    [(1, [26, 24, 22, 22]), (3, [26, 24, 22, 22]), (4, [18] * 4), (5, [20, 18, 16, 16]), (9, [20, 18, 16, 16])],
)
def test_the_round_track_sets_the_length_for_two_to_five_players(number, rounds):
    assert [rounds_played(playtest(number, players=players)) for players in range(2, 6)] == rounds


@pytest.mark.parametrize(("number", "is_over"), [(9, False), (10, True)])
def test_the_last_tile_ends_the_game_from_the_tenth(number, is_over):
    game = playtest(number).only_tiles("1 nuts").do("play the gatherer", "go to e3", "explore", "collect")
    assert game.pass_turns(2).state.over == is_over


@pytest.mark.parametrize(
    ("number", "scores"),
    [(1, [4 + 9, 6 + 20, 2 + 20]), (2, [4 + 10, 6 + 10 + 10, 2 + 10]), (12, [14, 26, 12]), (13, [4, 6 + 5 + 5, 2 + 5])],
)
def test_the_final_score_of_each_playtest(number, scores):
    """Seat 0 owns the highest marker and predicts the other track. Seat 1 has the only claim."""
    game = playtest(number, players=3, predictions=["gather", "hunt", "hunt"])
    game.points(20, 4).points(6, 9, seat=1).points(2, 3, seat=2).claim("a1", seat=1)
    rounds_played(game)
    assert game.scores() == scores


@pytest.mark.parametrize(("marker", "bonuses"), [(8, [10, 10, 0]), (0, [0, 0, 0])])
def test_all_who_tie_for_the_highest_marker_get_its_bonus_unless_nobody_has_scored(marker, bonuses):
    game = playtest(10, players=3).points(marker, 0).points(0, marker, seat=1)
    rounds_played(game)
    assert game.score_parts()["Highest marker bonus"] == bonuses
