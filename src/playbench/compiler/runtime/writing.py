"""Lays Python's objects out as words: for a program's constants, and for a machine's memory."""

import struct
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from playbench.compiler.library.dicts import fill_index
from playbench.compiler.runtime.shapes import (
    DICT_WORDS,
    LIST_WORDS,
    SHARED,
    Shapes,
    Slot,
)
from playbench.compiler.types.layout import LIST_HEADER
from playbench.compiler.types.model import INT, Kind, Type
from playbench.errors import OutsideSubsetError
from playbench.kit.messages import Move
from playbench.kit.state.sorted_sets import set_order
from playbench.kit.state.values import has_default, number_of, part_names

AddressT = TypeVar("AddressT")
_ABSENT = object()


class Writer(ABC, Generic[AddressT]):
    """An object that is met twice is written once. `header` is the word before each object that it writes."""

    def __init__(self, shapes: Shapes) -> None:
        self.shapes = shapes
        self.placed: dict[object, tuple[object, AddressT]] = {}

    @abstractmethod
    def reserve(self, size: int) -> AddressT:
        """Room for that many words, and for a header before them."""

    @abstractmethod
    def fill(self, address: AddressT, header: int, words: Sequence[int | AddressT]) -> None: ...

    def words(self, value: Any, held: Type, header: int) -> list[int | AddressT]:
        """It raises `TypeError` if the value is not of that type."""
        kind = held.kind
        if kind is Kind.UNION:
            tag = next((at for at, member in enumerate(held.parts) if _fits(value, member)), None)
            words = [tag, *self.words(value, held.parts[tag], header)] if tag is not None else _misfit(value, held)
            return words + [0] * (self.shapes.width(held) - len(words))
        if held.is_pointer:
            return [0 if value is None or value is _ABSENT else self.address_of(value, held, header)]
        if value is _ABSENT or kind <= Kind.STATIC or (value is None and (held.is_number or kind is Kind.MOVE)):
            return [0] * self.shapes.width(held)
        if not _fits(value, held):
            _misfit(value, held)
        if kind is Kind.FLOAT:
            return [struct.unpack("q", struct.pack("d", value))[0]]
        if held.is_whole:
            is_exact = value == int(value) and (value in (0, 1) if kind is Kind.BOOL else -(2**63) <= value < 2**63)
            return [int(value)] if is_exact else _misfit(value, held)
        if kind in (Kind.TEXT, Kind.MEMBER, Kind.MOVE):
            return [self.shapes.classes.layout.numbering.number(value) if kind is Kind.MOVE else _word(value, held)]
        return [
            word for pair in zip(_parts(value, held), held.parts, strict=True) for word in self.words(*pair, header)
        ]

    def address_of(self, value: Any, held: Type, header: int) -> AddressT:
        key = (id(value), held if held.kind is Kind.SERIES else held.kind)
        if key not in self.placed:
            if not _fits(value, held):
                _misfit(value, held)
            if id(value) in self.shapes.classes.constants or held.kind is Kind.SETTINGS:
                header = SHARED
            address = self.reserve(self._size(value, held))
            self.placed[key] = (value, address)  # the value is kept so that its id stays its own
            self.fill(address, header, self._content(value, held, header))
        return self.placed[key][1]

    def _size(self, value: Any, held: Type) -> int:
        if held.kind in (Kind.RECORD, Kind.SETTINGS):
            return self.shapes.plan(held.of).size
        if held.kind in (Kind.LIST, Kind.DICT):
            return LIST_WORDS if held.kind is Kind.LIST else DICT_WORDS
        return LIST_HEADER + getattr(value, "capacity", len(value)) * self.shapes.stride(held)

    def _content(self, value: Any, held: Type, header: int) -> list[int | AddressT]:
        if held.kind in (Kind.RECORD, Kind.SETTINGS):
            return self.record(value, held.of, header)
        if held.kind is Kind.LIST:
            return self._list(sorted(value, key=set_order) if held.is_set else value, held.item, header)
        if held.kind is not Kind.DICT:
            return self._in_place(value, held, getattr(value, "capacity", len(value)), header)
        fill_index(index := list[int](), list(value))
        keys, values = (cell.content for cell in held.cells)
        columns = ((value, keys), (value.values(), values), (index, INT))
        return [word for items, item in columns for word in (header, *self._list(items, item, header))][1:]

    def _list(self, items: Any, item: Type, header: int) -> list[int | AddressT]:
        words = [word for value in items for word in self.words(value, item, header)]
        self.fill(address := self.reserve(len(words)), header, words)
        return [len(items), len(items), address]

    def _in_place(self, items: Any, held: Type, capacity: int, header: int) -> list[int | AddressT]:
        words: list[int | AddressT] = [len(items), capacity]
        item, is_in_place = held.item, self.shapes.holds_in_place(held)
        if item == INT and all(type(value) is int and -(2**63) <= value < 2**63 for value in items):
            return [*words, *items]
        for value in items:
            words += self.record(value, item.of, header) if is_in_place else self.words(value, item, header)
        return words

    def record(self, value: Any, owner: type, header: int) -> list[int | AddressT]:
        """Without a value, it is all blank but for what the class gives."""
        plan = self.shapes.plan(owner)
        words: list[int | AddressT] = [0] * plan.size
        declared = self.shapes.classes.shape(owner).declared
        for name, slot in plan.slots.items():
            given = getattr(value, name, _ABSENT) if value is not None else _ABSENT
            if given is _ABSENT and name not in declared and has_default(owner, name):
                given = getattr(owner, name)
            try:
                content = self._slot(given, slot, header)
            except TypeError as error:
                raise OutsideSubsetError(f"{owner.__name__}.{name} cannot be compiled: {error}") from error
            words[slot.offset : slot.offset + len(content)] = content
        return words

    def _slot(self, value: Any, slot: Slot, header: int) -> list[int | AddressT]:
        if not slot.is_in_place:
            return [] if value is _ABSENT and not _fits(value, slot.type) else self.words(value, slot.type, header)
        if slot.type.kind is Kind.RECORD:
            return self.record(value, slot.type.of, header)
        return self._in_place(value, slot.type, min(slot.capacity, getattr(value, "capacity", slot.capacity)), header)


def _misfit(value: object, held: Type) -> Any:
    raise TypeError(f"{value!r:.60} is not a {'64-bit ' * held.is_whole}{held}, as it is declared to be")


def _word(value: Any, held: Type) -> int:
    return list(held.of).index(value) if held.kind is Kind.MEMBER else number_of(value)


def _parts(value: Any, held: Type) -> Sequence[Any]:
    if held.kind is Kind.RANGE:
        return value.start, value.stop, value.step
    if held.kind is Kind.METHOD:
        return [value.__self__]
    return value if isinstance(value, tuple) else [getattr(value, name) for name in part_names(held.of)]


def _fits(value: Any, held: Type) -> bool:
    kind = held.kind
    if kind is Kind.UNION:
        return any(_fits(value, member) for member in held.parts)
    if kind in (Kind.STATIC, Kind.UNSET):
        return value is (held.of if kind is Kind.STATIC else _ABSENT)
    if held.is_number:
        return isinstance(value, int | float) or (hasattr(value, "__index__") and not isinstance(value, Move))
    if kind is Kind.MOVE:
        return isinstance(value, Move)
    if kind is Kind.METHOD:
        return getattr(value, "__func__", None) is held.of
    if kind in (Kind.TEXT, Kind.TUPLE, Kind.SERIES, Kind.DICT):
        return type(value) is held.python_class
    return kind not in (Kind.CLOSURE, Kind.GENERATOR, Kind.NEVER) and isinstance(value, held.python_class)
