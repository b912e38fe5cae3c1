from collections import Counter
from math import inf
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from playbench.lab.statistics.estimates import Scale, estimate, holm, share_of


def yes_or_no(hits, games, scale=Scale.SHARE):
    return estimate(scale, {(1, 1): hits, (0, 1): games - hits})


@pytest.mark.parametrize(("wins", "games"), [(0, 1), (0, 40), (2, 20), (7, 40), (500, 1000), (40, 40), (3, 10**7)])
def test_a_win_rate_has_the_exact_binomial_interval(wins, games):
    expected = tuple(stats.binomtest(wins, games).proportion_ci(method="exact"))
    for found in (yes_or_no(wins, games), share_of(wins, games)):
        assert (found.low, found.high) == pytest.approx(expected, rel=1e-4)


@pytest.mark.parametrize(
    ("hits", "games", "limit", "side"),
    [(2, 20, 0.01, "greater"), (0, 50, 0.05, "less"), (20, 20, 0.75, "greater"), (440, 1000, 0.5, "less")],
)
def test_a_share_has_the_exact_binomial_test(hits, games, limit, side):
    expected = stats.binomtest(hits, games, limit, side).pvalue
    assert yes_or_no(hits, games).p_value(limit, above=side == "greater") == pytest.approx(expected)


def test_a_mean_is_never_surer_than_students_test_and_agrees_with_it_over_many_games():
    dice = Random(1)
    for games, slack in ((2, 0.01), (8, 0.2), (2000, 0.05)):
        values = [dice.gauss(10, 3) for _ in range(games)]
        found, test = estimate(Scale.AVERAGE, Counter((value, 1) for value in values)), stats.ttest_1samp(values, 0)
        low, high = test.confidence_interval()
        assert 1 - 1e-9 <= (found.high - found.low) / (high - low) <= 1 + slack
        assert found.p_value(0, above=True) >= test.pvalue / 2 * (1 - 1e-9)


@pytest.mark.parametrize("scale", Scale)
@pytest.mark.parametrize("games", [1, 2, 5, 30])
@pytest.mark.parametrize("value", [0, 0.1, 1])
def test_equal_values_never_give_an_interval_of_no_width(scale, games, value):
    found = estimate(scale, {(value, 1): games})
    assert found.low <= found.mean <= found.high
    assert found.high - found.low > 0.1
    assert found.p_value(value + 0.01 if value < 1 else 0.99, above=value == 1) > 0.5


@pytest.mark.parametrize("scale", Scale)
@pytest.mark.parametrize("games", [5, 20, 60])
def test_a_rare_event_is_covered_nineteen_times_in_twenty_on_every_scale(scale, games):
    found = [yes_or_no(hits, games, scale) for hits in range(games + 1)]
    for chance in (0.002, 0.008, 0.03, 0.1, 0.2, 0.5, 0.97):
        weights = stats.binom.pmf(range(games + 1), games, chance)
        assert sum(weight for weight, one in zip(weights, found, strict=True) if one.low <= chance <= one.high) >= 0.95
        for above in (True, False):
            assert (
                sum(w for w, one in zip(weights, found, strict=True) if one.p_value(chance, above=above) <= 0.005)
                <= 0.005
            )


@pytest.mark.parametrize("games", [10, 30])
def test_a_share_of_many_cases_allows_for_a_rare_game_that_is_all_hits(games):
    dice, covered = Random(2), 0
    for _ in range(200):
        hits = (50 if dice.random() < 0.05 else int(dice.random() < 0.5) for _ in range(games))
        found = estimate(Scale.SHARE, Counter((count, 50) for count in hits))
        covered += found.low <= 0.05 + 0.95 * 0.01 <= found.high
    assert covered >= 190


@given(
    st.sampled_from(Scale),
    st.dictionaries(st.tuples(st.integers(-5, 10**6), st.integers(1, 1000)), st.integers(1, 10**7), min_size=1),
)
def test_any_games_give_an_interval_around_their_mean(scale, games):
    found = estimate(scale, games)
    assert -inf < found.low <= found.mean <= found.high < inf
    assert 0 <= found.p_value(0.5, above=found.mean > 0.5) <= 1


def test_intervals_cover_the_truth_when_the_cases_in_a_game_hang_together():
    random, covered = Random(1), 0
    for _ in range(400):
        games = Counter()
        for _ in range(100):
            chance, cases = random.choice([0.05, 0.55]), random.randint(5, 30)
            games[sum(random.random() < chance for _ in range(cases)), cases] += 1
        found = estimate(Scale.SHARE, games)
        covered += found.low <= 0.3 <= found.high
    assert 0.92 <= covered / 400 <= 0.98


def test_no_data_gives_no_estimate():
    assert estimate(Scale.SHARE, {}) is None


def test_holms_method_stops_at_the_first_failure():
    assert holm([0.01, 0.04, 0.03, 0.005], 0.05) == [True, False, False, True]
