"""Finds a game by name or by path. One given by path is loaded afresh whenever its files have changed."""

import hashlib
import re
import sys
import tempfile
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, cached_property
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from types import ModuleType
from typing import Any, get_args

from playbench.compiler.types.layout import Layout
from playbench.compiler.types.move_numbering import MoveNumbering
from playbench.engine.board_games.methods import complete
from playbench.engine.loading import fingerprint, watchdog
from playbench.engine.loading.importing import import_sources
from playbench.engine.loading.sources import Sources
from playbench.engine.loading.used_code import Statement
from playbench.engine.state.derived_methods import make_runnable, score_parts
from playbench.engine.state.runnable import MOST_KINDS_OF_MOVE, MOST_SCORE_PARTS, Runnable
from playbench.errors import BadInputError, RulesError, unknown
from playbench.kit.bots.strategy import Strategy, WeightsT
from playbench.kit.design import Design
from playbench.kit.flow.board_game import BoardGame
from playbench.kit.flow.game import SettingsT
from playbench.kit.messages import MAX_SEATS
from playbench.kit.parts.part import Host
from playbench.kit.state.copying import note_constants
from playbench.kit.state.records import is_subclass
from playbench.kit.state.settings import Settings

_LOADING = threading.RLock()
_EDITIONS: dict[tuple[Path, str], "LoadedGame"] = {}
_COPIES: list["tempfile.TemporaryDirectory[str]"] = []


def _settings_parameter(owner: type) -> type[Settings]:
    """The settings class in a base such as `Game[MySettings]`."""
    bases = (base for ancestor in owner.__mro__ for base in vars(ancestor).get("__orig_bases__", ()))
    return next((arg for base in bases for arg in get_args(base) if is_subclass(arg, Settings)), Settings)


class LoadedGame:
    """A design, with what the engine derives from it. Pickling it keeps its code as it was loaded."""

    def __init__(self, design: Design, reference: str, module: ModuleType, sources: Sources | None = None) -> None:
        if not 1 <= design.players[0] <= design.players[1] <= MAX_SEATS:
            raise TypeError(f"a design's players must lie within 1 to {MAX_SEATS}")
        self.settings_class = _settings_parameter(design.rules)
        completion = complete(design.rules, self.settings_class) if issubclass(design.rules, BoardGame) else None
        if completion:
            self.settings_class = completion.settings
            if not design.rules.moves:
                raise TypeError(f'{design.rules.__name__} has no moves: mark a method with @move("...")')
        if not 1 <= len(design.rules.moves) <= MOST_KINDS_OF_MOVE:
            raise TypeError(f"{design.rules.__name__}.moves must list 1 to {MOST_KINDS_OF_MOVE} kinds of move")
        if len(score_parts(design.rules)) > MOST_SCORE_PARTS:
            raise TypeError(f"a score can have at most {MOST_SCORE_PARTS} parts")
        self.design = design
        self.reference = reference
        self.package, self._sources = module.__name__, sources
        self._source = Path(str(module.__file__))
        self.folder = self._source.parent
        self.strategy: type[Strategy[Any, Any]] = design.strategy or Strategy
        self.weights_class = _settings_parameter(self.strategy)
        self.numbering = MoveNumbering(design.rules.moves)
        own = (thing for module in self.modules() for thing in vars(module).values())
        classes = (thing for thing in own if isinstance(thing, type) and thing.__module__.startswith(self.package))
        scopes = [*self.modules(), *classes]
        self.constants = note_constants((thing for scope in scopes for thing in vars(scope).values()), self.package)
        self.rules = make_runnable(design.rules, *((completion.bases, completion.members) if completion else ()))
        bindings: dict[object, type] = {
            Runnable: self.rules,
            Host: self.rules,
            SettingsT: self.settings_class,
            Strategy[Any, Any]: self.strategy,
            WeightsT: self.weights_class,
            Settings: self.weights_class,
        }
        self.layout = Layout(design.players[1], self.numbering, bindings)
        watchdog.watch([design.rules, self.strategy, design.art, design.describe, design.analysis.measure])

    def __reduce__(self) -> tuple[object, ...]:
        if self._sources:
            return _load_as_sent, (self._sources, self.package)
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

    @cached_property
    def sources(self) -> Sources:
        if self._sources:
            return self._sources
        package = self.package if self._source.name == "__init__.py" else ""
        return replace(Sources.read(self._source), package=package)

    def files(self) -> dict[str, Path]:
        """All that its bots' games depend on, by path from its folder. The first is the one to load."""
        return {name: self.folder / name for name in (*self.sources.code, *self.sources.inputs, *self.sources.extras)}

    def modules(self) -> list[ModuleType]:
        names = sorted(name for name in list(sys.modules) if f"{name}.".startswith(f"{self.package}."))
        return [sys.modules[name] for name in names]

    @cached_property
    def _rules_statements(self) -> list[Statement]:
        return fingerprint.rules_statements(self.design.rules, self.modules())

    @cached_property
    def fingerprint(self) -> str:
        """Changes when anything that the rules use does."""
        return fingerprint.fingerprint_of(self._rules_statements, self.sources)

    def has_fingerprint(self, stored: str) -> bool:
        """Whether a record or a bot was surely made under these rules."""
        today = fingerprint.RELEASED.get(stored, stored)
        return today in (self.fingerprint, fingerprint.by_file_names(self.sources, self._rules_statements))


def digest_of(files: Iterable[Path]) -> str:
    """The same on systems with other line ends."""
    return hashlib.sha256(b"".join(path.read_bytes() for path in files).replace(b"\r", b"")).hexdigest()[:16]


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


def load_copy(main: Path, package: str) -> LoadedGame:
    """From where a game's `sources` were written."""
    return _load_edition(replace(Sources.read(main), package=package))


def _load_as_sent(sources: Sources, module_name: str) -> LoadedGame:
    """Its code may read files, and must find them as its sender did."""
    key = (sources.main, sources.digest)
    with _LOADING:
        if key not in _EDITIONS and sources.has_other_inputs_on_disk():
            _COPIES.append(tempfile.TemporaryDirectory(prefix="playbench-"))
            _EDITIONS[key] = _load_edition(sources.written_to(Path(_COPIES[-1].name)), module_name)
        return _load_edition(sources, module_name)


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
