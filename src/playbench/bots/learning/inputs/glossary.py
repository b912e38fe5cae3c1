"""What a game's numbers stand for: the rows of its tables, and its kinds of event.

This is data and not code, so that changing a table compiles nothing.
"""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from enum import IntEnum
from operator import attrgetter
from typing import Any, Final

from playbench.kit.maths import log, mix
from playbench.kit.messages import Argument, Event, MoveEvent, Named, PartEvent, arguments_of, event_classes
from playbench.kit.state.records import NOTHING, BoundedList, Record, filled, is_subclass, link
from playbench.kit.state.settings import Settings

MOST_ARGUMENTS: Final = 4
"""Of an event. Any more are not heard."""
NUMBER: Final = 0
SEAT: Final = 1
PIECE: Final = 2
"""Three sorts of value. Each table and each enum is another. A piece that is not `Named` may be of any."""


def key_of(*names: object) -> int:
    return int.from_bytes(hashlib.blake2b("/".join(map(str, names)).encode(), digest_size=8).digest()) >> 2


def sort_of(declared: Any, marks: tuple[object, ...]) -> int:
    if Argument("", declared, marks).is_seat:
        return SEAT
    if declared is bool or is_subclass(declared, IntEnum):
        return key_of(declared.__name__)
    return next((key_of(mark.names) for mark in marks if isinstance(mark, Named)), NUMBER)


class EventKind(Record):
    code: int = NOTHING
    key: int
    width: int
    seat_at: int = NOTHING
    """Which argument is the first seat."""
    is_for_people: bool
    is_tracked: bool
    """A re-deal fits it, so it is no secret that search would forget."""
    sorts: list[int] = filled(MOST_ARGUMENTS, NUMBER)


class Cell(Record):
    key: int
    amount: float


class Row(Record):
    key: int
    """Made from its name, so that what is known of it outlives a change in the rows around it."""
    first_cell: int
    end_cell: int


class Glossary(Record):
    events: list[EventKind] = link()
    """A hash table by code."""
    first_rows: list[int] = link()
    """Where each table starts among the rows, and then where the last ends."""
    rows: list[Row] = link()
    cells: list[Cell] = link()

    def event_with(self, code: int) -> int:
        slot = code % len(self.events)
        while self.events[slot].code != code and self.events[slot].code != NOTHING:
            slot = (slot + 1) % len(self.events)
        return slot

    def size(self, table: int) -> int:
        return self.first_rows[table + 1] - self.first_rows[table]

    def name(self, table: int, value: int) -> int:
        return self.rows[self.first_rows[table] + value].key if 0 <= value < self.size(table) else value


def make_glossary(settings: Settings, tables: Sequence[str]) -> Glossary:
    classes = event_classes()
    glossary = Glossary(events=[EventKind() for _ in range(2 * len(classes) + 1)], first_rows=[0], rows=[], cells=[])
    for event_class in classes:
        with suppress(NameError):  # in the annotations of another game's event
            glossary.events[glossary.event_with(event_class.code)] = _event_kind(event_class)
    for table in tables:
        entries = _entries(settings, table)
        words = Counter(
            cell for entry in entries if isinstance(entry, Settings) for cell in entry if isinstance(cell[1], str)
        )
        for position, entry in enumerate(entries):
            first = len(glossary.cells)
            glossary.cells += _cells(entry, words)
            name = getattr(entry, "name", entry if isinstance(entry, str) else position)
            glossary.rows.append(Row(key=key_of(name), first_cell=first, end_cell=len(glossary.cells)))
        glossary.first_rows.append(len(glossary.rows))
    return glossary


def _entries(settings: Settings, table: str) -> Sequence[object]:
    """A mark that names no setting is harmless until its text is shown, and `check` reports it."""
    try:
        return tuple(attrgetter(table)(settings))
    except AttributeError:
        return ()


def _event_kind(event_class: type[Event]) -> EventKind:
    sorts = [sort_of(argument.type, argument.marks) for argument in arguments_of(event_class)][:MOST_ARGUMENTS]
    return EventKind(
        code=event_class.code,
        key=key_of(event_class.__qualname__),  # its code would change with the game's folder
        width=len(event_class.__match_args__),
        seat_at=sorts.index(SEAT) if SEAT in sorts else NOTHING,
        is_for_people=issubclass(event_class, PartEvent),
        is_tracked=issubclass(event_class, MoveEvent),
        sorts=BoundedList(MOST_ARGUMENTS, sorts),
    )


def _cells(entry: object, words: Counter[tuple[str, str]]) -> Iterator[Cell]:
    """A word counts if rows share it, as they do a suit."""
    for column in type(entry).model_fields if isinstance(entry, Settings) else ():
        value = getattr(entry, column)
        if isinstance(value, IntEnum | bool):
            yield Cell(key=mix(key_of(column), int(value)), amount=1.0)
        elif isinstance(value, str) and value and words[column, value] > 1:
            yield Cell(key=key_of(column, value), amount=1.0)
        elif isinstance(value, int) and value:
            yield Cell(key=key_of(column), amount=log(1.0 + abs(value)) * (0.6 if value > 0 else -0.6))
