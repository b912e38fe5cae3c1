"""The types of compiled values, and where each field lies in memory.

Every number takes one 64-bit word. A list is its length, its capacity, and then its items. A record
holds its lists and inner records in place; settings point at theirs, so they need no capacity.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import cached_property
from inspect import getmembers
from typing import Any, Final, NamedTuple, get_args, get_origin, get_type_hints

from playbench.compiler.types.move_numbering import MoveNumbering
from playbench.kit.flow.messages import Move
from playbench.kit.state.records import Field, Record, fields_of, is_subclass, unwrap
from playbench.kit.state.settings import Settings

LIST_HEADER: Final = 2


class Kind(IntEnum):
    INT = auto()
    BOOL = auto()
    FLOAT = auto()
    MOVE = auto()
    RECORD = auto()
    SETTINGS = auto()
    LIST = auto()
    TUPLE = auto()
    EVENT = auto()
    STATIC = auto()
    """A module, class, function or None: known while compiling, and absent when running."""


_IR_TYPES = {Kind.INT: "i64", Kind.MOVE: "i64", Kind.BOOL: "i1", Kind.FLOAT: "double"}


class Type(NamedTuple):
    kind: Kind
    of: Any = None
    """The class of a record, settings or event; the item type of a list; the item types of a tuple."""
    read_only: bool = False

    @property
    def ir(self) -> str:
        return _IR_TYPES.get(self.kind, "ptr")

    @property
    def is_number(self) -> bool:
        return self.kind in (Kind.INT, Kind.BOOL, Kind.FLOAT)

    @property
    def is_plain(self) -> bool:
        """Whether it is a value, which assignment copies."""
        return self.kind in _IR_TYPES

    @property
    def is_single(self) -> bool:
        """Whether it fits one word, and so a variable."""
        return self.kind not in (Kind.TUPLE, Kind.EVENT, Kind.STATIC)

    def __str__(self) -> str:
        if isinstance(self.of, type):
            return self.of.__name__
        return "None or a function" if self.kind is Kind.STATIC else self.kind.name.lower()


INT, BOOL, FLOAT, MOVE = Type(Kind.INT), Type(Kind.BOOL), Type(Kind.FLOAT), Type(Kind.MOVE)
STATIC = Type(Kind.STATIC)


@dataclass(frozen=True)
class Slot:
    offset: int
    type: Type
    in_place: bool
    """Whether the list or record itself lies here, rather than a pointer to it."""


@dataclass(frozen=True)
class Shape:
    slots: dict[str, Slot]
    links: int
    """Links come first, so that a copy can skip them."""
    size: int


class Layout:
    """`bindings` gives the real class behind each type variable or base class that a link names."""

    def __init__(self, most_seats: int, numbering: MoveNumbering, bindings: Mapping[object, type]) -> None:
        self.most_seats = most_seats
        self.numbering = numbering
        self.bindings = bindings
        self._shapes: dict[type, Shape] = {}

    def with_bindings(self, bindings: Mapping[object, type]) -> "Layout":
        return Layout(self.most_seats, self.numbering, {**self.bindings, **bindings})

    def type_of(self, annotation: Any) -> Type | None:
        declared = unwrap(annotation)[0]
        declared = self.bindings.get(declared, declared)
        if declared is bool:
            return BOOL
        if declared is int or is_subclass(declared, IntEnum):
            return INT
        if declared is float:
            return FLOAT
        if is_subclass(declared, Move):
            return MOVE
        if is_subclass(declared, Record):
            return Type(Kind.RECORD, declared)
        if is_subclass(declared, Settings):
            return Type(Kind.SETTINGS, declared)
        if get_origin(declared) is tuple and get_args(declared)[1:] == (...,):
            item = self.type_of(get_args(declared)[0])
            return item and Type(Kind.LIST, item, read_only=True)
        return None

    def stride(self, item: Type) -> int:
        return self.shape(item.of).size if item.kind is Kind.RECORD else 1

    def lies_within(self, part: Type, whole: Type) -> bool:
        """Whether a record or list of one type can be, or be inside, one of another."""
        if part == whole or whole.kind is Kind.LIST:
            return not part.is_plain and (part == whole or self.lies_within(part, whole.of))
        slots = self.shape(whole.of).slots.values() if whole.kind is Kind.RECORD else ()
        return any(slot.in_place and self.lies_within(part, slot.type) for slot in slots)

    def capacity(self, field: Field) -> int:
        return self.most_seats if field.default.is_per_seat else int(field.default.capacity)

    def shape(self, owner: type) -> Shape:
        if owner not in self._shapes:
            self._shapes[owner] = self._settings(owner) if issubclass(owner, Settings) else self._record(owner)
        return self._shapes[owner]

    def _record(self, owner: type) -> Shape:
        slots, size = {}, 0
        fields = sorted(fields_of(owner), key=lambda field: not field.is_link)
        for field in fields:
            item = self.type_of(field.type)
            if item is None or not (field.is_link or item.is_plain or field.holds_records):
                raise TypeError(f"{owner.__name__}.{field.name} must hold numbers, enums or records")
            in_place = not field.is_link and (field.is_list or field.holds_records)
            slots[field.name] = Slot(size, Type(Kind.LIST, item) if field.is_list else item, in_place)
            if in_place and field.is_list:
                size += LIST_HEADER + self.capacity(field) * self.stride(item)
            else:
                size += self.stride(item) if in_place else 1
        return Shape(slots, sum(field.is_link for field in fields), size)

    def _settings(self, owner: type[Settings]) -> Shape:
        annotations: dict[str, Any] = {name: field.annotation for name, field in owner.model_fields.items()}
        for name, derived in getmembers(owner, lambda member: isinstance(member, cached_property)):
            annotations[name] = get_type_hints(derived.func).get("return")
        readable = [(name, found) for name, hint in annotations.items() if (found := self.type_of(hint))]
        slots = {name: Slot(offset, found, False) for offset, (name, found) in enumerate(readable)}
        return Shape(slots, 0, len(slots))
