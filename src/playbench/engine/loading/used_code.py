"""Finds the top-level statements of a game's files that a class or function can come to use.

It goes by names, as Python looks them up, so what a file is called and where it lies do not matter.
"""

import ast
import linecache
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from importlib.util import resolve_name
from pathlib import Path
from types import ModuleType
from typing import Any

from playbench.engine.loading.importing import own_name, text_name
from playbench.errors import may_be_a_games
from playbench.kit.state.records import cached

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


@dataclass(frozen=True, eq=False)
class Statement:
    file: "File"
    node: ast.stmt

    @cached_property
    def nodes(self) -> list[ast.AST]:
        return list(ast.walk(self.node))

    @cached_property
    def names_used(self) -> list[str]:
        """A string may be an annotation."""
        names = [node.id for node in self.nodes if isinstance(node, ast.Name)]
        constants = (node.value for node in self.nodes if isinstance(node, ast.Constant))
        return list(
            dict.fromkeys([*names, *(text for text in constants if isinstance(text, str) and text[:1].isupper())])
        )

    @cached_property
    def names_bound(self) -> list[str]:
        if isinstance(self.node, _DEFINITIONS):
            return [self.node.name]
        stored = [node.id for node in self.nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)]
        return stored + [node.name for node in self.nodes if isinstance(node, _DEFINITIONS)]

    @property
    def lines(self) -> list[str]:
        """Without comments that have a line to themselves, and without blank lines."""
        first = min(node.lineno for node in (self.node, *getattr(self.node, "decorator_list", ())))
        lines = (line.rstrip() for line in self.file.lines[first - 1 : self.node.end_lineno])
        return [line for line in lines if line and not line.lstrip().startswith("#")]

    @property
    def may_change_others(self) -> bool:
        """As `COSTS[3] = 5` does, or a decorator that lists its function somewhere."""
        match self.node:
            case ast.FunctionDef() | ast.ClassDef():
                roots = (
                    ast.unparse(decorator).partition("(")[0].partition(".")[0] for decorator in self.node.decorator_list
                )
                return any(next(self.file.statements_for(root), None) for root in roots)
            case ast.Assign(targets):
                return not all(isinstance(target, ast.Name | ast.Tuple) for target in targets)
            case ast.If(test) if "__main__" in ast.unparse(test):
                return False
        return not isinstance(self.node, ast.AnnAssign | ast.Import | ast.ImportFrom | ast.Assert)


class File:
    """One module of a game, as it was imported."""

    def __init__(self, module: ModuleType) -> None:
        self.module, self.name = module, text_name(module)
        linecache.checkcache(self.name)
        self.lines = linecache.getlines(self.name)
        self.statements = [Statement(self, node) for node in ast.parse("".join(self.lines)).body]
        self.imports: dict[str, list[tuple[str, str]]] = defaultdict(list)
        """For a name: the module that it is from, and its name there, which is empty for the module itself."""
        self._binders: dict[str, list[Statement]] = defaultdict(list)
        for statement in self.statements:
            for name in statement.names_bound:
                self._binders[name].append(statement)
            for node in _imports_in(statement.node):
                self._note_import(node)

    def _note_import(self, node: ast.Import | ast.ImportFrom) -> None:
        for alias in node.names:
            if isinstance(node, ast.Import):
                self.imports[alias.asname or alias.name.partition(".")[0]].append((alias.name, ""))
                continue
            with suppress(ImportError):
                source = resolve_name("." * node.level + (node.module or ""), self.module.__package__)
                self.imports[alias.asname or alias.name].append((own_name(self.module.__name__, source), alias.name))

    def statements_for(self, name: str, seen: frozenset[tuple["File", str]] = frozenset()) -> Iterator[Statement]:
        """Those of the game's that give the name its value. A module's name stands for all of it."""
        if (self, name) in seen:
            return
        yield from self._binders.get(name, ())
        for source, theirs in (
            *self.imports.get(name, ()),
            *((source, name) for source, _ in self.imports.get("*", ())),
        ):
            if other := self._file_named(source):
                found = list(other.statements_for(theirs, seen | {(self, name)})) if theirs else other.statements
                if not found and name in self.imports and (inner := self._file_named(f"{source}.{theirs}")):
                    found = inner.statements
                yield from found

    def _file_named(self, name: str) -> "File | None":
        top = self.module.__name__.partition(".")[0]
        is_ours = name.partition(".")[0] == top
        if is_ours and name not in sys.modules:  # a function may import it late
            with suppress(Exception):
                import_module(name)
        file = getattr(sys.modules.get(name), "__file__", None)
        if not file or not file.endswith(".py") or not may_be_a_games(file):
            return None
        return file_of(sys.modules[name]) if is_ours or "site-packages" not in Path(file).parts else None


file_of = cached(File)


def _imports_in(node: ast.AST) -> Iterator[ast.Import | ast.ImportFrom]:
    if isinstance(node, ast.Import | ast.ImportFrom):
        yield node
    for block in ("body", "orelse", "finalbody", "handlers", "cases"):
        for inner in getattr(node, block, ()):
            yield from _imports_in(inner)


def statements_of(thing: Any) -> list[Statement]:
    """Where a function, or a class and its bases, are written, as far as they are a game's."""
    return [statement for part in getattr(thing, "__mro__", [thing]) for statement in _written_at(part)]


def _written_at(thing: Any) -> list[Statement]:
    module = sys.modules.get(getattr(thing, "__module__", ""))
    if module is None or not may_be_a_games(getattr(module, "__file__", None) or "<built in>"):
        return []
    file, (outermost, *_) = file_of(module), thing.__qualname__.split(".")
    found = list(file.statements_for(outermost))
    if "<locals>" in thing.__qualname__ or not found:  # made by a call, whose arguments matter too
        found += [one for one in file.statements if outermost in one.names_used or outermost in one.names_bound]
    return found


def reach(roots: Iterable[Statement], is_left_out: Callable[[Statement], bool] = lambda _: False) -> list[Statement]:
    """In the order in which they are first named."""
    found = list(dict.fromkeys(roots))
    known = set(found)
    for statement in found:
        for name in statement.names_used:
            for used in statement.file.statements_for(name):
                if used not in known and not is_left_out(used):
                    known.add(used)
                    found.append(used)
    return found
