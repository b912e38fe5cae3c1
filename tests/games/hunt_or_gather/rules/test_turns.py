"""Moving, looking and claiming."""

import pytest

from playbench.kit import NOBODY
from tests.games.hunt_or_gather.scene import Scene


def within(steps, of="e4"):
    return {
        f"{column}{row}"
        for column in "abcdefghij"
        for row in range(1, 8)
        if 0 < abs(ord(column) - ord(of[0])) + abs(row - int(of[1])) <= steps
    }


def test_a_turn_belongs_to_either_the_hunter_or_the_gatherer():
    game = Scene()
    assert game.options() == {"play the hunter", "play the gatherer"}
    game.do("play the gatherer", "go to e2")
    assert (game.where("hunter"), game.where("gatherer")) == ("e4", "e2")
    assert not game.options("play the")


def test_turns_go_round_the_table():
    game = Scene(players=3)
    assert [game.pass_turns().waiting() for _ in range(4)] == [[1], [2], [0], [1]]


@pytest.mark.parametrize("role", ["hunter", "gatherer"])
def test_a_character_moves_up_to_four_orthogonal_steps(role):
    assert Scene().do(f"play the {role}").options("go to") == within(4)


def test_the_edges_of_the_board_do_not_wrap():
    assert Scene().stand("hunter", "j1").do("play the hunter").options("go to") == within(4, of="j1")


def test_entering_your_own_claim_is_free():
    reach = Scene().stand("hunter", "a4").claim("b4", "d4").do("play the hunter").options("go to")
    assert "g4" in reach
    assert "h4" not in reach


def test_your_own_claims_can_be_entered_with_no_steps_left():
    game = Scene().claim("j4", "j5").next_tiles("1 nuts")
    game.do("play the hunter", "go to i4", "explore", "leave it")
    assert game.options("go to") == {"j4", "j5"}


def test_a_longer_way_over_your_own_claims_is_taken_if_it_is_cheaper():
    game = Scene().stand("hunter", "a1").claim("a2", "b2", "c2", "d2", "e2", "f2").next_tiles("1 nuts")
    game.do("play the hunter", "go to f1", "explore", "leave it")
    assert "i1" in game.options("go to")
    assert "j1" not in game.options("go to")


def test_a_rivals_claim_costs_a_step():
    assert Scene().claim("f4", "g4", seat=1).do("play the hunter").options("go to") == within(4)


def test_with_own_claims_free_off_every_space_costs_a_step():
    game = Scene("movement.own_claims_free=no").claim("f4", "g4")
    assert game.do("play the hunter").options("go to") == within(4)


def test_nothing_blocks_a_move():
    game = Scene().put(e3="bear", d4="wolf").stand("hunter", "f4", seat=1).stand("gatherer", "e5", seat=1)
    assert game.do("play the gatherer").options("go to") == within(4)


def test_a_character_moves_once_before_each_look_and_once_after_the_last():
    game = Scene().next_tiles("1 nuts", "1 herbs").do("play the hunter")
    for space in ("e3", "e2"):
        assert not game.do(f"go to {space}").options("go to")
        game.do("explore", "leave it")
    assert not game.do("go to e1").options("go to")


def test_the_moves_of_a_turn_share_its_four_steps():
    game = Scene().next_tiles("1 nuts").do("play the hunter", "go to f2", "explore", "leave it")
    assert game.options("go to") == within(1, of="f2")


def test_a_character_may_look_without_moving():
    assert "explore" in Scene().stand("hunter", "a1").do("play the hunter").options()


def test_a_character_looks_at_no_more_than_two_tiles():
    game = Scene().next_tiles("1 nuts", "1 herbs").do("play the hunter")
    game.do("go to e3", "explore", "leave it", "go to e2", "explore", "leave it")
    assert "turn up the tile" not in game.options()
    assert game.do("go to e1").options() == {"end turn"}


def test_steps_and_looks_are_new_each_turn():
    game = Scene().next_tiles("1 nuts", "1 herbs").do("play the hunter")
    game.do("go to e3", "explore", "leave it", "go to f1", "explore", "leave it", "end turn").pass_turns()
    assert game.do("play the hunter").options("go to") == within(4, of="f1")
    assert "turn up the tile" in game.options()


def test_exploring_draws_the_top_tile_and_one_not_taken_stays_on_its_space():
    game = Scene().next_tiles("2 herbs").do("play the hunter", "go to e3", "explore", "leave it")
    assert (game.tile_on("e3"), game.space("e3").claim, len(game.state.stack)) == ("2 herbs", NOBODY, 23)


def test_the_village_cannot_be_explored():
    assert "explore" not in Scene().do("play the hunter").options()


@pytest.mark.parametrize("owner", [0, 1])
def test_a_claimed_space_cannot_be_explored(owner):
    assert Scene().claim("e3", seat=owner).do("play the hunter", "go to e3").options() == {"end turn"}


def test_a_space_with_a_tile_is_turned_up_and_not_explored():
    game = Scene().put(e3="deer").do("play the hunter", "go to e3")
    assert game.options() == {"turn up the tile", "end turn"}


def test_nothing_can_be_explored_once_the_stack_is_empty():
    game = Scene().only_tiles("1 nuts").do("play the hunter", "go to e3", "explore", "leave it", "go to e2")
    assert game.options() == {"end turn"}


@pytest.mark.parametrize(("role", "tile"), [("hunter", "2 nuts"), ("gatherer", "deer")])
def test_turning_up_a_wrong_tile_still_uses_a_look(role, tile):
    game = Scene().put(e2=tile).meet(role, tile)
    assert game.options() == {"leave it"}
    game.do("leave it", "go to e2", "turn up the tile", "leave it", "go to e1")
    assert game.options() == {"end turn"}


@pytest.mark.parametrize(
    ("role", "tile", "taking"), [("hunter", "deer", "attack with club"), ("gatherer", "1 nuts", "collect")]
)
def test_taking_a_tile_claims_its_space_and_ends_the_turn(role, tile, taking):
    game = Scene().give("club").rolls(18).meet(role, tile).do(taking)
    assert (game.tiles(), game.tile_on("e3"), game.space("e3").claim) == ([tile], None, 0)
    assert game.waiting() == [1]


def test_the_second_look_may_take_a_tile():
    game = Scene().next_tiles("1 nuts").meet("gatherer", "deer")
    assert game.do("leave it", "go to e2", "explore", "collect").tiles() == ["1 nuts"]
