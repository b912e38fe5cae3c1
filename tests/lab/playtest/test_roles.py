import csv
import json

import pytest

from playbench.lab.playtest.run import run_playtest
from playbench.lab.workers.batches import Experiment
from tests.support import run, toy, version_of

# How many of the 1,296 rolls of 2d6 against 2d6 are level, and how many are lost by one.
LEVEL, ONE_BEHIND = 146, 140


def playtest(lab, *settings, players=4, games=1500, seed=0, depth="quick"):
    version = version_of(toy("clans"), *settings, players=players)
    return run_playtest(lab, Experiment(version, ("heuristic",) * players, seed, games), depth)


def unfairness(played):
    concerns = (finding.check.concern for finding in played.findings)
    return {(concern.kind, concern.subject) for concern in concerns if concern.kind.endswith("advantage")}


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        (["bonuses=[0,3,0,0]"], {("role_advantage", "Fox")}),
        (["bonuses=[0,3,0,-3]"], {("role_advantage", "Fox"), ("role_disadvantage", "Yak")}),
        (["head_start=3"], {("seat_advantage", "seat 0")}),
        (["head_start=3", "bonuses=[0,0,3,0]"], {("seat_advantage", "seat 0"), ("role_advantage", "Owl")}),
    ],
)
def test_a_planted_faction_is_told_from_a_planted_seat(lab, settings, expected):
    assert unfairness(playtest(lab, *settings)) == expected


def test_equal_factions_get_a_finding_in_at_most_4_of_40_seeds(lab):
    assert sum(bool(unfairness(playtest(lab, games=200, seed=seed))) for seed in range(40)) <= 4


def test_a_faction_that_is_tied_to_its_seat_is_not_blamed(lab):
    played = playtest(lab, "bonuses=[0,3,0,0]", "shuffled=no")
    assert unfairness(played) == {("seat_advantage", "seat 1")}
    assert any("the cause may be the faction" in finding.text for finding in played.findings)


def test_match_ups_and_a_factions_own_item_match_the_exact_answers(lab):
    main = playtest(lab, "bonuses=[1,0,0,0]", games=3000).main
    ahead, behind = main.estimate("finishes_ahead/elk/owl"), main.estimate("finishes_ahead/owl/elk")
    one_point = (LEVEL + ONE_BEHIND) / 2 / 1296
    assert ahead.mean == pytest.approx(0.5 + one_point, abs=3 * ahead.error)
    assert ahead.mean + behind.mean == pytest.approx(1)
    played = playtest(lab, players=2, games=3000, depth="usual")
    coin, brush = played.items.estimate("item_worth/coin"), played.items.estimate("item_worth/brush")
    assert brush.mean == pytest.approx(one_point, abs=3 * brush.error)
    assert brush.games == played.main.estimate("role_wins/fox").games < coin.games == 3000


def test_the_files_agree_about_factions_and_keep_their_names_as_text(tmp_path):
    names = ["=1+1", "<b>Fox", "Owl", "Yak"]
    arguments = (
        "--set",
        f"names=[{','.join(names)}]",
        "--players",
        3,
        "--jobs",
        1,
        "--bots",
        "heuristic",
        "--out",
        "out",
        "--json",
    )
    document = json.loads(run("playtest", toy("clans"), *arguments, cwd=tmp_path).stdout)
    with (tmp_path / "out/games.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert (list(document["by_role"]), document["games"], len(rows)) == (names, 240, 240)
    for name, cell in zip(names, ["'=1+1", *names[1:]], strict=True):
        wins = [float(row[f"win_{seat}"]) for row in rows for seat in range(3) if row[f"role_{seat}"] == cell]
        assert document["by_role"][name]["win_rate"]["mean"] == pytest.approx(sum(wins) / len(wins))
    page = (tmp_path / "out/report.html").read_text()
    for title in ("How often each faction wins", "Match-ups", "Wins by faction and seat", "worth to &lt;b&gt;Fox"):
        assert title in page
    assert "<b>Fox" not in page
