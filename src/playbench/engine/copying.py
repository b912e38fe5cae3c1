"""Making and copying records in the interpreter."""

from playbench.kit.records import Field, Record, cached, fields_of


@cached
def _plan(record_class: type) -> tuple[list[str], list[Field]]:
    owned = [field for field in fields_of(record_class) if not field.is_link]
    nested = [field for field in owned if field.is_list or field.holds_records]
    return [field.name for field in owned if field not in nested], nested


def copy_record(target: Record, source: Record) -> None:
    """Make `target` equal to `source`, sharing nothing with it. Links stay as they are."""
    plain, nested = _plan(type(source))
    into, out_of = target.__dict__, source.__dict__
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
            mine.extend([field.type() for _ in range(len(theirs) - len(mine))])
            for row, original in zip(mine, theirs, strict=True):
                copy_record(row, original)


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
