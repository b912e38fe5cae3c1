import pytest
from openpyxl import load_workbook

from playbench.engine.loaded_game import load_game
from playbench.engine.settings.layers import plain, resolve_settings, settings_from
from playbench.engine.settings.rulebook import MARKDOWN, rulebook
from playbench.errors import BadInputError
from tests.engine.settings.workbooks import edited, exported
from tests.support import FIXTURES

HUNT = load_game("hunt-or-gather")
GAMES = [HUNT, *map(load_game, ("chaos-stone", "star-trader", "outbid"))]
ODD_NAMES = ["=1+1", "#1", "# one", "4-6-5", "007", "+1", "@home", "TRUE", "'tis", "1,5", "_x0041_", "Épée 雪"]
MARKUP = [
    "*Star",
    "*a*",
    "_b_",
    "A|B",
    "`c`",
    "<b>d</b>",
    "[e](f)",
    "&amp;",
    "# g",
    "1. h",
    "- i",
    "j\\",
    "~~~k",
    "l\n\n= m",
]


def with_plants(names):
    return settings_from(
        HUNT, {"plants": [{"name": name, "ones": 1, "twos": 1, "threes": 0} for name in names]}, "test"
    )


def value_of(book, key):
    return next(row[1] for row in book["settings"].rows if row[0].value == key)


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.design.name)
def test_presets_read_back_exactly(tmp_path, game):
    for preset in (None, *list(game.presets)[:: 1 + len(game.presets) // 6]):
        rules = resolve_settings(game, preset)
        assert resolve_settings(game, rules=exported(tmp_path, rules)) == rules, preset


@pytest.mark.parametrize("name", ["rules-format-1.xlsx", "rules-libreoffice.ods"])
def test_a_workbook_of_format_1_still_opens(name):
    rules = resolve_settings(HUNT, rules=FIXTURES / name)
    assert (rules.animals[6].name, rules.animals[6].life, rules.equipment.price) == ("bear", 3, 3)


@pytest.mark.parametrize("names", [ODD_NAMES[at : at + 4] for at in range(0, len(ODD_NAMES), 4)])
def test_a_name_stays_text(tmp_path, names):
    path = exported(tmp_path, with_plants(names))
    assert [plant.name for plant in resolve_settings(HUNT, rules=path).plants] == names
    cells = load_workbook(path)["plants"]["A"][3:]
    assert {(cell.data_type, cell.number_format) for cell in cells} == {("s", "@")}


def test_a_changed_value_a_formatted_number_and_a_new_row_apply(tmp_path):
    def edit(book):
        cell = value_of(book, "equipment.price")
        cell.value, cell.number_format = 5, '"$"0.00'
        book["plants"].append(["figs", 1, 2, "3,0"])
        book.create_sheet("My notes").append(["Try", "more figs"])

    rules = edited(tmp_path, edit)
    assert (rules.equipment.price, rules.plants[-1].name, rules.plants[-1].threes) == (5, "figs", 3)


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda book: setattr(book["animals"], "sheet_state", "hidden"), "sheet animals is hidden"),
        (lambda book: setattr(book["animals"], "title", "animal"), "Did you mean 'animals'"),
        (lambda book: setattr(book["animals"], "title", "Tiere"), "Did you mean 'animals'"),
        (lambda book: setattr(book["settings"], "title", "Sheet1"), "Did you mean 'settings'"),
        (lambda book: book["settings"].append(["Equipment.Price", 2]), "is set twice"),
        (lambda book: book["settings"].append(["equipment.prise", 2]), "Did you mean 'price'"),
        (lambda book: book["settings"].append([None, 2]), "no setting is named"),
        (lambda book: setattr(value_of(book, "equipment.price"), "value", None), "must be a whole number"),
        (lambda book: setattr(value_of(book, "equipment.price"), "value", "=1+1"), "no saved value"),
        (lambda book: setattr(value_of(book, "equipment.price"), "number_format", "0%"), "'300%' must be a whole"),
        (lambda book: setattr(book["animals"]["D4"], "value", 99), "sheet animals, row 4, column life: '99' is out"),
        (lambda book: setattr(book["animals"]["D4"], "number_format", "d-m-yy"), "column life: .* holds a date"),
    ],
)
def test_a_slip_in_a_workbook_is_named(tmp_path, edit, message):
    with pytest.raises(BadInputError, match=message):
        edited(tmp_path, edit)


def test_a_name_such_as_number_one_is_no_comment_in_a_text_table(tmp_path):
    (path := tmp_path / "plants.csv").write_text("name,ones,twos,threes\n#1,1,2,3\n#old,1,1,1\n")
    assert [plant.name for plant in resolve_settings(HUNT, assignments=[f"plants={path}"]).plants] == ["#1"]


def rulebook_with_animals(names):
    animals = [row | {"name": name} for row, name in zip(plain(resolve_settings(HUNT).animals), names, strict=True)]
    return MARKDOWN.render(rulebook(HUNT, settings_from(HUNT, {"animals": animals}, "test"))).lower()


@pytest.mark.parametrize("names", [MARKUP[:7], MARKUP[7:]])
def test_a_name_is_never_markup_in_the_rulebook(names):
    expected = rulebook_with_animals([f"zz{at}" for at in range(len(names))])
    for at, name in enumerate(names):
        expected = expected.replace(f"zz{at}", MARKDOWN.utils.escapeHtml(" ".join(name.lower().split())))
    assert rulebook_with_animals(names) == expected
