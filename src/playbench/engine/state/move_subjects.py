"""Numbers what a game's moves can name and the rows that its piles can hold, and writes the code that reads them."""

import ast
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from typing import Any, Final

from playbench.engine.loading.used_code import statements_of
from playbench.engine.state.declarations import Spot, spots_in
from playbench.engine.state.source_writing import nest
from playbench.kit.flow.board_game import BoardGame
from playbench.kit.flow.game import AnyGame
from playbench.kit.messages import Argument, Move, Named, arguments_of
from playbench.kit.parts.boards.board import SPAN
from playbench.kit.parts.resources import Resources
from playbench.kit.parts.with_state import row_class_in
from playbench.kit.parts.zones.kinds import Deck
from playbench.kit.parts.zones.pieces import kind_of
from playbench.kit.parts.zones.zone import Zone
from playbench.kit.state.records import NOTHING, is_subclass
from playbench.kit.state.secrets import Sight
from playbench.kit.state.settings import Settings, row_class_of
from playbench.kit.state.values import by_type

_MOST_PLAIN_NUMBERS: Final = 16
"""With more, a number is an amount, and not one of a few options."""
_MOST_NAMES: Final = 1024
_MOST_OPTIONS: Final = 256
_ORDERINGS: Final = (ast.Lt, ast.LtE, ast.Gt, ast.GtE)


@dataclass(frozen=True)
class Naming:
    """What one argument of a kind of move can name. With no argument, the kind is its own subject."""

    kind: type[Move]
    argument: Argument | None
    setting: str | None
    """That lists the names."""
    pile: str | None
    """Source for the list in which the argument is a position, if the thing is named by where it lies."""
    numbers: range
    options: Sequence[Any] = ()
    """What an argument with no range was seen to be, unless it names the rows of the setting."""


class Subjects:
    """Each argument comes with the values that it was seen to take. `row_names` are those of each table."""

    def __init__(
        self,
        rules: type[AnyGame],
        settings: type[Settings],
        arguments: Mapping[type[Move], Sequence[tuple[Argument, Sequence[Any]]]],
        row_names: Mapping[str, set[str]],
    ) -> None:
        self._rules, self._spots, self._arguments, self._row_names = rules, spots_in(rules), arguments, row_names
        tables = {name: field for name, field in settings.model_fields.items() if row_class_of(field.annotation)}
        self._tables = {row_class_of(field.annotation): name for name, field in tables.items()}
        self._capacities = {
            name: min(_MOST_NAMES, next((m.max_length for m in field.metadata if hasattr(m, "max_length")), 256))
            for name, field in tables.items()
        }
        self.namings: list[Naming] = []
        for kind in (kind for kind in rules.moves if not kind.is_routine):
            for argument, setting, pile, size in [*self._named_by(kind)] or [(None, None, None, 1)]:
                options = dict(arguments[kind])[argument] if argument and not (argument.choices or setting) else ()
                self.namings.append(
                    Naming(kind, argument, setting, pile, range(self.count, self.count + size), options)
                )
        self.rows: dict[str, range] = {}
        """For each table whose rows lie in hidden piles, their numbers in a count of pieces."""
        for spot in self._spots:
            if _is_drawn_from(spot) and (table := self._table_of(spot)) and table[0] not in self.rows:
                self.rows[table[0]] = range(self.row_count, self.row_count + table[1])

    @property
    def count(self) -> int:
        return self.namings[-1].numbers.stop if self.namings else 0

    @property
    def row_count(self) -> int:
        return max((numbers.stop for numbers in self.rows.values()), default=0)

    def _named_by(self, kind: type[Move]) -> Iterator[tuple[Argument | None, str | None, str | None, int]]:
        for position, (argument, seen) in enumerate(self._arguments[kind]):
            size, named = argument.choices or 0, next((one for one in argument.marks if isinstance(one, Named)), None)
            if named and size == SPAN * SPAN:  # of a board that grows
                continue
            if named:
                yield argument, named.names, None, min(size, _MOST_NAMES)
            elif argument.is_seat:
                continue
            elif not size:
                names = {getattr(value, "name", value) for value in seen}
                if table := next(
                    (key for key in self._capacities if seen and names <= self._row_names.get(key, set())), None
                ):
                    yield argument, table, None, self._capacities[table]
                elif 0 < len(seen) <= _MOST_OPTIONS and not all(isinstance(value, int) for value in seen):
                    yield argument, None, None, len(seen)
            elif self._capacities and argument.type is not bool and (found := self._looked_up(kind, position)):
                yield argument, *found
            elif is_subclass(argument.type, IntEnum) or (size <= _MOST_PLAIN_NUMBERS and len(arguments_of(kind)) == 1):
                yield argument, None, None, size

    def _looked_up(self, kind: type[Move], position: int) -> tuple[str, str | None, int] | None:
        """The table that the rules index with an argument, or the pile of rows that they do."""
        indexed = list(_indexed_by(self._rules, kind, position))
        for name, is_setting in indexed:
            if is_setting and name in self._capacities:
                return name, None, self._capacities[name]
        for name, is_setting in indexed:
            for spot in (spot for spot in self._spots if spot.field.name == name and not is_setting):
                pile, table = _own_pile(spot), self._table_of(spot, is_likely=True)
                if pile and table:
                    return table[0], pile, table[1]
        return None

    def _table_of(self, spot: Spot, *, is_likely: bool = False) -> tuple[str, int] | None:
        """Whose rows a field holds, and how many there may be. In a game with one table, so do unmarked pieces."""
        if spot.part and is_subclass(spot.part.field.type, Zone) and spot.field.name == "pieces":
            table = self._tables[row_class_in(spot.part.field.type.item_class)]
            return table, self._capacities[table]
        if named := spot.field.mark(Named):
            return named.names, min(named.capacity, _MOST_NAMES)
        is_pile = spot.is_growing_list or (spot.field.is_list and spot.field.default[:1] == [NOTHING])
        if (
            spot.field.type is int
            and len(self._capacities) == 1
            and not spot.part
            and (spot.box or (is_likely and is_pile))
        ):
            return next(iter(self._capacities.items()))
        return None

    def names(self) -> dict[str, object]:
        """That its methods use."""
        options = {
            f"options{one.numbers.start}": dict(zip(one.options, one.numbers, strict=False)) for one in self.namings
        }
        return {
            "name_of": _name_of,
            "kind_of": kind_of,
            **options,
            **{f"kind{at}": kind for at, kind in enumerate(self._rules.moves)},
        }

    def methods(self) -> dict[str, list[str]]:
        return {
            "engine_subjects(self, seat, move)": ["yield from ()", *self._cases()],
            "engine_unseen(self, seat)": ["yield from ()", *self._pieces(are_hidden=True)],
            "engine_held(self, seat)": ["yield from ()", *self._pieces(are_hidden=False)],
        }

    def _cases(self) -> Iterator[str]:
        for at, kind in enumerate(self._rules.moves):
            values = ", ".join(f"value{at}_{argument.name}" for argument in arguments_of(kind))
            lines = [line for naming in self.namings if naming.kind is kind for line in _yield_subject(naming, at)]
            yield from nest(["match move:", f"case kind{at}({values}):"], *lines) if lines else ()

    def _pieces(self, *, are_hidden: bool) -> Iterator[str]:
        """Those of one seat. The shared ones are NOBODY's."""
        for spot in self._spots:
            table = None if spot.field.holds_records or spot.sight is Sight.SEALED else self._table_of(spot)
            if table and table[0] in self.rows and _is_drawn_from(spot) == are_hidden:
                numbers, row = (
                    self.rows[table[0]],
                    f"kind_of({spot.item})" if spot.field.name == "pieces" and spot.part else spot.item,
                )
                is_counted = f"if {spot.owner or -1} == seat and 0 <= {row} < {len(numbers)}:"
                yield from nest([*spot.item_loops, is_counted], f"yield {numbers.start} + {row}")


def _is_drawn_from(spot: Spot) -> bool:
    return spot.sight is Sight.HIDDEN or (
        spot.is_tracked and bool(spot.part and issubclass(spot.part.field.type, Deck))
    )


@by_type
def _name_of(value: Any) -> Any:
    return getattr(value, "name", value)


def _yield_subject(naming: Naming, kind_number: int) -> Sequence[str]:
    if naming.argument is None:
        return [f"yield {naming.numbers.start}"]
    value = f"value{kind_number}_{naming.argument.name}"
    if naming.options:
        return [f"if {value} in options{naming.numbers.start}: yield options{naming.numbers.start}[{value}]"]
    if naming.argument.choices is None:
        loop = f"for number, row in enumerate(self.settings.{naming.setting}):"
        return nest([loop, f"if row.name == name_of({value}):"], f"yield {naming.numbers.start} + number")
    headers = [f"if 0 <= {value} < len({naming.pile}):"] if naming.pile else []
    value = f"{naming.pile}[{value}]" if naming.pile else value
    return nest([*headers, f"if 0 <= {value} < {len(naming.numbers)}:"], f"yield {naming.numbers.start} + {value}")


def _own_pile(spot: Spot) -> str | None:
    """Source for a list that is the table's or the mover's, and that the mover can see."""
    if not spot.field.is_list or spot.field.default.is_per_seat or spot.sight not in (Sight.PUBLIC, Sight.PRIVATE):
        return None
    if not spot.loops:
        return spot.path
    row, _, players = spot.loops[0].removesuffix("):").partition(" in enumerate(")
    return spot.path.replace(row.split()[-1], f"{players}[seat]") if spot.owner and len(spot.loops) == 1 else None


def _nodes_of(rules: type) -> list[ast.AST]:
    return [node for one in statements_of(rules) for other in one.file.statements for node in other.nodes]


@cache
def paid_attributes(rules: type) -> frozenset[str]:
    """Those that look like a price: the rules `pay` them, or compare them to decide what is legal and subtract them.

    Where a whole row is paid, its columns are named with its class, as in Building.wood.
    """
    nodes = _nodes_of(rules)
    functions = {node.name: node for node in nodes if isinstance(node, ast.FunctionDef)}

    def within(roots: Sequence[ast.AST]) -> list[ast.AST]:
        """With the functions that they call."""
        found, seen = [node for root in roots for node in ast.walk(root)], set[str]()
        for node in found:
            if isinstance(node, ast.Call) and (name := ast.unparse(node.func).rpartition(".")[2]) not in seen:
                seen.add(name)
                found += ast.walk(functions[name]) if name in functions else ()
        return found

    calls = [one for one in nodes if isinstance(one, ast.Call)]
    legal = within([functions["legal_moves"]] if "legal_moves" in functions else [])
    legal += within([one for one in calls if ast.unparse(one.func) == "require"])
    tests = [one for one in legal if isinstance(one, ast.Compare) and isinstance(one.ops[0], _ORDERINGS)]
    paid = [one.value for one in nodes if isinstance(one, ast.AugAssign) and isinstance(one.op, ast.Sub)]
    paid += [
        one.right
        for one in nodes
        if isinstance(one, ast.BinOp) and isinstance(one.op, ast.Sub) and issubclass(rules, BoardGame)
    ]
    payments = [one for one in calls if isinstance(one.func, ast.Attribute) and one.func.attr == "pay"]
    amounts = [keyword.value for one in payments for keyword in one.keywords]
    compared, subtracted, given = (
        {one.attr for one in within(roots) if isinstance(one, ast.Attribute)} for roots in (tests, paid, amounts)
    )
    prices = {ast.unparse(price) for one in payments for price in one.args}
    classes = {
        ast.unparse(one.annotation)
        for one in nodes
        if isinstance(one, ast.arg) and one.annotation and one.arg in prices
    }
    resources = [
        spot.field.name for spot in spots_in(rules) if spot.part and issubclass(spot.part.field.type, Resources)
    ]
    columns = {f"{row}.{name}" for row in classes for name in resources}
    return frozenset(compared & subtracted | (given | columns if resources else set()))


def _indexed_by(rules: type, kind: type[Move], position: int) -> Iterator[tuple[str, bool]]:
    """The attributes that an argument is a position in, each with whether it is a setting.

    It looks in the kind's `case`s, and in the functions that those hand the argument to.
    """
    nodes = _nodes_of(rules)
    argument = arguments_of(kind)[position].name
    scopes: list[tuple[ast.AST, str]] = [
        (case, name) for case in nodes if isinstance(case, ast.match_case) for name in _captures(case, kind, position)
    ]
    functions = {node.name: node for node in nodes if isinstance(node, ast.FunctionDef)}
    for scope, name in scopes:
        for node in ast.walk(scope):
            if isinstance(node, ast.Call) and (called := functions.get(ast.unparse(node.func).rpartition(".")[2])):
                parameters = [one.arg for one in called.args.args if one.arg != "self"]
                handed = (
                    (called, own)
                    for own, given in zip(parameters, node.args, strict=False)
                    if ast.unparse(given) == name
                )
                scopes += [one for one in handed if one not in scopes]
    for within, name in [*scopes, *((function, f"move.{argument}") for function in functions.values() if not scopes)]:
        for node in ast.walk(within):
            match node:
                case ast.Subscript(ast.Attribute(owner, held), index) | ast.Call(
                    ast.Attribute(ast.Attribute(owner, held), "pop"), [index]
                ) if ast.unparse(index) == name:
                    yield held, ast.unparse(owner).endswith("settings")


def _captures(case: ast.match_case, kind: type[Move], position: int) -> Iterator[str]:
    match case.pattern:
        case ast.MatchClass(name, patterns, keywords, by_keyword) if ast.unparse(name).endswith(kind.__name__):
            given = dict(zip(keywords, by_keyword, strict=True)).get(arguments_of(kind)[position].name)
            pattern = patterns[position] if position < len(patterns) else given
            if isinstance(pattern, ast.MatchAs) and pattern.name:
                yield pattern.name
