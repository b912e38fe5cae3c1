import re
from collections import Counter
from math import sqrt

import pytest

from playbench.games.hunt_or_gather.art.map import HEX, SQUARE
from playbench.games.hunt_or_gather.paper.prototype import HuntPrototype
from playbench.kit import draw, paper
from tests.games.hunt_or_gather.scene import GAME, settings_with


def printed(*assignments, preset=None, players=5, size=""):
    return list(HuntPrototype(settings_with(*assignments, preset=preset), paper.Order(players, size)).components())


def of_kind(components, kind):
    return {component.name: component for component in components if component.kind == kind}


def counts(components, kind):
    return {name: component.count for name, component in of_kind(components, kind).items()}


def words_on(side):
    return re.findall(r">([^<]+)</text>", side.art.markup)


def test_the_box_holds_the_tiles_and_cards_of_the_thirteenth_playtest():
    box = printed()
    animals = dict.fromkeys(("squirrel", "rabbit", "deer", "boar", "wolf", "bear"), 2)
    plants = {f"{units} {plant}": 1 + (units == 2) for plant in ("nuts", "herbs", "berries") for units in (1, 2, 3)}
    assert counts(box, "tiles") == animals | plants
    assert counts(box, "equipment cards") == {
        "club": 8, "sling": 8, "spear": 12, "arrow": 12, "atlatl": 4, "bow": 8, "pouch": 8,
    }  # fmt: skip
    assert list(counts(box, "goods")) == ["meat", "hide", "nuts", "herbs", "berries"]


@pytest.mark.parametrize("players", [2, 5])
def test_each_player_has_their_own_pieces(players):
    totals = Counter()
    for component in printed(players=players):
        totals[component.kind] += component.count
    assert totals["pawns"] == totals["score markers"] == totals["prediction cards"] == 2 * players
    assert totals["player aids"] == len(of_kind(printed(players=players), "claim markers")) == players


def test_the_first_playtest_has_its_own_pieces():
    box = printed(preset="playtest-1")
    assert sum(counts(box, "tiles").values()) == 71
    assert list(counts(box, "claim markers")) == ["explored"]
    assert "equipment" in counts(box, "goods")
    assert set(counts(box, "markers")) == {"round", "used", "wound"}


def test_the_round_track_gives_each_price():
    words = words_on(of_kind(printed(preset="playtest-4"), "tracks")["rounds"].face)
    numbers = [int(word) for word in words if word.isdigit()]
    assert numbers[::2] == list(range(1, 19))
    assert numbers[1::2] == [6, 5, 4, 3, 2, 2, 3, 3, 4, 4, 3, 3, 2, 2, 2, 1, 2, 1]


@pytest.mark.parametrize("kind", ["tiles", "equipment cards", "prediction cards", "goods"])
def test_what_is_hidden_together_has_one_back(kind):
    pieces = of_kind(printed(preset="proposal-mushrooms+proposal-boots"), kind).values()
    [(back, _)] = {(piece.back, piece.outline) for piece in pieces}
    assert back is not None


@pytest.mark.parametrize("size", ["", "10x10"])
@pytest.mark.parametrize("columns", [10, 14])
@pytest.mark.parametrize(("shape", "space"), [("square", SQUARE), ("hex", 2 * HEX / (1 + sqrt(3)))])
def test_a_tile_fits_inside_a_space(shape, space, columns, size):
    box = printed(f"board.shape={shape}", f"board.columns={columns}", size=size)
    [scale] = re.findall(r'scale\(([\d.]+)\)"><use href="[^"]+"/></g>', of_kind(box, "boards")["map"].face.art.markup)[
        :1
    ]
    assert of_kind(box, "tiles")["bear"].outline.across < float(scale) * space


@pytest.mark.parametrize("shape", ["square", "hex"])
def test_the_ten_inch_board_has_tiles_of_five_eighths(shape):
    box = printed(f"board.shape={shape}", size="10x10")
    assert of_kind(box, "boards")["map"].outline == paper.rectangle(254, 254)
    assert of_kind(box, "tiles")["bear"].outline == paper.rectangle(15.875, 15.875)


def test_a_tile_and_a_card_show_their_numbers():
    box = printed("animals.bear.life=7", "weapons.bow.bonus=5")
    assert words_on(of_kind(box, "tiles")["bear"].face) == ["bear", "11", "7", "2", "2"]
    assert "+5 to hit 2 damage 1 range" in " ".join(words_on(of_kind(box, "equipment cards")["bow"].face))


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ("animals.bear.life=3", {"bear", "player aid"}),
        ("weapons.bow.bonus=4", {"bow", "player aid"}),
        ("cards.spear.uses=3", {"spear"}),
        ("ending.prediction_bonus=4", {"hunt", "gather", "player aid"}),
        ("equipment.price=2", {"player aid"}),
        ("board.shape=hex", {"map"}),
        ("recall=0.5", set()),
    ],
)
def test_a_change_alters_only_the_pieces_that_show_it(change, expected):
    looks = {(piece.outline, piece.face, piece.back) for piece in printed()}
    assert {piece.name for piece in printed(change) if (piece.outline, piece.face, piece.back) not in looks} == expected


@pytest.mark.parametrize("preset", sorted(GAME.presets))
def test_every_preset_prints_whole(preset):
    box = printed(preset=preset)
    assert sum(counts(box, "tiles").values()) == len(settings_with(preset=preset).all_tiles)
    assert len({(piece.outline, piece.face) for piece in box}) == len(box)
    for piece in box:
        assert piece.count > 0
        assert not any(draw.CUT_SHORT in side.art.markup for side in (piece.face, piece.back) if side)
        short, long = sorted((piece.outline.across, piece.outline.down))
        assert piece.kind == "boards" or (short <= 180 and long <= 250)
