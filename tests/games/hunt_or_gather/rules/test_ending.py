"""The end of the game, the score and ties."""

import pytest

from tests.games.hunt_or_gather.scene import SPECTATOR, Scene

DRAW = ("play the hunter", "go to e3", "explore", "leave it", "end turn")


def seats_still_to_play(game):
    seats = []
    while game.waiting():
        seats += game.waiting()
        game.pass_turns()
    return seats


def ended(*tracks, predictions=None, claims=(), assignments=()):
    game = Scene(*assignments, players=len(tracks), predictions=predictions or ["hunt"] * len(tracks))
    for seat, (hunt, gather) in enumerate(tracks):
        game.points(hunt, gather, seat)
    for seat, spaces in enumerate(claims):
        game.claim(*spaces.split(), seat=seat)
    seats_still_to_play(game.only_tiles("1 nuts").do(*DRAW))
    return game


def test_after_the_last_tile_that_turn_finishes_and_everyone_gets_one_more():
    game = Scene(players=3).only_tiles("1 nuts").pass_turns().do(*DRAW[:-1], "go to e1", "end turn")
    assert seats_still_to_play(game) == [2, 0, 1]
    assert game.state.over


def test_taking_the_last_tile_brings_on_the_end_too():
    game = Scene().only_tiles("1 nuts").do("play the gatherer", "go to e3", "explore", "collect")
    assert seats_still_to_play(game) == [1, 0]


@pytest.mark.parametrize("players", [2, 5])
def test_after_five_rounds_with_no_draw_everyone_gets_one_more_turn(players):
    assert seats_still_to_play(Scene(players=players)) == list(range(players)) * 6


def test_a_draw_starts_the_count_of_five_rounds_again():
    game = Scene().next_tiles("1 nuts").pass_turns(9).do(*DRAW)
    assert len(seats_still_to_play(game)) == 5 * 2 + 2


def test_turning_up_a_tile_is_not_a_draw():
    game = Scene().pass_turns(9).meet("hunter", "1 nuts").do("leave it", "end turn")
    assert seats_still_to_play(game) == [0, 1]


def test_a_draw_in_the_last_round_does_not_put_off_the_end():
    assert seats_still_to_play(Scene().only_tiles("1 nuts").pass_turns(10).do(*DRAW)) == [1]


def test_the_score_is_the_lower_of_the_two_tracks():
    game = ended((30, 4), (7, 30))
    assert (game.scores(), game.winners()) == ([4, 7], [1])


def test_unsold_tiles_and_cards_score_nothing():
    game = Scene().give("bear", "3 nuts", "club")
    seats_still_to_play(game)
    assert game.scores() == [0, 0]


def test_the_largest_connected_group_of_claims_scores_five():
    assert ended((0, 0), (0, 0), claims=["a1 a2 c1 c2 j7", "g1 g2 h2"]).scores() == [0, 5]


def test_claims_do_not_connect_diagonally_through_the_village_or_round_the_edge():
    assert ended((0, 0), (0, 0), claims=["a1 b2 d4 f4 j2 a3", "g7 h7"]).scores() == [0, 5]


def test_all_who_tie_for_the_largest_group_score_it():
    assert ended((0, 0), (0, 0), (0, 0), claims=["a1 a2", "c1", "g1 g2"]).scores() == [5, 0, 5]


def test_with_no_claims_at_all_nobody_gets_the_territory_bonus():
    assert ended((0, 0), (0, 0)).scores() == [0, 0]


@pytest.mark.parametrize(("leader", "scores"), [((20, 0), [5, 0, 5]), ((0, 20), [0, 5, 0])])
def test_predicting_the_track_with_the_highest_marker_scores_five_whoever_owns_it(leader, scores):
    assert ended((0, 19), (19, 0), leader, predictions=["hunt", "gather", "hunt"]).scores() == scores


def test_it_is_the_single_highest_marker_that_counts_and_not_the_tracks_total():
    assert ended((0, 9), (0, 9), (10, 0), predictions=["hunt", "gather", "gather"]).scores() == [5, 0, 0]


def test_two_highest_markers_on_one_track_still_make_it_the_highest():
    assert ended((9, 0), (9, 0), predictions=["hunt", "gather"]).scores() == [5, 0]


def test_nobody_scores_the_prediction_if_the_two_tracks_tie():
    assert ended((9, 0), (0, 9), predictions=["hunt", "gather"]).scores() == [0, 0]


@pytest.mark.parametrize(
    ("assignments", "score"), [((), 13), (("ending.territory_bonus=10", "ending.prediction_bonus=20"), 33)]
)
def test_both_bonuses_add_to_the_lower_track(assignments, score):
    assert ended((8, 3), (0, 0), claims=["a1"], assignments=assignments).scores()[0] == score


def test_a_tie_for_the_win_goes_to_the_higher_other_track():
    game = ended((5, 6), (8, 5), (1, 40), predictions=["hunt"] * 3)
    assert (game.scores(), game.winners()) == ([5, 5, 1], [1])


def test_a_tie_on_the_other_track_too_is_shared():
    assert ended((5, 8), (8, 5), (1, 1)).winners() == [0, 1]


def test_predictions_are_revealed_at_the_end():
    last = [line.lower() for line in ended((1, 2), (3, 4), predictions=["gather", "hunt"]).log(SPECTATOR)[-2:]]
    assert "predicted gather" in last[0]
    assert "predicted hunt" in last[1]
