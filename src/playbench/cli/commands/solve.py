"""`playbench solve`."""

import sys
from contextlib import redirect_stdout
from typing import Annotated

from typer import Option

from playbench.cli import options
from playbench.cli.terminal import say, say_json


def solve(
    chosen: options.GameChoice,
    purses: Annotated[str | None, Option(metavar="A,B", help="Each seat's money at the start.")] = None,
    against: Annotated[
        str | None, Option(metavar="BOT", help="Find the best reply when this bot has every other seat.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Work out best play exactly, in a game that has a solver."""
    from playbench.services.solving import read_puzzle, solution_document, solve_game, version_to_solve

    with redirect_stdout(sys.stderr):  # a game's own print() is not output
        puzzle = read_puzzle(purses, against)
        version = version_to_solve(chosen.base(), puzzle)
        solution = solve_game(version, puzzle)
    document = solution_document(version, solution)
    if as_json:
        say_json(document)
        return
    say(f"{solution.question}\n")
    say(f"  {solution.meaning}: {document['value']:.4g}")
    if solution.gain is not None:
        say(f"  Gain over playing as {puzzle.against} does: {document['gain']:.4g}")
    opening = ", ".join(f"{move} ({100 * chance:.3g}%)" for move, chance in solution.strategy.items())
    say(f"  A best opening: {opening}\n\n{solution.note}".rstrip())
