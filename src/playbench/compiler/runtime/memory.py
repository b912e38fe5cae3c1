"""Lays Python records and settings out in native memory, and reads their numbers back."""

import ctypes
import mmap
import struct
from collections.abc import Callable, Sequence
from typing import Any

from playbench.compiler.types.layout import LIST_HEADER, Kind, Layout, Slot, Type
from playbench.errors import OutsideSubsetError
from playbench.kit.state.records import Record, fields_of

WORD_BYTES = 8
_LARGE_BLOCK = 4096


def _zeroed(words: int) -> "ctypes.Array[ctypes.c_int64]":
    """A large block is mostly spare room, and mapped pages cost no memory until they are used."""
    block = ctypes.c_int64 * words
    return block.from_buffer(mmap.mmap(-1, words * WORD_BYTES)) if words >= _LARGE_BLOCK else block()


class Memory:
    """Owns the native copies of some objects. An object that is linked twice is copied once."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._blocks: dict[int, tuple[object, ctypes.Array[ctypes.c_int64]]] = {}

    def address_of(self, value: Any, held: Type) -> int:
        if id(value) not in self._blocks:
            if held.kind is Kind.LIST:
                capacity = getattr(value, "capacity", len(value))
                words = self._list_words(value, held.of, capacity)
                size = LIST_HEADER + capacity * self._layout.stride(held.of)
            else:
                words = self.words_of(value, held.of)
                size = len(words)
            block = _zeroed(size)
            block[: len(words)] = [*words]
            self._blocks[id(value)] = (value, block)  # the value is kept so that its id stays its own
        return ctypes.addressof(self._blocks[id(value)][1])

    def words_of(self, owner: Any, owner_class: type) -> list[int]:
        shape = self._layout.shape(owner_class)
        words = [0] * shape.size
        for name, slot in shape.slots.items():
            value = getattr(owner, name)
            if not slot.in_place:
                try:
                    content = [self.word_of(value, slot.type)]
                except TypeError as error:
                    raise OutsideSubsetError(f"{owner_class.__name__}.{name} cannot be compiled: {error}") from error
            elif slot.type.kind is Kind.RECORD:
                content = self.words_of(value, slot.type.of)
            else:
                field = next(field for field in fields_of(owner_class) if field.name == name)
                capacity = len(value) if field.default.is_per_seat else value.capacity
                content = self._list_words(value, slot.type.of, capacity)
            words[slot.offset : slot.offset + len(content)] = content
        return words

    def word_of(self, value: Any, held: Type) -> int:
        if value is None:
            return 0
        if held.kind is Kind.FLOAT:
            return int(struct.unpack("q", struct.pack("d", value))[0])
        if held.kind is Kind.MOVE:
            return self._layout.numbering.number(value)
        if not held.is_plain:
            return self.address_of(value, held)
        if value != int(value) or not (value in (0, 1) if held.kind is Kind.BOOL else -(2**63) <= value < 2**63):
            raise TypeError(f"{value!r} is not a 64-bit {held}, as it is declared to be")
        return int(value)

    def _list_words(self, items: Sequence[Any], item: Type, capacity: int) -> list[int]:
        words = [len(items), capacity]
        for value in items:
            words += self.words_of(value, item.of) if item.kind is Kind.RECORD else [self.word_of(value, item)]
        return words

    def reader(self, address: int, owner_class: type, path: str) -> Callable[[], list[int]]:
        """A function that reads the list of numbers at a dotted path below a record."""
        words = self.list_at(address, owner_class, path)
        return lambda: words[LIST_HEADER : LIST_HEADER + words[0]].tolist()

    def list_at(self, address: int, owner_class: type, path: str) -> memoryview:
        """The words of a list of numbers, with its header."""
        address = self._address_at(address, owner_class, path)
        capacity = ctypes.c_int64.from_address(address + WORD_BYTES).value
        return memoryview((ctypes.c_int64 * (LIST_HEADER + capacity)).from_address(address)).cast("B").cast("q")

    def write(self, address: int, owner_class: type, path: str, record: Record) -> None:
        words = self.words_of(record, type(record))
        (ctypes.c_int64 * len(words)).from_address(self._address_at(address, owner_class, path))[:] = [*words]

    def _address_at(self, address: int, owner_class: type, path: str) -> int:
        slot = Slot(0, Type(Kind.RECORD, owner_class), True)
        for name in path.split("."):
            slot = self._layout.shape(slot.type.of).slots[name]
            address += slot.offset * WORD_BYTES
            if not slot.in_place:
                address = ctypes.c_int64.from_address(address).value
        return address
