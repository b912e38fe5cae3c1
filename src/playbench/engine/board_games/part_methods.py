"""Writes the methods of an author's own subclasses of `Resources` and `Player`, which depend on their fields."""

from collections.abc import Iterator, Sequence
from typing import Any, Final

from playbench.engine.state.declarations import spots_within
from playbench.engine.state.source_writing import define, nest
from playbench.kit.parts.player import Player
from playbench.kit.parts.resources import Resources, tell_of_change
from playbench.kit.parts.zones.zone import Zone
from playbench.kit.state.records import fields_of, is_subclass
from playbench.kit.state.values import by_type

CANNOT_PAY: Final = "there is not enough to pay with: test with can_pay, or put the payment at the top of the move"


def complete(record_class: type) -> None:
    """What the author has written stays."""
    if issubclass(record_class, Resources):
        methods, base = _of_resources(record_class), Resources
    elif issubclass(record_class, Player):
        methods, base = {"pieces(self)": ["yield from ()", *_pieces(record_class)]}, Player  # type: ignore[assignment]
    else:
        return
    title = f"methods of {record_class.__module__}.{record_class.__qualname__}"
    for name, function in define(methods, title, {"tell_of_change": tell_of_change}).items():
        present = getattr(record_class, name, None)
        if present is getattr(base, name, None) or hasattr(present, "is_by_type"):
            setattr(record_class, name, by_type(function))


def _pieces(player: type) -> Iterator[str]:
    for spot in spots_within(player):
        if is_subclass(spot.field.type, Zone):
            yield from nest(spot.item_loops, f"yield from {spot.item}._as_they_lie()")


def _of_resources(record_class: type) -> dict[str, list[str]]:
    fields: Any = [field for field in fields_of(record_class) if not field.is_link]
    names = [field.name for field in fields]
    given = f"self, source=None, /, {', '.join(f'{name}=0' for name in names)}"
    costs = [column for name in names for column in (f"cost_{name}", f"{name}_cost")]
    has_any = f"assert source is None or {_has_one_of([*names, *costs])}, {_no_columns(record_class, names)!r}"
    price = [
        has_any,
        f"if {_has_one_of(costs)}:",
        *(f"    {n} += getattr(source, 'cost_{n}', 0) + getattr(source, '{n}_cost', 0)" for n in names),
        "else:",
        *(f"    {name} += getattr(source, {name!r}, 0)" for name in names),
    ]
    is_enough = " and ".join(f"self.{name} >= {name}" for name in names)
    unknown = f"raise AssertionError({f'that is none of the resources {names}'!r})"
    return {
        f"can_pay({given})": [*price, f"return {is_enough}"],
        f"pay({given})": [
            *price,
            f"assert {is_enough}, {CANNOT_PAY!r}",
            *(f"self.{name} -= {name}" for name in names),
            f"tell_of_change(self, ({''.join(f'-{name}, ' for name in names)}))",
        ],
        f"gain({given})": [
            has_any,
            *(f"{name} = max(min(0, -self.{name}), {name} + getattr(source, {name!r}, 0))" for name in names),
            *(f"self.{name} += {name}" for name in names),
            f"tell_of_change(self, ({''.join(f'{name}, ' for name in names)}))",
        ],
        "reset(self)": [f"self.{field.name} = {field.first_value()}" for field in fields],
        "total(self)": [f"return {' + '.join(f'self.{name}' for name in names)}"],
        "__getitem__(self, name)": [*(f"if name == {name!r}: return self.{name}" for name in names), unknown],
        "__setitem__(self, name, amount)": [
            *(f"{'el' * (at > 0)}if name == {name!r}: self.{name} = amount" for at, name in enumerate(names)),
            f"else: {unknown}",
        ],
    }


def _has_one_of(columns: Sequence[str]) -> str:
    return " or ".join(f"hasattr(source, {column!r})" for column in columns)


def _no_columns(record_class: type, names: Sequence[str]) -> str:
    return f"this has no column for any of {record_class.__name__}: name the amount, as in `{names[0]}=card.cost`"
