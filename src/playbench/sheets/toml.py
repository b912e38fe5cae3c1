"""Reads a TOML file, within limits: the parser's memory grows with the square of a key's length."""

import re
import tomllib
from pathlib import Path
from typing import Any, Final

from playbench.errors import BadInputError
from playbench.sheets.text import read_text

MOST_BYTES: Final = 2**20
MOST_DEPTH: Final = 16
"""Of the parts of a key, and of brackets."""
MOST_PARTS: Final = 50_000
"""Dots and opening brackets, each of which may make a table."""
LONGEST_WORD: Final = 200

_TOKEN: Final = re.compile(
    r"#.*"
    r'|"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"{0,5}'
    r"|'''(?:[^']|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]|\\.)*+"?'
    r"|'[^'\n]*'?"
    r"|(?P<word>[\w-]+)|[][{}.,=\n]"
)


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path, MOST_BYTES)
    _check_limits(text, path)
    try:
        return tomllib.loads(text)
    except ValueError as error:
        raise BadInputError(f"{path} is not valid TOML: {str(error)[:200]}.") from error


def _check_limits(text: str, path: Path) -> None:
    dots = depth = parts = 0
    for token in _TOKEN.finditer(text):
        sign = token[0]
        dots = 0 if sign in (",", "=", "\n") else dots + (sign == ".")
        depth = max(0, depth + (sign in ("[", "{")) - (sign in ("]", "}")))
        parts += sign in (".", "[", "{")
        if dots >= MOST_DEPTH or depth > MOST_DEPTH:
            excess = f"is nested deeper than the limit of {MOST_DEPTH}"
        elif parts > MOST_PARTS:
            excess = f"has more than the limit of {MOST_PARTS:,} dots and brackets"
        elif len(token["word"] or "") > LONGEST_WORD:
            excess = f"has a key or a number longer than the limit of {LONGEST_WORD} letters"
        else:
            continue
        line = text.count("\n", 0, token.start()) + 1
        raise BadInputError(f"{path} {excess}, at line {line}.")
