import random
from math import sqrt
from statistics import mean, stdev

import pytest
from scipy import stats

from playbench.lab.compare.comparison import Comparison
from playbench.lab.playtest.results import results_document
from playbench.lab.playtest.run import run_playtest, run_playtests
from playbench.lab.statistics.columns import Columns, GameMeasures
from playbench.lab.statistics.differences import difference
from playbench.lab.statistics.tally import Tally
from playbench.lab.workers.batches import Experiment, play_batch
from playbench.report.charts.versions import lookup
from playbench.report.comparison_summary import in_sentences
from tests.support import toy, version_of


def experiments(game, variants, games, seed, bot="heuristic"):
    return [Experiment(version_of(game, *changes, players=2), (bot, bot), seed, games) for changes in variants]


def compared(lab, *variants, game=None, games=400, seed=0, depth="quick", bot="heuristic"):
    played = run_playtests(lab, experiments(game or toy("dice_race"), variants, games, seed, bot), depth, paired=True)
    return Comparison([",".join(changes) for changes in variants], played)


def by_path(comparison):
    return {change.path: change for change in comparison.of(1)}


def paired_tallies(games):
    """`games` holds, for each game, a function for each experiment that takes its measures."""
    tallies, measured = (Tally(), Tally()), ([], [])
    for pair in games:
        for own, measure in zip(measured, pair, strict=True):
            own.append(GameMeasures())
            measure(own[-1])
    for tally, own in zip(tallies, measured, strict=True):
        tally.add(Columns.of(own))
    tallies[1].pairing.add(*map(Columns.of, measured))
    return tallies


def test_a_version_compared_with_itself_shows_no_difference(lab):
    comparison = compared(lab, [], [], depth="usual", games=1000)
    assert {change.verdict for change in comparison.metrics} == {"no difference found"}
    assert {(change.interval.low, change.interval.high) for change in comparison.metrics} == {(0, 0)}
    assert comparison.findings == comparison.rule_changes(1) == []


def test_a_change_that_only_stirs_the_luck_is_flagged_in_at_most_10_of_100_seeds(lab):
    comparisons = [compared(lab, [], ["wasted_rolls=1"], games=150, seed=seed) for seed in range(100)]
    assert all(by_path(comparison)["seats.0.score"].change.error > 0.1 for comparison in comparisons)
    assert sum(any(change.verdict == "different" for change in one.metrics) for one in comparisons) <= 10


def test_a_planted_head_start_is_found_exactly_and_its_finding_appears(lab):
    comparison = compared(lab, [], ["head_start=4"])
    changes = by_path(comparison)
    score = changes["seats.0.score"].interval
    assert 3 < score.low < score.mean == 4 < score.high < 5
    assert changes["seats.0.win_rate"].verdict == "different"
    assert changes["seats.1.score"].verdict == changes["length.rounds"].verdict == "no difference found"
    assert [str(change) for change in comparison.rule_changes(1)] == ["head_start: 0 to 4"]
    appeared = [(one.finding.check.concern.kind, one.has_appeared, one.is_clear) for one in comparison.findings]
    assert ("seat_advantage", True, True) in appeared
    gone = compared(lab, ["head_start=4"], []).findings
    assert [one.has_appeared for one in gone if one.finding.check.concern.kind == "seat_advantage"] == [False]


def test_an_items_worth_is_compared_too(lab):
    changes = by_path(compared(lab, [], ["item_points=[1,1,9]"], depth="usual"))
    assert changes["metrics.item_worth/sword"].verdict == "different"
    assert changes["metrics.item_worth/lamp"].verdict == "no difference found"


def test_too_few_games_is_told_from_no_difference_and_says_how_many_would_do(lab):
    few = by_path(compared(lab, [], ["wasted_rolls=1"], games=100))["seats.0.win_rate"]
    assert few.verdict == "too few games"
    # Independent halves: 3.3 standard errors of the square root of 0.5 / N must come within 5 points or so.
    assert 200 < few.games_needed < 10_000
    enough = by_path(compared(lab, [], ["wasted_rolls=1"], games=6000))["seats.0.win_rate"]
    assert (enough.verdict, enough.games_needed) == ("no difference found", None)


def test_each_variant_gets_the_results_that_it_would_get_alone(lab):
    variants = experiments(toy("dice_race"), [[], ["jackpot=9"]], 200, 3)
    together = run_playtests(lab, variants, "usual", paired=True)[1]
    alone = run_playtest(lab, variants[1], "usual")
    assert results_document(together, "", (), (), {}) == results_document(alone, "", (), (), {})


def test_batch_sizes_do_not_change_a_difference():
    variants = experiments(toy("dice_race"), [[], ["wasted_rolls=1"]], 30, 0)
    found = []
    for cuts in ([range(30)], [range(17, 30), range(17)]):
        tallies = Tally(), Tally()
        for numbers in cuts:
            for tally, batch in zip(tallies, play_batch(variants, numbers, "interpreted", True), strict=True):
                tally.merge(batch.tally)
        found.append([difference(*tallies, name) for name in sorted(tallies[0].scales)])
    assert found[0] == found[1]


def test_the_error_of_a_count_is_that_of_the_paired_t_test():
    dice = random.Random(1)
    counts = [(luck := dice.randrange(4), max(0, luck + dice.randrange(-1, 3))) for _ in range(200)]
    games = [[lambda m, n=n: n and m.count("kills", n) for n in pair] for pair in counts]
    changes = [after - before for before, after in counts]
    found = difference(*paired_tallies(games), "kills")
    assert (found.mean, found.error) == pytest.approx((mean(changes), stdev(changes) / sqrt(200)))


def test_the_interval_of_a_ratio_covers_the_truth_nineteen_times_in_twenty():
    dice, covered, within_two_errors = random.Random(2), 0, 0

    def pair():
        luck, tries = dice.gauss(0, 2), [dice.randrange(4), dice.randrange(4)]
        totals = [
            sum(luck + shift + dice.gauss(0, 1) for _ in range(n)) for shift, n in zip((0, 1), tries, strict=True)
        ]
        return [lambda m, t=total, n=n: m.average("price", t, n) for total, n in zip(totals, tries, strict=True)]

    for _ in range(300):
        found = difference(*paired_tallies([pair() for _ in range(100)]), "price").interval()
        covered += found.low <= 1 <= found.high
        within_two_errors += abs(found.mean - 1) <= 2 * found.error
    assert covered >= 285
    assert 275 <= within_two_errors <= 296


def change_in(kind, pairs):
    games = [[lambda m, n=n: getattr(m, kind)("x", n) for n in pair] for pair in pairs]
    return difference(*paired_tallies(games), "x")


@pytest.mark.parametrize("kind", ["share", "count", "average"])
def test_a_few_pairs_that_agree_leave_room_for_those_not_yet_seen(kind):
    found = change_in(kind, [(1, 1)] * 20)
    assert found.interval().high >= stats.binomtest(0, 20).proportion_ci().high - 1e-9
    assert found.verdict(1) == "too few games"


@pytest.mark.parametrize("kind", ["share", "count"])
@pytest.mark.parametrize("tests", [1, 40])
def test_twenty_pairs_give_no_more_false_alarms_than_promised(kind, tests):
    """Summed exactly over every way for the pairs to fall, when each is as likely to rise as to drop."""
    alarms = [
        (rises, drops, 20 - rises - drops)
        for rises in range(21)
        for drops in range(21 - rises)
        if change_in(kind, [(0, 1)] * rises + [(1, 0)] * drops + [(0, 0)] * (20 - rises - drops)).verdict(tests)
        == "different"
    ]
    assert (20, 0, 0) in alarms
    for chance in (0.05, 0.25, 0.4, 0.5):
        assert stats.multinomial.pmf(alarms, 20, [chance, chance, 1 - 2 * chance]).sum() <= 0.05 / tests


def test_a_version_whose_long_games_never_end_is_not_called_shorter(lab):
    comparison = compared(lab, [], ["trap=3"], game=toy("long_walk"), bot="random")
    changes, finished = by_path(comparison), [one.main.estimate("rounds").mean for one in comparison.playtests]
    assert finished[1] < finished[0] / 2
    assert changes["length.rounds"].interval.low > 0
    assert changes["metrics.winning_score"].verdict == "too many games never end"
    assert "Some games never end" in in_sentences(comparison, 1)[1]
    assert lookup(comparison.playtests[1], "rounds").low > finished[0]


def test_a_count_that_one_version_never_makes_is_zero_there_and_an_average_is_missing():
    games = [[lambda m: None, lambda m: (m.count("sales", 2), m.average("price", 3))]] * 30
    tallies = paired_tallies(games)
    assert (difference(*tallies, "sales").mean, difference(*tallies, "price")) == (2, None)
