import re
import zipfile

import pytest
from openpyxl.styles import Font

from playbench.errors import BadInputError
from playbench.sheets.cards import Card
from playbench.sheets.number_formats import formatted
from tests.sheets.saving import counts, read, save_xlsx
from tests.support import FIXTURES

saved_by_libreoffice = pytest.mark.parametrize(
    "path", [FIXTURES / "cards-libreoffice.xlsx", FIXTURES / "cards-libreoffice.ods"], ids=["xlsx", "ods"]
)


@saved_by_libreoffice
def test_formulas_formats_and_merged_cells_read_as_they_are_shown(path):
    assert {card.deck for card in read(path)[0]} == {"Cards", "Faults"}
    assert "For 'Read me', add --worksheet" in read(path)[1]
    cards, said, warnings = read(path, worksheet="Cards")
    assert cards == [
        Card(4, 2, "Épée", "Deal 2 damage.\nThen draw.", "Weapon", "3", ("Odds: 7%",)),
        Card(5, 1, "Net", "Catch 2 fish.", "Weapon", "+2", ("Odds: 12.5%",)),
        Card(6, 1, "4-6-5", "Roll three dice.", "Dice", "1.5", ("Odds: TRUE",)),
        Card(7, 1, "007", "", "Spy", "$2", ("Odds: 0.33",)),
    ]
    assert "left out: column J" in said
    assert "Row 8 looks like a row of totals, and is not printed." in warnings


@saved_by_libreoffice
def test_a_date_or_an_error_gets_a_warning_and_is_never_a_quantity(path):
    warnings = read(path, worksheet="faults")[2]
    assert "Row 2, 'Text': the spreadsheet holds a date" in warnings
    assert "Row 3, 'Text': the spreadsheet shows the error #DIV/0!" in warnings
    with pytest.raises(BadInputError, match="row 2, 'Text': the spreadsheet holds a date"):
        read(path, worksheet="faults", columns={"quantity": "Text"})


@saved_by_libreoffice
@pytest.mark.parametrize(("name", "message"), [("Old", "sheet Old is hidden"), ("Crads", "Did you mean 'Cards'")])
def test_a_hidden_or_unknown_sheet_is_named(path, name, message):
    with pytest.raises(BadInputError, match=message):
        read(path, worksheet=name)


@pytest.mark.parametrize("trait", ["backslashes", "empty_style", "other_layout", "part_case"])
def test_a_workbook_is_read_however_its_parts_are_named(trait):
    assert counts(read(FIXTURES / "card-lists" / f"xlsx_{trait}.xlsx")[0]) == [("Fox", 2)]


@pytest.mark.parametrize(
    ("usual", "other"),
    [
        (r"schemas.openxmlformats.org/(spreadsheetml|officeDocument)/2006", r"purl.oclc.org/ooxml/\1"),
        (r"<fill>.*?</fill>", "<fill/>"),
        (r'<row r="\d+"', "<row"),
        (r'Target="worksheets/', r'Target="/XL\\Worksheets\\'),
        (r' t="n"', ' t=""'),
        (r't="b">(<f[^<]*</f>)?<v>1', 't="b"><v>true'),
    ],
)
def test_a_workbook_reads_the_same_as_other_programs_write_it(tmp_path, usual, other):
    clean, changes = FIXTURES / "cards-libreoffice.xlsx", 0
    with zipfile.ZipFile(clean) as before, zipfile.ZipFile(tmp_path / "cards.xlsx", "w") as after:
        for name in before.namelist():
            part, count = re.subn(usual, other, before.read(name).decode())
            after.writestr(name, part)
            changes += count
    assert changes
    assert read(tmp_path / "cards.xlsx") == read(clean)


def test_a_formula_with_no_saved_value_is_not_a_blank(tmp_path):
    with pytest.raises(BadInputError, match="row 2, 'Qty': its formula has no saved value"):
        read(save_xlsx(tmp_path, [["Name", "Qty"], ["Imp", "=1+1"]]))


def test_a_quantity_is_the_number_and_not_its_format(tmp_path):
    def edit(sheet):
        sheet["B2"].number_format = '0" copies"'

    assert counts(read(save_xlsx(tmp_path, [["Name", "Qty"], ["Imp", 3]], edit))[0]) == [("Imp", 3)]
    with pytest.raises(BadInputError, match=r"'2\.6'"):
        read(save_xlsx(tmp_path, [["Name", "Qty"], ["Imp", 2.6]], edit))


def test_cells_in_far_corners_do_no_harm(tmp_path):
    def edit(sheet):
        sheet["XFD2"].font = Font(bold=True)
        sheet["Z1048576"] = "stray"

    assert counts(read(save_xlsx(tmp_path, [["Name", "Qty"], ["Imp", 3]], edit))[0]) == [("Imp", 3)]


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (0.1 + 0.2, "General", "0.3"),
        (2.5, "0", "3"),
        (0, "0", "0"),
        (0.5, "0.0#", "0.5"),
        (-2, "+0;-0;0", "-2"),
        (0, "+0;-0;0", "0"),
        (-1234.5, "#,##0.00", "-1,234.50"),
        (3, "#,##0\\ [$€-407]", "3 €"),
        (-3, '"$"0_);[Red]\\("$"0\\)', "($3)"),
        (25, '0"%"', "25%"),
        (4, 'General" gold; each"', "4 gold; each"),
        (0.5, "# ?/?", "0.5"),
        (1500, "0.00E+00", "1500"),
        (7, "@", "7"),
    ],
)
def test_a_number_is_shown_in_its_format(value, code, shown):
    assert formatted(value, code) == shown
