"""Rows that a designer adds to the tables: good ones work, and bad ones are pointed out."""

import csv

import pytest

from playbench.errors import BadInputError
from playbench.games.chaos_stone.rules import cards
from playbench.games.chaos_stone.rules.effects import Trait
from tests.games.chaos_stone.scene import GAME, opening, settings_with

USUAL = {
    "units": {"name": "Medic", "faction": "Humanity", "count": 2, "cost": 3, "movement": 2, "attack": 6, "defence": 1},
    "buildings": {"name": "Silo", "faction": "Humanity", "count": 2, "cost": 3, "defence": 1},
    "technologies": {"name": "Stims", "faction": "Humanity", "cost": 1, "applies_to": "Rifleman", "effects": "aim 1"},
    "missions": {"name": "Patrol", "faction": "Humanity", "goal": "army", "amount": 1, "reward": 1},
    "factions": {"name": "Elves", "title": "The Elves", "step": "Song"},
    "tiles": {"name": "PPP", "count": 0},
    "tokens": {"name": "vein", "count": 0, "stones": 4, "is_mine": "yes"},
}


def with_rows(folder, table, *rows):
    """An assignment of the table with more rows, and the place of the first of them."""
    lines = (GAME.folder / "data" / f"{table}.csv").read_text().splitlines()
    path = folder / f"my-{table}.csv"
    with path.open("w", newline="") as file:
        file.write("\n".join([*lines, ""]))
        csv.DictWriter(file, lines[0].split(",")).writerows(USUAL[table] | row for row in rows)
    return f"{table}={path}", f"{path}, row {len(lines) + 1}"


def complaint(*assignments, players=2):
    with pytest.raises(BadInputError) as caught:
        opening(*assignments, players=players)
    return str(caught.value)


def test_a_unit_and_a_technology_added_by_rows_can_be_played(tmp_path):
    units, _ = with_rows(tmp_path, "units", {"specials": "research 1; income 2"})
    technologies, _ = with_rows(tmp_path, "technologies", {"applies_to": "medic", "effects": "armour 2"})
    match = opening(units, technologies, "lineup=Humanity", "factions.Humanity.hoard_for_two=0")
    state, settings = match.state, match.version.settings
    for move in ("deploy medic on e1", "end step", "end step", "gain stims"):
        match.play(0, move)
    assert state.players[0].stones == 10 - 3 + 2 + state.trait(state.roster(0).main, Trait.INCOME) - 1
    assert state.trait(len(settings.units) - 1, Trait.ARMOUR) == 2
    assert cards.technology_text(settings.technologies[-1]) == "Medic: +2 Armour."


@pytest.mark.parametrize(
    ("table", "row", "column", "words"),
    [
        ("units", {"specials": "armor 1"}, "specials", "Unknown effect 'armor 1'. Did you mean 'armour'?"),
        ("units", {"specials": "stealth 2"}, "specials", "takes no number"),
        ("units", {"specials": "armour -1"}, "specials", "from 1 to 9"),
        ("units", {"specials": "aim 1; aim 1"}, "specials", "given twice"),
        ("units", {"specials": "deploys"}, "specials", "only for buildings"),
        ("units", {"range": 3, "specials": "range 1"}, "specials", "a Range of 4"),
        ("units", {"faction": "Humanty"}, "faction", "Did you mean 'humanity'?"),
        ("units", {"needs": "Factroy"}, "needs", "Did you mean 'factory'?"),
        ("units", {"needs": "Burrow"}, "needs", "not a building or technology of Humanity"),
        ("units", {"needs": "Rifleman"}, "needs", "not a building or technology of Humanity"),
        ("units", {"count": 100}, "count", "more than the 128 figures"),
        ("units", {"count": 500}, "count", "from 0 to 128"),
        ("units", {"name": "Factory"}, "name", "another unit, building or technology"),
        ("units", {"name": "sniper"}, "name", "already a row"),
        ("units", {"cost": ""}, "cost", "needs a value"),
        ("buildings", {"specials": "wades"}, "specials", "only for units"),
        ("buildings", {"needs": "Silo"}, "needs", "cycle: Silo needs Silo"),
        ("technologies", {"effects": "teleports"}, "effects", "Unknown effect 'teleports'"),
        ("technologies", {"effects": "range 4"}, "effects", "the longest is 3"),
        ("technologies", {"applies_to": "Riflemen"}, "applies_to", "Did you mean 'rifleman'?"),
        ("technologies", {"applies_to": "Scavenger"}, "applies_to", "not a unit or building of Humanity"),
        ("technologies", {"applies_to": "all buildings", "effects": "movement 1"}, "effects", "only for units"),
        ("missions", {"goal": "dance"}, "goal", "dance"),
        ("missions", {"faction": "Elves"}, "faction", "not a faction"),
        ("factions", {}, "name", "Elves has no building"),
        ("tiles", {"name": "PXP"}, "name", "letters P, F and R"),
        ("tiles", {"count": 1}, "count", "ring 3 takes 6 tiles, but there are 7"),
        ("tokens", {"count": 1}, "count", "36 tokens, but there are 37"),
    ],
)
def test_a_bad_row_is_reported_with_its_file_row_and_column(tmp_path, table, row, column, words):
    assignment, place = with_rows(tmp_path, table, row)
    message = complaint(assignment)
    assert message.startswith(f"{place}, column {column}: ")
    assert words in message


def test_a_cycle_of_prerequisites_is_spelled_out(tmp_path):
    links = [{"name": name, "needs": needs} for name, needs in ("AB", "BC", "CA", "DA")]
    assignment, place = with_rows(tmp_path, "technologies", *links)
    assert complaint(assignment) == f"{place}, column needs: this is a cycle: A needs B needs C needs A."


@pytest.mark.parametrize(("table", "room"), [("units", 36), ("buildings", 26), ("technologies", 62), ("missions", 100)])
def test_a_table_may_be_filled_and_the_first_row_too_many_is_named(tmp_path, table, room):
    rows = [{"name": f"Extra {number}"} for number in range(room + 1 - len(getattr(settings_with(), table)))]
    (tmp_path / "full").mkdir()
    assert opening(with_rows(tmp_path / "full", table, *rows[:-1])[0], "lineup=Humanity").legal_moves(0)
    assert complaint(with_rows(tmp_path, table, *rows)[0]) == (
        f"{tmp_path / f'my-{table}.csv'}, row {room + 2}, column name: {table} has room for {room} rows."
    )


def test_a_bad_cell_from_the_command_line_is_named():
    assert complaint("units.Sniper.needs=Moon").startswith("--set: units.Sniper, column needs: 'Moon' is not")


@pytest.mark.parametrize(
    ("lineup", "words"),
    [("Elves", "Choose from: Humanity"), ("Coven,coven", "only one seat"), ("any,any,any", "names 3 seats")],
)
def test_a_bad_lineup_is_refused(lineup, words):
    assert words in complaint(f"lineup={lineup}")
