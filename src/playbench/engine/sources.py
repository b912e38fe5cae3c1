"""A game's files as they were at one moment, and importing them from memory, beside their earlier editions."""

import ast
import hashlib
import linecache
import os
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from importlib import import_module
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import decode_source, spec_from_file_location
from itertools import count
from pathlib import Path
from types import CodeType, ModuleType
from typing import Final

_DATA_SUFFIXES: Final = (".csv", ".tsv", ".txt", ".toml", ".json", ".xlsx", ".ods")
_NEVER_A_GAMES: Final = (".", "~$", "__pycache__", "node_modules")


@dataclass(frozen=True)
class Sources:
    """`code` is keyed by path from the folder of `main`, which is the file to import."""

    main: Path
    code: Mapping[str, bytes]
    import_digest: str
    """Of all that importing may read: the code and the data."""
    digest: str
    """Of the presets and the rulebook too."""

    @classmethod
    def read(cls, main: Path) -> "Sources":
        """By content, since two saves can share a time and a size."""
        folder = main.parent

        def contents(*paths: Path) -> dict[str, bytes]:
            return {path.relative_to(folder).as_posix(): path.read_bytes() for path in sorted(paths) if path.is_file()}

        code = {main.name: main.read_bytes()}
        if main.name == "__init__.py":
            code = contents(*_files_under(folder, (".py",))) | code
        imported = _digest(code | contents(*_files_under(folder / "data", _DATA_SUFFIXES)))
        others = contents(*_files_under(folder / "presets", _DATA_SUFFIXES), folder / "rulebook.md")
        return cls(main, code, imported, imported + _digest(others))


def _files_under(folder: Path, suffixes: tuple[str, ...]) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        is_environment = "pyvenv.cfg" in names
        folders[:] = [name for name in folders if not (is_environment or name.startswith(_NEVER_A_GAMES))]
        yield from (Path(parent, n) for n in names if n.endswith(suffixes) and not n.startswith(_NEVER_A_GAMES))


def _digest(contents: Mapping[str, bytes]) -> str:
    each = [(name, hashlib.sha256(content).digest()) for name, content in contents.items()]
    return hashlib.sha256(repr(each).encode()).hexdigest()[:16]


class _Finder:
    """Finds the modules of games. Even one that is imported late comes from its own edition."""

    def __init__(self) -> None:
        self.editions: dict[str, Sources] = {}

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        top, *parts = name.split(".")
        if top not in self.editions:
            return None
        sources, stem = self.editions[top], "/".join(parts)
        candidates = (f"{stem}/__init__.py", f"{stem}.py") if parts else (sources.main.name,)
        file = next((file for file in candidates if file in sources.code), None)
        if file is None:
            return None
        origin = str(sources.main.parent / file)
        return spec_from_file_location(name, origin, loader=_Loader(name, origin, sources.code[file]))


class _Loader(SourceFileLoader):
    """Neither reads nor writes bytecode files, which can be stale when two saves fall in one second."""

    def __init__(self, name: str, path: str, content: bytes) -> None:
        super().__init__(name, path)
        self._content = content

    def get_code(self, fullname: str) -> CodeType:
        tree = ast.parse(self._content, self.path)
        return compile(tree, _remembered(self.path, decode_source(self._content)), "exec", dont_inherit=True)


def _remembered(file: str, text: str) -> str:
    """A name under which the compiler and tracebacks will always find this text, whatever is saved later."""
    lines = [f"{line}\n" for line in text.split("\n")]
    for edit in count():
        name = f"{file} (edit {edit})" if edit else file
        if _TEXTS.setdefault(name, text) == text:
            break
    linecache.cache[name] = (len(text), None, lines, name)  # with no time, it is never checked against the disk
    return name


_TEXTS: Final[dict[str, str]] = {}
_FINDER: Final = _Finder()


def import_sources(sources: Sources, name: str | None = None) -> ModuleType:
    """Events are numbered after their module, so a worker passes the `name` that its parent used.

    A process's first edition is named after its path alone. So from run to run, its compiled code is found again.
    """
    if _FINDER not in sys.meta_path:
        sys.meta_path.insert(0, _FINDER)
    first = f"playbench_game_{hashlib.sha256(bytes(sources.main)).hexdigest()[:12]}"
    name = name or first
    if _FINDER.editions.get(name, sources).import_digest != sources.import_digest:
        name = f"{first}_{sources.import_digest}"
    _FINDER.editions.setdefault(name, sources)
    try:
        return import_module(name)
    except BaseException:
        del _FINDER.editions[name]
        for loaded in [loaded for loaded in list(sys.modules) if loaded.startswith(f"{name}.")]:
            del sys.modules[loaded]
        raise
