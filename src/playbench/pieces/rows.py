"""The rows of a game's tables, as cards."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from enum import Enum
from inspect import getdoc
from typing import Any, Final

from playbench.engine.board_games.effects import effect_methods
from playbench.engine.state.declarations import parts_in
from playbench.engine.version import Version
from playbench.kit.drawing.art import Hint
from playbench.kit.drawing.icon_set import icon_called
from playbench.kit.messages import Move
from playbench.kit.names import plain_name
from playbench.kit.state.settings import Row, row_class_of
from playbench.kit.wording import capitalised, in_words
from playbench.sheets.cards import Card
from playbench.sheets.columns import role_of

HOW_MANY: Final = re.compile(r"count|copies|supply|stock|quantity|qty|start|starting|starter")
_RANKS: Final = ("rank", "value", "number", "pips")
_LOOKS: Final = ("image", "face", "back", "icon", "colour", "layout", "theme", "template")


def tables_of(version: Version) -> dict[str, Sequence[Row]]:
    fields = type(version.settings).model_fields.items()
    return {name: getattr(version.settings, name) for name, field in fields if row_class_of(field.annotation)}


def hints_of(version: Version) -> dict[str, Hint]:
    return {plain_name(name): hint for name, hint in version.game.design.art.hints.items()}


def summary_of(kind: type[Move]) -> str:
    """Such as "play a card"."""
    own: str = getattr(kind, "summary", "") or kind.template
    return re.sub(
        r"\{(\w+)[^}:]*:?([^}]*)\}",
        lambda found: found[2].replace("|", " or ") if "|" in found[2] else "\N{HORIZONTAL ELLIPSIS}",
        own,
    )


def _in_words(cell: Any) -> str:
    if isinstance(cell, Enum):
        return capitalised(in_words(cell.name.lower()))
    return ", ".join(map(_in_words, cell)) if isinstance(cell, tuple) else str(cell)


def cards_of(version: Version, table: str) -> list[Card]:
    rows, hints, rules = tables_of(version)[table], hints_of(version), version.game.design.rules
    used = {one.options.get(name) for one in parts_in(rules) for name in ("copies", "column")}
    columns = [name for name in (type(rows[0]).model_fields if rows else ()) if name != "name" and name not in used]
    columns = [name for name in columns if not (HOW_MANY.fullmatch(name) or hints.get(name, Hint()).is_hidden)]
    roles = {name: _role(name, rows) for name in columns}
    if "type" not in roles.values():
        roles |= dict.fromkeys([name for name in columns if not roles[name] and _is_a_family(name, rows)][:1], "type")
    if "suit" in columns:
        roles |= dict.fromkeys([name for name in _RANKS if name in columns][:1], "rank")
    effects = {name: getdoc(method) or "" for name, method in effect_methods(rules).items()}
    look = hints.get(table, Hint())
    return [_card(number, row, roles, effects, look, table) for number, row in enumerate(rows, start=2)]


def _role(column: str, rows: Sequence[Row]) -> str:
    role, cell = role_of(column), getattr(rows[0], column)
    if role == "cost":
        return role
    return role if isinstance(cell, str | Enum) and role not in ("title", "quantity") else ""


def _is_a_family(column: str, rows: Sequence[Row]) -> bool:
    """A short word that rows share, such as a tile's land."""
    cells = Counter(getattr(row, column) for row in rows if isinstance(getattr(row, column), str | Enum))
    return 1 < len(cells) < cells.total() and all(0 < len(_in_words(cell)) <= 16 for cell in cells)


def _card(number: int, row: Row, roles: Mapping[str, str], effects: Mapping[str, str], look: Hint, table: str) -> Card:
    def cells(role: str) -> dict[str, Any]:
        return {name: getattr(row, name) for name, own in roles.items() if own == role}

    def first(role: str) -> str:
        return next((_in_words(cell) for cell in cells(role).values() if cell != ""), "")

    texts = {name: _in_words(cell) for name, cell in cells("text").items() if cell}
    effect = texts.pop("effect", "")
    text = "\n".join(texts.values()) or effects.get(row._effect) or capitalised(effect.replace("_", " "))
    looks: dict[str, Any] = {role: first(role) or getattr(look, role, "") for role in _LOOKS}
    kinds = [*map(_in_words, cells("type").values())]
    return Card(
        number,
        title=row.name,
        text=text,
        flavour=first("flavour"),
        type=capitalised(" ".join(filter(None, kinds))),
        cost=_cost(cells("cost")),
        details=tuple(_details(cells(""))),
        rank=first("rank"),
        deck=table,
        fields={name: _in_words(cell) for name, cell in row} | {"title": row.name, "text": text},
        **looks,
    )


def _cost(cells: Mapping[str, Any]) -> str:
    if len(cells) == 1:
        return _in_words(*cells.values())
    goods = ((in_words(re.sub("costs?|price", "", name)), cell) for name, cell in cells.items() if cell)
    return "  ".join(f"{cell} {{{good}}}" if icon_called(good) else f"{cell} {good}" for good, cell in goods)


def _details(cells: Mapping[str, Any]) -> Iterator[str]:
    """A 0, a blank and a no say nothing."""
    for name, cell in cells.items():
        if cell is True:
            yield capitalised(in_words(name.removeprefix("is_")))
        elif cell:
            yield f"{in_words(name)}: {_in_words(cell)}"
