"""Printing. Names from users' files are shown as plain text, never as terminal codes."""

import json
import re
import subprocess
import sys
import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from playbench.errors import BadInputError

if TYPE_CHECKING:
    from playbench.engine.play.game_records import Result

_CONTROL_CODES = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def say(text: str = "") -> None:
    print(_CONTROL_CODES.sub("?", text), flush=True)


def say_wrapped(text: str, indent: str = "") -> None:
    say(
        textwrap.fill(
            text,
            width=100,
            break_on_hyphens=False,
            initial_indent=indent,
            subsequent_indent=indent + "   " * bool(indent),
        )
    )


def complain(text: str) -> None:
    print(_CONTROL_CODES.sub("?", text), file=sys.stderr, flush=True)


def clear_screen() -> None:
    """And what has scrolled off it."""
    if sys.platform == "win32":
        subprocess.run("cls", shell=True, check=False)  # its older console does not obey the codes
    else:
        print("\x1b[2J\x1b[3J\x1b[H", end="")


def say_json(document: object) -> None:
    print(json.dumps(document, indent=2))


def say_table(header: Sequence[str], rows: Sequence[Sequence[str]], left: Sequence[int] = (0,)) -> None:
    """Columns are set to the right, but for those in `left`."""
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    for row in (header, *rows):
        cells = (cell.ljust(widths[at]) if at in left else cell.rjust(widths[at]) for at, cell in enumerate(row))
        say(f"  {'  '.join(cells)}".rstrip())


def say_scores(names: Sequence[str], result: "Result") -> None:
    width = max(map(len, names))
    for seat, (name, score) in enumerate(zip(names, result.scores, strict=True)):
        verdict = ("  wins" if result.share(seat) == 1 else "  shares the win") if seat in result.winners else ""
        say(f"  {name:{width}}  {round(score, 3):>6g}{verdict}")
    if result.finished and result.decided_by in ("teams", "cooperation"):
        say(result.verdict(names))


def check_writable(path: Path, *, force: bool) -> None:
    if path.is_dir() or not path.parent.is_dir():
        raise BadInputError(f"Cannot write {path}: it must be a file, in a folder that exists.")
    if path.exists() and not force:
        raise BadInputError(f"{path} already exists. Choose another name, or add --force.")
