"""Imports a game from memory, beside its earlier editions."""

import ast
import hashlib
import linecache
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module, invalidate_caches
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import decode_source, spec_from_file_location
from itertools import count
from pathlib import Path
from types import CodeType, ModuleType
from typing import Final

from playbench.engine.loading.sorted_sets import SortedSetDisplays, give_sorted_sets
from playbench.engine.loading.sources import Sources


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
        self.text_name = path

    def exec_module(self, module: ModuleType) -> None:
        give_sorted_sets(vars(module))
        super().exec_module(module)

    def get_code(self, fullname: str) -> CodeType:
        tree = SortedSetDisplays().visit(ast.parse(self._content, self.path))
        for node in ast.walk(tree) if _FINDER.editions[fullname.partition(".")[0]].package else ():
            if isinstance(node, ast.ImportFrom) and node.module and not node.level:
                node.module = own_name(fullname, node.module)
        self.text_name = _remembered(self.path, decode_source(self._content))
        return compile(tree, self.text_name, "exec", dont_inherit=True)


def own_name(importer: str, imported: str) -> str:
    """A copy of an installed game imports its own files, and not the installed ones."""
    edition = importer.partition(".")[0]
    package = _FINDER.editions[edition].package if edition in _FINDER.editions else ""
    return (
        edition + imported.removeprefix(package) if package and f"{imported}.".startswith(f"{package}.") else imported
    )


def text_name(module: ModuleType) -> str:
    """Under which `linecache` has the module's text."""
    return module.__loader__.text_name if isinstance(module.__loader__, _Loader) else str(module.__file__)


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
_NEIGHBOURS: Final[set[str]] = set()


@contextmanager
def _with_fresh_neighbours(sources: Sources) -> Iterator[None]:
    """A game may import a file beside it through Python's own path, which would keep the first edition for ever."""
    files = {sources.main.parent / name for name in (*sources.code, *sources.inputs)}
    for name in _NEIGHBOURS & {file.stem for file in files}:
        sys.modules.pop(name, None)
    invalidate_caches()
    before, wrote_bytecode, sys.dont_write_bytecode = set(sys.modules), sys.dont_write_bytecode, True
    try:
        yield
    finally:
        sys.dont_write_bytecode = wrote_bytecode
        for name in sys.modules.keys() - before - _FINDER.editions.keys():
            if "." not in name and Path(getattr(sys.modules[name], "__file__", None) or "").resolve() in files:
                _NEIGHBOURS.add(name)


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
        with _with_fresh_neighbours(sources):
            return import_module(name)
    except BaseException:
        del _FINDER.editions[name]
        for loaded in [loaded for loaded in list(sys.modules) if loaded.startswith(f"{name}.")]:
            del sys.modules[loaded]
        raise
