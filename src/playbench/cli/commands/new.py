"""`playbench new`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from playbench.cli import options
from playbench.cli.terminal import say, say_json
from playbench.errors import BadInputError


def new(
    name: Annotated[Path | None, Argument(metavar="NAME", help="The folder to make, such as my-game.")] = None,
    like: Annotated[str | None, Option(metavar="KIND", help="Copy this starter, such as deck-building.")] = None,
    is_listing: Annotated[bool, Option("--list", help="List the starters.")] = False,
    as_json: options.Json = False,
) -> None:
    """Create a small working game, to change into your own."""
    from playbench.services.new_game import new_game, starters

    if is_listing == (name is not None):
        raise BadInputError("Give a name for the new game, or --list to see the starters.")
    if name is None:
        if as_json:
            say_json(starters())
        else:
            say("\n".join(f"{one['name']:18}{one['about']}" for one in starters()))
        return
    files = new_game(name, like)
    if as_json:
        say_json({"files": list(map(str, files))})
        return
    say(
        "Wrote:\n"
        + "".join(f"  {path}\n" for path in files)
        + "\nThe cards are in data/, and the rules in __init__.py. Now try:"
    )
    for command in ("serve", "playtest", "check", "print"):
        say(f'  playbench {command} "{name}"' if " " in str(name) else f"  playbench {command} {name}")
