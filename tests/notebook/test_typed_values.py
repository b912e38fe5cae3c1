"""Values that are typed for compare, sweep and tune are played as typed, or refused."""

import pytest

from playbench.engine.settings.layers import plain
from playbench.engine.settings.workbook import as_workbook
from playbench.errors import BadInputError
from playbench.lab.compare.varied_settings import read_knobs
from playbench.lab.tuning.targets import read_target
from playbench.services.runs.setup import RunOptions
from playbench.services.runs.variants import Base
from tests.support import compare, toy, version_of

WALK = toy("long_walk")


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in (("five", "head = 5"), ("none", "head = 0"), ("more", "head = 5\ntrap = 6")):
        (tmp_path / f"{name}.toml").write_text(text)
    (tmp_path / "open.toml").write_text("hidden_purses = false")
    five = version_of(WALK, "head=5").settings
    (tmp_path / "five.xlsx").write_bytes(as_workbook("Walk", type(five), plain(five)))


def played(base, *variants):
    options = RunOptions(bots=["random"], games=2, depth="quick", is_in_process=True, backend="interpreted")
    return [one["settings"] for one in compare(base, variants, options).document["variants"]]


@pytest.mark.parametrize("variants", [["five.toml"], ["none.toml"], ["five.xlsx"], ["none.toml", "five.toml"]])
def test_a_variants_value_is_never_overridden_in_silence_by_set(variants):
    with pytest.raises(BadInputError, match=r"has head=[05], but --set or --rules would make that head=3"):
        played(Base(WALK, assignments=["head=3"]), *variants)


def test_a_presets_value_is_never_overridden_in_silence_by_shared_rules(tmp_path):
    with pytest.raises(BadInputError, match="has hidden_purses=true"):
        played(Base("outbid", rules=tmp_path / "open.toml"), "hidden-purses")


@pytest.mark.parametrize(
    ("shared", "variants", "expected"),
    [
        ("head=3", ["five.toml,head=5"], [(3, 0), (5, 0)]),
        ("head=3", ["five.toml", "more.toml"], [(3, 0), (3, 0)]),
        ("extra_rounds=2", ["five.xlsx"], [(0, 2), (5, 2)]),
    ],
)
def test_set_applies_to_every_variant_where_no_difference_is_lost(shared, variants, expected):
    settings = played(Base(WALK, assignments=[shared]), *variants)
    assert [(one["head"], one["extra_rounds"]) for one in settings] == expected


def test_a_variant_cannot_give_one_setting_two_values():
    with pytest.raises(BadInputError, match="sets head twice"):
        played(Base(WALK), "head=1,Head=2")


@pytest.mark.parametrize(
    "values", ["1,000", "1,500", "500,1,000", "1,000, 2,000", "0..1,000", "0..1.000", "+-1.000", "0..90:1.000", "0,05"]
)
def test_a_number_that_can_be_read_two_ways_is_refused_in_a_range(values):
    with pytest.raises(BadInputError, match="more than one way"):
        read_knobs(version_of(WALK), [f"head={values}"], fractions=10)


@pytest.mark.parametrize(
    ("game", "vary"),
    [(WALK, "head=0..1.500"), (toy("dice_race"), "item_points=[1,000]"), ("hunt-or-gather", "recall=0,1,0,0")],
)
def test_separators_are_not_misread_in_other_kinds_of_setting(game, vary):
    with pytest.raises(BadInputError, match=r"more than one way|whole number"):
        read_knobs(version_of(game), [vary], fractions=10)


@pytest.mark.parametrize(
    ("values", "expected"),
    [("1, 500", [1, 500]), ("0,100,200", [0, 100, 200]), ("50,100", [50, 100]), ("9,500", [9, 500]), ("1000", [1000])],
)
def test_a_plain_list_is_read_as_typed(values, expected):
    assert read_knobs(version_of(WALK), [f"head={values}"], fractions=10)[0].values == expected


@pytest.mark.parametrize("aim", ["1.000", "1,000", "5..1.000", "..1.000"])
def test_a_number_that_can_be_read_two_ways_is_refused_in_a_target(aim):
    with pytest.raises(BadInputError, match="more than one way"):
        read_target(f"winning_score={aim}", 2)
