"""Making and copying records in the interpreter."""

from typing import TypeVar

from playbench.kit.state.records import BoundedList, Field, Record, cached, fields_of

RecordT = TypeVar("RecordT", bound=Record)


@cached
def _plan(record_class: type) -> tuple[list[str], list[Field]]:
    owned = [field for field in fields_of(record_class) if not field.is_link]
    nested = [field for field in owned if field.is_list or field.holds_records]
    return [field.name for field in owned if field not in nested], nested


def copy_record(target: Record, source: Record) -> None:
    """Make `target` equal to `source`, sharing nothing with it. Links stay as they are."""
    plain, nested = _plan(type(source))
    into, out_of = target.__dict__, source.__dict__
    if len(out_of) == len(plain):
        into.update(out_of)
        return
    for name in plain:
        into[name] = out_of[name]
    for field in nested:
        mine, theirs = into[field.name], out_of[field.name]
        if not field.holds_records:
            mine[:] = theirs
        elif not field.is_list:
            copy_record(mine, theirs)
        else:
            del mine[len(theirs) :]
            for row, original in zip(mine, theirs, strict=False):
                copy_record(row, original)
            mine.extend(map(clone_record, theirs[len(mine) :]))


def clone_record(source: RecordT) -> RecordT:
    """A new record equal to `source`, with the same links. It is several times quicker than copying into a blank."""
    clone = object.__new__(type(source))
    values = clone.__dict__ = source.__dict__.copy()
    for field in _plan(type(source))[1]:
        held = values[field.name]
        if field.is_list:
            items = map(clone_record, held) if field.holds_records else held
            values[field.name] = BoundedList(held.capacity, items, is_per_seat=held.is_per_seat)
        else:
            values[field.name] = clone_record(held)
    return clone


def seat_players(record: Record, players: int) -> None:
    """Fill every `per_seat()` list of a new record."""
    for field in _plan(type(record))[1]:
        value = getattr(record, field.name)
        if field.is_list and value.is_per_seat:
            value.capacity = players
            value.extend(field.blank_item() for _ in range(players))
        if field.holds_records:
            for inner in value if field.is_list else [value]:
                seat_players(inner, players)
