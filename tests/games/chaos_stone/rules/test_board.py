"""The tile-built board, the bases, and line of sight."""

from collections import Counter
from itertools import combinations, pairwise
from math import cos, dist, pi, sin, sqrt

import pytest

from playbench.games.chaos_stone.rules import hexes
from playbench.games.chaos_stone.rules.tables import Terrain
from playbench.kit import NOTHING
from tests.games.chaos_stone.scene import GREY, Scene, building, opening, unit

CENTRES = [(1.5 * q, sqrt(3) * (r + q / 2)) for q, r in hexes.AXIAL]
RINGS = {1: range(1, 7), 2: range(7, 19), 3: range(19, 37)}
TILES = {1: "P P F F R R", 2: "PF PR FR PP FF RR", 3: "PFR PRF FPR FRP RPF RFP"}
NORMALS = [(cos(pi / 6 + side * pi / 3), sin(pi / 6 + side * pi / 3)) for side in range(3)]
BOARDS = [opening(seed=seed).state for seed in range(12)]
ARCHER = unit("Archer", range=3)


def tiles_in(state, ring):
    letters = "".join(state.hexes[place].terrain.name[0] for place in RINGS[ring])
    return [letters[start : start + ring] for start in range(0, len(letters), ring)]


def either_way(tiles):
    return sorted(min(tile, tile[::-1]) for tile in tiles)


def test_the_board_is_37_hexes_in_three_rings_round_the_nexus():
    assert BOARDS[0].hexes[0].terrain == Terrain.NEXUS
    assert sum(spot.terrain not in (Terrain.VOID, Terrain.BASE) for spot in BOARDS[0].hexes) == 37
    for ring, places in RINGS.items():
        assert {hexes.distance(0, place) for place in places} == {ring}
        for one, other in pairwise([*places, places[0]]):
            assert dist(CENTRES[one], CENTRES[other]) == pytest.approx(sqrt(3))


@pytest.mark.parametrize("ring", RINGS)
def test_each_ring_is_laid_from_its_own_tiles_at_random(ring):
    assert all(either_way(tiles_in(state, ring)) == either_way(TILES[ring].split()) for state in BOARDS)
    assert len({tuple(tiles_in(state, ring)) for state in BOARDS}) > 6


def test_a_tile_is_laid_in_either_direction():
    assert {"PF", "FP"} <= {tile for state in BOARDS for tile in tiles_in(state, 2)}


def test_a_face_down_token_lies_on_each_of_the_36_hexes_round_the_nexus():
    state = BOARDS[0]
    assert [place for place, spot in enumerate(state.hexes) if spot.token != NOTHING] == list(range(1, 37))
    assert not any(spot.is_explored for spot in state.hexes)
    tokens = [state.settings.tokens[state.hexes[place].token] for place in range(1, 37)]
    assert Counter((token.is_mine, token.stones) for token in tokens) == {
        (is_mine, stones): count for is_mine in (True, False) for count, stones in ((3, 3), (6, 2), (9, 1))
    }
    assert len({tuple(spot.token for spot in state.hexes) for state in BOARDS}) == len(BOARDS)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_three_hex_bases_lie_evenly_outside_the_third_ring_with_a_main_building(players):
    state = opening(players=players).state
    bases = [list(hexes.each(player.base)) for player in state.players]
    for seat, base in enumerate(bases):
        assert [(hexes.distance(0, place), state.hexes[place].terrain) for place in base] == [(4, Terrain.BASE)] * 3
        assert [figure.kind for figure in state.figures_on(base[1])] == [state.roster(seat).main]
    assert {later[0] - base[0] for base, later in pairwise(bases)} == {24 // players}
    doorsteps = [{near for near in RINGS[3] for place in base if hexes.distance(near, place) == 1} for base in bases]
    assert len({len(doorstep) for doorstep in doorsteps}) == 1


def test_the_first_player_has_10_stones_and_each_later_one_3_more():
    no_hoards = [f"factions.{name}.hoard_for_four=0" for name in ("Humanity", "Rhuds", "Bionids", "Coven")]
    game = opening(*no_hoards, players=4)
    assert [player.stones for player in game.state.players] == [10, 13, 16, 19]


@pytest.mark.parametrize(("players", "hoard"), [(2, "hoard_for_two"), (3, "hoard_for_three"), (4, "hoard_for_four")])
def test_a_factions_hoard_depends_on_the_number_of_players(players, hoard):
    game = opening("lineup=[Coven]", f"factions.Coven.{hoard}=7", players=players)
    assert game.state.players[0].stones == 10 + 7


def cuts(start, end, centre):
    """Whether a segment passes through the inside of a hexagon, by clipping it to three pairs of sides."""
    low, high = 0.0, 1.0
    for x, y in NORMALS:
        at = (start[0] - centre[0]) * x + (start[1] - centre[1]) * y
        speed = (end[0] - start[0]) * x + (end[1] - start[1]) * y
        if abs(speed) > 1e-9:
            enters, leaves = sorted((side * sqrt(3) / 2 - at) / speed for side in (-1, 1))
            low, high = max(low, enters), min(high, leaves)
        elif abs(at) > sqrt(3) / 2:
            return False
    return high - low > 1e-3


def test_line_of_sight_agrees_with_plane_geometry():
    """A shot is blocked if it would be both a hair to the left and a hair to the right."""
    edges = 0
    for one, other in combinations(range(hexes.HEXES), 2):
        if hexes.distance(one, other) <= hexes.LONGEST_RANGE:
            (x, y), (far_x, far_y) = CENTRES[one], CENTRES[other]
            near = set(hexes.each(hexes.within(one, 3) & hexes.within(other, 3))) - {one, other}
            left, right = (
                {place for place in near if cuts((x + dx, y + dy), (far_x + dx, far_y + dy), CENTRES[place])}
                for dx, dy in ((lean * (y - far_y), lean * (far_x - x)) for lean in (1e-6, -1e-6))
            )
            edges += left != right
            elsewhere = near - left - right | {one, other}
            for blockers in [elsewhere, left | right, *(elsewhere | {place} for place in left | right)]:
                is_clear, obstacles = not (blockers & left and blockers & right), sum(1 << at for at in blockers)
                assert hexes.is_in_sight(one, other, obstacles) == hexes.is_in_sight(other, one, obstacles) == is_clear
    assert edges > 100


@pytest.mark.parametrize(
    ("terrain", "place", "is_seen"),
    [
        ("forest", "f3", False),
        ("forest", "f4", False),
        ("forest", "f2", True),
        ("forest", "f5", True),
        ("river", "f3", True),
    ],
)
def test_a_forest_blocks_only_the_shots_that_pass_through_it(terrain, place, is_seen):
    scene = Scene(ARCHER).lay(terrain, place).put("f2", "Archer").put("f5", "Dummy")
    assert ("f5" in scene.targets("f2")) == is_seen


@pytest.mark.parametrize(("between", "is_seen"), [("Fort", False), ("Own Fort", False), ("Hut", True), ("Dummy", True)])
def test_a_defensive_building_blocks_shots_and_other_figures_do_not(between, is_seen):
    rows = building("Fort", "defensive", GREY), building("Own Fort", "defensive"), building("Hut", seat=GREY)
    scene = Scene(ARCHER, *rows).put("f2", "Archer").put("f3", between).put("f4", "Dummy")
    assert ("f4" in scene.targets("f2")) == is_seen


@pytest.mark.parametrize(("forests", "is_seen"), [(["g4"], True), (["f5"], True), (["g4", "f5"], False)])
def test_a_shot_along_an_edge_is_blocked_only_if_both_hexes_block(forests, is_seen):
    scene = Scene(ARCHER).lay("forest", *forests).put("f4", "Archer").put("g5", "Dummy")
    assert ("g5" in scene.targets("f4")) == is_seen
