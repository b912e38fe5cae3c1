"""Piles, tracks, turn order and the open auction, in both backends."""

from collections import Counter
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from playbench.compiler.types.layout import Layout
from playbench.compiler.types.move_numbering import MoveNumbering
from playbench.engine.play.backends import CompiledMachine, InterpretedMachine
from playbench.kit import NOBODY, NOTHING, Dice, OpenAuction, Record, Track, TurnOrder, piles, up_to
from playbench.kit.maths import mix
from playbench.kit.state.copying import seat_players


class Parts(Record):
    deck: list[int] = up_to(20)
    hand: list[int] = up_to(20)
    discards: list[int] = up_to(20)
    track: Track
    order: TurnOrder
    auction: OpenAuction
    dice: Dice


def parts():
    seat_players(made := Parts(), 4)
    return made


def test_dealing_takes_from_the_top_and_an_empty_deck_is_made_from_the_discards():
    deck, hand, discards = [1, 2, 3], [], [7, 7]
    piles.deal(deck, hand, 5)
    assert (deck, hand) == ([], [3, 2, 1])
    assert [piles.draw(deck, discards, Dice()) for _ in range(3)] == [7, 7, NOTHING]
    assert list(piles.kinds_in([4, 2, 4, 2, 9])) == [4, 2, 9]


def test_a_bag_gives_each_piece_equally_often():
    (dice := Dice()).seed(1, 2, 3)
    drawn = Counter(piles.take_at_random([0, 1, 1, 2], dice) for _ in range(4000))
    assert [drawn[piece] / 4000 for piece in range(3)] == pytest.approx([0.25, 0.5, 0.25], abs=0.03)
    assert piles.take_at_random([], dice) == NOTHING


def test_on_a_track_the_first_to_arrive_is_ahead_and_markers_stop_at_the_ends():
    track = parts().track
    assert [track.advance(2, 9, end=5), track.advance(1, 5), track.advance(3, -2)] == [5, 5, 0]
    assert [track.seat_ranked(rank) for rank in (0, 1, 2, -1)] == [2, 1, 0, 3]


def test_turns_can_be_reversed_and_left():
    order = TurnOrder()
    order.start(4, first=2)
    order.reverse()
    assert order.seats == [2, 1, 0, 3]
    order.advance()
    order.drop_out(1)
    assert order.current == 0


@given(st.lists(st.integers(0, 3), min_size=1, max_size=12), st.integers(0, 11))
def test_sorting_the_turn_order_agrees_with_pythons_stable_sort(values, first):
    (order := TurnOrder()).start(len(values), first)
    expected = sorted(order.seats, key=values.__getitem__)
    order.lowest_first(values)
    assert order.seats == expected


@pytest.mark.parametrize(
    ("bids", "winner", "price"), [([2, 3, 0, 5, 0], 1, 5), ([0, 0, 0], NOBODY, 0), ([0, 0, 2], 0, 2), ([4, 0, 0], 1, 4)]
)
def test_an_open_auction_ends_when_all_but_the_leader_have_dropped_out(bids, winner, price):
    (auction := OpenAuction()).open(3, first=1, reserve=2)
    for amount in bids:
        assert not auction.is_over
        auction.bid(amount) if amount else auction.drop_out()
    assert (auction.is_over, auction.leader, auction.price) == (True, winner, price)


def use_them_all(parts, seed):
    dice, auction, digest = parts.dice, parts.auction, 0
    dice.seed(seed, 0, 0)
    while len(parts.deck) + len(parts.hand) + len(parts.discards) < 12:
        parts.deck.append(dice.below(5))
    piles.deal(parts.deck, parts.hand, 2)
    parts.discards.append(piles.draw(parts.deck, parts.discards, dice))
    if len(parts.hand) > 1:
        piles.move(parts.hand[0], parts.hand, parts.discards)
        parts.discards.append(piles.take_at_random(parts.hand, dice))
    parts.track.advance(dice.below(4), dice.roll() - 2, 9)
    parts.order.start(4, parts.track.seat_ranked(-1))
    parts.order.lowest_first(parts.track.spaces)
    parts.order.reverse()
    auction.open(4, parts.order.current)
    while not auction.is_over:
        if dice.below(2):
            auction.bid(auction.least_bid)
        else:
            auction.drop_out()
    for piece in piles.kinds_in(parts.discards):
        digest = mix(digest, piece)
    return mix(mix(digest, auction.leader), auction.price)


@cache
def machines():
    layout = Layout(4, MoveNumbering([]), {})
    return InterpretedMachine(parts(), layout), CompiledMachine(parts(), layout, [use_them_all])


def test_they_compile_and_agree_with_the_interpreter():
    interpreted, compiled = ([machine.call(use_them_all, seed) for seed in range(60)] for machine in machines())
    assert compiled == interpreted
    assert len(set(compiled)) > 30
