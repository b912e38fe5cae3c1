"""The source that reads a view."""

from collections.abc import Iterator
from enum import IntEnum
from typing import Final

from playbench.bots.learning.inputs.board_lines import shapes_for
from playbench.bots.learning.inputs.encoder import MOST_TOTALS
from playbench.bots.learning.inputs.glossary import SEAT
from playbench.bots.learning.inputs.source.parts import DECLARED, PartWriter
from playbench.bots.learning.inputs.source.places import (
    Place,
    Tables,
    can_grow,
    is_amount,
    is_per_seat,
    names_a_row,
    sort_in,
)
from playbench.engine.loaded_game import LoadedGame
from playbench.engine.state.source_writing import nest
from playbench.kit.messages import Named, arguments_of
from playbench.kit.parts.boards.places import OnBoard
from playbench.kit.parts.zones.zone import Zone
from playbench.kit.state.records import NOTHING, Field, fields_of, is_subclass
from playbench.kit.state.secrets import HIDDEN, Piece, Sight

_LONG_LIST: Final = 16
_SHORT_PILE: Final = 12
"""Up to this capacity, the order of a pile is taken to matter."""


class ViewWriter:
    def __init__(self, game: LoadedGame, tables: Tables) -> None:
        self._tables, self._totals = tables, 0
        arguments = (argument for kind in game.design.rules.moves for argument in arguments_of(kind))
        self._rooms_for_rows = {argument.choices for argument in arguments if names_a_row(game, argument)}
        self.parts = PartWriter(game, tables, self.record)
        self.board_changes = self.parts.board_changes
        """For each board that has been read, the line that reads what a move does to it."""

    def record(self, place: Place, *, is_deep: bool) -> Iterator[str]:
        """Unless it is deep, a list gives only its length."""
        if issubclass(place.record, DECLARED):
            yield from self.parts.read(place, is_deep=is_deep)
            return
        for field in place.fields():
            path, key = f"{place.path}.{field.name}", place.key_for(field)
            if field.mark(OnBoard) and field.type is int and not (field.is_list or place.hides(field)):
                yield from self.parts.position(place, key, path)
            elif field.is_value and not (field.is_list and (place.hides(field) or not is_deep)):
                yield from () if place.hides(field) else self._values(place, field, path, key)
            elif not field.is_list and field.holds_records:
                yield from self.record(place.inner(field, path, key), is_deep=is_deep)
            elif not field.is_list:
                yield from () if place.hides(field) else [self.value(place, field, key, path)]
            elif is_deep and field.holds_records:
                yield from self._records(place, field, path, key)
            elif is_deep and not place.hides(field):
                yield from self._numbers(place, field, path, key)
            else:
                yield f"self.number({key}, len({path}))"

    def value(self, place: Place, field: Field, key: str, value: str, *, has_cells: bool = True) -> str:
        table = self._tables.number(field.marks)
        if field.is_value:
            return f"read_value(self, {key}, {value}, False, 0)"
        if sort_in(field) == SEAT or value == "view.active":
            return f"self.flag({key}, self.relative({value}))"
        if table != NOTHING and has_cells:
            return f"self.row({key}, {table}, {value})"
        if table != NOTHING:
            return f"self.flag({key}, self.glossary.name({table}, {value}))"
        if field.type is bool:
            return f"if {value}: self.note({key}, 1.0)"
        if is_subclass(field.type, IntEnum) or field.mark(Piece):
            return f"self.flag({key}, {value})"
        if not is_amount(field):
            return f"self.mark({key}, {value})"
        return f"self.{'number' if place.owner or is_per_seat(field) else 'number_or_mark'}({key}, {value})"

    def _values(self, place: Place, field: Field, path: str, key: str) -> list[str]:
        if not is_per_seat(field):
            return [f"read_value(self, {key}, {path}, {place.survey.is_grid(place.record, field)}, 0)"]
        at, item = place.variable("at", field), place.variable("item", field)
        each = self.value(place, field, f"mix({key}, self.relative({at}))", item)
        return nest([f"for {at}, {item} in enumerate({path}):"], each)

    def _records(self, place: Place, field: Field, path: str, key: str) -> Iterator[str]:
        """A seat's creatures are told apart by their names, and a board's spaces by where they are."""
        at, item, own = (place.variable(role, field) for role in ("at", "item", "key"))
        identity, mention = f"self.relative({at})" if is_per_seat(field) else at, []
        name = next(
            (one for one in fields_of(field.type) if one.mark(Named) and one.holds_numbers and not one.is_list), None
        )
        if place.owner and name:
            identity = f"self.glossary.name({self._tables.number(name.marks)}, {item}.{name.name})"
            mention = [f"self.mention({key}, {sort_in(name)}, {item}.{name.name})"]
        if can_grow(field):
            yield f"self.number({key}, len({path}))"
        inner = self.record(place.inner(field, item, own, at * is_per_seat(field)), is_deep=True)
        loops = [*_unless_brief(field, path), f"for {at}, {item} in enumerate({path}):"]
        yield from nest(loops, f"{own} = mix({key}, {identity})", *mention, *inner)

    def _numbers(self, place: Place, field: Field, path: str, key: str) -> Iterator[str]:
        at, item, table = place.variable("at", field), place.variable("item", field), self._tables.number(field.marks)
        # Bare numbers with room for one for each row of a table are amounts by row, such as a supply.
        is_by_row = is_amount(field) and field.default.capacity in self._rooms_for_rows and not place.owner
        is_pile, is_open = can_grow(field) and not is_by_row, field.mark(Sight) in (None, Sight.PUBLIC)
        if is_pile:
            pile = f"self.pile({key}, {sort_in(field)}, {table}, {path})"
            yield from nest(_unless_brief(field, path) * is_amount(field), pile)
        if is_pile and is_open and table != NOTHING:
            yield f"self.ends({key}, {table}, {path})"
        if not is_pile or (is_open and (is_amount(field) or field.default.capacity <= _SHORT_PILE)):
            position = f"self.relative({at})" if is_per_seat(field) else at
            each = self.value(place, field, f"mix({key}, -9 - {position})", item, has_cells=False)
            yield from nest([*_unless_brief(field, path), f"for {at}, {item} in enumerate({path}):"], each)
        is_board = field.default and is_open and place.depth == 0 and field.type is not bool
        for width in shapes_for(len(field.default)) if is_board else ():
            shape = f"{int(field.default[0])}, {width}"
            guard = f"if len({path}) == len(after.{field.name}) == {len(field.default)}: " * field.grows
            yield (
                guard.replace(f"len(after.{field.name}) == ", "")
                + f"read_lines(self, mix({key}, {width}), {path}, {shape})"
            )
            changes = f"read_changed_lines(self, mix({key}, -{width}), {path}, after.{field.name}, {shape})"
            self.board_changes.append(guard + changes)

    def totals(self, root: Place) -> list[str]:
        sums = list(self._sums(root))
        return ["totals.clear()", f"for _ in range({self._totals}): totals.append(0)", *sums]

    def _sums(self, place: Place) -> Iterator[str]:
        if issubclass(place.record, Zone):
            yield from self._total(place.owner, f"len({place.path})")
        is_declared = issubclass(place.record, DECLARED)
        for field in (one for one in place.fields() if one.name in ("spaces", "states") or not is_declared):
            path, at, item = f"{place.path}.{field.name}", place.variable("at", field), place.variable("item", field)
            loops = [f"for {at}, {item} in enumerate({path}):"] * field.is_list
            owner, value = place.owner or at * is_per_seat(field), item if field.is_list else path
            if can_grow(field):
                yield from self._total(place.owner, f"len({path})")
            if field.holds_records:
                yield from nest(loops, *self._sums(place.inner(field, value, "", owner)), "pass")
            elif not place.hides(field) and field.type is bool:
                yield from nest(loops, *self._total(owner, value), "pass")
            elif not place.hides(field) and is_amount(field) and path != "view.active" and not field.mark(OnBoard):
                # What is larger is a set of bits, and would overflow.
                yield from nest([*loops, f"if {HIDDEN} < {value} < {-HIDDEN}:"], *self._total(owner, value), "pass")

    def _total(self, owner: str, value: str) -> Iterator[str]:
        if self._totals + 2 <= MOST_TOTALS:
            yield f"totals[{self._totals}{f' + ({owner} != self.seat)' * bool(owner)}] += {value}"
            self._totals += 1 + bool(owner)


def _unless_brief(field: Field, path: str) -> list[str]:
    return [f"if len({path}) <= {_LONG_LIST} or not self.is_brief:"] * (field.default.capacity > _LONG_LIST)
