"""`playbench new`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from playbench.cli import options
from playbench.cli.terminal import say, say_json


def new(
    name: Annotated[Path, Argument(metavar="NAME", help="The folder to make, such as my-game.")],
    as_json: options.Json = False,
) -> None:
    """Create a small working game, to change into your own."""
    from playbench.services.new_game import new_game

    files = new_game(name)
    if as_json:
        say_json({"files": list(map(str, files))})
        return
    say("Wrote:\n" + "".join(f"  {path}\n" for path in files) + "\nThe rules are in __init__.py. Now try:")
    for command in ("serve", "playtest", "check", "print"):
        say(f'  playbench {command} "{name}"' if " " in str(name) else f"  playbench {command} {name}")
