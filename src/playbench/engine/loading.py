"""Finds a game by name or by path."""

import hashlib
import importlib.util
import re
import sys
from collections.abc import Iterable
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
from playbench.kit.design import Design
from playbench.kit.game import SettingsT
from playbench.kit.messages import MAX_SEATS
from playbench.kit.records import is_subclass
from playbench.kit.settings import Settings
from playbench.kit.strategy import Strategy, WeightsT

_NOT_RULES = ("analysis", "art", "strategy", "test", "wording")


def _settings_parameter(owner: type) -> type[Settings]:
    """The settings class in a base such as `Game[MySettings]`."""
    bases = (base for ancestor in owner.__mro__ for base in vars(ancestor).get("__orig_bases__", ()))
    return next((arg for base in bases for arg in get_args(base) if is_subclass(arg, Settings)), Settings)


class LoadedGame:
    """A design, with what the engine derives from it. `reference` loads it again in another process."""

    def __init__(self, design: Design, reference: str, source: Path) -> None:
        if not 1 <= design.players[0] <= design.players[1] <= MAX_SEATS:
            raise TypeError(f"a design's players must lie within 1 to {MAX_SEATS}")
        if not 1 <= len(design.rules.moves) <= MOST_KINDS_OF_MOVE:
            raise TypeError(f"{design.rules.__name__}.moves must list 1 to {MOST_KINDS_OF_MOVE} kinds of move")
        if len(score_parts(design.rules)) > MOST_SCORE_PARTS:
            raise TypeError(f"a score can have at most {MOST_SCORE_PARTS} parts")
        self.design = design
        self.reference = reference
        self.folder = source.parent
        self._source = source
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
        return load_game, (self.reference,)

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

    @cached_property
    def fingerprint(self) -> str:
        """Changes when the code of the rules does."""
        files = sorted(self.folder.glob("*.py")) if self._source.name == "__init__.py" else [self._source]
        kept = (path for path in files if path == self._source or not path.name.startswith(_NOT_RULES))
        return digest_of(kept)


def digest_of(files: Iterable[Path]) -> str:
    """The same on systems with other line ends."""
    return hashlib.sha256(b"".join(path.read_bytes().replace(b"\r", b"") for path in files)).hexdigest()[:16]


@cache
def _installed() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group="playbench.games")}


def installed_names() -> list[str]:
    return sorted(_installed())


def load_game(name_or_path: str) -> LoadedGame:
    if name_or_path in _installed():
        return _load(name_or_path)
    path = Path(name_or_path)
    try:
        source = path / "__init__.py" if path.is_dir() else path
        is_python = source.suffix == ".py" and source.is_file()
    except OSError:
        raise unknown("game", name_or_path, installed_names()) from None
    if is_python:
        return _load(str(source.resolve()))
    if name_or_path and (path.exists() or path.suffix == ".py" or len(path.parts) > 1):
        raise BadInputError(f"There is no game at {path}: a game is a .py file, or a folder with __init__.py.")
    raise unknown("game", name_or_path, installed_names())


@cache
def _load(reference: str) -> LoadedGame:
    try:
        if reference in _installed():
            design, module = _installed()[reference].load(), sys.modules[_installed()[reference].module]
        else:
            module = _import_file(Path(reference))
            design = getattr(module, "design", None)
        if isinstance(design, Design):
            return LoadedGame(design, reference, Path(str(module.__file__)))
    except Exception as error:
        raise RulesError.from_exception(error) from error
    raise BadInputError(f"{reference} is not a game: it has no `design = Design(...)`.")


def _import_file(source: Path) -> ModuleType:
    # Named after its path, so that two games with the same file names stay apart.
    name = f"playbench_game_{hashlib.sha256(bytes(source)).hexdigest()[:12]}"
    spec = importlib.util.spec_from_file_location(name, source)
    assert spec is not None
    assert spec.loader is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
