from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from playbench.engine.play.match import Match
from playbench.engine.play.views import snapshot
from playbench.engine.settings.rulebook import rulebook
from playbench.errors import BadInputError
from playbench.kit import NOBODY
from playbench.services.replaying import replay_file
from tests.support import FIXTURES, version_of


def after(rounds, *settings, players=None):
    match = Match(version_of("outbid", *settings, players=players or len(rounds[0])), 0)
    for bids in rounds:
        for seat, bid in enumerate(bids):
            if bid is not None:
                match.play(seat, f"bid {bid}")
    return match


def bids_open_to(match, seat):
    return [move.amount for move in match.legal_moves(seat)]


def test_the_designers_worked_example():
    result = replay_file(FIXTURES / "outbid-designers-example.json").result
    assert (result.finished, result.scores, result.winners) == (True, [6.5, 0.5, 2, 1], [0])


@pytest.mark.parametrize("players", [1, 13])
def test_it_is_for_two_to_twelve(players):
    with pytest.raises(BadInputError, match="2 to 12 players"):
        version_of("outbid", players=players)


def test_everyone_starts_with_ten_and_must_bid_at_least_one():
    match = after([], players=12)
    assert [bids_open_to(match, seat) for seat in range(12)] == [list(range(1, 11))] * 12


def test_every_bid_is_spent_and_only_the_highest_scores():
    match = after([[4, 7, 2]])
    assert [max(bids_open_to(match, seat)) for seat in range(3)] == [6, 3, 8]
    assert match.scores() == [0, 1, 0]


def test_three_thirds_make_exactly_one():
    assert after([[1, 1, 1]] * 3).scores() == [1, 1, 1]


def test_bids_may_come_in_any_order_and_stay_secret_until_all_are_in():
    low, high = after([[None, None, 2]]), after([[None, None, 9]])
    assert low.waiting() == [0, 1]
    for seat in (0, 1, NOBODY):
        assert snapshot(low.view(seat)) == snapshot(high.view(seat))
        assert low.log(seat) == high.log(seat) == ["Player 3 has bid."]


def test_the_game_ends_when_every_purse_is_empty_and_ties_share_the_win():
    match = after([[6, 4]])
    assert not match.state.over
    match = after([[6, 4], [4, 6]])
    assert (match.state.over, match.winners()) == (True, [0, 1])


def test_a_player_with_nothing_makes_no_move_and_cannot_score():
    match = after([[10, 1], [None, 1]])
    assert (match.waiting(), match.scores()) == ([1], [1, 1])


def test_a_purse_below_the_minimum_is_bid_whole():
    match = after([[8, 3]], "min_bid=3")
    assert (bids_open_to(match, 0), bids_open_to(match, 1)) == ([2], [3, 4, 5, 6, 7])


def test_three_rounds_in_a_row_with_no_bid_score_nothing_and_end_the_game():
    assert not after([[0, 0], [0, 0], [1, 0], [0, 0], [0, 0]], "min_bid=0").state.over
    match = after([[1, 0], [0, 0], [0, 0], [0, 0]], "min_bid=0")
    assert (match.state.over, match.scores()) == (True, [1, 0])


def test_purses_and_past_bids_are_public():
    match = after([[4, 7]])
    assert {"Player 1 bid 4.", "Player 2 bid 7."} <= set(match.log(NOBODY))
    assert [(p.purse_at_least, p.purse_at_most) for p in match.view(NOBODY).players] == [(6, 6), (3, 3)]


def test_with_hidden_purses_only_the_winning_bid_is_announced():
    low, high = after([[1, 7]], "hidden_purses=true"), after([[6, 7]], "hidden_purses=true")
    for seat in (1, NOBODY):
        assert snapshot(low.view(seat)) == snapshot(high.view(seat))
        assert low.log(seat) == high.log(seat)
    assert "Player 2 wins round 1 with 7 coins." in low.log(NOBODY)


@given(st.integers(2, 12), st.integers(0, 3), st.booleans(), st.randoms(use_true_random=False))
def test_scores_match_an_independent_count_and_hidden_purses_lie_within_their_bounds(players, least, hidden, random):
    match = after([], f"min_bid={least}", f"hidden_purses={hidden}", "purse=6", players=players)
    expected = [Fraction(0)] * players
    while waiting := match.waiting():
        bids = {seat: random.choice(bids_open_to(match, seat)) for seat in waiting}
        winners = [seat for seat, bid in bids.items() if 0 < bid == max(bids.values())]
        for seat, bid in bids.items():
            match.play(seat, f"bid {bid}")
            expected[seat] += Fraction(1, len(winners)) if seat in winners else 0
        assert all(p.purse_at_least <= p.purse <= p.purse_at_most for p in match.state.players)
    assert match.scores() == [float(score) for score in expected]


def test_the_rulebook_takes_its_numbers_from_the_settings():
    version = version_of("outbid", "purse=17", "min_bid=0", "idle_rounds=4")
    text = rulebook(version.game, version.settings)
    assert "17 coins" in text
    assert "4 rounds in a row" in text
