"""The components, the set-up and the opening choices."""

from collections import Counter

import pytest

from playbench.engine.play.match import Gift, Match
from playbench.errors import BadInputError
from playbench.games.hunt_or_gather.rules.tables import Track
from playbench.kit import HIDDEN, NOBODY, NOTHING
from tests.games.hunt_or_gather.scene import SPECTATOR, Opening, settings_with

CARDS = ("club", "sling", "spear", "arrow", "bow")


def dealt(*hands, assignments=()):
    """An opening in which each seat has drawn these cards."""
    game = Opening(*assignments, players=len(hands))
    for player in game.state.players:
        game.state.deck.extend(player.drawn)
    for player, hand in zip(game.state.players, hands, strict=True):
        player.drawn[:] = [game.card_names.index(name) for name in hand.split()]
        for card in player.drawn:
            game.state.deck.remove(card)
    return game


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_each_player_starts_with_both_characters_in_the_village_and_both_tracks_at_zero(players):
    game = Opening(players=players)
    for seat in range(players):
        assert (game.where("hunter", seat), game.where("gatherer", seat)) == ("e4", "e4")
        assert game.tracks(seat) == (0, 0)


@pytest.mark.parametrize("players", [1, 6])
def test_the_game_is_for_two_to_five_players(players):
    with pytest.raises(BadInputError, match="2 to 5"):
        Opening(players=players)


def test_the_board_is_ten_by_seven_and_starts_bare():
    game = Opening()
    assert set(game.space_names) == {f"{column}{row}" for column in "abcdefghij" for row in range(1, 8)}
    assert [(space.tile, space.claim) for space in game.state.spaces] == [(NOTHING, NOBODY)] * 70


def test_the_stack_has_two_of_each_animal_but_the_bird_and_four_tiles_of_each_plant():
    game = Opening()
    expected = dict.fromkeys(["squirrel", "rabbit", "deer", "boar", "wolf", "bear"], 2)
    for plant in ("nuts", "herbs", "berries"):
        expected |= {f"1 {plant}": 1, f"2 {plant}": 2, f"3 {plant}": 1}
    assert Counter(map(game.tile_name, game.state.stack)) == expected
    assert len(game.state.stack) == 24


def test_the_animals_have_the_numbers_of_the_thirteenth_playtest():
    assert {
        row.name: (row.to_hit, row.life, row.meat, row.hide, row.deadly, row.attacks_gatherers)
        for row in settings_with().animals
    } == {
        "bird": (15, 1, 1, 0, False, False),
        "squirrel": (14, 1, 1, 1, False, False),
        "rabbit": (13, 1, 1, 1, False, False),
        "deer": (9, 2, 2, 2, False, False),
        "boar": (10, 3, 3, 0, True, False),
        "wolf": (12, 3, 0, 3, True, True),
        "bear": (11, 4, 2, 2, True, True),
    }


def test_the_deck_has_sixty_cards_of_seven_kinds():
    game = Opening("equipment.drawn=0", "equipment.kept=0")
    expected = {"club": 8, "sling": 8, "spear": 12, "arrow": 12, "atlatl": 4, "bow": 8, "pouch": 8}
    assert Counter(game.named_cards(game.state.deck)) == expected
    assert len(game.state.deck) == 60


def test_the_weapons_have_the_numbers_of_the_thirteenth_playtest():
    assert {row.name: (row.bonus, row.damage, row.range) for row in settings_with().weapons} == {
        "bare hands": (0, 1, 0),
        "club": (0, 4, 0),
        "sling": (2, 1, 0),
        "spear": (1, 3, 0),
        "atlatl": (1, 4, 0),
        "bow": (3, 2, 1),
    }


@pytest.mark.parametrize(
    ("needed", "ways"),
    [(7, 196), (8, 181), (9, 160), (10, 135), (11, 108), (12, 81), (13, 56), (14, 35), (-5, 216), (40, 0)],
)
def test_the_odds_are_those_of_three_dice(needed, ways):
    assert settings_with().chance_of_rolling(needed) == ways / 216


def test_the_stack_and_the_deck_are_shuffled():
    games = [Opening(seed=seed).state for seed in range(5)]
    assert len({tuple(game.stack) for game in games}) == 5
    assert len({tuple(game.deck) for game in games}) == 5


def test_the_five_goods_take_positions_one_to_five_at_random():
    markets = [Opening(seed=seed).market().split() for seed in range(60)]
    goods = {"meat", "hide", "nuts", "herbs", "berries"}
    assert all(sorted(market) == sorted(goods) for market in markets)
    assert all({market[position] for market in markets} == goods for position in range(5))


def test_each_player_draws_five_cards_in_secret():
    game = Opening(players=3)
    assert [len(player.drawn) for player in game.state.players] == [5, 5, 5]
    assert HIDDEN not in game.view(0).players[0].drawn
    assert game.view(1).players[0].drawn == [HIDDEN] * 5
    assert sum("draw" in line for line in game.log(0)) == 5
    assert not any("draw" in line for line in game.log(SPECTATOR))


def test_the_prediction_comes_before_the_choice_of_cards():
    game = dealt("club club sling bow pouch", "spear spear spear spear spear")
    assert game.options() == {"predict hunt", "predict gather"}
    assert game.do("predict gather").options() == {"keep club", "keep sling", "keep bow", "keep pouch"}


def test_a_card_can_be_kept_only_as_often_as_it_was_drawn():
    game = dealt("club club sling bow pouch", "spear spear spear spear spear")
    assert game.do("predict hunt", "keep bow").options("keep") == {"club", "sling", "pouch"}


def test_each_player_keeps_two_cards_and_shows_them():
    game = dealt("club club sling bow pouch", "spear spear spear spear spear")
    game.do("predict gather", "keep club", "keep pouch", "predict hunt", "keep spear", "keep spear")
    hands = [game.named_cards(player.hand.cards) for player in game.view(SPECTATOR).players]
    assert hands == [["club", "pouch"], ["spear", "spear"]]
    assert [player.prediction for player in game.state.players] == [Track.GATHER, Track.HUNT]
    assert game.waiting() == [0]


def test_the_cards_not_kept_go_under_the_deck():
    game = dealt("club club sling bow pouch", "spear spear spear spear spear")
    game.do("predict gather", "keep club", "keep pouch", "predict hunt", "keep spear", "keep spear")
    assert game.named_cards(game.state.deck[:6]) == ["bow", "club", "sling", "spear", "spear", "spear"]


def test_nobody_sees_a_rivals_choices_before_making_their_own():
    hands = ("club club sling bow pouch", "spear spear spear spear spear")
    one = dealt(*hands).do("predict hunt", "keep club", "keep club")
    other = dealt(*hands).do("predict gather", "keep bow", "keep pouch")
    assert one.known_to(1) == other.known_to(1)
    assert one.known_to(SPECTATOR) == other.known_to(SPECTATOR)


def test_five_cards_lie_face_up_for_sale():
    row = Opening().finish_opening().view(SPECTATOR).for_sale
    assert len(row) == 5
    assert HIDDEN not in row


def test_an_opening_hand_over_the_limit_is_discarded_down_before_the_first_turn():
    game = dealt("club club sling bow pouch", "spear pouch bow bow bow", assignments=["equipment.carry=1"])
    game.do("predict hunt", "keep club", "keep sling", "predict hunt", "keep spear", "keep pouch")
    assert game.options() == {"discard club", "discard sling"}
    assert game.do("discard club").options() == {"play the hunter", "play the gatherer"}


def test_a_granted_card_comes_on_top_of_the_two_kept():
    game = Opening()
    match = Match(game.version, 1, Gift(seat=1, item=list(game.version.items).index("pouch")))
    while len(match.state.for_sale) == 0:
        seat = match.waiting()[0]
        match.play(seat, match.legal_moves(seat)[0])
    assert [len(player.hand.cards) for player in match.state.players] == [2, 3]
    assert "pouch" in game.named_cards(match.state.players[1].hand.cards)


@pytest.mark.parametrize(
    ("assignments", "complaint"),
    [
        (["board.columns=4"], "village lies off the board"),
        (["board.columns=26"], "182 spaces"),
        (["equipment.kept=6"], "cannot keep 6"),
        (["animals.bird.count=100"], "124 tiles"),
        (["gathering.mushrooms=77"], "101 tiles"),
        (["equipment.drawn=10", *(f"cards.{card}.count=0" for card in CARDS)], "draw 20 cards, but the deck has 12"),
        (["gathering.mushrooms=1", "plants.nuts.name=mushrooms"], "called 'mushrooms'"),
        (["cards.club.count=120"], "172 cards"),
        (["weapons.club.card=axe"], "not a hunter's card"),
        (["weapons.bow.card=bow"], "different card"),
        (["cards.pouch.carrier=hunter"], "gatherer must carry"),
        (["animals.wolf.deadly=no"], "must be deadly"),
        (["animals.deer.name=club"], "two things are called"),
    ],
)
def test_settings_that_make_no_playable_game_are_refused(assignments, complaint):
    with pytest.raises(BadInputError, match=complaint):
        Opening(*assignments)


def test_a_head_start_grows_by_seat_and_is_split_between_the_tracks():
    game = Opening("head_start=3", players=3)
    assert [list(player.tracks) for player in game.state.players] == [[0, 0], [2, 1], [3, 3]]


@pytest.mark.parametrize("points", [[0, 3], [0, 2, 4], [0, 1, 3, 4], [0, 1, 2, 3, 4]])
def test_a_limited_head_start_is_spread_evenly_over_the_seats(points):
    game = Opening("head_start=3", "most_head_start=4", players=len(points))
    assert [sum(player.tracks) for player in game.state.players] == points
