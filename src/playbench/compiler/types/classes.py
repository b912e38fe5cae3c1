"""The fields of each class, and the types of Python's own objects."""

import dataclasses
from collections import Counter, defaultdict, deque
from enum import Enum, Flag, IntEnum
from functools import partial
from operator import attrgetter, itemgetter
from random import Random
from types import BuiltinFunctionType, FunctionType, MethodDescriptorType, MethodType, ModuleType
from typing import Any, Final, get_args, get_origin

from playbench.compiler.types.joining import join_all, widen
from playbench.compiler.types.layout import Layout, readable_settings
from playbench.compiler.types.model import (
    BOOL,
    FLOAT,
    INT,
    MOVE,
    NONE,
    RANGE,
    TEXT,
    UNSET,
    Cell,
    Kind,
    Type,
    list_of,
    series_of,
    tuple_of,
)
from playbench.errors import Place
from playbench.kit.maths import TOO_LARGE
from playbench.kit.messages import Event, Move, arguments_of
from playbench.kit.parts.part import Host
from playbench.kit.state.records import CONSTANTS, BoundedList, Record, fields_of, has_marks, unwrap
from playbench.kit.state.settings import Settings
from playbench.kit.state.sorted_sets import plain_class
from playbench.kit.state.values import attributes_of, has_default, is_frozen, part_names

_PLAIN: Final = {bool: BOOL, float: FLOAT, str: TEXT, type(None): NONE, range: RANGE}
_STATIC: Final = (
    type,
    ModuleType,
    FunctionType,
    BuiltinFunctionType,
    MethodDescriptorType,
    partial,
    attrgetter,
    itemgetter,
)
_LONGEST_TUPLE: Final = 8
"""A longer constant, of one type of item, is a series."""


class UnsupportedError(Exception):
    """Python that is not compiled. The message says what to write."""


@dataclasses.dataclass
class Member:
    """One field of a class. Its type is fixed by its declaration, or else inferred in a cell."""

    fixed: Type | None = None
    cell: Cell = dataclasses.field(default_factory=Cell)
    is_link: bool = False
    is_home: bool = False
    """Whether it is a part's link to the game that it lies in."""
    capacity: int = 0
    first_set: Place | None = None

    @property
    def type(self) -> Type:
        return self.fixed or self.cell.content


class Shape:
    def __init__(self, owner: type) -> None:
        self.owner = owner
        self.members: dict[str, Member] = {}
        self.declared: frozenset[str] = frozenset()
        self.roster = Cell()
        """Its readers go stale when a member is added."""
        self.is_in_place = issubclass(owner, Record)
        """Whether its records lie inside whatever holds them. One that is moved about, or kept twice, cannot."""
        self.has_constants = False
        self.blank: Any = None

    def add(self, name: str, first: Type = UNSET) -> Member:
        self.members[name] = Member(cell=Cell(first))
        self.roster.alert_readers()
        return self.members[name]


class Classes:
    """What one program knows of the classes and the constants that it has met."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.shapes: dict[type, Shape] = {}
        self.constants: dict[int, tuple[object, Type]] = {}
        """The lists, dicts and records of modules, by their ids."""
        self.index_cell = Cell(INT)
        """Of the list through which a large dict finds its keys."""
        self._arguments: dict[type, list[Cell]] = {}

    def shape(self, owner: type) -> Shape:
        if owner not in self.shapes:
            shape = self.shapes[owner] = Shape(owner)
            if issubclass(owner, Settings):
                hints = ((name, self._setting(hint)) for name, hint in readable_settings(owner).items())
                shape.members = {name: Member(found) for name, found in hints if found}
            else:
                self._declare(shape)
        return self.shapes[owner]

    def _setting(self, annotation: Any) -> Type | None:
        origin, arguments = plain_class(get_origin(unwrap(annotation)[0])), get_args(unwrap(annotation)[0])
        parts = [self._setting(one) for one in arguments] if origin in (list, set, frozenset, dict) else []
        if not parts or None in parts:
            return self.layout.type_of(annotation)
        cells = tuple(Cell(part, is_shared=True) for part in parts)
        return Type(Kind.DICT, dict, (), cells) if origin is dict else list_of(cells[0], origin)

    def _declare(self, shape: Shape) -> None:
        owner, is_record = shape.owner, issubclass(shape.owner, Record)
        if dataclasses.is_dataclass(owner):
            shape.members = {one.name: Member() for one in dataclasses.fields(owner)}
        for field in sorted(fields_of(owner), key=lambda one: not one.is_link) if is_record or has_marks(owner) else ():
            item = self.layout.type_of(field.type) if field.is_flat or field.is_link else None
            if field.is_link and item is None:
                raise TypeError(f"{owner.__name__}.{field.name} must hold numbers, enums or records")
            if item:
                capacity = self.layout.capacity(field) if field.is_list and not field.is_link else 0
                held = Type(Kind.BOUNDED, None, (item,)) if field.is_list else item
                shape.members[field.name] = Member(held, Cell(), field.is_link, field.type is Host, capacity)
            elif is_record:
                shape.members[field.name] = Member()
            elif field.name not in shape.members:
                self.add_member(shape, field.name)
        shape.declared = frozenset(shape.members)
        if is_record:
            shape.blank = object.__new__(owner)
            Record.__init__(shape.blank)
            for field in (field for field in fields_of(owner) if not shape.members[field.name].fixed):
                # A part's lists may be filled before any rule runs.
                is_filled = field.is_seated or (field.is_list and owner.__module__.startswith("playbench.kit"))
                first = [field.blank_item()] if is_filled else field.first_value()
                widen(shape.members[field.name].cell, self.type_of(first, is_shared=False))

    def add_member(self, shape: Shape, name: str) -> Member:
        """Until it is set, it reads as the class's own attribute."""
        return shape.add(name, self.type_of(getattr(shape.owner, name)) if has_default(shape.owner, name) else UNSET)

    def in_place_within(self, whole: Type) -> set[Type]:
        """The types of the records and the lists with fixed room that may lie inside one, and its own."""
        inner = [whole.item] if whole.kind is Kind.BOUNDED else []
        if whole.kind is Kind.RECORD:
            inner = [one.fixed for one in self.shape(whole.of).members.values() if one.fixed and not one.is_link]
        found = (self.in_place_within(one) for one in inner if one.kind in (Kind.RECORD, Kind.BOUNDED))
        return {whole}.union(*found)

    def arguments(self, kind: type) -> list[Cell]:
        """Of a kind of move whose arguments have no ranges."""
        return self._arguments.setdefault(kind, [Cell() for _ in arguments_of(kind)])

    def type_of(self, value: Any, *, is_shared: bool = True) -> Type:
        """Unless it is shared, each game gets a copy of it."""
        kind = type(value)
        if kind is int:
            if not -(1 << 63) <= value < 1 << 63:
                raise UnsupportedError(TOO_LARGE)
            return INT
        if kind in _PLAIN:
            return _PLAIN[kind]
        if isinstance(value, Flag) or (isinstance(value, Enum) and _is_oddly_mixed(value)):
            raise UnsupportedError(f"{kind.__name__} is not compiled: make it an Enum, an IntEnum or a StrEnum")
        if isinstance(value, Enum):
            return Type(Kind.INT if isinstance(value, IntEnum) else Kind.MEMBER, kind)
        if isinstance(value, _STATIC):
            return Type(Kind.STATIC, value)
        if isinstance(value, Settings):
            return Type(Kind.SETTINGS, kind)
        if id(value) in self.constants:
            return self.constants[id(value)][1]
        if isinstance(value, Move):
            if kind in self.layout.numbering.open_kinds:
                for cell, argument in zip(self.arguments(kind), vars(value).values(), strict=True):
                    widen(cell, self.type_of(argument))
            return MOVE
        if isinstance(value, MethodType):
            return Type(Kind.METHOD, value.__func__, (self.type_of(value.__self__),))
        if kind is tuple or is_frozen(kind) or isinstance(value, Event):
            return self._tuple(value, is_shared)
        return self._mutable(value, is_shared)

    def _tuple(self, value: Any, is_shared: bool) -> Type:
        items = value if isinstance(value, tuple) else [getattr(value, name) for name in part_names(type(value))]
        parts = tuple(self.type_of(item, is_shared=is_shared) for item in items)
        if type(value) is not tuple:
            return Type(Kind.TUPLE, type(value), parts)
        return series_of(join_all(parts), is_lasting=is_shared) if len(parts) > _LONGEST_TUPLE else tuple_of(*parts)

    def _mutable(self, value: Any, is_shared: bool) -> Type:
        is_shared = is_shared or id(value) in CONSTANTS
        cells = (Cell(is_shared=is_shared), Cell(is_shared=is_shared))
        contents: list[tuple[Cell, Any]]
        if type(value) in (dict, Counter, defaultdict):
            flavour = (self.type_of(value.default_factory),) if isinstance(value, defaultdict) else type(value)
            held, contents = Type(Kind.DICT, flavour, (), cells), [(cells[0], value), (cells[1], value.values())]
        elif isinstance(value, set | frozenset) or type(value) in (list, BoundedList, deque):
            if isinstance(value, deque) and value.maxlen is not None:
                raise UnsupportedError("a deque with a maxlen is not compiled: use a list, and trim it")
            python_class = next(base for base in (list, deque, set, frozenset) if isinstance(value, base))
            held, contents = list_of(cells[0], python_class), [(cells[0], value)]
        elif hasattr(value, "cache_info"):
            raise UnsupportedError("a function with a cache is not compiled: remove its decorator")
        elif isinstance(value, Random):
            raise UnsupportedError("luck from outside the game is not compiled: use self.dice or self.shuffler")
        elif is_own_class(type(value)):
            held, contents = Type(Kind.RECORD, type(value)), self._attributes(value, is_shared)
        else:
            raise UnsupportedError(
                f"a {type(value).__name__} is not compiled: take what the rules need from it when the game is loaded"
            )
        if is_shared:
            self.constants[id(value)] = value, held
        for cell, items in contents:
            widen(cell, join_all(self.type_of(item, is_shared=is_shared) for item in items))
        if is_shared and type(value) is dict and cells[1].root is cells[1] and cells[1].content.kind >= Kind.INT:
            cells[1].columns = {key: self.type_of(item) for key, item in value.items() if isinstance(key, str)}
        return held

    def _attributes(self, value: Any, is_shared: bool) -> list[tuple[Cell, Any]]:
        shape, attributes = self.shape(type(value)), attributes_of(value)
        if is_shared:
            shape.has_constants, shape.is_in_place = True, False
        members = {name: shape.members.get(name) or self.add_member(shape, name) for name in attributes}
        return [(member.cell, [attributes[name]]) for name, member in members.items() if not member.fixed]


def _is_oddly_mixed(member: Enum) -> bool:
    return isinstance(member, int | float | tuple) and not isinstance(member, IntEnum)


def is_own_class(owner: type) -> bool:
    """Whether its objects are just their attributes."""
    special = ("__getattr__", "__getattribute__", "__setattr__", "__new__")
    bases = [base for base in owner.__mro__ if base.__module__ not in ("typing", "abc") and base is not object]
    return all(base.__module__ != "builtins" and vars(base).keys().isdisjoint(special) for base in bases) and bool(
        bases
    )
