"""The rows of a game's tables, as cards."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from inspect import getdoc
from typing import Any, Final

from playbench.engine.board_games.description import table_of
from playbench.engine.board_games.effects import effect_methods
from playbench.engine.settings.values import columns_of
from playbench.engine.state.declarations import parts_in
from playbench.engine.version import Version
from playbench.kit.drawing.art import Hint
from playbench.kit.drawing.icon_set import icon_called
from playbench.kit.messages import text_for_log
from playbench.kit.names import plain_name
from playbench.kit.parts.boards.action_spaces import ActionSpaces
from playbench.kit.state.settings import Row, row_class_of
from playbench.kit.state.values import Unseen, named_parts
from playbench.kit.wording import capitalised, in_words, singular
from playbench.sheets.cards import Card
from playbench.sheets.columns import role_of
from playbench.sheets.reading import read_grids
from playbench.sheets.tables import other_cells

HOW_MANY: Final = re.compile(r"count|copies|supply|stock|quantity|qty|start|starting|starter")
_RANKS: Final = ("rank", "value", "number", "pips")
_LOOKS: Final = ("image", "face", "back", "icon", "colour", "layout", "theme", "template")


def tables_of(version: Version) -> dict[str, Sequence[Row]]:
    fields = type(version.settings).model_fields.items()
    return {name: getattr(version.settings, name) for name, field in fields if row_class_of(field.annotation)}


def hints_of(version: Version) -> dict[str, Hint]:
    return {plain_name(name): hint for name, hint in version.game.design.art.hints.items()}


def _in_words(cell: Any) -> str:
    if isinstance(cell, Enum):
        return capitalised(in_words(cell.name.lower()))
    return ", ".join(map(_in_words, cell)) if isinstance(cell, tuple) else str(cell)


@dataclass(frozen=True)
class Described:
    """An object with a name, such as a card or a creature in a game that has no table of them."""

    name: str
    facts: tuple[tuple[str, Any], ...]

    @classmethod
    def of(cls, thing: Any) -> "Described":
        parts = {**dict(named_parts(thing)), **getattr(thing, "__dict__", {})}
        shown = ((name, one) for name, one in parts.items() if name != "name" and name[0] != "_" and one is not Unseen)
        return cls(
            thing.name, tuple((name, one if isinstance(one, int) else text_for_log(one)) for name, one in shown if one)
        )

    @property
    def card(self) -> Card:
        roles = {name: _role(name, cell) for name, cell in self.facts}
        return _card(0, {"name": self.name, **dict(self.facts)}, roles, "", Hint(), "")


def _undeclared(version: Version, table: str, row_class: type[Row]) -> dict[str, dict[str, str]]:
    """A sheet has columns that the rules never read, such as a card's text and picture."""
    path = version.game.folder / "data" / f"{table}.csv"
    return other_cells(str(path), read_grids(path), columns_of(row_class)) if path.exists() else {}


def cards_of(version: Version, table: str) -> list[Card]:
    rows, hints, rules = tables_of(version)[table], hints_of(version), version.game.design.rules
    if not rows:
        return []
    used = {one.options.get(name) for one in parts_in(rules) for name in ("copies", "column")}
    used |= {"name", *["room"] * are_sites(version, table)}
    undeclared = _undeclared(version, table, type(rows[0]))
    blank = {name: "" for cells in undeclared.values() for name in cells}
    cells = [blank | undeclared.get(plain_name(row.name), {}) | dict(row) for row in rows]
    columns = [name for name in cells[0] if not (name in used or HOW_MANY.fullmatch(name))]
    roles = {name: _role(name, cells[0][name]) for name in columns if not hints.get(name, Hint()).is_hidden}
    roles = {name: role for name, role in roles.items() if role or name not in blank}
    if "type" not in roles.values():
        families = [name for name, role in roles.items() if not role and _is_a_family([one[name] for one in cells])]
        roles |= dict.fromkeys(families[:1], "type")
    if "suit" in roles:
        roles |= dict.fromkeys([name for name in _RANKS if name in roles][:1], "rank")
    effects = {name: getdoc(method) or "" for name, method in effect_methods(rules).items()}
    look = hints.get(table, Hint())
    return [_card(at + 2, cells[at], roles, effects.get(row._effect, ""), look, table) for at, row in enumerate(rows)]


def are_sites(version: Version, table: str) -> bool:
    kinds = (one.field.type for one in parts_in(version.game.design.rules))
    return any(issubclass(kind, ActionSpaces) and table_of(version.game.rules, kind) == table for kind in kinds)


def _role(column: str, cell: Any) -> str:
    role = role_of(column)
    return role if role == "cost" or (isinstance(cell, str | Enum) and role not in ("title", "quantity")) else ""


def _is_a_family(column: Sequence[Any]) -> bool:
    """A short word that rows share, such as a tile's land."""
    cells = Counter(cell for cell in column if isinstance(cell, str | Enum))
    return 1 < len(cells) < cells.total() and all(0 < len(_in_words(cell)) <= 16 for cell in cells)


def _card(number: int, row: Mapping[str, Any], roles: Mapping[str, str], about: str, look: Hint, table: str) -> Card:
    def cells(role: str) -> dict[str, Any]:
        return {name: row[name] for name, own in roles.items() if own == role}

    def first(role: str) -> str:
        return next((_in_words(cell) for cell in cells(role).values() if cell != ""), "")

    texts = {name: _in_words(cell) for name, cell in cells("text").items() if cell}
    effect = texts.pop("effect", "")
    text = "\n".join(texts.values()) or about or _in_sentences(effect)
    looks: dict[str, Any] = {role: first(role) or getattr(look, role, "") for role in _LOOKS}
    kinds = [*map(_in_words, cells("type").values())]
    return Card(
        number,
        title=row["name"],
        text=text,
        flavour=first("flavour"),
        type=capitalised(" ".join(filter(None, kinds))),
        cost=_cost(cells("cost")),
        details=tuple(_details(cells(""))),
        rank=first("rank"),
        deck=table,
        fields={name: _in_words(cell) for name, cell in row.items()} | {"title": row["name"], "text": text},
        **looks,
    )


def _in_sentences(effect: str) -> str:
    parts = (capitalised(part.strip().rstrip(".")) for part in effect.replace("_", " ").split(";") if part.strip())
    return " ".join(f"{part}." for part in parts)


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
            yield f"{singular(in_words(name)) if cell == 1 else in_words(name)}: {_in_words(cell)}"
