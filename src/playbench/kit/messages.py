"""Moves and events: small typed values, each with a line of text."""

import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, IntEnum
from operator import attrgetter
from string import Formatter
from typing import Annotated, Any, ClassVar, Final, dataclass_transform, get_origin, get_type_hints

from playbench.kit.state.records import NOBODY, NOTHING, cached, is_subclass, unwrap
from playbench.kit.state.values import is_frozen, number_of, part_names, text_of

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
    def is_number(self) -> bool:
        return self.type in (int, bool) or is_subclass(self.type, IntEnum)

    @property
    def is_seat(self) -> bool:
        return _IsSeat() in self.marks

    def word(self, value: Any, style: str, settings: object, names: Sequence[str]) -> str:
        if style == "#":
            return f" {value + 1}" if value else ""
        if "|" in style:
            return style.split("|")[0 if value else 1]
        if not (isinstance(value, int) and self.is_number):
            return text_for_log(value)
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


def has_own_text(value: object) -> bool:
    """Whether its class has written a `__str__`. A row of the settings goes by its name."""
    return any("__str__" in vars(base) for base in type(value).__mro__[:-1]) and not hasattr(value, "model_dump")


def text_for_log(value: Any, *, is_inner: bool = False) -> str:
    """How any value reads in a move or an event."""
    if isinstance(value, Enum):
        return str(value.name).lower().replace("_", " ")
    if isinstance(value, str | int | float) or has_own_text(value):
        return str(value)
    if isinstance(name := getattr(value, "name", None), str):
        return name
    if is_frozen(type(value)):
        return " ".join(text_for_log(getattr(value, name), is_inner=True) for name in part_names(type(value)))
    if isinstance(value, tuple | list | set | frozenset) and value:
        is_one_thing = is_inner or len(set(map(type, value))) > 1
        return (" " if is_one_thing else ", ").join(text_for_log(item, is_inner=True) for item in value)
    return str(value) if value else "nothing"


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


@cached
def _texts_in(message_class: type) -> list[int]:
    return [at for at, argument in enumerate(arguments_of(message_class)) if not argument.is_number]


def as_declared(message_class: type, numbers: Sequence[Any]) -> Sequence[Any]:
    """Compiled code knows only numbers. This turns them back into bools, the members of enums, and text."""
    for at in _texts_in(message_class):
        numbers = (*numbers[:at], text_of(numbers[at]), *numbers[at + 1 :])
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
            literal + (argument.word(self._shown(argument, path), style, settings, names) if argument else "")
            for literal, argument, path, style in _template_parts(type(self))
        )

    def _shown(self, argument: Argument, path: str) -> Any:
        """A move's text may reach into an argument, as `{card.name}` does."""
        value = getattr(self, argument.name)
        return (
            value
            if path == argument.name or isinstance(self, Event)
            else Formatter().get_field(path, (), vars(self))[0]
        )


def argument_in(path: str) -> str:
    return re.split(r"[.\[]", path)[0]


@cached
def _template_parts(message_class: type[_Message]) -> list[tuple[str, Argument | None, str, str]]:
    arguments = {argument.name: argument for argument in arguments_of(message_class)}
    parts = Formatter().parse(message_class.template)
    return [
        (text, arguments[argument_in(path)] if path else None, path or "", style or "")
        for text, path, style, _ in parts
    ]


@cached
def argument_ranges(move_class: type) -> tuple[tuple[str, int], ...]:
    """Of those arguments that declare one."""
    return tuple((one.name, one.choices) for one in arguments_of(move_class) if one.choices is not None)


def has_ranges(move_class: type) -> bool:
    return len(argument_ranges(move_class)) == len(arguments_of(move_class))


class Move(_Message):
    """A choice: `class Bid(Move, text="bid {amount}")`. An argument is anything that cannot change.

    Records store the text, so keep it stable. With `routine=True` it is never reported as a dead option. A game may
    have 63 kinds of move, and 4,096 legal moves at once.
    """

    is_routine: ClassVar[bool] = False

    def __init_subclass__(cls, text: str = "", routine: bool = False) -> None:
        super().__init_subclass__(text)
        cls.is_routine = routine

    def __post_init__(self) -> None:
        for name, choices in argument_ranges(type(self)):
            if not 0 <= getattr(self, name) < choices:
                raise ValueError(ARGUMENT_OUT_OF_RANGE)


_EVENT_CLASSES: dict[int, tuple[type["Event"], int]] = {}


class Event(_Message):
    """A line of the log, declared like a move. An argument that is no number is kept as its text.

    In its text, `{n:point}` gives "2 points", and `{hit:hits|misses}` picks a word.
    """

    code: ClassVar[int]
    is_censored: ClassVar[bool] = False
    """Whether it stands in, for those who may not know all, for the line beside it."""

    def __init_subclass__(cls, text: str = "") -> None:
        super().__init_subclass__(text)
        cls.code = zlib.crc32(f"{cls.__module__}.{cls.__qualname__}".encode())
        _EVENT_CLASSES[cls.code] = (cls, len(cls.__match_args__))


class Note(Event, text="{words}"):
    """What a plain string becomes when it is announced."""

    words: str


class PartEvent(Event):
    """What a part writes down for people. Bots know it from their views."""


class MoveEvent(Event):
    """What the engine announces when a `BoardGame`'s move is made."""

    method_name: ClassVar[str]


def event_classes() -> list[type[Event]]:
    """Those of every game that has been loaded."""
    return [event_class for event_class, _ in list(_EVENT_CLASSES.values())]


def write_event(log: list[int], audience: int, event: Event | str) -> None:
    """Add an event to a log of plain numbers. `audience` has bit n for seat n, and is negative with spectators."""
    event = Note(event) if isinstance(event, str) else event
    words = list(vars(event).values())
    for at in _texts_in(type(event)):
        words[at] = number_of(text_for_log(words[at]))
    log.extend((event.code, audience, *words))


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
