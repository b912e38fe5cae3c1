"""Records: the objects that hold a game's state, and what their classes declare."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from dis import opmap
from enum import Enum, IntEnum
from functools import cache, cached_property, partial
from types import CodeType, FunctionType, NoneType
from typing import (
    Annotated,
    Any,
    ClassVar,
    Final,
    SupportsIndex,
    TypeGuard,
    TypeVar,
    cast,
    get_args,
    get_origin,
    get_type_hints,
)

from playbench.kit.state.secrets import HIDDEN, Piece, Sight
from playbench.kit.state.values import has_default, is_frozen

T = TypeVar("T")
FunctionT = TypeVar("FunctionT", bound=Callable[..., object])

NOBODY: Final = -1
"""-1, for no seat. Test for it before indexing: `players[NOBODY]` is the last player."""
NOTHING: Final = -1
"""-1, for no card, tile or space."""

LIST_IS_FULL: Final = "the list is full: declare it with more room"
_LINK: Final[Any] = object()
_ABSENT: Final[Any] = object()
_USUAL_ROOM: Final = 64
CONSTANTS: Final[dict[int, Any]] = {}
"""The objects that games' modules hold, by their ids. They are never copied, so `card is KING` holds in a copy too."""
_SEATS_OWN: Final = (Sight.PRIVATE, Sight.SEALED, Sight.COMMITMENT)


class BoundedList(list[T]):
    """A list that refuses to outgrow its capacity, as its compiled form must."""

    __slots__ = ("capacity", "is_per_seat")

    def __init__(self, capacity: int, items: Iterable[T] = (), *, is_per_seat: bool = False) -> None:
        super().__init__(items)
        self.capacity = capacity
        self.is_per_seat = is_per_seat

    def __reduce__(self) -> tuple[object, ...]:
        return partial(BoundedList, is_per_seat=self.is_per_seat), (self.capacity, list(self))

    def append(self, item: T) -> None:
        if len(self) >= self.capacity:
            raise IndexError(LIST_IS_FULL)
        list.append(self, item)

    def insert(self, index: SupportsIndex, item: T) -> None:
        if len(self) >= self.capacity:
            raise IndexError(LIST_IS_FULL)
        list.insert(self, index, item)

    def extend(self, items: Iterable[T]) -> None:
        list.extend(self, items)
        if len(self) > self.capacity:
            raise IndexError(LIST_IS_FULL)

    def __iadd__(self, items: Iterable[T]) -> "BoundedList[T]":  # type: ignore[misc, override]
        self.extend(items)
        return self


def up_to(capacity: int) -> list[Any]:
    """An empty list with room for `capacity` items, which is quicker to copy than one that grows."""
    return BoundedList(capacity)


def filled(length: int, value: T) -> list[T]:
    """A full list of `length` copies of a number."""
    return BoundedList(length, [value] * length)


def per_seat() -> list[Any]:
    """A list with one item for each player. Item n belongs to seat n."""
    return BoundedList(0, is_per_seat=True)


@dataclass(frozen=True)
class Options:
    """What stands as a part's default: the function that made it, and what that was told."""

    maker: str
    values: dict[str, Any]


def several(count: int, each: Any = None) -> list[Any]:
    """A list of so many parts or records, such as `rows: list[Pile[Card]] = several(4)`. `each` has their options."""
    return cast(list[Any], Options("several", {"count": count, "each": each}))


def link() -> Any:
    """A field that points at something kept outside the record, and is not copied with it."""
    return _LINK


def cached(function: FunctionT) -> FunctionT:
    """`functools.cache` that keeps the signature. Type checkers do not believe that classes are hashable."""
    return cast(FunctionT, cache(function))


def unwrap(annotation: Any) -> tuple[Any, tuple[object, ...]]:
    """Split `Annotated[T, marks...]` into T and its marks."""
    if get_origin(annotation) is Annotated:
        return get_args(annotation)[0], get_args(annotation)[1:]
    return annotation, ()


def is_subclass(candidate: object, base: Any) -> TypeGuard[Any]:
    return isinstance(candidate, type) and issubclass(candidate, base)


@dataclass(frozen=True)
class Field:
    """One field of a record. For a list, `type` and `marks` describe its items, and `default` is a `BoundedList`."""

    name: str
    type: Any
    marks: tuple[object, ...]
    is_list: bool
    is_link: bool
    default: Any
    grows: bool = False
    """Whether it is a list with no fixed room. Its default's capacity is then only a guess."""
    is_replaced: bool = False
    """Whether the game assigns to it as a whole, or its class is no `Record`."""
    is_seated: bool = False
    """Whether it starts with a blank item for each seat."""
    options: Options | None = None

    @cached_property
    def holds_numbers(self) -> bool:
        return self.type in (int, bool) or is_subclass(self.type, IntEnum)

    @cached_property
    def holds_records(self) -> bool:
        """Whose fields the engine looks at one by one."""
        is_classic = is_subclass(self.type, Record) and not (self.grows or self.is_replaced)
        return not self.is_link and (is_classic or (has_marks(self.type) and not is_frozen(self.type)))

    @cached_property
    def is_value(self) -> bool:
        """Whether the engine takes it, or each of its items, as a whole: a string, a dict, a tuple and so on."""
        return not (self.is_link or self.holds_numbers or self.holds_records)

    @cached_property
    def is_flat(self) -> bool:
        """Whether its declaration settles its type and size, so that compiled code can hold it in place."""
        is_record = self.holds_records and is_subclass(self.type, Record) and not self.is_replaced
        return not self.grows and (is_record or _is_plain(self.type))

    def mark(self, kind: "type[T]") -> T | None:
        return next((mark for mark in self.marks if isinstance(mark, kind)), None)

    def blank_item(self) -> Any:
        if self.mark(Piece) and self.type is int:
            return NOTHING  # 0 would be a piece that is not in the box
        declared = get_origin(self.type) or self.type
        if is_subclass(declared, Enum):
            return next(iter(declared))
        if isinstance(declared, type) and not hasattr(declared, "is_routine"):
            with suppress(TypeError, ValueError):  # it cannot be made from nothing, so it starts as None
                return declared()
        return None

    def first_value(self) -> Any:
        if self.is_link:
            return None
        if self.options and self.is_list:
            return BoundedList(self.default.capacity, (self.blank_item() for _ in range(self.default.capacity)))
        if self.is_list and not self.grows:
            return BoundedList(self.default.capacity, self.default, is_per_seat=self.default.is_per_seat)
        if self.default is _ABSENT:
            return self.blank_item()
        if _is_plain(self.type):
            return list(self.default) if self.is_list else self.default
        return deepcopy(list(self.default) if self.is_list else self.default, dict(CONSTANTS))


def _is_plain(declared: Any) -> bool:
    return declared in (int, bool, float) or is_subclass(declared, IntEnum) or hasattr(declared, "is_routine")


class Record:
    """A group of fields. Unless it has a default, each starts at 0 or empty, or at NOTHING if it holds a `Piece`."""

    def __init__(self, **values: object) -> None:
        for field in fields_of(type(self)):
            setattr(self, field.name, values.pop(field.name) if field.name in values else field.first_value())
        if values:
            raise TypeError(f"{type(self).__name__} has no field {next(iter(values))!r}")

    def __repr__(self) -> str:
        shown = (f"{f.name}={getattr(self, f.name)!r}" for f in fields_of(type(self)) if not f.is_link)
        return f"{type(self).__name__}({', '.join(shown)})".replace(str(HIDDEN), "HIDDEN")


@cached
def _hints_of(owner: type) -> dict[str, Any]:
    hints = get_type_hints(owner, include_extras=True)
    return {name: annotation for name, annotation in hints.items() if get_origin(annotation) is not ClassVar}


def marks_within(annotation: Any, seen: tuple[type, ...] = ()) -> Iterator[object]:
    """Those of an annotation, and of the fields of each class that it names."""
    held, marks = unwrap(annotation)
    yield from marks
    if isinstance(held, type) and not get_origin(held):
        is_ours = held not in seen and not hasattr(held, "model_fields") and not hasattr(held, "template")
        with suppress(NameError):  # a class that says nothing of secrets may be annotated anyhow
            for inner in _hints_of(held).values() if is_ours else ():
                yield from marks_within(inner, (*seen, held))
    for inner in get_args(held):
        yield from marks_within(inner, seen)


def has_marks(declared: Any) -> bool:
    """Whether it is a class that says who may see some of its fields, or which are pieces."""
    return isinstance(declared, type) and _class_has_marks(declared)


@cached
def _class_has_marks(owner: type) -> bool:
    return not get_origin(owner) and any(isinstance(mark, Sight | Piece) for mark in marks_within(owner))


@cached
def fields_of(record_class: type) -> tuple[Field, ...]:
    return tuple(_declared_field(record_class, *pair) for pair in _hints_of(record_class).items())


def _declared_field(owner: type, name: str, annotation: Any) -> Field:
    held, marks = unwrap(annotation)
    default: Any = getattr(owner, name) if has_default(owner, name) else _ABSENT
    is_record = issubclass(owner, Record)
    is_list = (get_origin(held) or held) is list and default is not None
    if is_list:
        held, item_marks = unwrap(get_args(held)[0] if get_args(held) else Any)
        marks += item_marks
    elif default is None:
        held = held | NoneType if isinstance(held, type) else held
    if default is _LINK:
        return Field(name, held, marks, is_list, True, default)
    if isinstance(default, Options):
        if is_list != (default.maker == "several"):
            raise TypeError(f"{owner.__name__}.{name} needs `several(n)` if it is a list, and only then")
        room = BoundedList(default.values["count"]) if is_list else _ABSENT
        return Field(name, held, marks, is_list, False, room, options=default)
    if isinstance(default[0] if is_list and default and default is not _ABSENT else default, Record) and is_record:
        raise TypeError(f"{owner.__name__}.{name} would share one record between games: leave the default out")
    declarer = next(base for base in owner.__mro__ if name in vars(base).get("__annotations__", ()))
    is_replaced = not is_record or (name in _attributes_assigned_in(declarer.__module__) and not _stays_put(held))
    if not is_list:
        return Field(name, held, marks, False, False, default, is_replaced=is_replaced)
    is_bounded = isinstance(default, BoundedList)
    grows = is_replaced or not is_bounded or not (_is_plain(held) or is_subclass(held, Record))
    if not is_bounded:
        items = [] if default is _ABSENT else default
        # Only a seat has secrets of its own, so a game's list of them has one item for each seat.
        is_per_seat = hasattr(owner, "legal_moves") and any(mark in _SEATS_OWN for mark in marks_within(annotation))
        default = BoundedList(len(items) or _USUAL_ROOM, items, is_per_seat=is_per_seat)
    return Field(name, held, marks, True, False, default, grows, is_replaced, is_bounded and default.is_per_seat)


def _stays_put(declared: Any) -> bool:
    """A part points at its game, so it must lie at one place in it. So must a player."""
    return hasattr(declared, "stays_put")


@cached
def _attributes_assigned_in(module_name: str) -> frozenset[str]:
    """By the code of a game's own file. A list that is assigned as a whole cannot have fixed room."""
    module = sys.modules.get(module_name)
    waiting: list[Any] = [] if module is None or module_name.startswith("playbench.") else [*vars(module).values()]
    names = set()
    for thing in waiting:
        if isinstance(thing, type) and thing.__module__ == module_name:
            waiting += (member for member in vars(thing).values() if not isinstance(member, type))
        elif isinstance(thing, FunctionType) and thing.__module__ == module_name:
            waiting.append(thing.__code__)
        elif isinstance(thing, CodeType):
            waiting += thing.co_consts
            steps = zip(thing.co_code[::2], thing.co_code[1::2], strict=True)
            names |= {thing.co_names[at] for step, at in steps if step == opmap["STORE_ATTR"]}
    return frozenset(names)
