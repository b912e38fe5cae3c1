"""`playbench replay`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from playbench.cli import options
from playbench.cli.terminal import complain, say, say_json, say_scores


def replay(
    file: Annotated[Path, Argument(metavar="FILE", help="A game's record.")],
    game: Annotated[str | None, Option(metavar="PATH", help="Where the game is, if it is not installed.")] = None,
    seat: Annotated[int | None, Option(metavar="N", help="Show only what this seat knew. Seats count from 0.")] = None,
    as_json: options.Json = False,
) -> None:
    """Replay a record, and show what happened and the scores."""
    from playbench.kit.messages import player_name
    from playbench.services.replaying import replay_file

    replayed = replay_file(file, game, seat)
    result = replayed.result
    if replayed.warning:
        complain(replayed.warning)
    if as_json:
        say_json(result.model_dump(exclude_none=True))
        return
    say("\n".join(replayed.log))
    say("\nFinal scores:" if result.finished else "\nThe game is not finished. Scores so far:")
    say_scores([player_name(seat) for seat in range(len(result.scores))], result)
