"""The two ways to run code of the rules subset over a record: interpreted and compiled."""

import ctypes
import struct
from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Protocol

from playbench.compiler.codegen.program import TRACE_DEPTH, Program
from playbench.compiler.runtime.memory import Memory
from playbench.compiler.types.layout import Kind, Layout, Type
from playbench.engine.loading.interpreter_limits import impose_limits
from playbench.errors import OutsideSubsetError, Place, RulesError, place_to_blame
from playbench.kit.flow.messages import Move
from playbench.kit.state.records import Record, cached

Entry = Callable[..., int]
"""A function of the subset that takes the root record and some whole numbers."""

_ENTRY_SIGNATURE = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_void_p)
_MOST_NUMBERS = 8
_PACKERS = [struct.Struct(f"{count}q").pack for count in range(_MOST_NUMBERS + 1)]


class Machine(Protocol):
    def call(self, entry: Entry, *numbers: int) -> int:
        """Run an entry on the root record. A fault in it raises `RulesError`."""

    def reader(self, path: str) -> Callable[[], list[int]]:
        """A function that reads the list at a dotted path below the root. Moves come as their numbers."""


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


@cached
def _translate(layout: Layout, root: type, entries: tuple[Entry, ...]) -> tuple[str, list[tuple[Place, str]]]:
    program = Program(layout)
    try:
        for entry in entries:
            program.add_entry(entry, root)
    except (TypeError, NameError) as error:  # a declaration that the layout cannot hold
        raise OutsideSubsetError(str(error)) from error
    return program.text(), program.sites()


class CompiledMachine:
    """Works on a native copy of the root, and leaves the Python objects as they were."""

    def __init__(self, root: Record, layout: Layout, entries: Sequence[Entry]) -> None:
        from playbench.compiler.runtime import native  # needs llvmlite, which some platforms lack

        text, self._sites = _translate(layout, type(root), tuple(entries))
        engine = self._engine = native.load(text)  # it owns the code that the addresses below point into
        self._entries = {entry: _ENTRY_SIGNATURE(engine.get_function_address(entry.__name__)) for entry in entries}
        self._trace = (ctypes.c_int64 * (TRACE_DEPTH + 1)).from_address(engine.get_global_value_address("trace"))
        self._memory = Memory(layout)
        self._root_class = type(root)
        self._root = self._memory.address_of(root, Type(Kind.RECORD, type(root)))
        self._result = (ctypes.c_int64 * 1)()

    def call(self, entry: Entry, *numbers: int) -> int:
        if self._entries[entry](self._root, _PACKERS[len(numbers)](*numbers), self._result):
            sites = [self._sites[site] for site in self._trace[1 : self._trace[0] + 1]]
            self._trace[0] = 0
            raise RulesError(sites[0][1], place_to_blame([place for place, _ in sites]))
        return int(self._result[0])

    def reader(self, path: str) -> Callable[[], list[int]]:
        return self._memory.reader(self._root, self._root_class, path)

    def list_at(self, path: str) -> memoryview:
        """The list's own words, to read or write in bulk: its length, its capacity, and then its items."""
        return self._memory.list_at(self._root, self._root_class, path)

    def write(self, path: str, record: Record) -> None:
        """Replace the record at a dotted path below the root."""
        self._memory.write(self._root, self._root_class, path, record)
