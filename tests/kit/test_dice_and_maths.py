import math
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chisquare

from playbench.kit import Dice, exp, log, square_grid


def seeded(seed, stream=0):
    dice = Dice()
    dice.seed(seed, 0, stream)
    return dice


def test_the_generator_gives_the_published_xoshiro128_starstar_sequence():
    dice = Dice(a=1, b=2, c=3, d=4)
    expected = [11520, 0, 5927040, 70819200, 2031721883, 1637235492, 1287239034, 3734860849]
    assert [dice.bits() for _ in expected] == expected


def test_every_order_of_a_shuffle_is_equally_likely_from_neighbouring_seeds():
    orders = Counter()
    for seed in range(6000):
        items = [0, 1, 2, 3]
        seeded(seed).shuffle(items)
        orders[tuple(items)] += 1
    assert len(orders) == 24
    assert chisquare(list(orders.values())).pvalue > 0.001


def test_streams_of_one_seed_are_unrelated():
    pairs = Counter((seeded(seed, 0).roll(), seeded(seed, 1).roll()) for seed in range(3600))
    assert len(pairs) == 36
    assert chisquare(list(pairs.values())).pvalue > 0.001


@given(st.floats(-40, 40))
def test_exp_and_log_agree_with_the_standard_library(x):
    assert exp(x) == pytest.approx(math.exp(x), rel=1e-8)
    assert log(math.exp(x)) == pytest.approx(x, abs=1e-8)


def test_a_square_grid_has_orthogonal_steps_and_spreadsheet_names():
    grid = square_grid(3, 2)
    assert grid.names == ("a1", "b1", "c1", "a2", "b2", "c2")
    assert grid.neighbours[1] == (0, 2, 4)
    assert grid.distances[0] == (0, 1, 2, 1, 2, 3)
