"""A view as people read it, for a game with no art: pieces and seats by their names, and a key to the pieces."""

from collections.abc import Collection, Sequence
from enum import IntEnum
from itertools import groupby
from operator import attrgetter
from typing import Any, Final

from playbench.engine.board_games.description import board_of_positions
from playbench.engine.settings.changes import as_typed
from playbench.engine.settings.layers import plain
from playbench.engine.state.declarations import parts_in, spots_in
from playbench.kit.flow.board_game import BoardGame
from playbench.kit.flow.game import AnyGame, Game
from playbench.kit.messages import Argument, Named, arguments_of, has_own_text, text_for_log
from playbench.kit.parts.boards.board import Space
from playbench.kit.parts.boards.places import OnBoard
from playbench.kit.parts.dice import Dice
from playbench.kit.parts.part import Part
from playbench.kit.parts.player import Player
from playbench.kit.parts.resources import Resources
from playbench.kit.parts.with_state import WithState
from playbench.kit.state.records import NOTHING, Field, Record, fields_of, is_subclass
from playbench.kit.state.secrets import HIDDEN, Piece
from playbench.kit.state.settings import Row, Settings, row_class_of
from playbench.kit.state.values import Unseen, attributes_of, is_unchanging

ENGINE_FIELDS: Final = {field.name for field in fields_of(Game)} - {"round"}
_NOT_SHOWN: Final = {
    Game: ENGINE_FIELDS,
    BoardGame: ("starter", "direction", "flow", "trail", "sealed"),
    Player: ("is_out",),
    Space: ("x", "y", "is_laid"),
    WithState: ("kind", "serial"),
}
LABEL: Final = ""
"""The key under which a record in a list says whose, or which, it is."""

Facts = dict[str, Any]
"""Each value is text, more facts, or a list of either."""


def shown_fields(record: object) -> list[Field]:
    """Those that its author declared."""
    left_out = {name for base, names in _NOT_SHOWN.items() if isinstance(record, base) for name in names}
    return [one for one in fields_of(type(record)) if not (one.is_link or one.type is Dice or one.name in left_out)]


def facts_of(view: AnyGame, names: Sequence[str]) -> Facts:
    def of_record(record: object) -> Facts:
        return {
            field.name.replace("_", " "): (of_list if field.is_list else of_one)(getattr(record, field.name), field)
            for field in shown_fields(record)
        } | ({"is out": "yes"} if isinstance(record, Player) and record.is_out else {})

    def of_one(value: Any, field: Field) -> Any:
        if field.is_value:
            return in_words(value)
        if isinstance(value, Part) and not isinstance(value, Resources):
            return of_part(value._plain())
        if field.mark(OnBoard) and (board := board_of_positions(parts_in(type(view)))) and not board.loops:
            return dict(enumerate(attrgetter(board.path.partition(".")[2])(view)._plain())).get(value, "nowhere")
        return of_record(value) if field.holds_records else word_for(value, field, view.settings, names)

    def of_part(held: Any) -> Any:
        if isinstance(held, dict):
            spaces = [
                {LABEL: name, **of_record(one)}
                for name, one in held.items()
                if isinstance(one, Record) and getattr(one, "is_laid", True)
            ]
            is_board = any(isinstance(one, Record) for one in held.values())
            return spaces if is_board else {name: of_part(one) for name, one in held.items()}
        if not isinstance(held, list):
            return in_words(held)
        if held and isinstance(held[0], Record):
            return [{LABEL: str(one), **of_record(one)} for one in held]
        runs = ((one, len(list(run))) for one, run in groupby(held))
        return [
            f"{count} hidden" if one is None else str(one) + f" \N{MULTIPLICATION SIGN}{count}" * (count > 1)
            for one, count in runs
        ]

    def of_list(values: list[Any], field: Field) -> Any:
        items = [of_one(value, field) for value in values]
        if field.holds_records:
            labels = names if field.default.is_per_seat else [str(number + 1) for number in range(len(items))]
            if not all(isinstance(item, dict) for item in items):  # zones
                return dict(zip(labels, items, strict=False))
            return [{LABEL: label, **item} for label, item in zip(labels, items, strict=False)]
        if field.default.is_per_seat:
            return [f"{name}: {item}" for name, item in zip(names, items, strict=False)]
        return f"{len(values)} hidden" if set(items) == {"?"} else items

    return of_record(view)


def in_words(value: Any, depth: int = 0) -> str:
    if value is Unseen or depth > 3:
        return "?"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if is_unchanging(value) or has_own_text(value):
        return text_for_log(value).strip() or "-"
    if isinstance(value, Collection) and not isinstance(value, dict):
        words = [in_words(item, depth + 1) for item in value]
        line = f"{len(words)} hidden" if set(words) == {"?"} else ", ".join(words)
    else:
        parts = value.items() if isinstance(value, dict) else attributes_of(value).items()
        line = ", ".join(f"{text_for_log(key, is_inner=True)} {in_words(part, depth + 1)}" for key, part in parts)
    return f"({line})" if depth else line or "none"


def word_for(value: int, field: Field, settings: Settings, names: Sequence[str]) -> str:
    if value == HIDDEN:
        return "?"
    if field.type is bool:
        return "yes" if value else "no"
    if value == NOTHING and field.mark(Piece):
        return "nothing"
    if is_subclass(field.type, IntEnum) and value not in list(field.type):
        return str(value)
    try:
        return Argument(field.name, field.type, field.marks).word(value, "", settings, names)
    except IndexError:  # a place that is not in use may hold any number
        return str(value)


def key_to(rules: type[AnyGame], settings: Settings) -> Facts:
    """The tables whose rows the state or a move names: what would be printed on the pieces."""
    marks = [mark for spot in spots_in(rules) for mark in spot.field.marks]
    marks += [mark for kind in rules.moves for argument in arguments_of(kind) for mark in argument.marks]
    tables = {mark.names: attrgetter(mark.names)(settings) for mark in marks if isinstance(mark, Named)}
    for name in (name for name, one in type(settings).model_fields.items() if row_class_of(one.annotation)):
        tables |= {name: getattr(settings, name)} if issubclass(rules, BoardGame) else {}
    key = {name.replace("_", " "): [_row(row) for row in rows if isinstance(row, Row)] for name, rows in tables.items()}
    return {name: rows for name, rows in key.items() if rows and len(rows[0]) > 1}


def _row(row: Row) -> Facts:
    return {LABEL if name == "name" else name.replace("_", " "): as_typed(cell) for name, cell in plain(row).items()}


def as_lines(facts: Facts) -> str:
    lines = []
    for name, value in facts.items():
        if isinstance(value, dict):
            lines += [f"{name}:", *(f"  {line}" for line in as_lines(value).splitlines())]
        elif isinstance(value, list) and value and isinstance(value[0], dict):
            lines += [f"{name}:", *(f"  {_in_a_line(row)}" for row in value)]
        else:
            lines.append(f"{name}: {_in_a_line(value)}")
    return "\n".join(lines)


def _in_a_line(value: Any, *, is_inner: bool = False) -> str:
    if isinstance(value, list):
        return ", ".join(_in_a_line(item, is_inner=True) for item in value) or "none"
    if not isinstance(value, dict):
        return str(value)
    parts = "; ".join(f"{name}: {_in_a_line(item, is_inner=True)}" for name, item in value.items() if name != LABEL)
    line = f"{value[LABEL]} - {parts}" if LABEL in value else parts
    return f"({line})" if is_inner else line
