"""Lists as they are typed on the command line."""

import re
import shlex
import subprocess
import sys
from collections.abc import Sequence


def command_line(words: Sequence[str]) -> str:
    """Quoted for this system's shell."""
    if sys.platform == "win32":
        return subprocess.list2cmdline(words)
    # Double quotes are easier to read round an apostrophe.
    return " ".join(f'"{word}"' if re.fullmatch(r"[\w .=-]*'[\w .='-]*", word) else shlex.quote(word) for word in words)


def split_outside_brackets(text: str) -> list[str]:
    """At each comma that is not inside brackets."""
    parts, depth = [""], 0
    for letter in text:
        depth = max(0, depth + (letter == "[") - (letter == "]"))
        if letter == "," and not depth:
            parts.append("")
        else:
            parts[-1] += letter
    return [part.strip() for part in parts]
