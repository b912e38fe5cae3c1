"""The two ways to run code of the rules subset over a record: interpreted and compiled."""

import ctypes
import struct
from array import array
from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Protocol

from playbench.compiler import passes
from playbench.compiler.codegen.program import TRACE_DEPTH, Generated
from playbench.compiler.codegen.questions import UNANSWERED
from playbench.compiler.runtime.arena import Arena, Word
from playbench.compiler.runtime.memory import Memory
from playbench.compiler.runtime.shapes import FRESH, WORD_BYTES
from playbench.compiler.types.layout import LIST_HEADER, Layout
from playbench.compiler.types.model import Kind, Type
from playbench.engine.loading.interpreter_limits import impose_limits
from playbench.engine.state.runnable import Runnable, use_every_rule
from playbench.errors import OutsideSubsetError, RulesError, place_to_blame
from playbench.kit.messages import Move
from playbench.kit.state.records import Record, cached

Entry = Callable[..., int]
"""A function of the subset that takes the root record and some whole numbers."""

_ENTRY_SIGNATURE = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_void_p)
_MOST_NUMBERS = 8
_PACKERS = [struct.Struct(f"{count}q").pack for count in range(_MOST_NUMBERS + 1)]


class Machine(Protocol):
    def call(self, entry: Entry, *numbers: int) -> int:
        """Run an entry on the root record. A fault in it raises `RulesError`."""

    def reader(self, path: str) -> Callable[[], list[int]]:
        """A function that reads the list at a dotted path below the root. Moves come as their numbers."""

    def words(self, path: str) -> "array[int] | memoryview":
        """The same in bulk. They may change at the next call."""

    def float_reader(self, path: str) -> Callable[[], Sequence[float]]:
        """For a list whose length never changes. What it gives may change at the next call."""

    def fill(self, path: str, numbers: "array[int]") -> None:
        """Replace a list's items."""


class InterpretedMachine:
    def __init__(self, root: Record, layout: Layout) -> None:
        for owner in (type(root), *layout.bindings.values()):
            impose_limits(owner)
        self._root = root
        self._numbering = layout.numbering

    def call(self, entry: Entry, *numbers: int) -> int:
        impose_limits(entry)
        try:
            return entry(self._root, *numbers)
        except Exception as error:
            raise RulesError.from_exception(error) from error

    def reader(self, path: str) -> Callable[[], list[int]]:
        items, number = attrgetter(path)(self._root), self._numbering.number
        return lambda: [number(item) if isinstance(item, Move) else int(item) for item in items]

    def words(self, path: str) -> "array[int]":
        return array("q", self.reader(path)())

    def float_reader(self, path: str) -> Callable[[], Sequence[float]]:
        return lambda: attrgetter(path)(self._root)

    def fill(self, path: str, numbers: "array[int]") -> None:
        attrgetter(path)(self._root)[:] = numbers


@cached
def _translate(layout: Layout, root: type, entries: tuple[Entry, ...]) -> Generated:
    rules = layout.bindings.get(Runnable)
    try:
        return passes.translate(layout, root, entries, [(use_every_rule, rules)] if rules else [])
    except (TypeError, NameError) as error:  # a declaration that the layout cannot hold
        raise OutsideSubsetError(str(error)) from error


class CompiledMachine:
    """Works on a native copy of the root, and leaves the Python objects as they were."""

    def __init__(self, root: Record, layout: Layout, entries: Sequence[Entry], *, is_draft: bool = False) -> None:
        from playbench.compiler.runtime import native  # needs llvmlite, which some platforms lack

        program = _translate(layout, type(root), tuple(entries))
        engine = self._engine = native.load(program.text, is_draft)  # it owns the code that `_entries` point into
        self._entries = {entry: _ENTRY_SIGNATURE(engine.get_function_address(entry.__name__)) for entry in entries}
        self._trace = (ctypes.c_int64 * (TRACE_DEPTH + 1)).from_address(engine.get_global_value_address("trace"))
        self._sites, self._memory, self._root_class = program.sites, Memory(program.shapes), type(root)
        for record, held, name in program.shared_records:
            self._memory.placed[id(record), held.kind] = record, engine.get_global_value_address(name) + WORD_BYTES
        self._root = self._memory.address_of(root, Type(Kind.RECORD, type(root)), FRESH)
        self._arena = Arena(self._memory, self._root, program.questions, is_used=program.allocates)
        self._result = (ctypes.c_int64 * _MOST_NUMBERS)()

    def call(self, entry: Entry, *numbers: int) -> int:
        if self._entries[entry](self._arena.record, self._root, _PACKERS[len(numbers)](*numbers), self._result):
            raise self._failure()
        return int(self._result[0])

    def _failure(self) -> BaseException:
        sites = [self._sites[site] for site in self._trace[1 : self._trace[0] + 1]]
        self._trace[0] = self._arena.record[Word.DEPTH] = 0
        cause, error = sites[0][1], self._arena.error
        if cause == UNANSWERED and error:
            if not isinstance(error, Exception):
                return error
            cause = f"{type(error).__name__}: {error}"
        return RulesError(cause, place_to_blame([place for place, _ in sites]))

    def reader(self, path: str) -> Callable[[], list[int]]:
        return self._memory.reader(self._root, self._root_class, path)

    def words(self, path: str) -> memoryview:
        words = self.list_at(path)
        return words[LIST_HEADER : LIST_HEADER + words[0]]

    def float_reader(self, path: str) -> Callable[[], Sequence[float]]:
        floats = self.words(path).cast("B").cast("d")
        return lambda: floats

    def fill(self, path: str, numbers: "array[int] | memoryview") -> None:
        words = self.list_at(path)
        words[LIST_HEADER : LIST_HEADER + len(numbers)] = memoryview(numbers)
        words[0] = len(numbers)

    def list_at(self, path: str, stride: int = 1) -> memoryview:
        """The list's own words, to read or write in bulk: its length, its capacity, and then its items."""
        return self._memory.list_at(self._root, self._root_class, path, stride)

    def write(self, path: str, record: Record) -> None:
        """Replace the record at a dotted path below the root."""
        self._memory.write(self._root, self._root_class, path, record)
