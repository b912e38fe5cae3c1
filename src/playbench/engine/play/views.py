"""A state or a view as plain values, or as text."""

from enum import IntEnum
from typing import Any

from playbench.engine.play.match import Match, rules_running
from playbench.engine.play.view_labels import as_lines, facts_of
from playbench.kit.flow.messages import player_name
from playbench.kit.state.records import Record, fields_of, is_subclass
from playbench.kit.state.secrets import HIDDEN


def snapshot(record: Record) -> dict[str, Any]:
    """Nested dicts and lists, with None for what is hidden."""

    def plain(value: Any, declared: Any) -> Any:
        if isinstance(value, Record):
            return snapshot(value)
        if value == HIDDEN:
            return None
        if is_subclass(declared, IntEnum) and value in list(declared):
            return declared(value).name.lower()
        return bool(value) if declared is bool else int(value)

    values = {}
    for field in fields_of(type(record)):
        if not field.is_link:
            value = getattr(record, field.name)
            values[field.name] = (
                [plain(item, field.type) for item in value] if field.is_list else plain(value, field.type)
            )
    return values


def view_in_words(match: Match, seat: int | None = None) -> str:
    """Without a seat, for the first that may move."""
    seat = next(iter(match.waiting()), 0) if seat is None else seat
    view, describe = match.view(seat), match.version.game.design.describe
    with rules_running():
        if describe:
            return describe(view, seat)
        return as_lines(facts_of(view, [player_name(other) for other in range(view.seat_count)]))
