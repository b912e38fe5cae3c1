import icepool
import pytest

from playbench.lab.playtest import stopping
from playbench.lab.playtest.run import run_playtests
from playbench.lab.workers.batches import Experiment
from tests.support import toy, version_of

GAMES = 4000


def played(lab, *settings, seed=0):
    games = Experiment(version_of(toy("dice_race"), *settings, players=2), ("heuristic",) * 2, seed, GAMES)
    return run_playtests(lab, [games], "quick", looks=stopping.looks_for(games))[0]


@pytest.fixture
def _games_are_costly(monkeypatch):
    monkeypatch.setattr(stopping, "_WORTH_SAVING", 0)


def test_games_that_take_a_moment_are_all_played(lab):
    assert played(lab, "head_start=50").main.games == GAMES


@pytest.mark.usefixtures("_games_are_costly")
def test_a_plain_answer_comes_early_with_its_finding(lab):
    lopsided = played(lab, "head_start=50")
    assert lopsided.main.games == GAMES // 4
    assert "seat_advantage" in {finding.check.concern.kind for finding in lopsided.findings}


@pytest.mark.usefixtures("_games_are_costly")
def test_intervals_hold_the_truth_as_often_as_they_claim_wherever_the_runs_stop(lab, monkeypatch):
    """The worst case: one share, a little beyond its limit, decides the stop. Each seat rolls eight dice."""
    lead = 8 @ icepool.d6 + 1 - 8 @ icepool.d6
    truth = float(lead.probability(">", 0) + lead.probability(0) / 2)
    checks = stopping.main_checks
    monkeypatch.setattr(stopping, "main_checks", lambda *of: [c for c in checks(*of) if "seat" in c.concern.kind])
    tallies = [played(lab, "head_start=1", seed=seed).main for seed in range(60)]
    assert len({tally.games for tally in tallies}) > 1
    shares = [tally.estimate("seat_wins/0") for tally in tallies]
    assert sum(not share.low <= truth <= share.high for share in shares) <= 6
