"""Boards against geometry and against scipy."""

from random import Random

import numpy as np
import pytest
from scipy import ndimage
from scipy.sparse.csgraph import shortest_path

import playbench
from playbench.errors import BadInputError
from playbench.kit import NOBODY, NOTHING, majority
from tests.engine.board_games.games import started
from tests.support import STARTERS

HEAD = """
class Cell(Space):
    colour: Public[int]

class Toy(BoardGame):
    board: Board[Cell] = {}

"""
IDLE = '@move("wait")\ndef wait(self, me):\n    pass'


def board_of(folder, shape):
    return started(folder, IDLE, HEAD.format(shape)).view().board


def apart(one, other, shape):
    """Hexes by their cube coordinates."""
    across, down = other.x - one.x, other.y - one.y
    if "hexes" in shape:
        across -= (other.y >> 1) - (one.y >> 1)
        return max(abs(across), abs(down), abs(across + down))
    return max(abs(across), abs(down)) if "diagonals" in shape else abs(across) + abs(down)


@pytest.mark.parametrize("shape", ["squares(5, 4)", "squares(5, 4, diagonals=True)", "hexes(5, 4)"])
def test_distances_on_an_open_board_are_those_of_geometry(tmp_path, shape):
    board = board_of(tmp_path, shape)
    assert all(board.distance(one, other) == apart(one, other, shape) for one in board for other in board)


@pytest.mark.parametrize("shape", ["squares()", "squares(diagonals=True)", "hexes()"])
def test_a_growing_board_offers_just_the_places_beside_its_tiles(tmp_path, shape):
    board, random = board_of(tmp_path, shape), Random(0)
    for _ in range(25):
        board.lay(random.choice(board.free_spaces()))
    for space in board:
        beside = [other for other in board if apart(space, other, shape) == 1]
        assert sorted(map(board.position, board.neighbours(space))) == sorted(map(board.position, beside))
        assert len(beside) == board.sides if space.is_laid else any(other.is_laid for other in beside)


def test_areas_and_paths_round_walls_agree_with_scipy(tmp_path):
    board = board_of(tmp_path, "squares(7, 6)")
    for seed in range(10):
        is_land = np.random.default_rng(seed).random((6, 7)) < 0.6
        for space in board:
            space.colour = int(is_land[space.y, space.x])
        labels, count = ndimage.label(is_land)
        areas = board.areas(lambda space: space.colour == 1)
        assert sorted(map(len, areas)) == sorted(np.bincount(labels.flat)[1 : count + 1])
        steps = [[other.colour and apart(one, other, "") == 1 for other in board] for one in board]
        expected = [NOTHING if far == np.inf else far for far in shortest_path(np.array(steps, float), indices=0)]
        assert [board.distance(board[0], end, lambda space: space.colour) for end in board] == expected


def test_a_line_runs_through_a_space_both_ways(tmp_path):
    board = board_of(tmp_path, "squares(5, 5)")
    for x, y in ((0, 4), (1, 3), (3, 1), (2, 3)):
        board.at(x, y).colour = 1
    lines = [board.line(board.at(2, 2), lambda space: space.colour, diagonals=way) for way in (True, False)]
    assert (lines, len(board.ray(board.at(1, 3), 4)), board.at(5, 0)) == ([4, 2], 3, None)


def test_a_majority_may_be_shared_and_is_never_nobodys():
    assert [majority(seats) for seats in ([2, 0, 2], [3, 1, NOBODY, NOBODY], [NOBODY])] == [[2], [1, 3], []]


def test_a_networks_ways_run_both_ways_and_a_misspelt_one_names_its_cell():
    forest = playbench.load(STARTERS / "co_operative").start(0).view().forest
    assert [one.name for one in forest.neighbours(forest["Larch Top"])] == ["Fir Ridge", "Hazel End"]
    with pytest.raises(BadInputError, match=r"There is no place 'Larch Tpo'\. Did you mean 'Larch Top'"):
        playbench.load(STARTERS / "co_operative", settings={"woods.Hazel End.tracks": "Larch Tpo"})


def test_a_space_can_count_something_for_each_seat(tmp_path):
    head = HEAD.format("hexes(2, 2)").replace("Public[int]", "Public[list[int]] = per_seat()")
    assert [space.colour for space in started(tmp_path, IDLE, head, players=3).view().board] == [[0, 0, 0]] * 4
