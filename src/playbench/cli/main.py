"""Gathers the commands, and turns errors into one message and an exit code."""

import atexit
import gc
import inspect
import io
import os
import sys
from collections.abc import Callable
from dataclasses import is_dataclass
from functools import wraps
from typing import Any, Final

import typer
from typer.core import TyperCommand

from playbench.cli.commands.check import check
from playbench.cli.commands.compare import compare
from playbench.cli.commands.exploit import exploit
from playbench.cli.commands.games import games
from playbench.cli.commands.learn import learn
from playbench.cli.commands.new import new
from playbench.cli.commands.odds import odds
from playbench.cli.commands.play import play
from playbench.cli.commands.playtest import playtest
from playbench.cli.commands.printing import print_
from playbench.cli.commands.replay import replay
from playbench.cli.commands.rules import rules
from playbench.cli.commands.serve import serve
from playbench.cli.commands.solve import solve
from playbench.cli.commands.sweep import sweep
from playbench.cli.commands.tune import tune
from playbench.cli.terminal import complain
from playbench.errors import BadInputError, RulesError

_OBJECTS_BETWEEN_COLLECTIONS: Final = 100_000
"""Python's own 700 has it search again and again through all that is being imported."""

_INSTEAD_OF_TWICE: Final = {
    "--rules": " To combine files, apply one and `rules --export` the result, or add single changes with --set.",
    "--preset": " To combine presets, join them: --preset first+second.",
    "--bots": " For several bots, use commas: --bots first,second.",
}


class _Command(TyperCommand):
    """It refuses a second value for an option that takes one, where Typer would keep the last in silence."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        given = self.make_parser(ctx).parse_args(list(args))[2]
        for option in given:
            if given.count(option) > 1 and not (option.multiple or getattr(option, "is_flag", False)):
                name = option.opts[0]
                raise BadInputError(f"{name} is given twice, and takes one value.{_INSTEAD_OF_TWICE.get(name, '')}")
        return super().parse_args(ctx, args)


def _with_its_options(command: Callable[..., None]) -> Callable[..., None]:
    """Shows typer the fields of a `GameChoice` in place of a command's first parameter."""
    first, *own = inspect.signature(command).parameters.values()
    if not is_dataclass(first.annotation):
        return command
    choice: Any = first.annotation
    game, *common = inspect.signature(choice).parameters.values()
    parameters = [parameter.replace(kind=parameter.KEYWORD_ONLY) for parameter in (game, *own, *common)]

    @wraps(command)
    def gathered(**given: Any) -> None:
        command(choice(**{parameter.name: given.pop(parameter.name) for parameter in (game, *common)}), **given)

    gathered.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    vars(gathered)["__signature__"] = inspect.Signature(parameters)
    return gathered


app = typer.Typer(
    help="Write a board game once, then play it and let bots playtest it.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (
    games, new, check, rules, playtest, compare, sweep, tune, exploit, learn, odds, solve, play, serve, replay,
):  # fmt: skip
    app.command(cls=_Command)(_with_its_options(command))
app.command("print", cls=_Command)(print_)


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the workers have the cores, and its threads slow their start
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # the system frees everything anyway
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # an old console cannot show every name
    try:
        app(prog_name="playbench")
    except BadInputError as error:
        complain(f"Error: {error}")
        sys.exit(2)
    except RulesError as error:
        complain(f"Fault in the game's code: {error}")
        if error.to_reproduce:
            complain(f"To see it again: {error.to_reproduce}")
        sys.exit(1)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        complain(f"Error: {error.strerror or error}{f': {error.filename}' if error.filename else ''}.")
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
