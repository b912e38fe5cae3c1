import csv
import json

import pytest

from playbench.bots.host.bot_names import make_bot
from playbench.engine.loaded_game import load_game
from playbench.errors import BadInputError
from playbench.services.runs.variants import Base
from tests.support import FIXTURES, run, toy


def test_compare_writes_one_report_and_prints_the_promised_document(tmp_path):
    (tmp_path / "rich, <b>.toml").write_text("jackpot = 20\n")
    variants = ["default", "head_start=5,item_points=[1,1,2]", "rich, <b>.toml"]
    done = run(
        "compare",
        toy("dice_race"),
        *variants,
        "--games",
        200,
        "--quick",
        "--bots",
        "heuristic",
        "--out",
        "out",
        "--json",
        cwd=tmp_path,
    )
    document = json.loads(done.stdout)
    assert document == json.loads((tmp_path / "out/results.json").read_text())
    assert [(one["settings"]["head_start"], one["games"]) for one in document["variants"]] == [
        (0, 200),
        (5, 200),
        (0, 200),
    ]
    found = {(one["variant"], one["metric"]): one for one in document["differences"]}
    assert found[variants[1], "seats.0.score"]["difference"]["mean"] == 5
    assert found[variants[1], "seats.0.win_rate"]["significant"]
    assert not found[variants[2], "length.rounds"]["significant"]
    assert {"variant": variants[2], "index": 2, "key": "jackpot", "before": 0, "after": 20} in document["changes"]
    page = (tmp_path / "out/report.html").read_text()
    assert "<svg" in page
    assert "rich, <b>" not in page
    with (tmp_path / "out/games.csv").open() as file:
        assert [row["variant"] for row in csv.DictReader(file)].count(variants[1]) == 200
    stored = json.loads((FIXTURES / "comparison-format-1.json").read_text())
    assert all(
        stored[key][0].keys() <= document[key][0].keys() for key in ("variants", "changes", "differences", "findings")
    )


def test_many_variants_are_drawn_along_a_timeline(tmp_path):
    variants = [f"head_start={points}" for points in (0, 3, 6, 9)]
    done = run(
        "compare",
        toy("dice_race"),
        *variants,
        "--games",
        100,
        "--quick",
        "--bots",
        "heuristic",
        "--out",
        "out",
        cwd=tmp_path,
    )
    assert "Appeared: seat advantage (seat 0)." in done.stdout
    assert "Which versions have which faults" in (tmp_path / "out/report.html").read_text()


def test_a_variant_applies_over_the_shared_options():
    base = Base("hunt-or-gather", preset="playtest-5", assignments=["recall=0.5", "equipment.carry=2"])
    settings = base.version("proposal-move-3, equipment.carry=1").settings
    assert (settings.movement.steps, settings.recall, settings.equipment.carry) == (3, 0.5, 1)
    assert settings.ending.round_track


@pytest.mark.parametrize(
    ("variant", "cause"),
    [
        ("playtst-3", "Did you mean 'playtest-3'"),
        ("missing.toml", "missing.toml"),
        ("equipment.prise=2", "Did you mean 'price'"),
        ("equipment.price=2,", "Unknown variant ''"),
        ("playtest-1+proposal-claims-block", "no playable game"),
    ],
)
def test_a_bad_variant_is_named_with_its_cause(variant, cause):
    with pytest.raises(BadInputError, match=cause):
        Base("hunt-or-gather").version(variant)


def test_a_bot_can_be_given_weights_of_its_own():
    game = load_game("hunt-or-gather")
    weights = make_bot(game, "heuristic:settler[thrift=2, Market-Trust=0.5]").weights
    assert (weights.territory, weights.thrift, weights.market_trust) == (0.5, 2, 0.5)
    for name, cause in (("heuristic:[thrft=2]", "Did you mean 'thrift'"), ("heuristic:[thrift=99]", "0.0 to 10.0")):
        with pytest.raises(BadInputError, match=cause):
            make_bot(game, name)


def test_odds_of_dice_as_json_and_as_a_chart(tmp_path):
    document = json.loads(run("odds", "3d6+2", ">=12", "--json", "--out", "out", cwd=tmp_path).stdout)
    assert (document["probability"], document["fraction"]) == (0.625, "5/8")
    assert "<svg" in (tmp_path / "out/report.html").read_text()
    refused = run("odds", "500d6", cwd=tmp_path)
    assert (refused.returncode, "too large" in refused.stderr) == (2, True)


def test_a_games_odds_are_its_tables(tmp_path):
    tables = json.loads(run("odds", "chaos-stone", "--set", "units.rifleman.attack=5", "--json", cwd=tmp_path).stdout)
    cells = [cell["fraction"] for table in tables["tables"] for cell in table["cells"] if cell["row"] == "Rifleman"]
    assert cells == ["1/3", "1/6", "1/12", "1/18", "1/24"]
