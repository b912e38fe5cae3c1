"""The PDFs and cut files, measured as they would come out of a printer."""

import io
import re
from itertools import combinations

import ezdxf
import numpy as np
import pypdfium2 as pdfium
import pytest
from fontTools.ttLib import TTFont
from hypothesis import example, given, settings
from hypothesis import strategies as st
from PIL import Image

from playbench.errors import BadInputError
from playbench.kit import draw, paper
from playbench.kit.drawing import lettering
from playbench.printing.layout import lengths as measures
from playbench.printing.layout.geometry import moved
from playbench.printing.layout.sheets import Setup, pack
from tests.printing.paperwork import css, cut_boxes, extent, made, marked, page_size, page_texts, pixels, shade

ELL = paper.polygon([(100, 100), (140, 100), (140, 115), (125, 115), (125, 150), (100, 150)])
MIXED = [marked(n, outline) for n, outline in enumerate([*[paper.POKER] * 7, paper.disc(20), paper.hexagon(25), ELL])]
SIZES = {"a4": (210, 297), "letter": (215.9, 279.4)}


def plain(name, art, outline=paper.POKER, colour="#fff", count=1):
    return paper.Component("cards", name, outline, paper.Side(art, colour), count=count)


@pytest.mark.parametrize("size", SIZES)
def test_a_poker_card_and_the_ruler_measure_true(size):
    card = plain("a", draw.rect(-31.75, -44.45, 63.5, 88.9, fill="#f00"))
    pdf = made([card], paper=size).files["one-sided.pdf"]
    assert page_size(pdf) == pytest.approx(SIZES[size], abs=0.01)
    drawn = [shape.get_bounds() for shape in pdfium.PdfDocument(pdf)[0].get_objects()]
    lengths = [sorted(np.array([right - left, top - foot]) * 25.4 / 72) for left, foot, right, top in drawn]
    assert any(length == pytest.approx([63.5, 88.9], abs=0.02) for length in lengths)
    ruler = {"a4": 50, "letter": 50.8}[size]
    assert any(0 <= long - ruler <= 0.25 and short < 3 for short, long in lengths)  # with its line's width
    assert b"/Subtype/Image" not in pdf.replace(b" ", b"")


@pytest.mark.parametrize(
    ("size", "backs", "offset"),
    [
        ("a4", "long-edge", (0, 0)),
        ("a4", "short-edge", (1.4, -2)),
        ("letter", "long-edge", (-1, 0.6)),
        ("letter", "short-edge", (0, 0)),
        ("a4", "fold", (0, 0)),
        ("letter", "fold", (0, 0)),
    ],
)
def test_every_back_lies_behind_its_own_face_the_right_way_up(size, backs, offset):
    files = made(MIXED, paper=size, backs=backs, back_offset=offset).files
    pdf = files["fold-over.pdf" if backs == "fold" else "two-sided.pdf"]
    (across, down), pages = SIZES[size], [pixels(pdf, n) for n in range(len(page_texts(pdf)))]
    sheets = [(page, page) for page in pages] if backs == "fold" else zip(pages[::2], pages[1::2], strict=True)
    seen = []
    for front, back in sheets:
        for number in range(len(MIXED)):
            for side, behind in (("face", "back"), ("dot", "dot behind")):
                if (box := extent(front, shade(number, side))) is not None:
                    left, top, right, foot = extent(back, shade(number, behind)) - np.tile(offset, 2)
                    flipped = (left, down - foot, right, down - top)
                    turned = (across - right, top, across - left, foot)
                    assert box == pytest.approx(flipped if backs == "short-edge" else turned, abs=0.45)
                    seen.append(number)
    assert sorted(seen) == sorted(2 * [*range(len(MIXED))])
    assert ("calibration.pdf" in files) == (backs != "fold")


def test_every_page_carries_its_version_and_no_back_names_its_face():
    named = [
        paper.Component("cards", "x", paper.POKER, paper.Side(draw.text("Assassin", 0, 0, 5)), MIXED[0].back, count=9)
    ]
    files = made(named).files
    assert all("seventh draft" in text for name in files if ".pdf" in name for text in page_texts(files[name]))
    assert [text.count("Assassin") for text in page_texts(files["two-sided.pdf"])] == [8, 0, 1, 0]


@pytest.mark.parametrize(("size", "plotter"), [("a4", None), ("letter", "silhouette")])
def test_cut_lines_match_the_art(size, plotter):
    pieces = [*MIXED[:3], *MIXED[7:]]
    files = made(pieces, paper=size, plotter=plotter, backs="none", bleed=2).files
    page = pixels(files["one-sided.pdf"], 0)
    square, *cuts = cut_boxes(files["cut/one-sided-01.svg"])
    assert square[2:] - square[:2] == pytest.approx([5, 5], abs=0.01)
    assert len(cuts) == len(pieces)
    for number in (0, 1, 2, 7, 8, 9):
        art = extent(page, shade(number, "face")) + np.array([2, 2, -2, -2])
        assert any(cut == pytest.approx(art, abs=0.45) for cut in cuts)
    drawing = ezdxf.read(io.StringIO(files["cut/one-sided-01.dxf"].decode()))
    assert drawing.units == ezdxf.units.MM
    points = [point for arc in drawing.modelspace().query("ARC") for point in arc.flattening(0.01)]
    points += [end for line in drawing.modelspace().query("LINE") for end in (line.dxf.start, line.dxf.end)]
    on_paper = np.array([(point.x, SIZES[size][1] - point.y) for point in points])
    for cut in cuts:
        inside = on_paper[((on_paper >= cut[:2] - 0.1) & (on_paper <= cut[2:] + 0.1)).all(axis=1)]
        assert [*inside.min(axis=0), *inside.max(axis=0)] == pytest.approx(cut, abs=0.02)
    if plotter:
        assert extent(page[:80, :80], (0, 0, 0)) == pytest.approx([10, 10, 15, 15], abs=0.21)


def test_without_bleed_a_shared_edge_is_cut_once():
    files = made([plain("a", draw.Shape(), count=9)], bleed=0).files
    lines = ezdxf.read(io.StringIO(files["cut/one-sided-01.dxf"].decode())).modelspace().query("LINE")
    three_by_three = 4 * 3 * 63.5 + 4 * 3 * 88.9
    assert sum(line.dxf.start.distance(line.dxf.end) for line in lines) == pytest.approx(three_by_three + 20, abs=0.05)


def test_a_cricut_gets_each_piece_cut_out_of_a_clear_image():
    ring = paper.disc(40).with_hole(paper.disc(10))
    files = made([plain("a", draw.Shape(), ring, "#f00")], plotter="cricut").files
    ((name, png),) = ((name, png) for name, png in files.items() if name.startswith("cricut/"))
    image = Image.open(io.BytesIO(png))
    assert float(re.search(r"([\d.]+)mm", name)[1]) == pytest.approx(40, abs=0.2)
    assert [image.getpixel((x, 236))[3] for x in (20, 236)] == [255, 0]
    assert image.getpixel((5, 5))[3] == 0


def test_a_board_is_tiled_with_nothing_lost_or_doubled():
    spots = [(x, y) for x in (-195, -5, 5, 195) for y in (-145, 145)]
    art = draw.group(*(draw.circle(*spot, 1.5, fill=css(shade(n, "dot"))) for n, spot in enumerate(spots)))
    files = made([plain("Map", art, paper.rectangle(400, 300))], bleed=0).files
    pages = [pixels(files["one-sided.pdf"], n) for n in range(len(page_texts(files["one-sided.pdf"])))]
    assert [sum(extent(page, shade(n, "dot")) is not None for page in pages) for n in range(8)] == [1] * 8
    (name,) = (name for name in files if name.endswith(".svg"))
    _, part = cut_boxes(files[name])
    assert len(pages) * np.prod(part[2:] - part[:2]) == pytest.approx(400 * 300, rel=1e-4)
    assert "Map: row 1 of" in page_texts(files["one-sided.pdf"])[0]


@settings(max_examples=40)
@given(
    st.lists(st.tuples(st.floats(4, 420), st.floats(4, 300), st.integers(1, 12)), min_size=1, max_size=5),
    st.sampled_from(list(SIZES)),
    st.sampled_from([None, "silhouette", "cricut"]),
    st.booleans(),
    st.floats(0, paper.BLEED),
)
def test_pieces_never_overlap_nor_reach_the_papers_edge(sizes, size, plotter, is_folded, bleed):
    pieces = [plain("a", draw.Shape(), paper.rectangle(across, down), count=count) for across, down, count in sizes]
    area = 0
    for sheet in pack(pieces, Setup(size, plotter=plotter).area(is_folded=is_folded), bleed):
        corners = [np.array(moved(piece.outline.edge, matrix))[:, :2] for piece, matrix in sheet.placed]
        boxes = [(corner.min(axis=0) - bleed + 1e-4, corner.max(axis=0) + bleed - 1e-4) for corner in corners]
        limit = np.array(SIZES[size]) - 6 if not is_folded else np.array([SIZES[size][0] / 2, SIZES[size][1] - 6])
        assert all((low >= 6).all() and (high <= limit).all() for low, high in boxes)
        assert not any((one[0] < other[1]).all() and (other[0] < one[1]).all() for one, other in combinations(boxes, 2))
        area += sum(np.prod(np.ptp(corner, axis=0)) for corner in corners)
    assert area == pytest.approx(sum(across * down * count for across, down, count in sizes))


def test_low_ink_uses_far_less_and_keeps_white_text_readable():
    art = draw.group(draw.rect(-30, -40, 60, 30, fill="#a00"), draw.text("WOLF", 0, -25, 12, fill="#fff"))
    card = plain("a", art, colour="#102040")
    full, low = (pixels(made([card], outputs={"is_low_ink": low}).files["one-sided.pdf"], 0) for low in (False, True))
    assert (255 - low).mean() < 0.15 * (255 - full).mean()
    left, top, right, foot = extent(low[: 100 * 5, : 100 * 5], (51, 51, 51))
    assert 25 < right - left < 45
    assert 7 < foot - top < 10


def test_text_shrinks_then_warns_by_card():
    def card(name, words):
        return plain(name, draw.text_box("word " * words + "end", -25, -20, 50, 40, 4))

    files, warnings = made([card("Short", 3), card("Long", 120), card("Endless", 900)])
    assert [warning.split()[0] for warning in warnings] == ["Endless"]
    assert page_texts(files["one-sided.pdf"])[0].count("end") == 2
    assert b"Endless" in files["warnings.txt"]


@given(st.text("aWi m\n漢é", max_size=300), st.floats(8, 60), st.floats(6, 60))
@example("Wi" * 40, 29, 60)  # kerning sets these two apart
def test_fitted_text_stays_in_its_box_and_loses_nothing_in_silence(words, across, down):
    lines, size, is_cut = lettering.fit(words, across, down, 4, 400)
    assert 2 <= size <= 4
    assert len(lines) * size * lettering.LINE_HEIGHT <= down + 1e-3
    assert all(lettering.width(line, 400) * size <= across + size * is_cut + 1e-6 for line in lines)
    assert is_cut or "".join("".join(lines).split()) == "".join(words.split())


def test_symbols_and_emoji_print_and_a_missing_glyph_is_reported(tmp_path):
    cards = [plain("Fine", draw.text("fire Żółć Ω ♠ → 🔥", 0, 0, 4)), plain("Odd", draw.text("a 漢", 0, 0, 4))]
    files, (warning,) = made(cards)
    assert re.match("Odd.*漢 .U\\+6F22.*--font", warning)
    assert all(part in page_texts(files["one-sided.pdf"])[0] for part in ("Żółć", "Ω", "♠", "→", "🔥", "□"))

    font = TTFont(lettering.main_font())
    for table in font["cmap"].tables:
        table.cmap[0x6F22] = "H"
    for name in font["name"].names:
        name.string = "Own Face"
    font.save(tmp_path / "own.ttf")
    files, warnings = made(cards, [tmp_path / "own.ttf"])
    assert (warnings, "漢" in page_texts(files["one-sided.pdf"])[0]) == ([], True)
    (tmp_path / "junk.ttf").write_text("junk")
    with pytest.raises(BadInputError, match="not a TrueType"):
        made(cards, [tmp_path / "junk.ttf"])


@pytest.mark.parametrize(
    ("typed", "size"),
    [
        ("25", (25, 25)),
        ("63 x 88 mm", (63, 88)),
        ("2.5x3.5in", (63.5, 88.9)),
        ("5/8in", (15.875,) * 2),
        ("2,5cm", (25, 25)),
    ],
)
def test_sizes_are_read_as_typed(typed, size):
    assert measures.size(typed) == pytest.approx(size)


@pytest.mark.parametrize(("coin", "diameter"), [("Nickel", 21.21), ("1 euro", 23.25), ("2p", 25.9), ("30", 30)])
def test_a_sticker_is_a_little_smaller_than_its_coin(coin, diameter):
    assert 1 <= diameter - paper.Order(1, coin=measures.coin_diameter(coin)).coin_sticker <= 2


def test_too_many_pieces_are_refused_before_any_is_drawn():
    with pytest.raises(BadInputError, match="20,001 pieces"):
        made([plain("a", draw.Shape(), count=20_001)])
