"""`playbench check`."""

from dataclasses import asdict, replace
from pathlib import Path

from typer import Exit

from playbench.cli import options
from playbench.cli.terminal import complain, say, say_json


def check(chosen: options.GameChoice, as_json: options.Json = False) -> None:
    """Find mistakes in a game's code, and say how to fix them.

    It tries every preset and number of players, unless you give --players or any settings.
    """
    from playbench.services.checking import check_game, what_is_hidden

    problems = check_game(chosen.base(), progress=lambda at: complain(f"{at}..."))
    if as_json:
        hidden = None if problems else what_is_hidden(chosen.game)
        say_json({"passed": not problems, "problems": [asdict(problem) for problem in problems], "hidden": hidden})
    elif problems:
        for problem in problems:
            say(str(replace(problem, file=problem.file and _from_here(Path(problem.file)))))
        found = "1 problem. Mend it" if len(problems) == 1 else f"{len(problems)} problems. Mend them"
        say(f"Found {found} and check again, since one mistake can hide another.")
    else:
        say(what_is_hidden(chosen.game))
        say("No problems found.")
    if problems:
        raise Exit(1)


def _from_here(path: Path) -> str:
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)
