"""Whatever a user sets either applies, or is refused."""

import pytest
from openpyxl import load_workbook

import playbench
from playbench.engine.loaded_game import load_game
from playbench.engine.settings.layers import Layers, resolve_settings, settings_from
from playbench.engine.settings.toml_export import as_toml
from playbench.errors import BadInputError
from tests.engine.settings.workbooks import edited, exported
from tests.support import FIXTURES, edited_toy, run, toy

HUNT = load_game("hunt-or-gather")
ANIMALS = (HUNT.folder / "data" / "animals.csv").read_text()


def from_toml(folder, content):
    (path := folder / "mine.toml").write_text(content)
    (folder / "animals.csv").write_text(ANIMALS)
    return resolve_settings(HUNT, rules=path)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("rules outbid --rules a.toml --rules b.toml", "--rules is given twice"),
        ("playtest outbid --games 1 --bots random --preset free-pass --preset=hidden-purses", "first+second"),
        ("print a.csv --column title=A --column Title=B", "--column Title is given twice"),
    ],
)
def test_an_option_that_takes_one_value_refuses_a_second(tmp_path, arguments, message):
    for name in ("a.toml", "b.toml", "a.csv"):
        (tmp_path / name).write_text("purse = 7\n")
    done = run(*arguments.split(), cwd=tmp_path)
    assert (done.returncode, message in done.stderr) == (2, True)


@pytest.mark.parametrize(
    "content",
    [
        "[equipment]\nprice = 2\nPrice = 3",
        "equipment.price = 2\nEquipment.price = 3",
        '"equipment.price" = 2\n[equipment]\nprice = 3',
        "[animals.bear]\nto_hit = 2\n[animals.Bear]\nto-hit = 3",
        'Animals.bear.life = 2\nanimals = "animals.csv"',
        'plants = [{name = "figs", ones = 1, Ones = 2, twos = 1, threes = 1}]',
    ],
)
def test_a_file_cannot_set_one_value_twice(tmp_path, content):
    with pytest.raises(BadInputError, match="is set twice"):
        from_toml(tmp_path, content)


def test_a_dict_cannot_set_one_value_twice():
    with pytest.raises(BadInputError, match="min_bid is set twice"):
        playbench.load("outbid", settings={"min_bid": 0, "Min bid": 2})


def test_a_file_may_replace_a_table_and_then_change_its_cells(tmp_path):
    rules = from_toml(tmp_path, 'animals = "animals.csv"\n"animals.bear.life" = 2\nAnimals.Bear.meat = 9')
    assert (rules.animals[-1].life, rules.animals[-1].meat) == (2, 9)


def copy_of_animals(book, name):
    book.copy_worksheet(book["animals"]).title = name


def rename_both(book):
    book["animals"]["D3"], book["animals"].title = "Leben", "Tiere"


def sort_the_header_down(sheet):
    sheet.move_range("A4:J4", rows=-2)


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda book: setattr(book["animals"]["G3"], "value", "Lethal"), "'Lethal'. Did you mean 'deadly'"),
        (lambda book: setattr(book["animals"]["J3"], "value", None), "J, which has no header.*'large_game'"),
        (lambda book: copy_of_animals(book, "animals "), "both the sheets 'animals' and 'animals '"),
        (rename_both, "Unknown sheet 'Tiere'"),
        (lambda book: book["settings"].append(["animals.bear.life", 9]), "animals is set twice"),
        (lambda book: sort_the_header_down(book["animals"]), "row 2: this looks like a row of the table"),
        (lambda book: sort_the_header_down(book["settings"]), "row 2: this looks like a row of the table"),
    ],
)
def test_no_part_of_a_workbook_is_dropped(tmp_path, edit, message):
    with pytest.raises(BadInputError, match=message):
        edited(tmp_path, edit)


def test_a_renamed_column_of_a_text_table_is_refused_but_notes_are_not(tmp_path):
    path = tmp_path / "mine.csv"
    path.write_text("name,count,to_hit,life,meat,hide,lethal\nbear,1,4,4,4,1,yes\n")
    with pytest.raises(BadInputError, match=r"'lethal'. Did you mean 'deadly'"):
        resolve_settings(HUNT, assignments=[f"animals={path}"])
    path.write_text("name,count,to_hit,life,meat,hide,My notes,Story\nbear,1,4,4,4,1,yes,It sleeps\n")
    assert resolve_settings(HUNT, assignments=[f"animals={path}"]).animals[0].deadly is False


def test_a_table_that_is_meant_to_be_empty_reads_back(tmp_path):
    rules = settings_from(HUNT, {"plants": []}, "test")
    assert resolve_settings(HUNT, rules=exported(tmp_path, rules)).plants == ()


def test_a_table_is_taken_from_the_sheet_of_its_name_and_never_from_a_guess(tmp_path):
    trader = load_game("star-trader")  # whose planets and stops have the same columns
    path = exported(tmp_path, rules := resolve_settings(trader))
    assert resolve_settings(trader, assignments=[f"stops={path}", f"planets={path}"]) == rules
    book = load_workbook(path)
    book["stops"].title = "Halts"
    book.save(path)
    with pytest.raises(BadInputError, match="could be the sheet 'planets' or 'Halts'"):
        resolve_settings(trader, assignments=[f"stops={path}"])


def test_settings_with_awkward_names_survive_both_exports(tmp_path):
    long = "cards_that_are_dealt_in_the_round_number_"
    fields = "".join(f"    {name}: tuple[Row, ...] = table('', 2)\n" for name in (f"{long}1", f"{long}2"))
    declared = f"from playbench.kit import Row, table\nclass Rules(Settings):\n    about: int = 1\n{fields}"
    game = load_game(str(edited_toy(tmp_path, "nim", ("class Rules(Settings):\n", declared))[0]))
    rules = settings_from(game, {"about": 2, f"{long}1": [{"name": "a"}], f"{long}2": [{"name": "b"}]}, "test")
    (toml := tmp_path / "rules.toml").write_text(as_toml(rules))
    assert [resolve_settings(game, rules=path) for path in (toml, exported(tmp_path, rules))] == [rules, rules]


def test_a_sheet_that_has_lost_its_rows_is_refused(tmp_path):
    book = load_workbook(path := exported(tmp_path, resolve_settings(HUNT)))
    book["plants"].delete_rows(4, 50)
    book.save(path)
    with pytest.raises(BadInputError, match="sheet plants has a header but no rows"):
        resolve_settings(HUNT, rules=path)


def test_a_workbook_of_format_1_still_empties_a_table_with_its_header_alone(tmp_path):
    book = load_workbook(FIXTURES / "rules-format-1.xlsx")
    book["plants"].delete_rows(4, 50)
    book.save(tmp_path / "old.xlsx")
    layers = Layers(load_game("hunt-or-gather")).add_all([], [tmp_path / "old.xlsx"], [])
    assert not [key for key in layers.flattened() if key.startswith("plants.")]


def test_a_thousand_in_a_list_is_not_read_as_two_numbers():
    with pytest.raises(BadInputError, match="ambiguous"):
        Layers(load_game(toy("high_card"))).add_all([], [], ["cards=[1,000]"])
