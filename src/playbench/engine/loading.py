"""Finds a game by name or by path. One given by path is loaded afresh whenever its files have changed."""

import hashlib
import re
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache, cached_property
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from types import ModuleType
from typing import Any, get_args

from playbench.engine.compiler.layout import Layout
from playbench.engine.derive import make_runnable, score_parts
from playbench.engine.errors import BadInputError, RulesError, unknown
from playbench.engine.numbering import MoveNumbering
from playbench.engine.runnable import MOST_KINDS_OF_MOVE, MOST_SCORE_PARTS, Runnable
from playbench.engine.sources import Sources, import_sources
from playbench.kit.design import Design
from playbench.kit.game import SettingsT
from playbench.kit.messages import MAX_SEATS
from playbench.kit.records import is_subclass
from playbench.kit.settings import Settings
from playbench.kit.strategy import Strategy, WeightsT

_NOT_RULES = ("analysis", "art", "strategy", "test", "wording")
_LOADING = threading.RLock()
_EDITIONS: dict[tuple[Path, str], "LoadedGame"] = {}


def _settings_parameter(owner: type) -> type[Settings]:
    """The settings class in a base such as `Game[MySettings]`."""
    bases = (base for ancestor in owner.__mro__ for base in vars(ancestor).get("__orig_bases__", ()))
    return next((arg for base in bases for arg in get_args(base) if is_subclass(arg, Settings)), Settings)


class LoadedGame:
    """A design, with what the engine derives from it. Pickling it keeps its code as it was loaded."""

    def __init__(self, design: Design, reference: str, module: ModuleType, sources: Sources | None = None) -> None:
        if not 1 <= design.players[0] <= design.players[1] <= MAX_SEATS:
            raise TypeError(f"a design's players must lie within 1 to {MAX_SEATS}")
        if not 1 <= len(design.rules.moves) <= MOST_KINDS_OF_MOVE:
            raise TypeError(f"{design.rules.__name__}.moves must list 1 to {MOST_KINDS_OF_MOVE} kinds of move")
        if len(score_parts(design.rules)) > MOST_SCORE_PARTS:
            raise TypeError(f"a score can have at most {MOST_SCORE_PARTS} parts")
        self.design = design
        self.reference = reference
        self.edition = sources.digest if sources else None
        self._module_name, self._sources = module.__name__, sources
        self._source = Path(str(module.__file__))
        self.folder = self._source.parent
        self.rules = make_runnable(design.rules)
        self.strategy: type[Strategy[Any, Any]] = design.strategy or Strategy
        self.settings_class = _settings_parameter(design.rules)
        self.weights_class = _settings_parameter(self.strategy)
        self.numbering = MoveNumbering(design.rules.moves)
        bindings: dict[object, type] = {
            Runnable: self.rules,
            SettingsT: self.settings_class,
            Strategy[Any, Any]: self.strategy,
            WeightsT: self.weights_class,
            Settings: self.weights_class,
        }
        self.layout = Layout(design.players[1], self.numbering, bindings)

    def __reduce__(self) -> tuple[object, ...]:
        if self._sources:
            return _load_edition, (self._sources, self._module_name)
        return _load_installed, (self.reference,)

    def __copy__(self) -> "LoadedGame":
        """Without this, `copy` would go by `__reduce__`, and give back the very game that everyone shares."""
        other = object.__new__(LoadedGame)
        vars(other).update(vars(self))
        return other

    @property
    def is_installed(self) -> bool:
        return self.reference in _installed()

    @cached_property
    def presets(self) -> dict[str, Path]:
        def in_counting_order(path: Path) -> str:
            return re.sub(r"\d+", lambda digits: digits[0].zfill(9), path.stem)

        return {path.stem: path for path in sorted(self.folder.glob("presets/*.toml"), key=in_counting_order)}

    def files(self) -> dict[str, Path]:
        """All that its bots' games depend on, by path from its folder. The first is the one to load."""
        code = sorted(self.folder.rglob("*.py")) if self._source.name == "__init__.py" else []
        data = [
            path for name in ("data", "presets") for path in sorted((self.folder / name).rglob("*")) if path.is_file()
        ]
        named = {path.relative_to(self.folder).as_posix(): path for path in (self._source, *code, *data)}
        return {name: path for name, path in named.items() if not any(part[0] == "." for part in name.split("/")[:-1])}

    @cached_property
    def whole_fingerprint(self) -> str:
        """Changes when any of its `files` does."""
        return digest_of(self.files().values())

    @property
    def code_digest(self) -> str:
        """Of all its code and data, as they were when it was loaded."""
        return self._sources.import_digest if self._sources else self.whole_fingerprint

    @cached_property
    def fingerprint(self) -> str:
        """Changes when the code of the rules does."""
        if self._sources:
            code = self._sources.code
        else:
            files = self.folder.glob("*.py") if self._source.name == "__init__.py" else [self._source]
            code = {path.name: path.read_bytes() for path in files}
        names = (name for name in sorted(code) if "/" not in name)
        return _digest(code[name] for name in names if name == self._source.name or not name.startswith(_NOT_RULES))


def digest_of(files: Iterable[Path]) -> str:
    return _digest(path.read_bytes() for path in files)


def _digest(contents: Iterable[bytes]) -> str:
    """The same on systems with other line ends."""
    return hashlib.sha256(b"".join(contents).replace(b"\r", b"")).hexdigest()[:16]


@cache
def _installed() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group="playbench.games")}


def installed_names() -> list[str]:
    return sorted(_installed())


def load_game(name_or_path: str) -> LoadedGame:
    if name_or_path in _installed():
        with _LOADING:
            return _load_installed(name_or_path)
    path = Path(name_or_path)
    try:
        source = path / "__init__.py" if path.is_dir() else path
        is_python = source.suffix == ".py" and source.is_file()
    except OSError:
        raise unknown("game", name_or_path, installed_names()) from None
    if is_python:
        return _load_edition(Sources.read(source.resolve()))
    if name_or_path and (path.exists() or path.suffix == ".py" or len(path.parts) > 1):
        raise BadInputError(f"There is no game at {path}: a game is a .py file, or a folder with __init__.py.")
    raise unknown("game", name_or_path, installed_names())


@cache
def _load_installed(name: str) -> LoadedGame:
    with _importing():
        entry = _installed()[name]
        return _as_game(entry.load(), name, sys.modules[entry.module])


def _load_edition(sources: Sources, module_name: str | None = None) -> LoadedGame:
    key = (sources.main, sources.digest)
    with _LOADING, _importing():
        if key not in _EDITIONS:
            module = import_sources(sources, module_name)
            _EDITIONS[key] = _as_game(getattr(module, "design", None), str(sources.main), module, sources)
        return _EDITIONS[key]


class _NotAGameError(BadInputError):
    pass


def _as_game(design: object, reference: str, module: ModuleType, sources: Sources | None = None) -> LoadedGame:
    if not isinstance(design, Design):
        raise _NotAGameError(f"{reference} is not a game: it has no `design = Design(...)`.")
    return LoadedGame(design, reference, module, sources)


@contextmanager
def _importing() -> Iterator[None]:
    try:
        yield
    except _NotAGameError:
        raise
    except SystemExit as error:
        raise RulesError("the game calls exit() as it is imported") from error
    except Exception as error:
        raise RulesError.from_exception(error) from error
