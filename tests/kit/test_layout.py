"""The shapes, layouts and wording that games share."""

import re
from math import dist, sqrt
from typing import Annotated
from xml.etree import ElementTree

import pytest

from playbench.kit import Area, Event, Move, Scene, UpTo, capitalised, draw, layout, listed, paper, per_cent

HOSTILE = '<b>&"'


def parts(shape, tag):
    return list(ElementTree.fromstring(f"<svg>{shape.markup}</svg>").iter(tag))


def numbers(element, *names):
    return [float(element.get(name)) for name in names]


def test_a_row_is_centred_and_a_grid_fills_row_by_row():
    assert list(layout.spaced("abc", 10, middle=100)) == [(90, "a"), (100, "b"), (110, "c")]
    assert list(layout.spaced("ab", 10)) == [(-5, "a"), (5, "b")]
    assert list(layout.spaced("", 10)) == []
    assert list(layout.grid("abc", 2, 10, 20, x=1, y=2)) == [(1, 2, "a"), (11, 2, "b"), (1, 22, "c")]


def test_a_column_puts_each_block_below_the_last_and_its_paper_under_them_all():
    dot = draw.circle(0, 0, 1)
    panel = layout.PanelStyle().column(Area.FOCUS, "Hand", 300, [(dot, 20), (dot, 30), (dot, 7)])
    moves = [part.get("transform") for part in parts(panel.shape, "g") if part.get("transform")]
    assert moves == ["translate(0 5)", "translate(0 25)", "translate(0 55)"]
    assert numbers(parts(panel.shape, "rect")[0], "width", "height") == [panel.across, panel.down] == [300, 67]


@pytest.mark.parametrize(("flat_top", "size"), [(True, (20, 10 * sqrt(3))), (False, (10 * sqrt(3), 20))])
def test_a_hexagon_is_regular_and_lies_as_asked(flat_top, size):
    (path,) = parts(draw.hexagon(3, 4, 10, flat_top=flat_top), "path")
    corners = [tuple(map(float, pair)) for pair in re.findall(r"([-\d.]+) ([-\d.]+)", path.get("d"))]
    assert [dist(corner, (3, 4)) for corner in corners] == pytest.approx([10] * 6, abs=0.01)
    assert [max(axis) - min(axis) for axis in zip(*corners, strict=True)] == pytest.approx(size, abs=0.02)


@pytest.mark.parametrize(("clockwise", "sign"), [(True, 1), (False, -1)])
def test_a_dials_marks_share_the_circle(clockwise, sign):
    dial = draw.around([draw.text(n, 0, 9, 3) for n in range(4)], clockwise=clockwise)
    assert re.findall(r"rotate\((.*?)\)", dial.markup) == [str(sign * turn) for turn in (90, 180, 270)]


@pytest.mark.parametrize("words", [7, "+12", "a long line of words"])
def test_a_badge_grows_so_that_its_words_neither_shrink_nor_are_cut(words):
    badge = draw.badge(words, 50, 0, 13, "#000")
    (label,), (left, across) = parts(badge, "text"), numbers(parts(badge, "rect")[0], "x", "width")
    assert (label.text, label.get("font-size")) == (str(words), "13")
    assert left + across / 2 == pytest.approx(50)


def test_words_on_any_shape_stay_text():
    shapes = (
        draw.badge(HOSTILE, 0, 0, 10, "#000"),
        draw.caption(HOSTILE, 0, 0, 90, 10, "#000"),
        draw.labelled_rect(HOSTILE, 0, 0, 90, 20, size=10),
        draw.labelled_circle(HOSTILE, 0, 0, 40, size=10),
        layout.PanelStyle().sheet(300, 50, title=HOSTILE),
        layout.PanelStyle().sheet(300, 50, note=HOSTILE),
        paper.token_side(draw.Shape(), HOSTILE, 20, "#000", "#fff").art,
    )
    assert [label.text for shape in shapes for label in parts(shape, "text")] == [HOSTILE] * len(shapes)


def test_a_band_reaches_the_bleed_wherever_its_outline_lies():
    band = paper.band(paper.polygon([(10, 20), (50, 20), (50, 80), (10, 80)]), 8, "#000")
    assert parts(band, "g")[0].get("transform") == "translate(30 20)"
    expected = [-20 - paper.BLEED, -paper.BLEED, 40 + 2 * paper.BLEED, 8 + paper.BLEED]
    assert numbers(parts(band, "rect")[0], "x", "y", "width", "height") == pytest.approx(expected)


def test_a_standee_folds_at_its_ridge_and_its_feet_and_a_half_is_mirrored():
    tent = paper.standee(10, 20, 5)
    assert (tent.across, tent.down, [fold[1] for fold in tent.folds]) == (10, 50, [-20, 0, 20])
    assert paper.symmetrical([(1, 0), (2, 5)]) == paper.polygon([(1, 0), (2, 5), (-2, 5), (-1, 0)])


def test_a_scene_picks_out_moves_and_events_by_kind():
    class Take(Move):
        count: Annotated[int, UpTo(3)]

    class Rest(Move):
        pass

    class Began(Event):
        round: int

    class Took(Event):
        count: int

    class Ended(Event):
        pass

    heard = [Began(1), Took(1), Began(2), Took(2), Took(3)]
    scene = Scene(None, 0, "AB", [0], [Take(1), Rest(), Take(2)], heard, heard[3:], False)
    assert scene.moves_of(Take) == [Take(1), Take(2)]
    assert (scene.count_latest(Took), scene.count_latest(Began)) == (2, 0)
    assert (scene.events_since(Began), scene.events_since(Ended)) == (heard[2:], heard)


def test_only_the_certain_is_100_per_cent_and_only_the_impossible_0():
    assert [per_cent(chance) for chance in (0, 0.001, 0.125, 0.999, 1)] == ["0%", "1%", "13%", "99%", "100%"]


def test_lists_and_capitals_read_as_english():
    assert [listed("abc"[:count], "or") for count in range(4)] == ["", "a", "a or b", "a, b or c"]
    assert (capitalised("go to the Nexus"), capitalised("")) == ("Go to the Nexus", "")
