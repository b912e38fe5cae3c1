"""A state or a view as plain values, or as text."""

from collections.abc import Collection
from enum import IntEnum
from typing import Any, Final

from playbench.engine.play.match import Match, rules_running
from playbench.engine.play.view_labels import as_lines, facts_of
from playbench.kit.flow.board_game import Flow
from playbench.kit.messages import player_name, text_for_log
from playbench.kit.parts.part import Part
from playbench.kit.parts.resources import Resources
from playbench.kit.parts.with_state import WithState
from playbench.kit.parts.zones.trail import Trail
from playbench.kit.state.records import Field, fields_of, is_subclass
from playbench.kit.state.secrets import HIDDEN
from playbench.kit.state.values import UNSEEN_TEXT, Unseen, is_frozen, is_whole_value, named_parts

_DEEPEST: Final = 8


def snapshot(record: object) -> dict[str, Any]:
    """Nested dicts and lists, with None for what is hidden."""

    def plain(value: Any, field: Field) -> Any:
        if field.holds_records or field.is_value or not isinstance(value, int):
            return _of_record(value) if field.holds_records else as_plain(value)
        if value == HIDDEN:
            return None
        if is_subclass(field.type, IntEnum) and value in list(field.type):
            return field.type(value).name.lower()
        return bool(value) if field.type is bool else int(value)

    shown = (field for field in fields_of(type(record)) if not (field.is_link or field.type is Trail))
    fields = ((field, getattr(record, field.name)) for field in shown)
    return {f.name: [plain(item, f) for item in value] if f.is_list else plain(value, f) for f, value in fields}


def _of_record(held: Any) -> Any:
    if isinstance(held, list):
        return list(map(_of_record, held))
    if isinstance(held, dict):
        return {name: _of_record(item) for name, item in held.items()}
    if isinstance(held, Part) and not isinstance(held, Flow | Resources):
        return _of_record(held._plain())
    if isinstance(held, WithState):
        return {"name": str(held)} | {key: one for key, one in snapshot(held).items() if key not in ("kind", "serial")}
    return held if held is None or is_whole_value(held) else snapshot(held)


def as_plain(value: Any, depth: int = 0) -> Any:
    if value is None or value is Unseen or value == UNSEEN_TEXT or depth > _DEEPEST:
        return None
    if is_whole_value(value):
        return value if type(value) in (int, bool, float, str) else text_for_log(value)
    if isinstance(value, Collection) and not isinstance(value, dict) and not is_frozen(type(value)):
        return [as_plain(item, depth + 1) for item in value]
    parts = value.items() if isinstance(value, dict) else named_parts(value)
    return {text_for_log(key): as_plain(part, depth + 1) for key, part in parts}


def view_in_words(match: Match, seat: int | None = None) -> str:
    """Without a seat, for the first that may move."""
    seat = next(iter(match.waiting()), 0) if seat is None else seat
    view, describe = match.view(seat), match.version.game.design.describe
    with rules_running():
        if describe:
            return describe(view, seat)
        return as_lines(facts_of(view, [player_name(other) for other in range(view.seat_count)]))
