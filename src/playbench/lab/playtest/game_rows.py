"""The lines of `games.csv`."""

import csv
import io
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playbench.engine.play.match import as_points
from playbench.engine.version import Version
from playbench.lab.playtest.outcomes import Outcomes
from playbench.lab.playtest.roles import role_names
from playbench.lab.playtest.table_time import minutes_at_table
from playbench.sheets.text import as_text


def row_header(version: Version) -> list[str]:
    columns = ["bot", "score", "win", *(["role"] if role_names(version) else [])]
    per_seat = [f"{column}_{seat}" for column in columns for seat in range(version.players)]
    return ["game", "finished", "rounds", "turns", "decisions", "minutes", *per_seat]


def as_cell(text: str) -> str:
    csv.writer(line := io.StringIO()).writerow([as_text(text)])
    return line.getvalue().removesuffix("\r\n")


def _cells(numbers: NDArray[Any], shown: Callable[[Any], object] = str) -> list[str]:
    """Few values differ, so each is written out once."""
    values = np.unique(numbers)
    cells: list[str] = np.array([str(shown(one)) for one in values.tolist()], object)[
        values.searchsorted(numbers)
    ].tolist()
    return cells


def game_rows(version: Version, bots: Sequence[str], numbers: range, games: Outcomes) -> list[str]:
    roles, points = (
        [*map(as_cell, role_names(version)), ""],
        partial(as_points, score_unit=version.game.rules.score_unit),
    )
    rotations = np.arange(numbers.start, numbers.stop) % len(bots)
    columns = [
        list(map(str, numbers)),
        *map(_cells, (games.is_finished * 1, games.rounds, games.turns, games.decisions)),
        _cells(minutes_at_table(version, games.activity), partial(round, ndigits=2)),
        _cells(rotations, lambda turn: ",".join(as_cell(bots[seat - turn]) for seat in range(len(bots)))),
        *(_cells(scores, points) for scores in games.scores),
        *(_cells(np.where(games.is_finished, wins, -1), lambda one: "" if one < 0 else one) for wins in games.wins),
        *(_cells(own, roles.__getitem__) for own in (games.roles if roles[1:] else ())),
    ]
    return list(map(",".join, zip(*columns, strict=True)))
