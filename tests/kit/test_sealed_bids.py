import pytest

from playbench.kit import Payers, SealedBids, Ties
from playbench.kit.state.copying import seat_players


def auction(amounts, reserve, ties, payers):
    bids = SealedBids()
    seat_players(bids, len(amounts))
    bids.open(reserve, ties, payers)
    for seat in range(len(amounts)):
        bids.invite(seat)
    for seat, amount in enumerate(amounts):
        assert not bids.all_in()
        bids.place(seat, amount)
    assert bids.all_in()
    return bids


@pytest.mark.parametrize(
    ("amounts", "reserve", "ties", "payers", "winners", "payments"),
    [
        ([3, 5, 4], 1, Ties.ALL_WIN, Payers.EVERYONE, [1], [3, 5, 4]),
        ([3, 5, 4], 1, Ties.ALL_WIN, Payers.WINNERS, [1], [0, 5, 0]),
        ([5, 5, 4], 1, Ties.ALL_WIN, Payers.WINNERS, [0, 1], [5, 5, 0]),
        ([5, 5, 4], 1, Ties.NOBODY_WINS, Payers.WINNERS, [], [0, 0, 0]),
        ([5, 5, 4], 1, Ties.NOBODY_WINS, Payers.EVERYONE, [], [5, 5, 4]),
        ([0, 5, 4], 6, Ties.ALL_WIN, Payers.EVERYONE, [], [0, 0, 0]),
        ([0, 6, 4], 6, Ties.ALL_WIN, Payers.EVERYONE, [1], [0, 6, 0]),
    ],
)
def test_who_wins_and_who_pays(amounts, reserve, ties, payers, winners, payments):
    bids = auction(amounts, reserve, ties, payers)
    assert [seat for seat in range(3) if bids.has_won(seat)] == winners
    assert [bids.owed_by(seat) for seat in range(3)] == payments


def test_a_bid_cannot_be_changed():
    with pytest.raises(AssertionError, match="already bid"):
        auction([1, 2], 1, Ties.ALL_WIN, Payers.WINNERS).place(0, 9)
