"""Tells the files that a run of Playbench left in a folder from anyone else's, by both name and content."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Final

from playbench.lab.tuning.journal import JOURNAL

REPORT, RESULTS, GAMES, EXAMPLES = "report.html", "results.json", "games.csv", "examples"
PRESET, LISTING = "tuned.toml", "print.json"

_FORMAT: Final = r'\{\s*"format": ?\d+,\s*'
_RECORD: Final = _FORMAT + r'"game": .*"players": .*"seed": '
_FAULT: Final = r"fault(-\d+)?\.json"
_OPENINGS: Final = {
    re.escape(REPORT): r'<!doctype html>.*<p class="kicker">Playbench ',
    re.escape(RESULTS): _FORMAT + r'"(game": .*"players": .*"seed|names|vary|best)": ',
    re.escape(GAMES): r"(variant,)?game,finished,rounds,turns,decisions,minutes,bot_0,",
    re.escape(JOURNAL): _FORMAT + '"question": ',
    re.escape(PRESET): r'(#[^\n]*\n)*about = "[^\n]*on fresh seeds',
    re.escape(LISTING): _FORMAT + '"files": ',
    r"(exploit|counter)-bot\.json": _FORMAT + r'"game":.*"fingerprint":',
    rf"{EXAMPLES}/((variant-\d+-)?(finding|plan)-\d+|(exploit|counter)-(best|worst))\.json": _RECORD,
    _FAULT: _RECORD,
}
"""How each file that a run writes begins, by its path in the folder."""
_OPENING_BYTES: Final = 2**16
_HALF_WRITTEN: Final = re.compile(r"\.(.+?)(\.\d+)?\.partial")


def _files(folder: Path) -> dict[str, Path]:
    paths = sorted([*folder.iterdir(), *folder.glob(f"{EXAMPLES}/*")])
    return {path.relative_to(folder).as_posix(): path for path in paths}


def _opening_of(name: str) -> str | None:
    return next((opening for pattern, opening in _OPENINGS.items() if re.fullmatch(pattern, name)), None)


def names_taken(folder: Path) -> list[str]:
    """The files that have a name which a run uses, whoever wrote them. A fault's record always finds a free name."""
    names = [name for name in _files(folder) if _opening_of(name) and not re.fullmatch(_FAULT, name)]
    return sorted(names, key=lambda name: name != REPORT)


def written_earlier(folder: Path) -> Iterator[Path]:
    """A print's listing comes after the files that it lists, so that removing them in this order can be resumed."""
    for name, path in _files(folder).items():
        if (opening := _opening_of(name)) and path.is_file() and not path.is_symlink():
            with path.open("rb") as file:
                is_ours = re.match(opening, file.read(_OPENING_BYTES).decode(errors="replace"), re.DOTALL)
            if is_ours:
                yield from _listed(path) if name == LISTING else ()
                yield path


def _listed(listing: Path) -> list[Path]:
    folder = listing.parent
    with suppress(ValueError, TypeError):
        paths = [folder / name for name in json.loads(listing.read_bytes())["files"]]
        return [path for path in paths if path.resolve().is_relative_to(folder.resolve()) and path.is_file()]
    return []


def half_written(folder: Path) -> Iterator[Path]:
    """What a run that was killed was in the middle of."""
    for name, path in _files(folder).items():
        found = _HALF_WRITTEN.fullmatch(path.name)
        if found and _opening_of(name.removesuffix(path.name) + found[1]) and path.is_file():
            yield path
