"""What rivals and spectators see."""

import pytest

from playbench.games.star_trader.art.terminal import describe
from playbench.kit import HIDDEN, NOBODY
from tests.games.star_trader.scene import ALL_NEWS, Scene


def assert_alike_to_all_but_seat_0(one, other):
    assert one.known_to(0) != other.known_to(0)
    for seat in (1, NOBODY):
        assert one.known_to(seat) == other.known_to(seat)
    assert one.legal_moves(1) == other.legal_moves(1)
    assert describe(one.view(1), 1) == describe(other.view(1), 1)


def ordering(*moves):
    return Scene().fleets("Skiff at Ash with 1 fuel", "Skiff at Ash").stay().do(*moves)


@pytest.mark.parametrize("ending", [(), ("close the box",)], ids=["open", "closed"])
@pytest.mark.parametrize(
    "other",
    [
        (),
        ("buy ore at ash for 9",),
        ("sell fuel at ash for 4",),
        ("buy silk at ash for 4", "buy ore at ash for 4"),
        ("buy ore at ash for 4", "withdraw the order for ore at ash"),
    ],
)
def test_nothing_shows_of_the_orders_in_a_box_or_of_how_many_there_are(other, ending):
    assert_alike_to_all_but_seat_0(ordering("buy ore at ash for 4", *ending), ordering(*other, *ending))


def test_a_withdrawn_order_is_never_revealed():
    dithered = ordering("buy ore at ash for 4", "withdraw the order for ore at ash")
    assert dithered.trade().known_to(1) == ordering().trade().known_to(1)


@pytest.mark.parametrize("other", ["bid 30", "pass"])
def test_a_sealed_bid_looks_like_any_other_and_like_a_pass(other):
    assert_alike_to_all_but_seat_0(*(Scene().lot("Barge").trade().do(move) for move in ("bid 15", other)))


def test_bids_and_passes_are_shown_once_all_are_in():
    log = Scene(players=3).lot("Barge").trade().do("bid 15", "pass", "bid 17").log(NOBODY)
    assert {"Player 1 bid 15.", "Player 2 passed.", "Player 3 bid 17."} <= set(log)


@pytest.mark.parametrize("seat", [0, NOBODY])
def test_nobody_sees_the_order_of_either_deck(seat):
    one, other = Scene(*ALL_NEWS), Scene(*ALL_NEWS)
    other.state.news_deck.reverse()
    other.state.ship_deck.reverse()
    assert one.known_to(seat) == other.known_to(seat)
    assert (one.view(seat).news_deck, one.view(seat).ship_deck) == ([HIDDEN] * 4, [HIDDEN] * 7)
