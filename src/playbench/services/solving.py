"""Asks a game's own solver for best play."""

from dataclasses import replace
from typing import Any, Final

from playbench.engine.play.match import rules_running
from playbench.engine.version import Version
from playbench.errors import BadInputError
from playbench.kit import BadQuestionError, Puzzle, Solution
from playbench.services.runs.selection import fill_seats, split_names
from playbench.services.runs.variants import Base

_PLACES: Final = 9
"""Beyond these, a linear program's answer is rounding error."""


def read_puzzle(purses: str | None, against: str | None) -> Puzzle:
    amounts = split_names(purses)
    if len(amounts) == 1 or not all(amount.isascii() and amount.isdigit() and len(amount) < 10 for amount in amounts):
        raise BadInputError("--purses needs a whole number for each seat, such as 10,8.")
    if against is not None and not against.strip():
        raise BadInputError("--against needs the name of a bot.")
    return Puzzle(tuple(map(int, amounts)), (against or "").strip())


def version_to_solve(base: Base, puzzle: Puzzle) -> Version:
    """Without `players` or purses, a best reply is for the usual number, and best play by all for the fewest."""
    players = base.players
    if puzzle.purses:
        if players not in (None, len(puzzle.purses)):
            raise BadInputError(f"There are {len(puzzle.purses)} purses for {players} players.")
        players = len(puzzle.purses)
    elif players is None and not puzzle.against:
        players = base.game.design.players[0]
    return replace(base, players=players).version()


def solve_game(version: Version, puzzle: Puzzle) -> Solution:
    if puzzle.against:
        fill_seats(version, [puzzle.against])
    try:
        with rules_running(BadQuestionError):
            return version.game.design.analysis(version.settings, version.players).solve(puzzle, version.blank_state)
    except BadQuestionError as error:
        raise BadInputError(str(error)) from error


def solution_document(version: Version, solution: Solution) -> dict[str, Any]:
    return {
        "game": version.game.design.name,
        "players": version.players,
        "question": solution.question,
        "value": _tidy(solution.value),
        "strategy": {move: _tidy(chance) for move, chance in solution.strategy.items()},
        "gain": None if solution.gain is None else _tidy(solution.gain),
        "note": solution.note,
    }


def _tidy(number: float) -> float:
    return round(number, _PLACES) + 0.0  # adding turns -0.0 into 0.0
