"""`tune` advises a change only if it clearly beats no change, and breaks nothing else."""

import pytest

from playbench.services.runs.setup import RunOptions, Silence
from playbench.services.tuning import tune
from tests.support import toy, version_of


class Warnings(Silence, list):
    warn = list.append


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def tuned(vary, targets, *settings, games=150, **more):
    options = RunOptions(bots=["random"], games=games, depth="quick", is_in_process=True, **more)
    return tune(version_of(toy("long_walk"), *settings), vary, targets, options, trials=12).document


def changes(document):
    return {change["key"]: change["after"] for change in document["changes"]}


def test_a_fair_game_gets_no_advice_to_waste_rolls_even_if_the_range_leaves_out_its_own_value():
    studies = [tuned(["wasted_rolls=3..6"], ["fair-seats"], games=60, seed=seed) for seed in range(10)]
    assert [changes(study) for study in studies] == [{}] * 10


def test_a_real_cure_is_advised_without_the_luck_that_rode_along():
    for seed in range(2):
        study = tuned(["head=0,60", "wasted_rolls=0..4"], ["fair-seats"], "head=60", seed=seed)
        assert changes(study) == {"head": 0}
        assert study["targets"][0]["unchanged"]["low"] > 0.65


def test_a_target_is_met_only_if_its_whole_interval_is_within_it():
    for target, games, verdict in (("50%", 20, "too few games"), ("40..60%", 200, "met"), ("70%", 100, "missed")):
        study = tuned(["cliff=98,99"], [f"seats.0.win_rate={target}"], games=games)
        assert (study["met"], study["targets"][0]["verdict"]) == (verdict == "met", verdict)


@pytest.mark.parametrize("target", ["rounds=1..2", "winning_score=..120"])
def test_a_version_whose_long_games_never_end_is_not_advised(target):
    study = tuned(["trap=2..7"], [target])
    assert (changes(study), study["met"], study["confirmed"]["cut_short"]) == ({}, False, 0)


def test_a_change_that_brings_a_serious_finding_is_turned_down_with_the_reason():
    study = tuned(["head=0,200"], ["winning_score=330..420"])
    assert changes(study) == {}
    assert "Player 1 has the better seat" in " ".join(study["turned_down"][0]["reasons"])
    assert changes(tuned(["head=0,200", "extra_rounds=0,3"], ["winning_score=330..420"])) == {"extra_rounds": 3}


def test_a_fault_that_the_targets_ask_for_is_no_obstacle():
    assert changes(tuned(["head=0,60"], ["seats.0.win_rate=70..90%"])) == {"head": 60}


def test_a_change_that_spoils_another_target_is_turned_down():
    study = tuned(["extra_rounds=0,3"], ["winning_score=360..380", "rounds=2..5"])
    assert changes(study) == {}
    assert study["turned_down"][0]["reasons"] == ["It spoils a target: Rounds."]


def test_a_version_in_which_the_code_fails_is_left_out_and_named():
    warnings = Warnings()
    study = tuned(["extra_rounds=0..9"], ["rounds=5..20"], "cliff=9", progress=warnings)
    assert changes(study) == {"extra_rounds": 2}
    assert "long_walk.py, line" in warnings[0]
