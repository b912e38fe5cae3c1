"""Whole prints: the four games, parts of them, and card lists."""

import json
import re
from pathlib import Path

import pytest
from openpyxl import load_workbook
from PIL import Image

from playbench.bots.host.runner import Runner
from playbench.engine.loaded_game import installed_names
from playbench.errors import BadInputError
from playbench.printing.job import Outputs
from playbench.printing.layout.sheets import Setup
from playbench.services.new_game import new_game
from playbench.services.printing import PrintOptions, print_game, print_sheet
from playbench.services.runs.variants import Base
from playbench.sheets.cards import Hints
from playbench.web.tables.frames import FrameMaker
from playbench.web.tables.live_game import LiveGame
from tests.printing.paperwork import Letters, cut_boxes, page_texts, pixels
from tests.support import run


def text_of(printed, *names):
    wanted = names or ("two-sided.pdf", "one-sided.pdf", "stickers.pdf")
    return Letters(
        "".join(text for name in printed.files if name in wanted for text in page_texts(printed.folder / name))
    )


def pieces_cut(printed):
    """Closed paths in the cut files, less each sheet's square."""
    total = 0
    for name in printed.files:
        if found := re.fullmatch(r"cut/\D+(\d+)(?:-to-(\d+))?\.svg", name):
            total += ((printed.folder / name).read_text().count("<path") - 1) * (
                int(found[2] or found[1]) - int(found[1]) + 1
            )
    return total


@pytest.mark.parametrize("game", installed_names())
def test_each_game_prints_whole_with_no_warning(game, tmp_path):
    printed = print_game(Base(game), PrintOptions(out=tmp_path))
    assert printed.warnings == []
    assert pieces_cut(printed) >= sum(printed.components.values()) > 4
    pages = [text for name in printed.files if name.endswith(".pdf") for text in page_texts(tmp_path / name)]
    assert all(printed.version in text for text in pages)
    listed = text_of(printed, "contents.pdf").lower()
    assert all(f"{kind} {count}" in listed for kind, count in printed.components.items())
    rules = text_of(printed, "rulebook.pdf")
    assert "wins" in rules
    assert not re.search(r"\*\*|\| --|\{[{%]", rules)


@pytest.mark.parametrize("bears", [1, 5])
def test_the_tiles_in_the_pdf_are_as_many_as_the_settings_say(bears, tmp_path):
    base = Base(
        "hunt-or-gather", assignments=[f"animals.bear.count={bears}", "animals.deer.count=2", "animals.rabbit.count=3"]
    )
    printed = print_game(base, PrintOptions(out=tmp_path, only=["tiles"]))
    words = text_of(printed).lower()
    assert [words.count(animal) for animal in ("bear", "deer", "rabbit")] == [bears, 2, 3]
    assert pieces_cut(printed) == printed.components["tiles"]
    assert "rulebook.pdf" not in printed.files


def test_changed_since_prints_only_what_differs_and_lists_the_changes(tmp_path):
    base = Base("star-trader", assignments=["ships.clipper.cost=27", "news.monsoon.count=3", "news.blight.count=0"])
    printed = print_game(base, PrintOptions(out=tmp_path / "a"), "default")
    assert (printed.components["ship cards"] > 0, printed.components["news cards"]) == (True, 2)
    assert ["Clipper" in text_of(printed), "Galleon" in text_of(printed)] == [True, False]
    changes = text_of(printed, "changes.pdf")
    assert "ships.Clipper.cost 24 27" in changes
    assert "Blight" in changes.partition("Takeout")[2].partition("Printand")[0]
    same = print_game(Base("star-trader"), PrintOptions(out=tmp_path / "b"), "default")
    assert (same.components, same.files) == ({}, ["changes.pdf"])


def test_players_and_copies_print_a_part(tmp_path):
    def markers(players, copies=None):
        options = PrintOptions(out=tmp_path, force=True, only=["ship markers"], copies=copies)
        return print_game(Base("star-trader", players=players), options).components

    assert [markers(None), markers(2), markers(2, 3)] == [{"ship markers": count} for count in (48, 24, 72)]


def test_one_number_in_the_workbook_changes_the_playtest_the_table_the_rulebook_and_the_card(tmp_path):
    def everywhere(rules):
        version = Base("star-trader", rules=rules, assignments=["rounds=1", "start.credits=45"], players=2).version()
        outcome = Runner(version, ["random"] * 2, "interpreted").play(1)
        picture = FrameMaker(version, has_memory_aid=False).picture(LiveGame(version, 0, None, []), 0, ["Ann", "Bo"])
        options = PrintOptions(out=tmp_path / rules.stem, only=["Shuttle", "rulebook"])
        printed = print_game(Base("star-trader", rules=rules), options)
        return outcome.scores[0] / 2, json.dumps(picture), text_of(printed, "rulebook.pdf"), text_of(printed)

    assert run("rules", "star-trader", "--export", "before.xlsx", cwd=tmp_path).returncode == 0
    book = load_workbook(tmp_path / "before.xlsx")
    (cost,) = (row[1] for row in book["ships"].iter_rows() if row[0].value == "Shuttle")
    cost.value = 78
    book.save(tmp_path / "after.xlsx")
    before, after = everywhere(tmp_path / "before.xlsx"), everywhere(tmp_path / "after.xlsx")
    assert after[0] - before[0] == (78 - 10) / 2
    for shown, old, new in zip(("score 84", "Shuttle 78", "78"), before[1:], after[1:], strict=True):
        assert new.count(shown) > old.count(shown)


def test_a_game_with_no_prototype_prints_its_tables_as_cards(tmp_path):
    new_game(tmp_path / "soup")
    printed = print_game(Base(str(tmp_path / "soup")), PrintOptions(out=tmp_path / "out"))
    assert (printed.components["cards"], printed.components["player aids"]) == (24, 4)
    assert [text_of(printed).count(words) for words in ("onion", "ham")] == [6, 4]


@pytest.fixture
def sheet(tmp_path):
    (tmp_path / "Art").mkdir()
    Image.new("RGBA", (50, 70), (255, 0, 0, 255)).save(tmp_path / "Art" / "Red.png")
    (tmp_path / "blue.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 4"><path d="M0 0h4v4H0z" fill="#00f"/></svg>'
    )
    (tmp_path / "torn.png").write_text("not an image")
    (tmp_path / "deck.csv").write_text(
        "Name,Qty,Text,Image,Back\n"
        'Fireball,3,"#read(""x"") <b>hot</b> & $5",art\\red.PNG,Spells\n'
        "Frost,,4-6-5,blue.svg,Spells\n"
        "Lost,2,,nowhere.png,\n"
        "Torn,1,,torn.png,\n"
    )
    return tmp_path / "deck.csv"


def test_a_card_list_prints_its_text_as_text_and_reports_each_bad_image(sheet, tmp_path):
    printed = print_sheet(sheet, PrintOptions(out=tmp_path / "out"), Hints())
    front, back = page_texts(tmp_path / "out" / "two-sided.pdf")
    assert printed.components == {"cards": 7}
    assert [front.count(words) for words in ("Fireball", '#read("x") <b>hot</b> & $5', "4-6-5")] == [3, 3, 1]
    assert (back.count("Spells"), "Fireball" in back) == (4, False)
    assert printed.warnings == [
        "Row 4, Lost: the image nowhere.png was not found.",
        "Row 5, Torn: the image torn.png cannot be read as PNG, JPEG, GIF, WEBP, BMP, TIFF or SVG.",
    ]
    page = pixels(tmp_path / "out" / "two-sided.pdf", 0, 2).astype(int)
    assert all((abs(page - colour).max(axis=2) < 4).sum() > 4000 for colour in ((255, 0, 0), (0, 0, 255)))


@pytest.mark.parametrize(
    ("form", "options", "size"),
    [
        ("tokens", {}, (25.4, 25.4)),
        ("hexes", {"size": "30"}, (34.64, 30)),
        ("coins", {"coin": "dime"}, (16.41, 16.41)),
        ("dice", {"dice": "8"}, (7, 7)),
        ("cards", {"size": "mini"}, (44.45, 63.5)),
    ],
)
def test_a_list_can_be_other_shapes_each_with_its_cut_lines(form, options, size, tmp_path):
    (tmp_path / "list.csv").write_text("title,count\nOre,2\n7,1\n")
    printed = print_sheet(tmp_path / "list.csv", PrintOptions(out=tmp_path / "out", **options), Hints(), form)
    (svg,) = (tmp_path / "out").glob("cut/*.svg")
    _, *cuts = cut_boxes(svg.read_text())
    assert [tuple(cut[2:] - cut[:2]) for cut in cuts] == [pytest.approx(size, abs=0.01)] * 3
    assert (printed.components, printed.warnings, text_of(printed).count("Ore")) == ({"cards": 3}, [], 2)


def test_own_art_replaces_one_face_or_the_backs_of_a_whole_kind(tmp_path):
    for name, colour in (("face", (255, 0, 255, 254)), ("back", (0, 255, 255, 254))):
        Image.new("RGBA", (30, 30), colour).save(tmp_path / f"{name}.png")
    art = [f"bear={tmp_path}/face.png", f"bear/back={tmp_path}/back.png"]
    options = PrintOptions(Outputs(Setup(bleed=0)), tmp_path / "out", only=["bear", "wolf"], copies=1, art=art)
    printed = print_game(Base("hunt-or-gather"), options)
    front, back = (pixels(tmp_path / "out" / "two-sided.pdf", n).astype(int) for n in (0, 1))
    one = (abs(front - (255, 0, 255)).max(axis=2) < 4).sum()
    assert one > 5000
    assert (abs(back - (0, 255, 255)).max(axis=2) < 4).sum() == pytest.approx(2 * one, rel=0.08)
    assert ["bear" in text_of(printed).lower(), "wolf" in text_of(printed).lower()] == [False, True]


def test_an_earlier_print_is_replaced_only_by_force_and_then_wholly(sheet, tmp_path):
    out = tmp_path / "out"
    print_sheet(sheet, PrintOptions(Outputs(has_pngs=True), out), Hints())
    assert Image.open(out / "pages" / "two-sided-01.png").size == (2480, 3508)
    (out / "mine.txt").write_text("keep")
    with pytest.raises(BadInputError, match="--force"):
        print_sheet(sheet, PrintOptions(out=out), Hints())
    printed = print_sheet(sheet, PrintOptions(Outputs(Setup(backs="none")), out, force=True), Hints())
    left = {path.relative_to(out).as_posix() for path in out.rglob("*") if path.is_file()}
    assert left == {*printed.files, "mine.txt", "print.json"}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"only": ["tilse"]}, "Did you mean 'tiles'"),
        ({"size": "12x12"}, "10x10"),
        ({"coin": "quater"}, "Did you mean 'quarter'"),
        ({"copies": 0}, "--copies must be from 1"),
        ({"art": ["bear=absent.png"]}, "absent.png was not found"),
    ],
)
def test_a_bad_option_is_named_and_nothing_is_written(options, message, tmp_path):
    with pytest.raises(BadInputError, match=message):
        print_game(Base("hunt-or-gather"), PrintOptions(out=tmp_path / "out", **options))
    assert not (tmp_path / "out").exists()


def test_the_command_says_what_it_guessed_and_prints_the_promised_document(sheet, tmp_path):
    done = run("print", sheet, "--paper", "letter", "--as", "hex", "--column", "back=none", "--json", cwd=tmp_path)
    document = json.loads(done.stdout)
    assert (done.returncode, document["components"]) == (0, {"cards": 7})
    assert str(Path("prints/deck-1/one-sided.pdf")) in document["files"]
    assert all((tmp_path / name).is_file() for name in document["files"])
    assert "quantity: 'Qty'" in done.stderr
