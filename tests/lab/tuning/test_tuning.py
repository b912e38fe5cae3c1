import json
from math import inf

import pytest

from playbench.engine.settings.layers import resolve_settings
from playbench.engine.settings.toml_export import as_preset
from playbench.errors import BadInputError
from playbench.lab.compare.varied_settings import read_knobs
from playbench.lab.tuning.confirming import confirm
from playbench.lab.tuning.journal import JOURNAL, Journal
from playbench.lab.tuning.search import search
from playbench.lab.tuning.targets import Target, read_target
from playbench.lab.tuning.trials import Space, TrialRunner
from playbench.lab.workers.batches import Experiment
from tests.support import FIXTURES, toy, version_of


def study(lab, folder, vary, targets, *settings, trials=24, games=600, seed=0, game="dice_race"):
    version = version_of(toy(game), *settings, players=2)
    base = Experiment(version, ("heuristic" if game == "dice_race" else "random",) * 2, seed, games)
    space, typed = Space.around(read_knobs(version, vary, fractions=40)), [read_target(text, 2) for text in targets]
    runner = TrialRunner(lab, base, space, typed, Journal(folder, {"seed": seed}))
    return runner, confirm(runner, search(runner, trials, seed), games, "quick")


def test_a_planted_optimum_is_recovered_among_100_000_versions(lab, tmp_path):
    """Two dice average 7, so only 9 rounds give the second seat 63, and then only a start of 17 gives the first 80."""
    vary = [
        "rounds=1..40",
        "head_start=0..50",
        "wasted_rolls=0..9",
        "style=plain,fancy_free",
        "item_points=[1,1,1],[2,2,2]",
    ]
    runner, outcome = study(lab, tmp_path, vary, ["seats.1.score=62..64", "seats.0.score=79.3..80.7"])
    assert runner.space.values(outcome.best) == {
        "rounds": 9, "head_start": 17, "wasted_rolls": 0, "style": "plain", "item_points": [1, 1, 1],
    }  # fmt: skip


def test_the_smallest_change_that_will_do_wins_and_the_promising_get_more_games(lab, tmp_path):
    runner, outcome = study(lab, tmp_path, ["rounds=1..40", "jackpot=0..9"], ["length.rounds=11.5..30.5"])
    assert runner.space.values(outcome.best) == {"rounds": 12, "jackpot": 0}
    screened, promoted = ([trial.loss for trial in runner.trials if trial.games == games] for games in (100, 200))
    assert len(promoted) < len(screened) / 2
    assert max(promoted) < sorted(screened)[len(screened) * 3 // 4]


def test_a_game_that_already_meets_its_targets_is_left_alone(lab, tmp_path):
    runner, outcome = study(lab, tmp_path, ["head_start=0..9"], ["fair-seats=8%"])
    assert (outcome.changes(), outcome.unmet, len(runner.trials)) == ([], [], 1)


def test_targets_that_cannot_both_be_met_give_a_trade_off(lab, tmp_path):
    _, outcome = study(lab, tmp_path, ["head_start=0..12"], ["seats.0.score=39..41", "fair-seats=4%"])
    assert outcome.missed
    starts = [trial.candidate[0] for trial in outcome.trade_off()]
    assert min(starts) <= 1
    assert max(starts) >= 11


def test_a_target_may_be_for_another_number_of_players(lab, tmp_path):
    runner, outcome = study(lab, tmp_path, ["rounds=1..8"], ["turns@3=18"], games=50)
    assert runner.space.values(outcome.best) == {"rounds": 6}


def test_a_study_resumes_from_any_point_to_the_same_end(lab, tmp_path):
    arguments = (["rounds=1..40", "head_start=0..50"], ["seats.*.score=70..72"])
    whole, _ = study(lab, tmp_path, *arguments, trials=16, games=200)
    stored = json.loads((tmp_path / JOURNAL).read_text())
    kept = dict(list(stored["measured"].items())[:12])
    (tmp_path / JOURNAL).write_text(json.dumps(stored | {"measured": kept}))
    assert len(Journal(tmp_path, {"seed": 0}).entries) == 12
    resumed, _ = study(lab, tmp_path, *arguments, trials=16, games=200)
    assert resumed.trials == whole.trials


def test_a_journal_of_format_1_is_read_and_only_for_its_own_question(tmp_path):
    stored = (FIXTURES / "study-format-1.json").read_text()
    (tmp_path / JOURNAL).write_text(stored)
    journal = Journal(tmp_path, json.loads(stored)["question"])
    assert journal.entries["50 games of stream 1: rounds=4"][0].mean == 4
    for content, question in ((stored, {"seed": 1}), (stored[:40], {}), ("[]", {})):
        (tmp_path / JOURNAL).write_text(content)
        assert Journal(tmp_path, question).is_another_study


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("minutes=30..45", Target("minutes", 4, 30, 45)),
        ("length.rounds = 12", Target("length.rounds", 4, 12, 12)),
        ("comebacks=20%..", Target("last_place_wins/50", 4, 0.2, inf)),
        ("cut_short=..1%", Target("cut_short", 4, -inf, 0.01)),
        ("by_role.*.win_rate@2=42..58%", Target("by_role.*.win_rate", 2, 0.42, 0.58)),
        ("Fair Seats=5%", Target("seats.*.win_rate", 4, 0.2, 0.3)),
    ],
)
def test_a_target_is_read_as_typed(text, expected):
    assert read_target(text, 4) == expected


@pytest.mark.parametrize(
    ("vary", "target", "cause"),
    [
        ("rounds=1..5", "minutes", "Write METRIC=VALUE"),
        ("rounds=1..5", "minutes=9..3", "lower end comes first"),
        ("rounds=1..5", "minutes=nan", "not a number"),
        ("rounds=1..5", "minuets=3", "Unknown metric 'minuets'. Did you mean"),
        ("rounds=1..5", "seats.0.win_rate=45..55", "is a share"),
        ("rounds=1..5", "fair-seats=3", "such as 3%"),
        ("rounds=1..5", "fair-factions", "Unknown metric"),
        ("rounds", "minutes=3", "Write KEY=1..5"),
        ("rouds=1..5", "minutes=3", "Did you mean 'rounds'"),
        ("rounds=0..5", "minutes=3", "from 1 to 1000"),
        ("rounds=5..1", "minutes=3", "runs upward"),
        ("rounds=1..5:0.5", "minutes=3", "whole number"),
        ("rounds=1...5", "minutes=3", "runs upward"),
        ("rounds=1..999999999", "minutes=3", "over 10,000 values"),
        ("style=1..2", "minutes=3", "not a number"),
        ("style=plain,odd", "minutes=3", "Unknown choice 'odd'"),
    ],
)
def test_a_bad_range_or_target_is_refused_with_its_cause(lab, tmp_path, vary, target, cause):
    with pytest.raises(BadInputError, match=cause):
        study(lab, tmp_path, [vary], [target], games=20)


def test_knobs_reach_table_cells_by_pattern_and_stop_at_a_settings_limits():
    knobs = read_knobs(version_of("hunt-or-gather"), ["Animals.*r.life=+-2", "recall=0..1:0.25"], fractions=10)
    assert {knob.key: list(knob.values) for knob in knobs} == {
        "animals.deer.life": [1, 2, 3, 4],
        "animals.boar.life": [1, 2, 3, 4, 5],
        "animals.bear.life": [2, 3, 4, 5, 6],
        "recall": [0, 0.25, 0.5, 0.75, 1],
    }


def test_a_written_preset_gives_back_exactly_the_tuned_settings(tmp_path):
    (tmp_path / "plants.csv").write_text("name,ones,twos,threes\nfigs,3,3,3\n")
    changes = ["weapons.bare-hands.damage=2", "board.shape=hex", f"plants={tmp_path / 'plants.csv'}"]
    tuned = version_of("hunt-or-gather", *changes, preset="playtest-5")
    text = as_preset(tuned.settings, resolve_settings(tuned.game, "playtest-5"), "About.", "playtest-5", ["a\nb = 1"])
    (tmp_path / "tuned.toml").write_text(text)
    assert resolve_settings(tuned.game, rules=tmp_path / "tuned.toml") == tuned.settings
    assert "bear" not in text
