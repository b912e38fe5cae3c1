"""What `--vary`, `--target` and `--metric` have in common."""

from collections.abc import Iterable
from fnmatch import fnmatchcase
from typing import Final

from playbench.kit.names import plain_name

NUMBER: Final = r"[+-]?(?:\d{1,12}(?:\.\d{1,12})?|\.\d{1,12})"


def named_by(pattern: str, names: Iterable[str]) -> list[str]:
    """In the pattern, * matches anything."""
    wanted = plain_name(pattern).replace("[", "[[]")
    return [name for name in names if fnmatchcase(plain_name(name), wanted)]
