from collections import Counter
from random import Random

import pytest
from scipy import stats

from playbench.lab.estimates import Scale, estimate, holm


@pytest.mark.parametrize(("wins", "games"), [(0, 40), (7, 40), (500, 1000), (40, 40)])
def test_a_win_rate_has_wilsons_interval(wins, games):
    found = estimate(Scale.SHARE, {(1, 1): wins, (0, 1): games - wins})
    expected = stats.binomtest(wins, games).proportion_ci(method="wilson")
    assert (found.low, found.high) == pytest.approx(tuple(expected), abs=0.003)


def test_a_mean_has_students_interval_and_test():
    values = [3, 5, 5, 8, 13, 21, 2, 5]
    found = estimate(Scale.AVERAGE, Counter((value, 1) for value in values))
    assert (found.low, found.high) == pytest.approx(tuple(stats.ttest_1samp(values, 0).confidence_interval()))
    assert found.p_value(4, above=True) == pytest.approx(stats.ttest_1samp(values, 4, alternative="greater").pvalue)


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


def test_a_few_equal_pairs_are_not_certainty():
    assert estimate(Scale.DIFFERENCE, {(0, 1): 20}).high > 0.1


def test_no_data_gives_no_estimate():
    assert estimate(Scale.SHARE, {}) is None


def test_holms_method_stops_at_the_first_failure():
    assert holm([0.01, 0.04, 0.03, 0.005], 0.05) == [True, False, False, True]
