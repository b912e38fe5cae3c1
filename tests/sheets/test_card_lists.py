import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from playbench.errors import BadInputError
from playbench.sheets.cards import Card
from tests.sheets.saving import counts, read, save_text

CLEAN = 'Name,Qty,Text\nÉpée,2,"Gain £3.\nRoll 4-6-5."\nNet,,Catch a fish.\n'


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace(",", ";").replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace(",", "|").replace("\n", "\r"),
        CLEAN.encode("cp1252"),
        "sep=;\n" + CLEAN.replace(",", ";").replace(";2;", ";2,0;"),
        "My deck,,\n\n" + CLEAN.replace("Net", ",,\n# weapons\nname,qty,text,,\nNet"),
        CLEAN.replace("Name,Qty,Text", " CARD NAME , Quantité: ,Rules text,Remarks").replace("fish.", "fish.,weak"),
        CLEAN.replace(",2,", ",x2,") + "Total,3,\n",
        CLEAN + "Total cards,3,\n",
        CLEAN + ",3,\n",
        CLEAN.replace("Net", "Subtotal,2,\nNet") + ",3,Total:\n",
        f"```csv\n{CLEAN}```\n",
    ],
)
def test_a_list_reads_the_same_however_it_was_saved(tmp_path, content):
    cards = read(save_text(tmp_path, content))[0]
    assert [(card.title, card.count, card.text, card.details) for card in cards] == [
        ("Épée", 2, "Gain £3.\nRoll 4-6-5.", ()),
        ("Net", 1, "Catch a fish.", ()),
    ]


WORDS = st.text("abé雪0,;|\"'=-+@<>*", min_size=1, max_size=6)
TEXTS = st.lists(WORDS, min_size=1, max_size=3).flatmap(
    lambda words: st.sampled_from(" \n").map(lambda gap: gap.join(words))
)


@settings(max_examples=60)
@given(
    st.lists(st.tuples(TEXTS, st.integers(1, 1000), TEXTS), min_size=1, max_size=5),
    st.sampled_from(",;\t|"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_any_text_comes_back_as_it_was_typed(tmp_path_factory, rows, separator, encoding, quoting):
    csv.writer(text := io.StringIO(), delimiter=separator, quoting=quoting).writerows([("Name", "Qty", "Text"), *rows])
    cards = read(save_text(tmp_path_factory.getbasetemp(), text.getvalue().encode(encoding)))[0]
    assert [(card.title, card.count, card.text) for card in cards] == rows


def test_every_role_is_guessed_and_the_guesses_are_told(tmp_path):
    content = "id,Duplication,Title,Faction,Price,Effect,Art,Back,Hit_points\n7,3,Imp,Red,2,Bite.,imp.png,Beasts,4\n"
    cards, said, warnings = read(save_text(tmp_path, content))
    assert cards == [Card(2, 3, "Imp", "Bite.", "Red", "2", ("Hit points: 4",), "imp.png", back="Beasts")]
    assert "quantity: 'Duplication'" in said
    assert "left out: 'id'" in said
    assert not warnings


def test_a_list_with_no_header_keeps_its_first_row(tmp_path):
    path = save_text(tmp_path, "Fire;3;fire.png\nWheel;2;wheel.png\n")
    cards, said, _ = read(path)
    assert [(card.title, card.count, card.image) for card in cards] == [
        ("Fire", 1, "fire.png"),
        ("Wheel", 1, "wheel.png"),
    ]
    assert "Could it be column B?" in said
    assert counts(read(path, columns={"quantity": "b"})[0]) == [("Fire", 3), ("Wheel", 2)]


def test_a_card_that_is_taken_for_the_header_can_be_had_back(tmp_path):
    path = save_text(tmp_path, "Apple\nName\nCat\n")
    assert "add --header 0" in read(path)[1]
    assert counts(read(path, header=0)[0]) == [("Apple", 1), ("Name", 1), ("Cat", 1)]


def test_cards_that_only_sound_like_totals_are_printed(tmp_path):
    cards = read(save_text(tmp_path, "Name,Qty\nImp,2\nAverage,1\nTotal War,2\nOgre,5\n"))[0]
    assert counts(cards) == [("Imp", 2), ("Average", 1), ("Total War", 2), ("Ogre", 5)]


@pytest.mark.parametrize(
    ("content", "warning"),
    [
        (CLEAN + "Total,3,", "Row 4 looks like a row of totals"),
        (CLEAN + "Exported on Monday", "Row 4 has only a title"),
        (CLEAN + "Cut,0,Too strong.", "A quantity of 0 prints nothing: row 4"),
        (CLEAN + "Odd,1,#REF!", "Row 4, 'Text': the spreadsheet shows the error #REF!"),
        (CLEAN + r"Odd,1,One\nTwo", "printed as typed"),
        (CLEAN.encode("cp1252"), "is read as cp1252"),
    ],
)
def test_what_may_be_a_slip_gets_a_warning(tmp_path, content, warning):
    assert warning in read(save_text(tmp_path, content))[2]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN.replace(",2,", ",2.5,"), "row 2, 'Qty': the quantity '2.5' must be a whole number"),
        (CLEAN.replace(",2,", ",1.000,"), "the quantity '1.000'"),
        (CLEAN.replace(",2,", ",-1,"), "the quantity '-1'"),
        (CLEAN.replace(",2,", ",#N/A,"), "row 2, 'Qty': the spreadsheet shows the error"),
        (CLEAN.replace("a fish", "a fish, or two"), "row 3: there are more cells"),
        (CLEAN.replace("Net", '"Net'), "row 3: a cell starts with"),
        ("Name,Qty,Count\nImp,1,2", "Say which, with --column quantity=LETTER"),
        ("Name,Qty", "a header but no cards"),
        ("", "is empty"),
        (b"\xd0\xcf\x11\xe0", "Save it as XLSX"),
        (b"PK\x03\x04 cut short", "not a readable XLSX or ODS workbook"),
    ],
)
def test_an_unclear_list_is_refused_with_its_cause(tmp_path, content, message):
    with pytest.raises(BadInputError, match=message):
        read(save_text(tmp_path, content))


@pytest.mark.parametrize("name", ["You can\u2019t be attacked.", "Épée", "Räuber", "Dragón", "Poção", "Svärd"])
def test_a_short_list_from_windows_needs_no_option(tmp_path, name):
    assert counts(read(save_text(tmp_path, f"Name,Qty\n{name},2\n".encode("cp1252")))[0]) == [(name, 2)]


def test_long_cells_do_not_hide_an_old_code_page(tmp_path):
    text = "Le roi de France gouverne de 1515 à 1547, et fait bâtir un château près de la forêt de son père."
    with pytest.raises(BadInputError, match=r"--encoding cp850 +à bâtir château"):
        read(save_text(tmp_path, f"Nom;Texte\nLe roi;{text}\n".encode("cp850")))


@pytest.mark.parametrize("start", ["", "\ufeff"])
def test_utf8_with_a_damaged_letter_is_not_taken_for_a_code_page(tmp_path, start):
    with pytest.raises(BadInputError, match="line 4: this is not UTF-8"):
        read(save_text(tmp_path, f"{start}Name\nÉpée\nCafé\n".encode() + b"\xc9clair"))


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("cp850", "Pièce à café"),
        ("mac_roman", "Räuber"),
        ("cp1250", "Rytíř"),
        ("cp1251", "Рыцарь"),
        ("cp1254", "Şövalye"),
        ("shift_jis", "騎士"),
    ],
)
def test_another_old_encoding_is_offered_and_never_guessed(tmp_path, encoding, name):
    path = save_text(tmp_path, f"Name,Qty\n{name},2\n".encode(encoding))
    with pytest.raises(BadInputError, match=f"--encoding {encoding} .*{name}"):
        read(path)
    assert counts(read(path, encoding=encoding)[0]) == [(name, 2)]


@pytest.mark.parametrize(
    ("hints", "message"),
    [
        ({"columns": {"titel": "Name"}}, "Did you mean 'title'"),
        ({"columns": {"title": "Nmae"}}, "Did you mean 'Name'"),
        ({"header": 9}, "row 9 of .* is blank"),
        ({"encoding": "runes"}, "Unknown encoding"),
    ],
)
def test_a_wrong_override_is_named(tmp_path, hints, message):
    with pytest.raises(BadInputError, match=message):
        read(save_text(tmp_path, CLEAN), **hints)
