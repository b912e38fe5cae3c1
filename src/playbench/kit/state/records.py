"""Records: the fixed-size objects that hold a game's state."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, cached_property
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

from playbench.kit.state.secrets import HIDDEN, Piece

T = TypeVar("T")
FunctionT = TypeVar("FunctionT", bound=Callable[..., object])

NOBODY: Final = -1
"""-1, for no seat. Test for it before indexing: `players[NOBODY]` is the last player."""
NOTHING: Final = -1
"""-1, for no card, tile or space."""

LIST_IS_FULL: Final = "the list is full: declare it with more room"
_LINK: Final = object()


class BoundedList(list[T]):
    """A list that refuses to outgrow its capacity, as its compiled form must."""

    __slots__ = ("capacity", "is_per_seat")

    def __init__(self, capacity: int, items: Iterable[T] = (), *, is_per_seat: bool = False) -> None:
        super().__init__(items)
        self.capacity = capacity
        self.is_per_seat = is_per_seat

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


def up_to(capacity: int) -> list[Any]:
    """An empty list with room for `capacity` items."""
    return BoundedList(capacity)


def filled(length: int, value: T) -> list[T]:
    """A full list of `length` copies of a number."""
    return BoundedList(length, [value] * length)


def per_seat() -> list[Any]:
    """A list with one item for each player. Item n belongs to seat n."""
    return BoundedList(0, is_per_seat=True)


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


def is_subclass(candidate: object, base: type) -> TypeGuard[Any]:
    return isinstance(candidate, type) and issubclass(candidate, base)


@dataclass(frozen=True)
class Field:
    """One field of a record. For a list, `type` and `marks` describe its items."""

    name: str
    type: Any
    marks: tuple[object, ...]
    is_list: bool
    is_link: bool
    default: Any

    @cached_property
    def holds_records(self) -> bool:
        return is_subclass(self.type, Record) and not self.is_link

    def mark(self, kind: "type[T]") -> T | None:
        return next((mark for mark in self.marks if isinstance(mark, kind)), None)

    def blank_item(self) -> Any:
        if is_subclass(self.type, IntEnum):
            return next(iter(self.type))
        if self.mark(Piece):
            return NOTHING  # 0 would be a piece that is not in the box
        return self.type() if self.holds_records or self.type in (int, bool, float) else None

    def first_value(self) -> Any:
        if self.is_link:
            return None
        if self.is_list:
            return BoundedList(self.default.capacity, self.default, is_per_seat=self.default.is_per_seat)
        return self.blank_item() if self.default is None else self.default


class Record:
    """A group of fields, each an int, a bool, an IntEnum, another record, or a list of one of these.

    Unless it has a default, a field starts at 0, or at NOTHING if it holds a `Piece`.
    """

    def __init__(self, **values: object) -> None:
        for field in fields_of(type(self)):
            setattr(self, field.name, values.pop(field.name) if field.name in values else field.first_value())
        if values:
            raise TypeError(f"{type(self).__name__} has no field {next(iter(values))!r}")

    def __repr__(self) -> str:
        shown = (f"{f.name}={getattr(self, f.name)!r}" for f in fields_of(type(self)) if not f.is_link)
        return f"{type(self).__name__}({', '.join(shown)})".replace(str(HIDDEN), "HIDDEN")


@cached
def fields_of(record_class: type) -> tuple[Field, ...]:
    hints = get_type_hints(record_class, include_extras=True)
    return tuple(
        _declared_field(record_class, name, annotation)
        for name, annotation in hints.items()
        if get_origin(annotation) is not ClassVar
    )


def _declared_field(record_class: type, name: str, annotation: Any) -> Field:
    held, marks = unwrap(annotation)
    is_list = get_origin(held) is list
    if is_list:
        held, item_marks = unwrap(get_args(held)[0])
        marks += item_marks
    default = getattr(record_class, name, None)
    place = f"{record_class.__name__}.{name}"
    if default is not _LINK:
        if is_list and not isinstance(default, BoundedList):
            raise TypeError(f"{place} is a list, so it needs = up_to(n), filled(n, value) or per_seat()")
        if get_origin(held) is list:
            raise TypeError(f"{place} is a list of lists: put the inner list in a Record")
        if isinstance(default[0] if is_list and default else default, Record):
            raise TypeError(f"{place} would share one record between games: leave the default out")
    return Field(name, held, marks, is_list, default is _LINK, default)
