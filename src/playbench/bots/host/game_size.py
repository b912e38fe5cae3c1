"""Whether a game is so large that a bot takes minutes to learn it."""

from typing import Final

from playbench.bots.host.runner import Runner
from playbench.engine.play.match import Match
from playbench.engine.play.seeds import game_seed
from playbench.engine.version import Version
from playbench.kit.state.records import fields_of

GAMES: Final = 8
_LARGE: Final = 25_000
"""Moves in a game, times the numbers on the table."""


def is_large(version: Version) -> bool:
    """For a game with a strategy, as its heuristic plays it."""
    runner, moves = Runner(version, ["heuristic"] * version.players, "compiled"), 0
    for number in range(GAMES):
        runner.play(game_seed(0, number))
        moves += len(runner.moves())
    return moves / GAMES * _numbers_in(Match(version, 0).state) > _LARGE


def _numbers_in(record: object) -> int:
    total = 0
    for field in (field for field in fields_of(type(record)) if not field.is_link):
        items = getattr(record, field.name) if field.is_list else [getattr(record, field.name)]
        total += sum(map(_numbers_in, items)) if field.holds_records else len(items)
    return total
