"""Checked against the two services' published sizes and formats. Neither program is run."""

import csv
import io
import json
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from playbench.kit import draw, paper
from playbench.printing.exports.game_crafter import match_for
from tests.printing.paperwork import css, extent, made, marked, shade


def opened(png):
    return Image.open(io.BytesIO(png))


@pytest.mark.parametrize(
    ("outline", "size"),
    [
        (paper.POKER, (825, 1125)),
        (paper.rectangle(88, 63), (825, 1125)),
        (paper.MINI, (600, 825)),
        (paper.disc(12.7), (225, 225)),
        (paper.rectangle(19, 19), (300, 300)),
        (paper.disc(25), (375, 375)),
        (paper.rectangle(50, 50), (675, 675)),
        (paper.hexagon(44), (675, 600)),
        (paper.hexagon(82, flat_top=True), (1200, 1050)),
        (paper.rectangle(254, 254), (3075, 3075)),
        (paper.rectangle(25.4, 101.6), (375, 1275)),
    ],
)
def test_a_piece_gets_the_size_of_the_nearest_product_or_its_own(outline, size):
    assert match_for(outline).product.pixels == size


def test_game_crafter_images_have_bleed_and_a_list_with_quantities():
    card = replace(marked(1, paper.POKER), name="=Bear", count=3)
    files = made([card, replace(card, name="Wolf")], outputs={"exports": ["gamecrafter"]}).files
    bear, wolf = csv.DictReader(io.StringIO(files["gamecrafter/components.csv"].decode("utf-8-sig")))
    assert (bear["name"], bear["quantity"], bear["product"], bear["back"]) == (
        "'=Bear",
        "3",
        "poker card",
        wolf["back"],
    )
    face = opened(files[f"gamecrafter/{bear['face']}"])
    assert (face.size, face.mode, face.getpixel((0, 0))) == ((825, 1125), "RGB", shade(1, "face"))
    left, top, right, foot = extent(np.asarray(face), shade(1, "dot"), 300 / 25.4)
    assert ((left + right) / 2, (top + foot) / 2) == pytest.approx((3.175 + 0.3 * 63.5, 3.175 + 88.9 / 4), abs=0.1)


def test_every_tabletop_card_points_at_its_own_picture():
    small, back = paper.rectangle(12, 18), marked(0, paper.POKER).back
    colours = {f"(b)card {n}": (3 * n, 200, 90) for n in range(72)}
    cards = [
        paper.Component("cards", name.replace("(b)", "[b]"), small, paper.Side(draw.Shape(), css(colour)), back, 2)
        for name, colour in colours.items()
    ]
    lone = replace(marked(2, paper.POKER), kind="aid cards")
    tiles = [replace(marked(n, paper.hexagon(20)), kind="tiles") for n in (3, 4)]
    files = made([*cards, lone, *tiles], outputs={"exports": ["tts"], "base_url": "https://example.org/x/"}).files
    saved = json.loads(files["tts/trial.json"])
    deck, aid, bag = saved["ObjectStates"]
    assert (saved["SaveName"], deck["Name"], aid["Name"]) == ("Trial", "DeckCustom", "Card")
    assert deck["DeckIDs"] == [card["CardID"] for card in deck["ContainedObjects"]]
    assert len(deck["DeckIDs"]) == len({card["GUID"] for card in deck["ContainedObjects"]}) == 144
    images = {f"https://example.org/x/{name[4:]}": opened(png) for name, png in files.items() if name.endswith(".png")}
    for card in deck["ContainedObjects"]:
        number, slot = divmod(card["CardID"], 100)
        sheet = deck["CustomDeck"][str(number)]
        image, columns, rows = images[sheet["FaceURL"]], sheet["NumWidth"], sheet["NumHeight"]
        assert (image.mode, columns <= 10, rows <= 7, max(image.size) <= 4096) == ("RGB", True, True, True)
        middle = (slot % columns + 0.5) * image.width // columns, (slot // columns + 0.5) * image.height // rows
        assert image.getpixel(middle) == colours[card["Nickname"]]
        assert sheet["BackIsHidden"]
    assert [(tile["Nickname"], tile["CustomImage"]["CustomTile"]["Type"]) for tile in bag["ContainedObjects"]] == [
        ("tiles", 1)
    ] * 2
