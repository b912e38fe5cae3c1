import re
from itertools import product

import pytest

from playbench.games.outbid.paper.dials import wheels_for
from playbench.games.outbid.paper.prototype import OutbidPrototype, coins_in
from playbench.games.outbid.rules.game import LARGEST_PURSE
from playbench.kit import draw, paper
from tests.support import version_of


def prototype(*assignments, players=4, preset=None):
    return OutbidPrototype(version_of("outbid", *assignments, preset=preset).settings, paper.Order(players))


def printed(*assignments, **options):
    return list(prototype(*assignments, **options).components())


def of_kind(components, kind):
    return [component for component in components if component.kind == kind]


def numbers_on(component):
    return [int(number) for number in re.findall(r">(\d+)</text>", component.face.art.markup)]


def test_each_player_has_a_dial_and_a_purse_of_ten():
    box = printed()
    [wheel] = of_kind(box, "dial wheels")
    assert numbers_on(wheel) == list(range(11))
    assert wheel.back is None
    assert wheel.count == len(of_kind(box, "dial covers")) == 4
    assert sum(numbers_on(coin)[0] * coin.count for coin in of_kind(box, "coins")) == 40
    assert not of_kind(box, "screens")


@pytest.mark.parametrize("purse", [1, 12, 13, 99, 129, 130, LARGEST_PURSE])
def test_a_dial_shows_every_bid(purse):
    wheels, made = wheels_for(purse), prototype(f"purse={purse}")
    readings = {int("".join(map(str, digits))) for digits in product(*(range(highest + 1) for highest in wheels))}
    assert readings >= set(range(purse + 1))
    box = list(made.components())
    assert sum(wheel.count for wheel in of_kind(box, "dial wheels")) == 4 * len(wheels)
    assert {len(cover.outline.holes) for cover in of_kind(box, "dial covers")} == {2 * len(wheels)}
    assert next(made.extras()).startswith(f"{4 * len(wheels)} paper fasteners")


def test_a_purse_can_pay_any_amount_in_it():
    for purse in range(1, LARGEST_PURSE + 1):
        payable = 0
        for value, count in coins_in(purse).items():
            assert value <= payable + 1
            payable += value * count
        assert payable == purse


def test_the_score_sheet_has_a_line_for_each_round():
    [sheet] = of_kind(printed("purse=31", "min_bid=3", players=2), "score sheets")
    assert numbers_on(sheet) == [*range(1, 12), 1, 2]


def test_hidden_purses_need_screens():
    assert len(of_kind(printed(preset="hidden-purses"), "screens")) == 4


@pytest.mark.parametrize(
    ("change", "kinds"), [("min_bid=2", {"score sheets"}), ("purse=12", {"dial wheels", "score sheets"})]
)
def test_a_change_alters_only_the_pieces_that_show_it(change, kinds):
    looks = {(piece.outline, piece.face) for piece in printed()}
    assert {piece.kind for piece in printed(change) if (piece.outline, piece.face) not in looks} == kinds


@pytest.mark.parametrize("players", [2, 12])
@pytest.mark.parametrize("preset", [None, "free-pass", "hidden-purses", "free-pass+hidden-purses"])
def test_every_preset_prints_whole(preset, players):
    box = printed(preset=preset, players=players)
    assert len(of_kind(box, "dial covers")) == players
    for piece in box:
        assert draw.CUT_SHORT not in piece.face.art.markup
        short, long = sorted((piece.outline.across, piece.outline.down))
        assert short <= 180
        assert long <= 250
