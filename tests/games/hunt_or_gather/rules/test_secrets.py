"""What rivals and spectators see, and how a seat's view is re-dealt."""

import pytest

from playbench.kit import HIDDEN
from tests.games.hunt_or_gather.scene import SPECTATOR, Scene, playtest, proposal

OTHERS = (1, SPECTATOR)


def assert_alike_to_others(one, other):
    for seat in OTHERS:
        assert one.known_to(seat) == other.known_to(seat)


def exploring(role, tile):
    return Scene().next_tiles(tile).rolls(11).do(f"play the {role}", "go to e3", "explore")


def kinds_in(game, plants):
    return {game.tile_name(tile).split()[1] for tile in plants}


@pytest.mark.parametrize("seat", [0, SPECTATOR])
def test_nobody_sees_the_order_of_the_stack_or_the_deck(seat):
    view = Scene().view(seat)
    assert (view.stack, view.deck) == ([HIDDEN] * 24, [HIDDEN] * 55)


def test_predictions_are_hidden():
    one, other = Scene(predictions=["hunt", "hunt"]), Scene(predictions=["gather", "hunt"])
    assert_alike_to_others(one, other)
    assert one.known_to(0) != other.known_to(0)


def test_the_score_so_far_does_not_give_predictions_away():
    assert Scene(predictions=["hunt", "gather"]).points(9, 0).scores() == [0, 0]


@pytest.mark.parametrize("role", ["hunter", "gatherer"])
@pytest.mark.parametrize("tile", ["squirrel", "rabbit", "deer", "2 herbs"])
def test_a_tile_that_is_not_deadly_is_seen_only_by_the_one_who_looks(role, tile):
    game, other = exploring(role, tile), exploring(role, "1 nuts")
    assert game.tile_on("e3", seen_by=0) == tile
    assert tile in game.log(0)[-1]
    assert_alike_to_others(game, other)
    assert_alike_to_others(game.do("leave it"), other.do("leave it"))


@pytest.mark.parametrize("role", ["hunter", "gatherer"])
@pytest.mark.parametrize("animal", ["boar", "wolf", "bear"])
def test_a_deadly_animal_is_shown_to_everyone(role, animal):
    game = exploring(role, animal).do("leave it", "end turn")
    for seat in OTHERS:
        assert game.tile_on("e3", seen_by=seat) == animal
        assert f"Shown on e3: {animal}." in game.log(seat)


def test_a_tile_left_lies_face_down_and_only_the_looker_remembers_it():
    game = exploring("hunter", "2 herbs").do("leave it")
    assert game.tile_on("e3", seen_by=0) == "?"
    assert (game.remembered(0, "e3"), game.remembered(1, "e3")) == ("2 herbs", None)
    assert set(game.view(1).players[0].memory) == {HIDDEN}


def test_an_attack_shows_the_animal_to_everyone():
    game = Scene().rolls(3).meet("hunter", "rabbit").do("attack with bare hands", "it flees to e1")
    assert [game.tile_on("e1", seen_by=seat) for seat in OTHERS] == ["rabbit", "rabbit"]


def test_a_shot_that_is_declined_shows_nothing():
    one, other = (
        Scene().give("bow").put(e3=tile).do("play the hunter", "shoot at e3", "leave it") for tile in ("deer", "1 nuts")
    )
    assert_alike_to_others(one, other)


def test_a_plant_is_collected_and_carried_in_secret():
    one, other = (exploring("gatherer", tile).do("collect") for tile in ("1 nuts", "3 herbs"))
    assert_alike_to_others(one, other)
    assert one.view(1).players[0].plants == [HIDDEN]
    assert [one.tile_name(tile) for tile in one.view(0).players[0].plants] == ["1 nuts"]


def test_others_cannot_tell_whether_a_pouch_is_in_use():
    assert_alike_to_others(Scene().give("pouch", "1 nuts", "2 nuts"), Scene().give("pouch", "1 nuts", "2 herbs"))


def test_a_dead_gatherers_plants_stay_secret():
    one, other = (Scene().give(tile).rolls(3).meet("gatherer", "bear") for tile in ("1 nuts", "3 herbs"))
    assert_alike_to_others(one, other)


def test_cards_and_carried_animals_are_open():
    game = Scene().give("club", "deer")
    seen = game.view(SPECTATOR).players[0]
    assert (game.named_cards(seen.hand.cards), game.tile_name(seen.animals[0])) == (["club"], "deer")


@pytest.mark.parametrize("held", [("1 nuts",), ("pouch", "1 nuts", "2 nuts"), ("pouch", "1 berries", "1 nuts")])
def test_to_others_a_swap_is_exactly_like_leaving_the_tile(held):
    one, other = (Scene().give(*held).meet("gatherer", "3 herbs") for _ in range(2))
    assert_alike_to_others(one.do("swap for my 1 nuts"), other.do("leave it"))
    assert_alike_to_others(one.do("end turn"), other.do("end turn"))


@pytest.mark.parametrize("role", ["hunter", "gatherer"])
def test_where_left_tiles_are_shown_a_tile_is_secret_until_it_is_left(role):
    games = [playtest(7).meet(role, tile) for tile in ("1 nuts", "rabbit", "deer")]
    for other in games[1:]:
        assert_alike_to_others(games[0], other)
    assert "Shown on e3: deer." in games[2].do("leave it").log(SPECTATOR)


@pytest.mark.parametrize("number", [3, 4, 7])
def test_where_left_tiles_are_shown_a_collected_plant_is_not(number):
    one, other = (playtest(number).put(e2="deer").meet("gatherer", tile) for tile in ("1 nuts", "3 herbs"))
    assert_alike_to_others(one.do("collect"), other.do("collect"))


@pytest.mark.parametrize("number", [4, 6, 12])
def test_an_open_swap_is_announced_but_neither_tile_is(number):
    one, other = (
        playtest(number).give(given).meet("gatherer", found).do(f"swap for my {given}")
        for given, found in (("1 nuts", "3 herbs"), ("2 berries", "2 nuts"))
    )
    assert_alike_to_others(one, other)
    assert any(line.endswith("swaps a tile for the one on e3.") for line in one.log(1))


def test_an_open_swap_wipes_what_rivals_remember_of_the_space():
    game = playtest(6).give("1 nuts", seat=1).meet("hunter", "3 herbs").do("leave it", "end turn")
    game.do("play the gatherer", "go to e3", "turn up the tile", "swap for my 1 nuts")
    assert (game.remembered(0, "e3"), game.remembered(1, "e3")) == (None, "1 nuts")


def test_the_roll_for_a_mushroom_shows_it_to_all():
    game = proposal("mushrooms").rolls(11).meet("gatherer", "mushroom")
    assert (game.remembered(1, "e3"), "Shown on e3: mushroom." in game.log(SPECTATOR)) == ("mushroom", True)


def test_a_mushroom_that_a_hunter_finds_stays_secret():
    assert_alike_to_others(*(proposal("mushrooms").meet("hunter", t).do("leave it") for t in ("mushroom", "1 nuts")))


@pytest.mark.parametrize("preset", ["proposal-mushrooms", "playtest-6+proposal-mushrooms"])
def test_a_mushroom_is_laid_as_a_trap_in_secret(preset):
    one, other = (
        Scene(preset=preset).give(tile).meet("gatherer", "3 nuts").do(f"swap for my {tile}")
        for tile in ("mushroom", "1 herbs")
    )
    assert_alike_to_others(one, other)


def test_nobody_knows_a_blind_buy_until_it_is_paid_for():
    one, other = (
        playtest(4).points(9, 9).next_cards(card).do("play the hunter", "buy from the deck")
        for card in ("club", "pouch")
    )
    assert_alike_to_others(one, other)
    assert (one.known_to(0), one.options()) == (other.known_to(0), other.options())


def test_nobody_sees_the_stream_that_decides_what_is_forgotten():
    one, other = Scene("recall=0.5"), Scene("recall=0.5")
    other.state.forgetting.seed(7, 7, 0)
    assert one.known_to(0) == other.known_to(0)


def swapped_behind_the_hunter(*carried):
    """Seat 0 saw 3 herbs on e3, and seat 1 has swapped its 1 nuts for them."""
    game = Scene().give("1 nuts", *carried, seat=1).meet("hunter", "3 herbs").do("leave it", "end turn")
    return game.do("play the gatherer", "go to e3", "turn up the tile", "swap for my 1 nuts")


def test_a_secret_swap_leaves_a_rivals_memory_stale_until_the_next_look():
    game = swapped_behind_the_hunter()
    assert (game.remembered(0, "e3"), game.remembered(1, "e3")) == ("3 herbs", "1 nuts")
    assert game.do("end turn", "play the hunter", "turn up the tile").remembered(0, "e3") == "1 nuts"


def test_a_redeal_puts_remembered_tiles_where_they_were_seen():
    game = swapped_behind_the_hunter()
    e3 = game.space_names.index("e3")
    assert {game.tile_name(game.redealt(0, seed).spaces[e3].tile) for seed in range(10)} == {"3 herbs"}


def test_a_redeal_puts_some_plant_where_the_remembered_one_is_known_to_be_gone():
    game = swapped_behind_the_hunter().do("go to e4", "sell 3 herbs")
    e3 = game.space_names.index("e3")
    tiles = [game.redealt(0, seed).spaces[e3].tile for seed in range(30)]
    assert not any(game.settings.tile_kinds[tile].is_animal for tile in tiles)


def test_a_redeal_gives_up_a_memory_that_cannot_fit_a_rivals_plants():
    game = Scene().give("1 nuts", "2 nuts", seat=1).give("2 herbs", "2 berries", "pouch")
    game.meet("hunter", "3 nuts").do("leave it", "end turn")
    game.give("pouch", seat=1).give("1 herbs", "2 nuts", seat=1)
    game.do("play the gatherer", "go to e3", "turn up the tile", "swap for my 1 herbs")
    game.state.discards.append(game.state.players[1].hand.cards.pop())
    for seed in range(10):
        assert kinds_in(game, game.redealt(0, seed).players[1].plants) == {"nuts"}


def test_a_redeal_leaves_each_rival_enough_tiles_of_one_kind():
    game = Scene(players=4).give("pouch", "1 herbs", "1 berries").give("3 herbs", seat=1)
    game.give("2 berries", seat=2).give("1 nuts", "2 nuts", "2 nuts", "3 nuts", seat=3)
    for seed in range(30):
        assert kinds_in(game, game.redealt(0, seed).players[3].plants) == {"nuts"}


def test_a_redeal_lets_the_maker_of_an_offer_carry_what_it_asks_for():
    game = Scene().give("1 nuts").give("2 nuts", seat=1).do("play the hunter")
    game.do(f"trade with {game.options('trade with').pop()}", "ask for nuts", "propose")
    for seed in range(20):
        assert kinds_in(game, game.redealt(1, seed).players[0].plants) == {"nuts"}


def test_a_redeal_tries_every_kind_that_a_rival_might_carry():
    game = Scene().give("1 nuts", seat=1)
    dealt = [game.redealt(0, seed).players[1].plants[0] for seed in range(30)]
    assert kinds_in(game, dealt) == {"nuts", "herbs", "berries"}


def test_a_spectators_redeal_hides_no_deadly_animal_on_the_board():
    game = Scene("animals.bird.count=2", "animals.bird.deadly=yes").meet("hunter", "1 nuts").do("leave it")
    e3 = game.space_names.index("e3")
    tiles = [game.redealt(SPECTATOR, seed).spaces[e3].tile for seed in range(10)]
    assert not any(game.settings.tile_kinds[tile].deadly for tile in tiles)
