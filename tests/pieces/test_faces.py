"""Card lists as designers keep them, and the faces that they get."""

import re
import shutil
from html import escape

import pytest
from PIL import Image

from playbench.errors import BadInputError
from playbench.kit import Face, draw, paper, player_aid
from playbench.pieces.painter import Painter
from playbench.pieces.pictures import Finder
from playbench.sheets.cards import Hints, read_cards
from tests.support import FIXTURES

LISTS = FIXTURES / "card-lists"


class NamedPictures:
    def within(self, path, *box):
        return draw.text(f"picture of {path.name}", 0, 0, 1)


def faces_of(path):
    """Each card with its markup, and the warnings."""
    warnings = []
    cards = read_cards(path, Hints(), lambda _: None, warnings.append)
    painter = Painter(cards, NamedPictures(), Finder(path.parent), warnings.append)
    return [(card, painter.face(card, paper.POKER).art.markup) for card in cards], warnings


def written(folder, text):
    (folder / "cards.csv").write_text(text)
    return folder / "cards.csv"


def lines_on(markup):
    return re.findall(r">([^<]+)</text>", markup)


def test_a_column_called_frequency_is_the_quantity():
    assert sum(card.count for card, _ in faces_of(LISTS / "frequency.csv")[0]) == 10


@pytest.mark.parametrize(
    "header",
    ["Freq", "# in deck", "Copies per deck", "numCopies", "Amount", "No.", "Number", "Anzahl", "x", "Card count"],
)
def test_so_is_any_column_that_probably_is(tmp_path, header):
    cards, _ = faces_of(written(tmp_path, f"Name,{header},Text\nFox,4,Run\nOwl,2,Fly\nElk,6,Graze\n"))
    assert [card.count for card, _ in cards] == [4, 2, 6]


def test_but_not_one_that_numbers_the_cards(tmp_path):
    cards, _ = faces_of(written(tmp_path, "No.,Name,Text\n1,Fox,Run\n2,Owl,Fly\n3,Elk,Graze\n"))
    assert [card.count for card, _ in cards] == [1, 1, 1]


def test_headers_in_camel_case_are_understood_and_json_is_left_out():
    (card, markup), _ = faces_of(LISTS / "camel_case.csv")[0]
    assert (card.text, card.cost) == ("Draw two cards", "2")
    assert not re.search(r"[{}\[]|&quot;", " ".join(lines_on(markup)))


def test_each_column_of_prose_is_in_the_body_under_its_header():
    words = " ".join(lines_on(faces_of(LISTS / "several_texts.csv")[0][0][1]))
    assert re.search("Trade Swap two fish .* Craft Make a net .* Fight Win if you hold a net", words)


def test_a_cost_in_words_is_whole():
    cards, _ = faces_of(LISTS / "word_cost.csv")
    assert [card.cost in lines_on(markup) for card, markup in cards] == [True, True]


def test_bold_and_italics_lose_their_asterisks():
    [(_, markup)], _ = faces_of(LISTS / "markup.csv")
    assert "*" not in markup
    assert re.search(r'font-weight="900"[^>]*>Once a game:<', markup)
    assert re.search(r'font-style="italic"><text[^>]*>two<', markup)


@pytest.mark.parametrize("text", ["Score 2*3*4", "Gain 5 * your level * 2", "snake_case_name", "<b>&amp;</b>"])
def test_what_is_not_markup_is_printed_as_typed(text):
    assert escape(text) in lines_on(Face("Sum", text).on().art.markup)


def test_a_picture_is_found_in_a_folder_below_the_sheet():
    [(_, markup)], warnings = faces_of(LISTS / "subfolder" / "cards.csv")
    assert ("picture of fox.png" in markup, warnings) == (True, [])


def test_a_cell_under_no_header_is_only_a_warning():
    cards, warnings = faces_of(LISTS / "stray_cell.csv")
    assert (len(cards), warnings) == (2, ["Row 3 has a cell under no header, which is not printed."])


def test_each_tab_is_a_deck():
    assert [card.deck for card, _ in faces_of(LISTS / "two_tabs.xlsx")[0]] == ["Heroes", "Items"]


def test_an_icon_is_the_designers_own_or_a_bundled_one_or_else_stays_as_typed(tmp_path):
    (tmp_path / "icons").mkdir()
    Image.new("RGB", (8, 8)).save(tmp_path / "icons" / "Zorb.png")
    [(_, markup)], warnings = faces_of(
        written(tmp_path, "Name,Text,Icon\nDeal,Pay 2 {coin} for {zorb} or {qux},none\n")
    )
    words = " ".join(lines_on(markup))
    assert ("picture of Zorb.png" in words, "{qux}" in words, "coin" in words) == (True, True, False)
    assert draw.icon("coin", 0, 0, 1, "#000").stamps <= Face("", "{coin}").on().art.stamps
    assert len(warnings) == 1
    assert "no icon {qux}" in warnings[0]


def test_columns_choose_the_layout_the_theme_and_the_colour(tmp_path):
    rows = ["classic,paper,red", "poster,paper,red", "text,paper,red", "classic,night,red", "classic,paper,#123456"]
    cards, warnings = faces_of(
        written(tmp_path, "Name,Text,Layout,Theme,Colour\n" + "".join(f"Fox,Run,{row}\n" for row in rows))
    )
    assert (len({markup for _, markup in cards}), warnings) == (5, [])
    assert "#123456" in cards[-1][1]


def test_an_aid_that_cannot_hold_its_text_says_so():
    assert draw.CUT_SHORT not in player_aid("Aid", *["A line"] * 20).art.markup
    assert draw.CUT_SHORT in player_aid("Aid", *["A line"] * 200).art.markup


TEMPLATE = """<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"
  xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" width="63.5mm" height="88.9mm" viewBox="0 0 63.5 88.9">
  <defs><rect id="frame" x="5" y="50" width="53" height="30"/></defs>
  <text id="text12" inkscape:label="Name" x="5" y="10" style="font-size:5px"><tspan x="5" y="10">Sample</tspan></text>
  <text id="rules" style="font-size:3px;shape-inside:url(#frame)"><tspan>Lorem ipsum</tspan></text>
  <text x="5" y="86" font-size="3">Costs {{Price}}</text>
  <rect id="image" x="5" y="15" width="53" height="30"/>
  <!--more-->
</svg>"""


def from_template(folder, more="", name="Fox"):
    shutil.copytree(LISTS / "subfolder" / "art", folder / "art")
    (folder / "card.svg").write_text(TEMPLATE.replace("<!--more-->", more))
    [(_, markup)], warnings = faces_of(
        written(folder, f"Name,Rules,Price,Image,Template\n{name},Run far,3,fox.png,card.svg\n")
    )
    return markup, warnings


def test_a_templates_named_fields_take_the_cells_as_text(tmp_path):
    markup, warnings = from_template(tmp_path, name="<g onload=x>&")
    assert lines_on(markup) == ["&lt;g onload=x&gt;&amp;", "Run far", "Costs 3", "picture of fox.png"]
    assert warnings == []


@pytest.mark.parametrize(
    "more",
    [
        "<script>evil()</script>",
        '<rect width="1" height="1" onclick="evil()"/>',
        '<image width="9" height="9" xlink:href="http://evil.test/a.png"/>',
        '<image width="9" height="9" href="../evil.png"/>',
        '<use href="evil.svg#a"/>',
        '<a href="javascript:evil()"><rect width="1" height="1"/></a>',
        '<foreignObject><iframe src="//evil.test"/></foreignObject>',
        '<rect width="1" height="1" style="fill:url(http://evil.test/a)"/>',
        r'<rect width="1" height="1" fill="u\72l(//evil.test)"/>',
        "<style>@import url(//evil.test/a.css);</style>",
        '<set attributeName="href" to="javascript:evil()"/>',
    ],
)
def test_a_template_can_run_no_script_and_fetch_nothing(tmp_path, more):
    markup, _ = from_template(tmp_path, more)
    assert "evil" not in markup
    assert "Run far" in markup


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ("<g>" * 100 + "</g>" * 100, "nested deeper than the limit"),
        ('<g id="a"><use href="#a"/></g>', "more than the limit"),
        ("<g>", "not a readable SVG"),
    ],
    ids=["deep", "endless", "broken"],
)
def test_a_bad_template_is_refused(tmp_path, more, words):
    with pytest.raises(BadInputError, match=words):
        from_template(tmp_path, more)


def test_words_that_are_run_together_in_a_header_need_no_capitals(tmp_path):
    [(card, _)], _ = faces_of(written(tmp_path, "NAME,COSTGOLD,effecttext,Costume,Discount\nFox,2,Run,Hat,1\n"))
    assert (card.count, card.cost, card.text, card.details) == (1, "2", "Run", ("Costume: Hat", "Discount: 1"))
