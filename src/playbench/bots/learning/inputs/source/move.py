"""The source that reads a move: what it names, and what the view holds about that.

Few declarations say what a number refers to, so much of this is guessed. A wrong guess is only noise.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Final

from playbench.bots.learning.inputs.glossary import NUMBER, SEAT, key_of, sort_of
from playbench.bots.learning.inputs.source.parts import DECLARED
from playbench.bots.learning.inputs.source.places import (
    Place,
    Tables,
    can_grow,
    is_amount,
    is_per_seat,
    names_a_space,
    sort_in,
)
from playbench.bots.learning.inputs.source.view import ViewWriter
from playbench.engine.loaded_game import LoadedGame
from playbench.engine.state.source_writing import nest
from playbench.engine.survey import survey_of
from playbench.kit.messages import Argument
from playbench.kit.state.records import NOTHING, Field, is_subclass

_WORDS_FOR_A_SPACE: Final = re.compile(r"place|space|position|location|square|cell|hex|where")
_MOST_SLOTS: Final = 24
"""A bare number with more values than this is no position in a hand or a row."""


class MoveWriter:
    def __init__(self, game: LoadedGame, tables: Tables, view: ViewWriter) -> None:
        self._game, self._tables, self._view, self._survey = game, tables, view, survey_of(game)

    def methods(self) -> dict[str, list[str]]:
        methods, cases = {}, []
        for at, kind in enumerate(self._game.design.rules.moves):
            arguments = {
                f"value{at}_{position}": argument for position, argument in enumerate(self._survey.arguments(kind))
            }
            for argument in (one for one in arguments.values() if one.choices):
                methods[f"{_describer(argument)}(self, view, key, value)"] = list(self._description(argument))
            pairs = self._view.parts.pairs(key_of(kind.__name__), arguments)
            cases += nest([f"case kind{at}({', '.join(arguments)}):"], *pairs, *_case(kind.__name__, arguments))
        reading = ["self.arguments.clear()", *nest(["match move:"], *cases), "return 0"]
        return methods | {"read_move(self, view, move)": reading}

    def _description(self, argument: Argument) -> Iterator[str]:
        sort, table = sort_of(argument.type, argument.marks), self._tables.number(argument.marks)
        if sort == SEAT:
            yield "self.flag(key, self.relative(value))"
        elif table != NOTHING:
            yield f"self.row(key, {table}, value)"
        else:
            yield "self.number(key, value + 1)" if sort == NUMBER else "self.flag(key, value)"
        if argument.type is not bool:
            root = Place(self._game.design.rules, self._survey, key="key")
            yield from self._links(root, argument)
            yield from self._view.parts.links(root, argument)

    def _links(self, place: Place, argument: Argument) -> Iterator[str]:
        sort = sort_of(argument.type, argument.marks)
        for field in (one for one in place.fields() if not (place.hides(one) or is_subclass(one.type, DECLARED))):
            path, key = f"{place.path}.{field.name}", place.key_for(field)
            at, item = place.variable("at", field), place.variable("item", field)
            if condition := self._as_index(field, path, argument):
                yield from nest([f"if {condition}:"], *self._item(place, field, f"{path}[value]", sort), "pass")
            if is_per_seat(field) and sort != SEAT:
                own = f"mix({key}, self.relative({at}))"
                if field.holds_records:
                    lines = list(self._links(place.inner(field, item, own, at), argument))
                else:
                    lines = list(self._likeness(replace(place, owner=at), field, item, own, argument))
                yield from nest([f"for {at}, {item} in enumerate({path}):"], *lines) if lines else ()
            elif field.holds_records and not field.is_list:
                yield from self._links(place.inner(field, path, key), argument)
            elif field.holds_records and names_a_space(self._game, argument):
                yield from self._occupants(place.inner(field, item, f"mix({key}, 2)"), path, sort)
            elif not field.is_list:
                yield from self._likeness(place, field, path, key, argument)

    def _as_index(self, field: Field, path: str, argument: Argument) -> str:
        """The condition under which the argument seems to be a position in this list."""
        sort, table = sort_of(argument.type, argument.marks), self._tables.number(argument.marks)
        if not field.is_list or is_per_seat(field) != (sort == SEAT) or (table != NOTHING and sort_in(field) == sort):
            return ""
        if sort == SEAT:
            return f"self.seats > 2 and value < len({path})"
        spare = field.default.capacity - (argument.choices or 0)
        is_slot = sort == NUMBER and can_grow(field) and not is_amount(field) and (argument.choices or 0) <= _MOST_SLOTS
        if spare in (0, -1) or (is_slot and spare > 0):
            return f"value < len({path})"
        is_by_row = table != NOTHING and (field.holds_records or is_amount(field))
        return f"value < len({path}) == self.glossary.size({table})" if is_by_row else ""

    def _item(self, place: Place, field: Field, item: str, sort: int) -> Iterator[str]:
        if field.holds_records:
            inner = place.inner(field, item, place.key_for(field), "value" * (sort == SEAT))
            yield from self._view.record(inner, is_deep=False)
        else:
            yield self._view.value(place, field, f"mix({place.key_for(field)}, 1)", item)

    def _likeness(self, place: Place, field: Field, value: str, key: str, argument: Argument) -> Iterator[str]:
        """How the argument stands to one number of the view, as a bid does to a purse."""
        sort = sort_of(argument.type, argument.marks)
        if field.is_value:
            return
        if names_a_space(self._game, argument) and is_amount(field) and place.owner:
            yield f"self.member({key}, {value}, value)"
        elif sort == NUMBER and is_amount(field) and place.depth < 2 and value not in ("view.active", "view.turns"):
            yield f"self.compare({key}, {value}, value)"
        elif sort_in(field) == sort and not is_amount(field):
            yield f"if {value} == value: self.note({key}, 1.0)"

    def _occupants(self, place: Place, path: str, sort: int) -> Iterator[str]:
        """The records, such as units, that seem to say that they are on the space which is named."""
        own = [one for one in place.fields() if one.holds_numbers and not (one.is_list or place.hides(one))]
        marked = [one for one in own if sort_in(one) == sort]
        bare = [one for one in own if sort_in(one) == NUMBER and _WORDS_FOR_A_SPACE.search(one.name)]
        for field in (marked or bare)[:1]:
            loops = [f"for {place.path} in {path}:", f"if {place.path}.{field.name} == value:"]
            yield from nest(loops, *self._view.record(place, is_deep=False))


def _describer(argument: Argument) -> str:
    return f"describe_{sort_of(argument.type, argument.marks)}_{argument.choices}"


def _case(kind: str, arguments: dict[str, Argument]) -> Iterator[str]:
    yield f"self.note({key_of(kind)}, 1.0)"
    whole = str(key_of(kind))
    for value, argument in arguments.items():
        sort, key = sort_of(argument.type, argument.marks), key_of(kind, argument.name)
        if argument.choices is None:
            yield f"read_argument(self, {key}, {value}, 0)"
        else:
            yield f"self.argument({key}, {sort}, abs({value}))"
            yield f"self.{_describer(argument)}(view, {key}, abs({value}))"
        whole = f"stir({whole}, {f'self.relative({value})' if sort == SEAT else value})"
    if len(arguments) > 1:
        yield f"self.note({whole}, 0.7)"
    yield f"return {key_of(kind)}"
