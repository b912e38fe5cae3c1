"""The paper prototype holds what the designer lists, and follows the settings."""

import re
from collections import Counter
from functools import cache
from math import dist, hypot, sqrt

import pytest

from playbench.games.chaos_stone.paper.prototype import ChaosPrototype
from playbench.games.chaos_stone.paper.standees import FLOOR, WIDTH
from playbench.games.chaos_stone.paper.tiles import HEX
from playbench.games.chaos_stone.rules.hexes import AXIAL, RING_STARTS, base_centre
from playbench.kit import draw, paper
from tests.games.chaos_stone.rules.test_tables import with_rows
from tests.games.chaos_stone.scene import settings_with

HUMANITY = {
    "Rifleman": 15, "Sniper": 12, "Stealthsuit": 9, "Combat Walker": 9, "Battle Tank": 6, "Headquarters": 1,
    "Refinery": 18, "Factory": 6, "Research Facility": 6, "Bastion": 6, "Outpost": 6,
}  # fmt: skip
RHUDS = {
    "Scavenger": 18, "Fusilier": 15, "Runner": 12, "Tunneller": 12, "Moulder": 9, "Plaguestone Thrower": 6,
    "Warren": 1, "Burrow": 12, "Tunnel": 12, "Warplightning Tower": 6,
}  # fmt: skip


@cache
def box(*assignments, players=4, preset=None):
    return tuple(ChaosPrototype(settings_with(*assignments, preset=preset), paper.Order(players)).components())


def of_kind(kind, pieces=None):
    return [piece for piece in pieces or box() if piece.kind == kind]


def counts(kind, pieces=None):
    return Counter({piece.name: piece.count for piece in of_kind(kind, pieces)})


def test_the_shared_pieces_are_the_designers():
    longer = ["PF", "PR", "FR", "PP", "FF", "RR", "PFR", "PRF", "FPR", "FRP", "RPF", "RFP"]
    assert counts("tiles") == {"Nexus": 1, "P": 2, "F": 2, "R": 2} | dict.fromkeys(longer, 1)
    assert list(counts("exploration tokens").values()) == [3, 6, 9, 3, 6, 9]
    assert counts("tokens") == {
        "Stone": 100, "Rank": 30, "Mission points": 80, "Supply": 30, "Cloud": 10, "Genetic material": 100, "Lore": 60,
    }  # fmt: skip
    assert counts("markers")["Forest"] == 12
    assert counts("markers")["First player"] == 1


def test_a_full_lineup_needs_only_its_own_factions():
    pieces = box("lineup=[Rhuds, Humanity]", players=2)
    assert counts("standees", pieces) == HUMANITY | RHUDS
    assert counts("reference cards", pieces).keys() == (HUMANITY | RHUDS).keys()
    assert counts("technology cards", pieces).total() == 10 + 10
    assert counts("mission cards", pieces).total() == 20 + 8
    assert counts("bases", pieces).total() == counts("faction sheets", pieces).total() == 2


def test_a_seat_that_is_dealt_may_need_any_faction():
    assert counts("bases", box("lineup=[Rhuds, any]", players=2)).total() == 4


def test_dials_cover_figures_that_act_and_the_defence_that_technologies_add():
    assert counts("dials", box("lineup=[Rhuds, Humanity]", players=2)) == {
        "Action": 51 + 72 + 6 + 6,  # the units, Bastions and Towers
        "Defence 2": 9 + 9 + 6 + 12 + 12,  # with Stealthsuits, by Reflex Weave
        "Defence 3": 6 + 6 + 12 + 6 + 6,  # with Tunnellers, by Grafted Hides
        "Defence 4": 18 + 6 + 6 + 9,
        "Defence 10": 2,
    }


@pytest.mark.parametrize("kind", ["mission cards", "exploration tokens"])
def test_hidden_pieces_are_alike_from_behind(kind):
    ((back, _, _),) = {(piece.back, piece.outline, piece.face.colour) for piece in of_kind(kind)}
    assert back is not None


def test_a_tile_has_the_area_of_its_hexes():
    for piece in of_kind("tiles") + of_kind("bases"):
        hexes, edge = (
            3 if piece.kind == "bases" else 1 if piece.name == "Nexus" else len(piece.name),
            piece.outline.edge,
        )
        area = abs(sum(a.x * b.y - b.x * a.y for a, b in zip(edge, edge[1:] + edge[:1], strict=True))) / 2
        assert area == pytest.approx(hexes * sqrt(3) / 2 * HEX**2)
        assert len(edge) == 4 * hexes + 2


def test_the_rules_lay_three_hexes_in_a_straight_line_as_they_are_cut():
    bases = [base_centre(seat, players) for players in (2, 3, 4) for seat in range(players)]
    for middle in (*bases, *range(RING_STARTS[3] + 1, RING_STARTS[4], 3)):
        assert dist(*AXIAL[middle - 1 : middle + 1]) * 2 == pytest.approx(dist(AXIAL[middle - 1], AXIAL[middle + 1]))


def test_seven_figures_fit_on_a_hex_and_each_on_its_dials():
    sizes = [piece.outline.across for piece in of_kind("dials")]
    assert hypot(WIDTH, FLOOR) < min(sizes)
    assert 3 * max(sizes) <= HEX


@pytest.mark.parametrize(
    ("assignment", "changed"),
    [
        ("units.sniper.cost=19", {"faction sheets/Humanity", "reference cards/Sniper"}),
        ("technologies.warp_lenses.cost=6", {"technology cards/Warp Lenses"}),
        ("missions.skyfire.reward=4", {"mission cards/Skyfire"}),
        ("tokens.rich_mine.stones=4", {"exploration tokens/rich mine"}),
        ("victory.points=20", {"tracks/Victory points", "tracks/Rounds"}),
        ("economy.nexus_stones=2", {"tiles/Nexus", "player aids/Player aid"}),
        ("economy.first_stones=8", {"player aids/Set-up"}),
        ("side_games.cloud_attack=4", {"faction sheets/Rhuds"}),
    ],
)
def test_a_number_changes_just_the_pieces_that_show_it(assignment, changed):
    assert {f"{piece.kind}/{piece.name}" for piece in set(box(assignment)) - set(box())} == changed


@pytest.mark.parametrize(("preset", "players"), [(None, 4), ("intro", 2), ("short", 3), ("medium", 4)])
def test_every_version_fits_the_page_and_can_be_read(preset, players):
    pieces = box(players=players, preset=preset)
    assert counts("player aids", pieces)["Player aid"] == players
    assert len({(piece.outline, piece.face) for piece in pieces}) == len(pieces)
    for piece in pieces:
        markup = piece.face.art.markup
        assert piece.count > 0
        assert piece.outline.across <= 180
        assert piece.outline.down <= 250
        assert draw.CUT_SHORT not in markup
        assert all(float(size) >= 1.8 for size in re.findall(r'font-size="([\d.]+)"', markup)), piece.name


def test_added_rows_are_printed_and_a_long_list_takes_a_second_sheet(tmp_path):
    units, _ = with_rows(tmp_path, "units", *({"name": f"Medic {n}", "defence": 20} for n in range(12)))
    pieces = box(units)
    assert counts("standees", pieces)["Medic 11"] == 2
    assert counts("dials", pieces)["Defence 20"] == 24
    assert counts("faction sheets", pieces)["Humanity, continued"] == 1
    assert max(piece.outline.down for piece in pieces) <= 250
