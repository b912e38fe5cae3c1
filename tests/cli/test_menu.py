"""How the terminal offers moves, and reads what is typed."""

import pytest

from playbench.cli.move_menu import Menu, doubt

ORDERS = [
    *(f"{trade} at aurora for {price}" for trade in ("sell grain", "buy medicine") for price in range(2, 13)),
    "close the box",
]
BIDS = ["pass", *(f"bid {amount}" for amount in range(1, 120))]


def test_moves_that_differ_only_in_their_amount_make_one_entry():
    assert " ".join(" ".join(Menu(ORDERS).lines).split()) == (
        "1) sell grain at aurora for 2 to 12 2) buy medicine at aurora for 2 to 12 3) close the box "
        'Add the amount: "1 7" is sell grain at aurora for 7.'
    )
    assert Menu(BIDS).lines == ["bid 1 to 119, or pass"]


@pytest.mark.parametrize(
    ("moves", "typed", "meant"),
    [
        (ORDERS, "2 12", "buy medicine at aurora for 12"),
        (ORDERS, "3", "close the box"),
        (ORDERS, "clo", "close the box"),
        (ORDERS, "med 2", "buy medicine at aurora for 2"),
        (ORDERS[11:], "2", "close the box"),
        (BIDS, "1", "bid 1"),
        (BIDS, "b 11", "bid 11"),
        (BIDS, "p", "pass"),
        (["fly skiff to ash", "fly barge to ash", "end move"], "barge ash", "fly barge to ash"),
        (["go to e3", "go to e4"], "e3", "go to e3"),
    ],
)
def test_a_move_is_picked_by_its_number_its_amount_or_some_of_its_words(moves, typed, meant):
    assert Menu(moves).fitting(typed) == [meant]


@pytest.mark.parametrize("typed", ["", "4", "1 13", "grain 1", "7 grain", "ore 7"])
def test_nothing_is_guessed_from_what_fits_no_move(typed):
    assert Menu(ORDERS).fitting(typed) == []


@pytest.mark.parametrize("typed", ["1", "grain"])
def test_an_order_without_its_price_is_asked_about(typed):
    assert doubt(Menu(ORDERS).fitting(typed)) == "That could be: sell grain at aurora for 2 to 12."
