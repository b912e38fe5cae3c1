"""The files beside a game's code that the code names, and so may read.

It goes by the code's strings and imports, since a file may not be opened until late in some game.
"""

import re
from collections.abc import Iterable
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import Final, NamedTuple

_STRING: Final = re.compile(r"""(?=(["'])([^"'\n]{1,200})\1)""")
_IMPORT: Final = re.compile(r"^[ \t]*(?:from|import) +(\w+)", re.MULTILINE)
_FINDS_FILES: Final = re.compile(r"\b(__file__|open|Path|resources)\b")
_BLANK: Final = re.compile(r"\{[^{}]*\}|%\d*[sd]|^(?=\.)")


class Names(NamedTuple):
    exact: frozenset[str]
    patterns: frozenset[str]
    """Such as *.json, from `f"{name}.json"` or `with_suffix(".json")`."""
    finds_files: bool
    """Otherwise a string that is also a folder's name is taken for chance."""

    @classmethod
    def among(cls, texts: Iterable[str]) -> "Names":
        each = list(map(_names_in, texts))
        return cls(
            frozenset().union(*(names.exact for names in each)),
            frozenset().union(*(names.patterns for names in each)),
            any(names.finds_files for names in each),
        )

    def has_folder(self, name: str) -> bool:
        return self.finds_files and name.casefold() in self.exact

    def has_file(self, path: str) -> bool:
        """`path` starts from the game's folder."""
        *folders, name = path.casefold().split("/")
        if name in self.exact or any(map(self.has_folder, folders)):
            return True
        return self.finds_files and not folders and any(fnmatchcase(name, pattern) for pattern in self.patterns)


@lru_cache(maxsize=1024)
def _names_in(text: str) -> Names:
    parts = {part for _, string in _STRING.findall(text) for part in re.split(r"[/\\]", string.casefold())}
    patterns = {_BLANK.sub("*", part) for part in parts if re.search(r"\.\w+$", part)}
    return Names(
        frozenset(parts | {f"{module.casefold()}.py" for module in _IMPORT.findall(text)}),
        frozenset(pattern for pattern in patterns if "*" in pattern),
        bool(_FINDS_FILES.search(text)),
    )
