"""The weighing of choices, against a game that can be worked out by hand and one with planted faults."""

import json
import re
from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from playbench.lab.choices.cures.ladder import Ladder
from playbench.lab.choices.rows import rows_of
from playbench.lab.choices.study import study_choices
from playbench.lab.playtest.results import results_document
from playbench.lab.playtest.run import run_playtest
from playbench.lab.workers.batches import Experiment
from playbench.report.comparison_summary import in_sentences
from playbench.services.comparing import compare_versions
from playbench.services.playtesting import playtest
from playbench.services.replaying import replay_file
from playbench.services.runs.setup import RunOptions
from tests.support import TOYS, toy, version_of

PRIZES, BAZAAR = toy("prizes"), TOYS / "bazaar"
ABOUT_ROWS = ("overpowered_item", "useless_item", "overpowered_pair")


def options(folder, **more):
    return RunOptions(**{"bots": ["learned"], "games": 2000, "effort": 0.02, "out": folder, "force": True} | more)


def played(folder, game, *changes, players=None, **more):
    return playtest(version_of(game, *changes, players=players), options(folder, **more)).document


def studied(lab, game, *changes, players=None, bot="learned", games=2000, seed=0, effort=0.02):
    """With no report, no side experiments and no cures, which take most of the time."""
    lab, version = replace(lab, effort=effort), version_of(game, *changes, players=players)
    found = run_playtest(lab, Experiment(version, (bot,) * version.players, seed, games), "quick")
    study_choices(lab, found, with_cures=False)
    return results_document(found, "", (), (), {})


def named(results):
    return [(one["kind"], one["subject"]) for one in results["findings"] if one["kind"] in ABOUT_ROWS]


def choice(results, subject, move):
    (found,) = (one for one in results["choices"] if (one["subject"], one["move"]) == (subject, move))
    return found


def wins_from_behind(points):
    """With a die each, and half a win for a tie."""
    gaps = [own - points - rival for own, rival in product(range(6), repeat=2)]
    return float(Fraction(sum(2 * (gap > 0) + (gap == 0) for gap in gaps), 72))


def holds(estimate, value):
    """Its interval, made half as wide again."""
    return abs(estimate["mean"] - value) < 0.75 * (estimate["high"] - estimate["low"]) < 0.12


def test_worth_is_what_a_seat_loses_without_a_choice_or_by_taking_it(lab):
    results = studied(lab, PRIZES)
    cup, pin = choice(results, "Cup", "pick"), choice(results, "St. Pin", "pick")
    assert (cup["worth_by"], pin["worth_by"]) == ("banned", "steered")
    assert holds(cup["worth"], 0.5 - wins_from_behind(1))
    assert holds(pin["worth"], wins_from_behind(2) - 0.5)
    assert cup["taken_when_offered"]["mean"] > 0.9 > 0.05 > pin["taken_when_offered"]["mean"]
    assert holds(choice(results, "Gold", "dealt")["worth"], 0.0)
    assert named(results) == []


def test_a_dealt_row_is_weighed_by_the_shuffle(lab):
    """Gold meets straw two times in three, and then wins. So it wins 5 games in 6, and straw 1."""
    results = studied(lab, PRIZES, "lots.Gold.points=50", bot="random")
    assert holds(choice(results, "Gold", "dealt")["worth"], 2 / 3)
    assert choice(results, "Cup", "pick")["taken_when_offered"]["mean"] == pytest.approx(1 / 3, abs=0.04)


def test_a_name_stays_whole_and_stays_text_and_a_solo_game_is_weighed_too(tmp_path):
    results = played(tmp_path, PRIZES, "prizes.St. Pin.points=40", "prizes.St. Pin.name=St. <Pin>", players=1)
    assert named(results) == [("overpowered_item", "St. <Pin>")]
    assert results["summary"][0].startswith("St. <Pin> is too strong: a player who may not pick it beats the usual")
    assert "<Pin>" not in (tmp_path / "report.html").read_text()


def test_a_quick_run_and_a_small_one_call_no_row_a_fault(tmp_path, lab):
    quick = played(tmp_path, PRIZES, "prizes.Cup.points=40", depth="quick", games=400)
    small = studied(lab, PRIZES, "prizes.Cup.points=40", games=100)
    assert (quick["choices"], quick["plans"], named(quick), named(small)) == ([], [], [], [])
    assert choice(small, "Cup", "pick")["worth"]["low"] > 0.2


def test_planted_faults_are_named_with_cures_that_work(tmp_path, lab):
    faults = ["wares.Vase.points=18", "wares.Saddle.income=0", "wares.Saddle.points=0"]
    results = played(tmp_path / "sick", BAZAAR, *faults, effort=0.06, games=1000)
    assert named(results) == [("overpowered_item", "Vase"), ("useless_item", "Saddle")]
    first, vase = results["findings"][0], choice(results, "Vase", "buy")
    assert first["subject"] == "Vase"
    assert vase["fair_price"]["mean"] > 2 * vase["cost"]
    assert all("cure" in finding for finding in results["findings"])
    assert len(results["summary"]) <= 5
    assert not re.search("%.*[(].* to |interval|significan", " ".join(results["summary"]))
    page = (tmp_path / "sick" / "report.html").read_text()
    assert page.index(results["summary"][0]) < page.index('class="sortable"') < page.index("Worth against cost")
    assert len(results["plans"]) > 1
    for path in (first["examples"][0], *(plan["examples"][0] for plan in results["plans"])):
        replay_file(tmp_path / path, str(BAZAAR))
    cured = studied(lab, BAZAAR, *faults, *first["cure"]["set"], effort=0.06, games=700, seed=1)
    assert ("overpowered_item", "Vase") not in named(cured)


def test_two_rows_that_are_strong_only_together_are_named_as_a_pair(lab):
    results = studied(lab, BAZAAR, "wares.Oil.bonus=20", effort=0.06, games=700)
    assert [(kind, set(rows.split(" + "))) for kind, rows in named(results)] == [("overpowered_pair", {"Oil", "Lamp"})]


def test_a_comparison_names_the_choice_that_changed_and_is_silent_if_none_did(tmp_path):
    changes = {"base": [], "better bell": ["prizes.Bell.points=8"], "idle": ["prizes.Bell.gems=1"]}
    written = compare_versions([(name, version_of(PRIZES, *own)) for name, own in changes.items()], options(tmp_path))
    moved = {(one["variant"], one["subject"]): one["change"] for one in written.document["choices"]}
    assert (moved["better bell", "Bell"], moved["better bell", "Cup"]) == ("better", "worse")
    assert any(line.startswith("Bell got stronger") for line in in_sentences(written.comparison, 1))
    assert not [line for line in in_sentences(written.comparison, 2) if re.search("got |Appeared|Went away", line)]
    assert json.loads((tmp_path / "results.json").read_text())["choices"] == written.document["choices"]


def test_a_price_is_known_by_what_the_rules_do_with_it():
    assert {row.name: row.cost for row in rows_of(version_of(PRIZES, "prizes.Cup.gems=2"))}["Cup"] == 2


@given(st.integers(1, 14), st.integers(0, 13), st.integers(1, 14))
def test_a_ladder_ends_on_the_smallest_change_that_is_enough(rungs, first_try, needed):
    row = next(rows_of(version_of(PRIZES)))
    ladder = Ladder(row, "gems", range(1, rungs + 1), first_try)
    while (at := ladder.next_try()) is not None:
        assert at not in ladder.outcomes
        ladder.outcomes[at] = "fair" if ladder.values[at] >= needed else "not enough"
    assert ladder.best == (needed - 1 if needed <= rungs else None)


def test_a_card_that_may_be_used_or_thrown_in_is_weighed_by_its_use(lab):
    game = TOYS.parents[1] / "benchmarks" / "choices" / "unseen" / "hedge_wizards"
    results = studied(lab, game, bot="random", games=200)
    assert {one["move"] for one in results["choices"] if one["cost"] is not None} == {"cast"}
