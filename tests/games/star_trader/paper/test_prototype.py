"""The paper prototype is complete, keeps its secrets, fits together and follows the settings."""

from collections import Counter
from itertools import combinations
from math import dist

import pytest

from playbench.games.star_trader import design
from playbench.games.star_trader.paper.markets import most_units
from playbench.games.star_trader.rules.tables import HIGHEST_BID
from playbench.kit import draw, paper
from playbench.services.runs.variants import Base
from tests.support import version_of


def prototype(*changes, players=4, **sizes):
    return design.prototype(version_of("star-trader", *changes).settings, paper.Order(players, **sizes))


def of_kind(kind, *changes, **order):
    return [piece for piece in prototype(*changes, **order).components() if piece.kind == kind]


def counts(pieces):
    return Counter(piece.kind for piece in pieces for _ in range(piece.count))


def bounds(loop):
    xs, ys, _ = zip(*loop, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def test_the_counts_are_the_rule_sheets():
    assert counts(prototype().components()) == {
        "boards": 1, "tracks": 2, "trade boards": 6, "ship boards": 48, "planet cards": 6, "ship cards": 12,
        "news cards": 24, "ship markers": 48, "goods": 120, "market markers": 44, "coin stickers": 9,
        "dice faces": 4 * 6 * 2 * 6, "trade boxes": 4, "box inserts": 4, "dial covers": 4, "dial wheels": 12,
        "player aids": 4,
    }  # fmt: skip


@pytest.mark.parametrize("players", [2, 3, 4])
def test_every_player_is_equipped_and_every_piece_fits_a_sheet(players):
    made = prototype(players=players)
    pieces = list(made.components())
    found = counts(pieces)
    assert found["ship markers"] == found["ship boards"] == 12 * players
    assert found["trade boxes"] == found["dial covers"] == found["player aids"] == players
    assert 10 ** (found["dial wheels"] // players) > HIGHEST_BID
    assert f"{found['dice faces'] // 6} dice of 10 mm" in next(made.extras())
    assert len({(piece.outline, piece.face) for piece in pieces}) == len(pieces)
    for piece in pieces:
        assert draw.CUT_SHORT not in piece.face.art.markup
        assert piece.name == "Space board" or (piece.outline.across <= 180 and piece.outline.down <= 250)


@pytest.mark.parametrize("kind", ["ship cards", "news cards"])
def test_a_deck_has_one_back(kind):
    ((_, back),) = {(card.outline, card.back) for card in of_kind(kind)}
    assert back


def test_stickers_are_the_size_asked_for():
    stickers = [piece for piece in prototype(coin=19, die=8).components() if piece.is_sticker]
    assert {(piece.kind, piece.outline) for piece in stickers} == {
        ("coin stickers", paper.disc(17.5)),
        ("dice faces", paper.rectangle(7, 7)),
    }


@pytest.mark.parametrize(("die", "orders"), [(8, 6), (10, 6), (10, 1), (16, 4)])
def test_the_box_fits_its_dice(die, orders):
    box, insert = (of_kind(kind, f"orders.most={orders}", die=die)[0] for kind in ("trade boxes", "box inserts"))
    wells = [bounds(hole) for hole in insert.outline.holes]
    held = [((right - left) // die) * ((foot - top) // die) for left, top, right, foot in wells]
    assert held[0] >= orders
    assert held[1:] == [1, 1, 1, 2] * orders
    for one, other in combinations(wells, 2):
        assert max(other[0] - one[2], other[1] - one[3]) >= 3

    def creases(piece):
        return sorted({y for _, y, _, to_y in piece.outline.folds if y == to_y})

    def width(piece):
        return 2 * max(x for x, _, to_x, _ in piece.outline.folds if x == to_x)

    (lip, hinge, back, front), (deck_back, deck_front) = creases(box), creases(insert)
    wall, leg = back - hinge, bounds(insert.outline.edge)[3] - deck_front
    assert leg < die / 2 < die < wall == pytest.approx(bounds(box.outline.edge)[3] - front)
    assert 0 < (front - back) - (hinge - lip) <= 1
    assert lip - bounds(box.outline.edge)[1] < wall - leg
    assert 0 < width(box) - width(insert) <= 1.01
    assert 0 < (front - back) - (deck_front - deck_back) <= 1.01
    assert box.outline.across < 2 * width(box), "the wings must not overlap when folded in"


def test_the_dials_wheels_clear_each_other_and_the_fold_and_stick_out():
    (cover,), (wheel,) = of_kind("dial covers"), of_kind("dial wheels")
    middles = [
        ((left + right) / 2, (top + foot) / 2)
        for left, top, right, foot in (bounds(hole) for hole in cover.outline.holes if hole[0].bulge)
    ]
    radius = wheel.outline.across / 2
    assert set(middles) == {(x, -y) for x, y in middles}
    assert all(dist(*pair) > 2 * radius for pair in combinations(middles, 2))
    assert all(radius < abs(y) < cover.outline.down / 2 < abs(y) + radius - 3 for _, y in middles)


def test_a_track_reaches_all_that_the_news_can_add():
    assert most_units(version_of("star-trader").settings, 1) == 7 + 4
    assert most_units(version_of("star-trader", "news.Monsoon.count=3", "rounds=2").settings, 1) == 7 + 4 + 4


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ("ships.Clipper.cost=25", {("ship cards", "Clipper"), ("ship boards", "Clipper")}),
        ("supplies.Brine water.price=4", {("planet cards", "Brine"), ("trade boards", "Brine")}),
        ("news.Blight.amount=3", {("news cards", "Blight")}),
        ("planets.Eden.x=25", {("boards", "Space board")}),
        ("rounds=12", {("tracks", "Round")}),
        ("start.savings=3", {("player aids", "Player aid")}),
    ],
)
def test_a_number_changes_only_the_pieces_that_show_it(change, expected):
    changed = set(prototype(change).components()) - set(prototype().components())
    assert {(piece.kind, piece.name) for piece in changed} == expected


def test_the_smallest_tables_can_be_printed(tmp_path):
    rules = tmp_path / "tiny.toml"
    rules.write_text("""
        goods = [{name = "salt"}]
        planets = [{name = "Home", x = 5, y = 5}]
        stops = [{name = "Dock", x = 5, y = 5}]
        lanes = [{name = "way", start = "Dock", end = "Home"}]
        supplies = []
        demands = []
        ships = [{name = "Skiff", cost = 1, hold = 0, speed = 1}]
        news = []
    """)
    pieces = list(design.prototype(Base("star-trader", rules=rules).version().settings, paper.Order(2)).components())
    assert all(piece.count for piece in pieces)
    assert counts(pieces)["coin stickers"] == 4
