"""A game's state as plain values, for pickling. Its own classes may have other names in another process."""

from enum import IntEnum
from typing import Any

from playbench.engine.state.runnable import Runnable
from playbench.engine.version import Version
from playbench.kit.flow.messages import Event, event_classes, read_events, write_event
from playbench.kit.state.records import Field, Record, fields_of, is_subclass

PackedState = tuple[dict[str, Any], list[tuple[str, int, list[int]]]]
"""Its fields, and each event's name, audience and arguments."""


def packed(version: Version, state: Runnable) -> PackedState:
    events = zip(*read_events(state.log.words), strict=True)
    return _values(state), [
        (_name(version, type(event)), audience, list(map(int, vars(event).values()))) for event, audience in events
    ]


def unpack(version: Version, blank: Runnable, state: PackedState) -> None:
    values, events = state
    _fill(blank, values)
    kinds = {_name(version, kind): kind for kind in event_classes()}
    for name, audience, arguments in events:
        write_event(blank.log.words, audience, kinds[name](*arguments))


def _name(version: Version, kind: type[Event]) -> str:
    package, _, module = kind.__module__.partition(".")
    is_own = package == version.game.design.rules.__module__.partition(".")[0]
    return f"{'' if is_own else package}.{module}:{kind.__qualname__}"


def _values(record: Record) -> dict[str, Any]:
    def plain(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(plain, value))
        return _values(value) if isinstance(value, Record) else int(value) if isinstance(value, IntEnum) else value

    return {field.name: plain(getattr(record, field.name)) for field in fields_of(type(record)) if not field.is_link}


def _fill(record: Record, values: dict[str, Any]) -> None:
    for field in fields_of(type(record)):
        if field.is_list and not field.is_link:
            items = getattr(record, field.name)
            items[:] = [_restored(field, value) for value in values[field.name]]
            items.capacity = len(items) if items.is_per_seat else items.capacity
        elif not field.is_link:
            setattr(record, field.name, _restored(field, values[field.name]))


def _restored(field: Field, value: Any) -> Any:
    if field.holds_records:
        _fill(record := field.blank_item(), value)
        return record
    return field.type(value) if is_subclass(field.type, IntEnum) and value in list(field.type) else value
