from math import inf

import pytest

from playbench.lab.compare.improvement import Rematch, judge
from playbench.lab.playtest.run import run_playtests
from playbench.lab.tuning.targets import Target
from playbench.lab.workers.batches import Experiment
from tests.support import toy, version_of


def rematch(lab, before, after):
    versions = (version_of(toy("long_walk"), *changes) for changes in (before, after))
    experiments = [Experiment(version, ("random",) * 2, 0, 600) for version in versions]
    return [Rematch(*run_playtests(lab, experiments, "quick", paired=True))]


@pytest.mark.parametrize(
    ("low", "high", "is_better"), [(5, inf, True), (5, 6, True), (4.4, 4.5, False), (3, 6, False), (-inf, 3, False)]
)
def test_a_clear_change_is_better_only_if_it_ends_clearly_nearer(lab, low, high, is_better):
    """A die averages 3.5 rounds, and the change makes that 5.5."""
    judgement = judge(rematch(lab, [], ["extra_rounds=2"]), [Target("length.rounds", 2, low, high)])
    assert judgement.is_advisable == is_better


def test_a_fault_that_was_there_before_does_not_count_against_a_change(lab):
    aims = [Target("length.rounds", 2, 5, 6)]
    played = rematch(lab, ["head=200"], ["head=200", "extra_rounds=2"])
    assert played[0].after.findings
    assert judge(played, aims).is_advisable
    assert judge(rematch(lab, [], ["head=200", "extra_rounds=2"]), aims).findings


def test_games_that_stop_ending_count_against_a_change_that_is_otherwise_better(lab):
    judgement = judge(rematch(lab, [], ["extra_rounds=2", "trap=6"]), [Target("length.rounds", 2, 5, inf)])
    assert (judgement.is_clearly_better, judgement.is_advisable) == (True, False)
    assert judgement.unfinished[0].after == pytest.approx(1 / 6, abs=0.05)
