"""A game's files as they were at one moment."""

import hashlib
import os
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Final

from playbench.engine.loading.named_files import Names

_DATA_SUFFIXES: Final = (".csv", ".tsv", ".txt", ".toml", ".json", ".xlsx", ".ods")
_NEVER_A_GAMES: Final = (".", "~$", "__pycache__", "node_modules")
_SIGNS_OF_ANOTHER_USE: Final = {"pyvenv.cfg", "results.json", "study.json", "print.json", "server.lock"}
_MOST_BYTES_HELD: Final = 4 * 2**20
_LARGE_FILE: Final = 2**18


@dataclass(frozen=True)
class Sources:
    """Files are keyed by path from the folder of `main`, which is the file to import."""

    main: Path
    code: Mapping[str, bytes]
    inputs: Mapping[str, str]
    """A digest of each other file that the code may read: its data tables, and those that it names."""
    extras: Mapping[str, str]
    """The same for the presets and the rulebook."""
    held: Mapping[str, bytes]
    """The contents of those two, but for the largest."""
    package: str = ""
    """For a copy of an installed game, the name under which its files import one another."""

    @classmethod
    def read(cls, main: Path) -> "Sources":
        """By content, since two saves can share a time and a size."""
        folder = main.parent

        def by_name(paths: Iterable[Path]) -> dict[str, Path]:
            return {path.relative_to(folder).as_posix(): path for path in sorted(paths) if path.is_file()}

        others = by_name(_files_under(folder, (".py",))) if main.name == "__init__.py" else {}
        code = {main.name: main.read_bytes()} | {name: path.read_bytes() for name, path in others.items()}
        inputs = by_name([*_files_under(folder / "data", _DATA_SUFFIXES), *_named_files(folder, code)])
        extras = by_name([*_files_under(folder / "presets", _DATA_SUFFIXES), folder / "rulebook.md"])
        held, room = {}, _MOST_BYTES_HELD
        for size, name, path in sorted((path.stat().st_size, name, path) for name, path in (inputs | extras).items()):
            if (room := room - size) >= 0:
                held[name] = path.read_bytes()

        def digests(paths: Mapping[str, Path]) -> dict[str, str]:
            return {name: _digest(held[name]) if name in held else _file_digest(path) for name, path in paths.items()}

        return cls(main, code, digests(inputs), digests(extras), held)

    @cached_property
    def import_digest(self) -> str:
        """Of all that importing and playing may read."""
        return _digest(repr([*((name, _digest(text)) for name, text in self.code.items()), self.inputs]).encode())

    @cached_property
    def digest(self) -> str:
        """Of the presets and the rulebook too."""
        return self.import_digest + _digest(repr(self.extras).encode())

    def differs_only_in_tables(self, other: "Sources") -> bool:
        """Whether what was imported from one will do for the other, since its code reads no file that changed."""
        names = Names.among(text.decode(errors="replace") for text in self.code.values())
        changed = {name for name, _ in self.inputs.items() ^ other.inputs.items()}
        return self.code == other.code and not any(map(names.has_file, changed))

    def has_other_inputs_on_disk(self) -> bool:
        try:
            return any(_file_digest(self.main.parent / name) != digest for name, digest in self.inputs.items())
        except OSError:
            return True

    def written_to(self, folder: Path) -> "Sources":
        """A file that was too large to hold is copied as it now is."""
        contents = {**self.held, **self.code}
        for name in {**self.code, **self.inputs, **self.extras}:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            if name in contents:
                (folder / name).write_bytes(contents[name])
            else:
                with suppress(FileNotFoundError):
                    shutil.copyfile(self.main.parent / name, folder / name)
        return replace(self, main=folder / self.main.name)


def _files_under(folder: Path, suffixes: tuple[str, ...] = ("",)) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        if not _SIGNS_OF_ANOTHER_USE.isdisjoint(names) and suffixes != _DATA_SUFFIXES and "__init__.py" not in names:
            folders[:] = names[:] = []
        folders[:] = [name for name in folders if not name.startswith(_NEVER_A_GAMES)]
        yield from (Path(parent, n) for n in names if n.endswith(suffixes) and not n.startswith(_NEVER_A_GAMES))


def _named_files(folder: Path, code: Mapping[str, bytes]) -> list[Path]:
    """A module that a one-file game imports from beside it may name more."""
    texts, homes = dict(code), {(folder / name).parent for name in code}
    beside = [path for home in homes for path in home.iterdir() if not path.name.startswith(_NEVER_A_GAMES)]
    while True:
        names = Names.among(text.decode(errors="replace") for text in texts.values())
        named = (path for path in beside if names.has_file(path.name) and path.is_file())
        found = [path for path in named if path.relative_to(folder).as_posix() not in code]
        modules = {path.name: path.read_bytes() for path in found if path.suffix == ".py" and path.name not in texts}
        if not modules:
            inside = (file for path in beside if names.has_folder(path.name) for file in _files_under(path))
            return [*found, *(file for file in inside if file.relative_to(folder).as_posix() not in code)]
        texts |= modules


def _digest(content: bytes) -> str:
    """The same on systems with other line ends."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:16]


def _file_digest(path: Path) -> str:
    status = path.stat()
    if status.st_size < _LARGE_FILE:
        return _digest(path.read_bytes())
    return _large_file_digest(path, status.st_size, status.st_mtime_ns)


@lru_cache(maxsize=4096)
def _large_file_digest(path: Path, _size: int, _saved_at: int) -> str:
    """A server looks at a game's files several times a second."""
    return _digest(path.read_bytes())
