"""What `--vary`, `--target` and `--metric` have in common."""

import re
from collections.abc import Iterable
from fnmatch import fnmatchcase
from typing import Final

from playbench.errors import BadInputError
from playbench.kit.names import plain_name

NUMBER: Final = r"[+-]?(?:\d{1,12}(?:\.\d{1,12})?|\.\d{1,12})"
_THOUSANDS: Final = re.compile(r"(?<![\d.])[1-9]\d{0,2}(?:\.000|,0\d\d)(?!\d)")


def refuse_thousands(text: str, where: str) -> None:
    """1,000 and 1.000 are a thousand to some people and one to others."""
    if found := _THOUSANDS.search(text.replace("..", " ")):
        raise ambiguous(found[0], where)


def ambiguous(number: str, where: str) -> BadInputError:
    joined, decimal = re.sub("[.,]", "", number), float(number.replace(",", "."))
    return BadInputError(
        f"{where}: {number} can be read in more than one way. Write {joined} or {decimal:g}, "
        "and put a space after any comma that parts two values."
    )


def named_by(pattern: str, names: Iterable[str]) -> list[str]:
    """In the pattern, * matches anything."""
    wanted = plain_name(pattern).replace("[", "[[]")
    return [name for name in names if fnmatchcase(plain_name(name), wanted)]
