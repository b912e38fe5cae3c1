"""Moves and events: small typed values, each with a line of text."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from operator import attrgetter
from string import Formatter
from typing import Annotated, Any, ClassVar, Final, dataclass_transform, get_origin, get_type_hints

from playbench.kit.state.records import NOBODY, NOTHING, cached, is_subclass, unwrap

MAX_SEATS: Final = 12
ARGUMENT_OUT_OF_RANGE: Final = "a move's argument is outside the range that its class declares"


@dataclass(frozen=True)
class UpTo:
    """Marks a move's argument as 0 to `most`: `Annotated[int, UpTo(3)]`."""

    most: int


@dataclass(frozen=True)
class Named:
    """Marks a number as a position in the setting `names` (a table, or strings), so that it shows by name."""

    names: str
    capacity: int


@dataclass(frozen=True)
class _IsSeat:
    pass


Seat = Annotated[int, _IsSeat()]
"""A seat, counted from 0, which shows as its player's name."""


def player_name(seat: int) -> str:
    """ "Player 1" for seat 0."""
    return f"Player {seat + 1}"


def counted(number: int, noun: str, plural: str = "") -> str:
    """ "1 step" or "2 steps"."""
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


@dataclass(frozen=True)
class Argument:
    name: str
    type: Any
    marks: tuple[object, ...]

    @property
    def choices(self) -> int | None:
        """How many values it can take, counted from 0, if that is declared."""
        if self.type is bool:
            return 2
        if is_subclass(self.type, IntEnum):
            return int(max(self.type)) + 1
        for mark in self.marks:
            match mark:
                case UpTo(most):
                    return most + 1
                case Named(_, capacity):
                    return capacity
                case _IsSeat():
                    return MAX_SEATS
        return None

    @property
    def is_seat(self) -> bool:
        return _IsSeat() in self.marks

    def word(self, value: int, style: str, settings: object, names: Sequence[str]) -> str:
        if "|" in style:
            return style.split("|")[0 if value else 1]
        if style:
            return counted(value, style)
        if is_subclass(self.type, IntEnum):
            return str(self.type(value).name).lower().replace("_", " ")
        for mark in self.marks:
            if isinstance(mark, _IsSeat):
                return "nobody" if value == NOBODY else names[value] if names else player_name(value)
            if isinstance(mark, Named):
                entry = "nothing" if value == NOTHING else attrgetter(mark.names)(settings)[value]
                return str(getattr(entry, "name", entry))
        return str(int(value))


@cached
def arguments_of(message_class: type) -> tuple[Argument, ...]:
    hints = get_type_hints(message_class, include_extras=True)
    return tuple(Argument(name, *unwrap(hint)) for name, hint in hints.items() if get_origin(hint) is not ClassVar)


@cached
def _members_by_number(message_class: type) -> list[tuple[int, dict[int, Any]]]:
    types = enumerate(argument.type for argument in arguments_of(message_class))
    named = (
        (at, (False, True) if kind is bool else kind)
        for at, kind in types
        if kind is bool or is_subclass(kind, IntEnum)
    )
    return [(at, {int(member): member for member in members}) for at, members in named]


def as_declared(message_class: type, numbers: Sequence[int]) -> Sequence[int]:
    """Compiled code knows only numbers. This turns them back into bools and the members of enums."""
    for at, members in _members_by_number(message_class):
        numbers = (*numbers[:at], members.get(numbers[at], numbers[at]), *numbers[at + 1 :])
    return numbers


@dataclass_transform()
class _Message:
    template: ClassVar[str]

    def __init_subclass__(cls, text: str = "") -> None:
        cls.template = text or cls.__name__.lower()
        dataclass(unsafe_hash=True)(cls)

    def text(self, settings: Any, names: Sequence[str] = ()) -> str:
        """Fill in the template: `{n:point}` gives "2 points", and `{hit:hits|misses}` picks a word."""
        return "".join(
            literal + (argument.word(getattr(self, argument.name), style, settings, names) if argument else "")
            for literal, argument, style in _template_parts(type(self))
        )


@cached
def _template_parts(message_class: type[_Message]) -> list[tuple[str, Argument | None, str]]:
    arguments = {argument.name: argument for argument in arguments_of(message_class)}
    parts = Formatter().parse(message_class.template)
    return [(literal, arguments[name] if name else None, style or "") for literal, name, style, _ in parts]


@cached
def argument_ranges(move_class: type) -> tuple[tuple[str, int], ...]:
    ranges = []
    for argument in arguments_of(move_class):
        if argument.choices is None:
            raise TypeError(
                f"{move_class.__name__}.{argument.name} needs a range: use an IntEnum, Seat, or Annotated[int, UpTo(n)]"
            )
        ranges.append((argument.name, argument.choices))
    return tuple(ranges)


class Move(_Message):
    """A choice: `class Bid(Move, text="bid {amount}")`. Its arguments are enums, bools, `Seat`, `UpTo` or `Named`.

    Records store the text, so keep it stable. With `routine=True` it is never reported as a dead option. A game may
    have 63 kinds of move, and 4,096 legal moves at once.
    """

    is_routine: ClassVar[bool]

    def __init_subclass__(cls, text: str = "", routine: bool = False) -> None:
        super().__init_subclass__(text)
        cls.is_routine = routine

    def __post_init__(self) -> None:
        for name, choices in argument_ranges(type(self)):
            if not 0 <= getattr(self, name) < choices:
                raise ValueError(ARGUMENT_OUT_OF_RANGE)


_EVENT_CLASSES: dict[int, tuple[type["Event"], int]] = {}


class Event(_Message):
    """A line of the log, declared like a move, with plain ints allowed.

    In its text, `{n:point}` gives "2 points", and `{hit:hits|misses}` picks a word.
    """

    code: ClassVar[int]

    def __init_subclass__(cls, text: str = "") -> None:
        super().__init_subclass__(text)
        cls.code = zlib.crc32(f"{cls.__module__}.{cls.__qualname__}".encode())
        _EVENT_CLASSES[cls.code] = (cls, len(cls.__match_args__))


def event_classes() -> list[type[Event]]:
    """Those of every game that has been loaded."""
    return [event_class for event_class, _ in list(_EVENT_CLASSES.values())]


def write_event(log: list[int], audience: int, event: Event) -> None:
    """Add an event to a log of plain numbers. `audience` has bit n set if seat n may know of it."""
    log.extend((event.code, audience, *vars(event).values()))


def read_events(log: Sequence[int]) -> tuple[list[Event], list[int]]:
    """The events in a log, and the audience of each."""
    events, audiences = [], []
    at, end = 0, len(log)
    while at < end:
        event_class, width = _EVENT_CLASSES[log[at]]
        audiences.append(log[at + 1])
        at += 2 + width
        events.append(event_class(*as_declared(event_class, log[at - width : at])))
    return events, audiences
