"""`playbench odds`."""

import sys
import textwrap
from contextlib import redirect_stdout
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from playbench.cli import options
from playbench.cli.terminal import say, say_json

if TYPE_CHECKING:
    from playbench.api.odds import Answer


def odds(
    game: options.Game,
    question: Annotated[
        list[str] | None, Argument(metavar="QUESTION", help="In the game's own words. Leave it out for an example.")
    ] = None,
    preset: options.Preset = None,
    rules_file: options.RulesFile = None,
    changes: options.Changes = None,
    players: options.Players = None,
    trials: Annotated[int | None, Option(metavar="N", help="How many times to try it.")] = None,
    seed: Annotated[int, Option(metavar="N", help="The same seed gives the same results.")] = 0,
    as_json: options.Json = False,
) -> None:
    """Work out the chances of something in a game, such as a fight."""
    from playbench.api.choices import choose_version
    from playbench.api.odds import DEFAULT_TRIALS, game_odds
    from playbench.cli.progress import ProgressDisplay

    with redirect_stdout(sys.stderr), ProgressDisplay("trials") as progress:  # a game's own print() is not output
        answer = game_odds(
            choose_version(game, preset, rules_file, changes or (), players),
            " ".join(question or ()),
            trials=DEFAULT_TRIALS if trials is None else trials,
            seed=seed,
            progress=progress,
        )
    if as_json:
        say_json(answer.document)
    else:
        _summarise(answer)


def _summarise(answer: "Answer") -> None:
    from playbench.lab.findings import in_words

    labels = answer.odds.answers
    width = max(map(len, labels.values()), default=0)
    say(f"{answer.odds.question}\n")
    for name, found in answer.estimates.items():
        if found:
            say(f"  {labels[name]:{width}}  {in_words(found)}")
    note = f"{answer.odds.note} Brackets are 95% intervals, from {answer.document['trials']:,} trials."
    say("\n" + textwrap.fill(note.strip(), width=100))
