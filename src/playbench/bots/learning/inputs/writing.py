"""Writes the methods of a game's `Senses` from its declarations."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any, Final, get_args

from playbench.bots.learning.inputs.glossary import NUMBER, PIECE, SEAT, key_of, sort_of
from playbench.bots.learning.inputs.lines import read_changed_lines, read_lines, shapes_for
from playbench.bots.learning.inputs.senses import MOST_TOTALS, Senses
from playbench.engine.derive import has_secrets
from playbench.engine.generating import define, nest
from playbench.engine.loading import LoadedGame
from playbench.kit.dice import Dice
from playbench.kit.maths import mix
from playbench.kit.messages import Argument, Named, arguments_of
from playbench.kit.records import NOTHING, Field, fields_of, is_subclass
from playbench.kit.secrets import HIDDEN, Piece, Sight
from playbench.kit.settings import Row

_ALWAYS_THE_SAME: Final = ("seat_count", "over")
_PLACE_WORDS: Final = re.compile(r"place|space|position|location|square|cell|hex|where")
_LONG_LIST: Final = 16
_SHORT_LIST: Final = 12
"""Up to this capacity, the order of a pile is taken to matter."""


@dataclass(frozen=True)
class _Place:
    """A record somewhere in the view, as pieces of source."""

    record: type
    path: str
    key: str
    depth: int = 0
    is_hidden: bool = False
    owner: str = ""
    """The seat whose it is."""

    def fields(self) -> Iterator[Field]:
        for field in fields_of(self.record):
            if not (field.is_link or field.type is Dice or (self.path == "view" and field.name in _ALWAYS_THE_SAME)):
                yield field

    def hides(self, field: Field) -> bool:
        return self.is_hidden or field.mark(Sight) is Sight.HIDDEN

    def key_for(self, field: Field) -> str:
        own = key_of(self.record.__name__ if self.path != "view" else "", field.name)
        return f"mix({self.key}, {own})" if self.key else str(own)

    def inner(self, field: Field, path: str, key: str, owner: str = "") -> "_Place":
        return _Place(field.type, path, key, self.depth + 1, self.hides(field), self.owner or owner)


def _is_per_seat(field: Field) -> bool:
    return bool(field.is_list and field.default.is_per_seat)


def _sort_in(field: Field) -> int:
    sort = sort_of(field.type, field.marks)
    return PIECE if sort == NUMBER and field.mark(Piece) else sort


def _is_amount(field: Field) -> bool:
    first = field.default[0] if field.is_list and field.default else field.default
    return sort_of(field.type, field.marks) == NUMBER and not field.mark(Piece) and first != NOTHING


class Writer:
    def __init__(self, game: LoadedGame) -> None:
        self._game = game
        self._root = _Place(game.design.rules, "view", "")
        arguments = [argument for kind in game.design.rules.moves for argument in arguments_of(kind)]
        self._capacities = {
            one.choices
            for one in arguments
            if not self._is_obscure(one) and any(isinstance(mark, Named) for mark in one.marks)
        }
        self._totals = 0
        self._boards: list[str] = []
        self.tables: list[str] = []
        """The settings that `Named` marks refer to, by the numbers that the written code gives them."""

    def senses(self) -> type[Senses]:
        kinds, is_open = self._game.design.rules.moves, not has_secrets(self._game.design.rules)
        obscure = [
            f"kind{at}" for at, kind in enumerate(kinds) if is_open or any(map(self._is_obscure, arguments_of(kind)))
        ]
        methods = {
            "read_view(self, view)": list(self._record(self._root, is_deep=True)),
            "read_changes(self, view, after)": self._boards,
            "add_up(self, view, totals)": list(self._sums(self._root)),
            "is_obscure(self, move)": [
                *(f"if isinstance(move, {kind}): return True" for kind in obscure),
                "return False",
            ],
            "has_obscure_moves(self)": [f"return {bool(obscure)}"],
        }
        methods["add_up(self, view, totals)"][:0] = [
            "totals.clear()",
            f"for _ in range({self._totals}): totals.append(0)",
        ]
        cases = []
        for at, kind in enumerate(kinds):
            arguments = arguments_of(kind)
            for argument in arguments:
                methods[f"{self._describer(argument)}(self, view, key, value)"] = list(self._description(argument))
            values = [f"value{position}" for position in range(len(arguments))]
            cases += nest([f"case kind{at}({', '.join(values)}):"], *self._move(kind.__name__, arguments, values))
        methods["read_move(self, view, move)"] = ["self.arguments.clear()", *nest(["match move:"], *cases), "return 0"]
        rules, names = (
            self._game.design.rules,
            {"mix": mix, "read_lines": read_lines, "read_changed_lines": read_changed_lines}
            | {f"kind{at}": kind for at, kind in enumerate(kinds)},
        )
        return type("Senses", (Senses,), define(methods, f"senses of {rules.__module__}.{rules.__qualname__}", names))

    def _table(self, marks: tuple[object, ...]) -> int:
        name = next((mark.names for mark in marks if isinstance(mark, Named)), None)
        if name is not None and name not in self.tables:
            self.tables.append(name)
        return NOTHING if name is None else self.tables.index(name)

    def _is_obscure(self, argument: Argument) -> bool:
        named = next((mark for mark in argument.marks if isinstance(mark, Named)), None)
        if named is None:
            return sort_of(argument.type, argument.marks) == NUMBER
        setting: Any = self._game.settings_class.model_fields.get(named.names)
        return not (setting and any(is_subclass(held, Row) for held in get_args(setting.annotation)))

    # The view

    def _record(self, place: _Place, *, is_deep: bool) -> Iterator[str]:
        """Unless it is deep, a list gives only its length."""
        for field in place.fields():
            path, key = f"{place.path}.{field.name}", place.key_for(field)
            if not field.is_list and field.holds_records:
                yield from self._record(place.inner(field, path, key), is_deep=is_deep)
            elif not field.is_list:
                yield from () if place.hides(field) else [self._value(place, field, key, path)]
            elif is_deep and (not place.hides(field) or field.holds_records):
                yield from self._list(place, field, path, key)
            else:
                yield f"self.number({key}, len({path}))"

    def _list(self, place: _Place, field: Field, path: str, key: str) -> Iterator[str]:
        at, item, own = (f"{name}{place.depth}_{field.name}" for name in ("at", "item", "key"))
        loop, table = f"for {at}, {item} in enumerate({path}):", self._table(field.marks)
        loops = [f"if len({path}) <= {_LONG_LIST} or not self.is_brief:"] * (field.default.capacity > _LONG_LIST) + [
            loop
        ]
        position = f"self.relative({at})" if _is_per_seat(field) else at
        if field.holds_records:
            if not _is_per_seat(field):
                yield f"self.number({key}, len({path}))"
            # A seat's creatures are told apart by their names, and a board's spaces by where they are.
            names = (one for one in fields_of(field.type) if one.mark(Named) and not one.is_list)
            named = []
            if place.owner and (name := next(names, None)):
                position = f"self.glossary.name({self._table(name.marks)}, {item}.{name.name})"
                named = [f"self.mention({key}, {_sort_in(name)}, {item}.{name.name})"]
            inner = place.inner(field, item, own, at if _is_per_seat(field) else "")
            yield from nest(loops, f"{own} = mix({key}, {position})", *named, *self._record(inner, is_deep=True))
            return
        # Bare numbers with room for one for each row of a table are amounts by row, such as a supply.
        is_by_row = _is_amount(field) and field.default.capacity in self._capacities and not place.owner
        is_pile = not (field.default or _is_per_seat(field) or is_by_row)
        is_open = field.mark(Sight) in (None, Sight.PUBLIC)
        if is_pile:
            yield from nest(loops[:-1] * _is_amount(field), f"self.pile({key}, {_sort_in(field)}, {table}, {path})")
        if not is_pile or (is_open and (_is_amount(field) or field.default.capacity <= _SHORT_LIST)):
            yield from nest(loops, self._value(place, field, f"mix({key}, -9 - {position})", item, is_brief=True))
        is_board = field.default and is_open and place.depth == 0 and field.type is not bool
        for width in shapes_for(len(field.default)) if is_board else ():
            shape = f"{int(field.default[0])}, {width}"
            yield f"read_lines(self, mix({key}, {width}), {path}, {shape})"
            self._boards.append(f"read_changed_lines(self, mix({key}, -{width}), {path}, after.{field.name}, {shape})")
        if is_pile and is_open and table != NOTHING:
            yield f"self.ends({key}, {table}, {path})"

    def _value(self, place: _Place, field: Field, key: str, value: str, *, is_brief: bool = False) -> str:
        table = self._table(field.marks)
        if sort_of(field.type, field.marks) == SEAT or value == "view.active":
            return f"self.flag({key}, self.relative({value}))"
        if table != NOTHING:
            return (
                f"self.flag({key}, self.glossary.name({table}, {value}))"
                if is_brief
                else f"self.row({key}, {table}, {value})"
            )
        if field.type is bool:
            return f"if {value}: self.note({key}, 1.0)"
        if is_subclass(field.type, IntEnum) or field.mark(Piece):
            return f"self.flag({key}, {value})"
        if not _is_amount(field):
            return f"self.mark({key}, {value})"
        return f"self.{'number' if place.owner or _is_per_seat(field) else 'number_or_mark'}({key}, {value})"

    def _sums(self, place: _Place) -> Iterator[str]:
        for field in place.fields():
            path, (at, item) = f"{place.path}.{field.name}", (f"{n}{place.depth}_{field.name}" for n in ("at", "item"))
            loops = [f"for {at}, {item} in enumerate({path}):"] * field.is_list
            owner, value = place.owner or at * _is_per_seat(field), item if field.is_list else path
            if field.is_list and not (field.default or _is_per_seat(field)):
                yield from self._total(place.owner, f"len({path})")
            if field.holds_records:
                yield from nest(loops, *self._sums(place.inner(field, value, "", owner)), "pass")
            elif not place.hides(field) and field.type is bool:
                yield from nest(loops, *self._total(owner, value), "pass")
            elif not place.hides(field) and _is_amount(field) and path != "view.active":
                # What is larger is a set of bits, and would overflow.
                yield from nest([*loops, f"if {HIDDEN} < {value} < {-HIDDEN}:"], *self._total(owner, value), "pass")

    def _total(self, owner: str, value: str) -> Iterator[str]:
        if self._totals + 2 <= MOST_TOTALS:
            yield f"totals[{self._totals}{f' + ({owner} != self.seat)' * bool(owner)}] += {value}"
            self._totals += 1 + bool(owner)

    # A move

    def _move(self, kind: str, arguments: tuple[Argument, ...], values: list[str]) -> Iterator[str]:
        yield f"self.note({key_of(kind)}, 1.0)"
        whole = str(key_of(kind))
        for argument, value in zip(arguments, values, strict=True):
            sort = sort_of(argument.type, argument.marks)
            yield f"self.argument({key_of(kind, argument.name)}, {sort}, int({value}))"
            yield f"self.{self._describer(argument)}(view, {key_of(kind, argument.name)}, int({value}))"
            whole = f"mix({whole}, {f'self.relative({value})' if sort == SEAT else value})"
        if len(arguments) > 1:
            yield f"self.note({whole}, 0.7)"
        yield f"return {key_of(kind)}"

    @staticmethod
    def _describer(argument: Argument) -> str:
        return f"describe_{sort_of(argument.type, argument.marks)}_{argument.choices}"

    def _description(self, argument: Argument) -> Iterator[str]:
        """What the argument is, and what the view holds about it."""
        sort, table = sort_of(argument.type, argument.marks), self._table(argument.marks)
        if sort == SEAT:
            yield "self.flag(key, self.relative(value))"
        elif table != NOTHING:
            yield f"self.row(key, {table}, value)"
        else:
            yield f"self.{'number' if sort == NUMBER else 'flag'}(key, value{' + 1' * (sort == NUMBER)})"
        if argument.type is not bool:
            yield from self._links(_Place(self._root.record, "view", "key"), argument)

    def _links(self, place: _Place, argument: Argument) -> Iterator[str]:
        sort = sort_of(argument.type, argument.marks)
        is_place = sort != NUMBER and self._is_obscure(argument)
        for field in place.fields():
            path, key, own = f"{place.path}.{field.name}", place.key_for(field), sort_of(field.type, field.marks)
            at, item = (f"{name}{place.depth}_{field.name}" for name in ("at", "item"))
            if place.hides(field):
                continue
            if condition := self._as_index(field, path, argument):
                lines = (
                    self._record(place.inner(field, f"{path}[value]", key, "value" * (sort == SEAT)), is_deep=False)
                    if field.holds_records
                    else [self._value(place, field, f"mix({key}, 1)", f"{path}[value]")]
                )
                yield from nest([f"if {condition}:"], *lines, "pass")
            if field.holds_records and _is_per_seat(field) and sort != SEAT:
                inner = place.inner(field, item, f"mix({key}, self.relative({at}))", at)
                yield from nest([f"for {at}, {item} in enumerate({path}):"], *self._links(inner, argument), "pass")
            elif field.holds_records and not field.is_list:
                yield from self._links(place.inner(field, path, key), argument)
            elif field.holds_records and is_place:
                yield from self._occupants(place.inner(field, item, key), path, sort)
            elif field.holds_records or _is_per_seat(field):
                continue
            elif is_place and not field.is_list and _is_amount(field) and place.owner:
                yield f"self.member({key}, {path}, value)"
            elif not field.is_list and sort != SEAT and own == sort == NUMBER and _is_amount(field):
                yield from [f"self.flag({key}, max(-3, min(3, {path} - value)))"] * (place.depth < 2)
            elif not field.is_list and own == sort:
                yield f"if {path} == value: self.note({key}, 1.0)"

    def _occupants(self, place: _Place, path: str, sort: int) -> Iterator[str]:
        """The records, such as units, that seem to say that they are at the place which is named."""
        own = [one for one in place.fields() if not (one.is_list or one.holds_records or place.hides(one))]
        marked = [one for one in own if sort_of(one.type, one.marks) == sort]
        bare = [one for one in own if sort_of(one.type, one.marks) == NUMBER and _PLACE_WORDS.search(one.name)]
        for field in (marked or bare)[:1]:
            loops = [f"for {place.path} in {path}:", f"if {place.path}.{field.name} == value:"]
            yield from nest(loops, *self._record(replace(place, key=f"mix({place.key}, 2)"), is_deep=False))

    def _as_index(self, field: Field, path: str, argument: Argument) -> str:
        """The condition under which the argument seems to be a position in this list. A wrong guess is only noise."""
        sort, table = sort_of(argument.type, argument.marks), self._table(argument.marks)
        if not field.is_list or _is_per_seat(field) != (sort == SEAT):
            return ""
        if sort == SEAT:
            return f"self.seats > 2 and value < len({path})"
        if table != NOTHING and sort_of(field.type, field.marks) == sort:
            return ""
        if (argument.choices or 0) - field.default.capacity in (0, 1):
            return f"value < len({path})"
        is_by_row = table != NOTHING and not field.mark(Piece) and (field.holds_records or _is_amount(field))
        return f"value < len({path}) == self.glossary.size({table})" if is_by_row else ""
