"""The rulebook follows the settings."""

import pytest

from playbench.engine.settings.layers import settings_from
from playbench.engine.settings.rulebook import rulebook
from tests.games.chaos_stone.scene import GAME, settings_with

SETTINGS = settings_with()
DEFAULT = rulebook(GAME, SETTINGS)
GROUPS = {group: getattr(SETTINGS, group) for group in ("victory", "economy", "side_games")}
ROWS = {"factions.Humanity": SETTINGS.factions[0], "units.Rifleman": SETTINGS.units[0]}
SINGLE_CHANGES = [
    f"{prefix}.{name}={value - 1 if value > 2 else value + 1}"
    for prefix, values in (GROUPS | ROWS).items()
    for name, value in values
    if type(value) is int and name != "range"
]


@pytest.mark.parametrize("assignment", SINGLE_CHANGES)
def test_every_setting_changes_the_rulebook(assignment):
    assert rulebook(GAME, settings_with(assignment)) != DEFAULT


@pytest.mark.parametrize(
    ("prefix", "cells", "line"),
    [
        ("victory", "points=7", "After 21 rounds"),
        ("economy", "stone_counters=60", "30 with 2 players, 20 with 3 players, 15 with 4 players."),
        ("tokens.rich mine", "stones=7", "| rich mine | 3 | 7 | when worked |"),
        (
            "units.Scavenger",
            "cost=7,movement=6,range=1,initiative=8,attack=2,defence=9,needs=Burrow,specials=armour 2; stealth",
            "| Scavenger | 18 | 7 | 6 | 1 | 8 | 2+ | 9 | Burrow | +2 Armour; Stealth |",
        ),
        (
            "buildings.Tunnel",
            "cost=7,range=1,initiative=8,attack=2,defence=9,needs=Burrow,specials=income 1",
            "| Tunnel | 12 | 7 | 1 | 8 | 2+ | 9 | Burrow | yields 1 stone a round |",
        ),
        (
            f"technologies.{SETTINGS.technologies[0].name}",
            "cost=1,needs=Refinery,applies_to=all units,effects=volleys 2",
            "| 1 stone | Refinery | All units: 2 extra attacks. |",
        ),
        (
            f"missions.{SETTINGS.missions[0].name}",
            "goal=raze,amount=9,reward=40",
            "9 buildings in your turn | 40 mission",
        ),
    ],
)
def test_changed_cells_appear_in_their_places(prefix, cells, line):
    assert line not in DEFAULT
    assert line in rulebook(GAME, settings_with(*(f"{prefix}.{cell}" for cell in cells.split(","))))


def test_every_figure_and_card_is_on_its_own_factions_sheet():
    sheets = {faction.name: DEFAULT.split(f"### {faction.title}\n")[1].split("###")[0] for faction in SETTINGS.factions}
    for row in (*SETTINGS.units, *SETTINGS.buildings, *SETTINGS.technologies, *SETTINGS.missions):
        assert f"\n| {row.name} | " in sheets[row.faction]


def test_a_table_with_no_rows_is_left_out():
    assert "| Mission | Goal |" in DEFAULT
    assert "| Mission | Goal |" not in rulebook(GAME, settings_from(GAME, {"missions": []}, "test"))


def test_the_rulebook_credits_the_games_origin_and_marks_what_is_not_the_designers():
    for words in ("designer's forum post", "Nexus Ops", "**[inferred]**", "**[ours]**"):
        assert words in DEFAULT
