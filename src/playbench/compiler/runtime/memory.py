"""A machine's own memory: copies of Python's objects, and reading numbers and values back."""

import ctypes
import mmap
import struct
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from playbench.compiler.runtime.shapes import COLUMN_STRIDE, FRESH, WORD_BYTES, Shapes, Slot
from playbench.compiler.runtime.writing import Writer
from playbench.compiler.types.layout import LIST_HEADER
from playbench.compiler.types.model import Kind, Type, list_of
from playbench.kit.state.records import Record, is_subclass
from playbench.kit.state.sorted_sets import sorted_class
from playbench.kit.state.values import part_names, text_of

_LARGE_BLOCK = 4096


def zeroed(words: int) -> "ctypes.Array[ctypes.c_int64]":
    """A large block is mostly spare room, and mapped pages cost no memory until they are used."""
    block = ctypes.c_int64 * words
    if words < _LARGE_BLOCK:
        return block()
    return block.from_buffer(mmap.mmap(-1, words * WORD_BYTES, access=mmap.ACCESS_COPY))  # or a fork would share it


def words_at(address: int, count: int) -> "ctypes.Array[ctypes.c_int64]":
    return (ctypes.c_int64 * count).from_address(address)


class Memory(Writer[int]):
    def __init__(self, shapes: Shapes) -> None:
        super().__init__(shapes)
        self._blocks: list[ctypes.Array[ctypes.c_int64]] = []

    def reserve(self, size: int) -> int:
        self._blocks.append(zeroed(1 + size))
        return ctypes.addressof(self._blocks[-1]) + WORD_BYTES

    def fill(self, address: int, header: int, words: Sequence[int]) -> None:
        words_at(address - WORD_BYTES, 1 + len(words))[:] = [header, *words]

    def value(self, words: Iterator[int], held: Type) -> Any:
        """A copy, of anything but a record."""
        kind = held.kind
        if kind is Kind.UNION:
            tag, *rest = (next(words) for _ in range(self.shapes.width(held)))
            return self.value(iter(rest), held.parts[tag])
        if kind in (Kind.TUPLE, Kind.RANGE):
            return _assembled(held, [self.value(words, part) for part in held.parts])
        if kind <= Kind.STATIC:
            return held.of
        word = next(words)
        if kind is Kind.DICT:
            keys, values = (
                self._items(word + at * COLUMN_STRIDE * WORD_BYTES, list_of(held.cells[at])) for at in (0, 1)
            )
            return held.of(dict(zip(keys, values, strict=True)))
        if held.is_sequence:
            return sorted_class(held.python_class)(self._items(word, held))
        if kind is Kind.SETTINGS:
            return next(value for value, address in self.placed.values() if address == word)
        if kind is Kind.FLOAT:
            return struct.unpack("d", struct.pack("q", word))[0]
        if kind is Kind.INT:
            return held.of(word) if is_subclass(held.of, int) and word in list(held.of) else word
        if kind is Kind.MOVE:
            return self.shapes.classes.layout.numbering.move(word)
        return bool(word) if kind is Kind.BOOL else text_of(word) if kind is Kind.TEXT else list(held.of)[word]

    def _items(self, address: int, held: Type) -> list[Any]:
        length, first = words_at(address, 1)[0], address + LIST_HEADER * WORD_BYTES
        first = words_at(first, 1)[0] if held.kind is Kind.LIST else first
        words = iter(words_at(first, length * self.shapes.stride(held)))
        return [self.value(words, held.item) for _ in range(length)]

    def reader(self, address: int, owner_class: type, path: str) -> Callable[[], list[int]]:
        """A function that reads the list of numbers at a dotted path below a record."""
        words = self.list_at(address, owner_class, path)
        return lambda: words[LIST_HEADER : LIST_HEADER + words[0]].tolist()

    def list_at(self, address: int, owner_class: type, path: str, stride: int = 1) -> memoryview:
        """The words of a list with fixed room, with its header. Each item has `stride` of them."""
        address = self._address_at(address, owner_class, path)
        return memoryview(words_at(address, LIST_HEADER + stride * words_at(address, 2)[1])).cast("B").cast("q")

    def write(self, address: int, owner_class: type, path: str, record: Record) -> None:
        known = dict(self.placed)
        words = self.record(record, type(record), FRESH)
        self.placed = known  # its lists may have changed by the next time
        words_at(self._address_at(address, owner_class, path), len(words))[:] = [*words]

    def _address_at(self, address: int, owner_class: type, path: str) -> int:
        slot = Slot(0, Type(Kind.RECORD, owner_class), True, False, 0)
        for name in path.split("."):
            slot = self.shapes.plan(slot.type.of).slots[name]
            address += slot.offset * WORD_BYTES
            if not slot.is_in_place:
                address = words_at(address, 1)[0]
        return address


def _assembled(held: Type, parts: list[Any]) -> Any:
    owner = held.python_class
    if issubclass(owner, tuple | range):
        return tuple(parts) if owner is tuple else owner(*parts)
    made: Any = object.__new__(owner)
    for name, part in zip(part_names(owner), parts, strict=True):
        object.__setattr__(made, name, part)
    return made
