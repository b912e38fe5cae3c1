"""What a game's declarations say of its types."""

from collections.abc import Mapping
from enum import Enum, IntEnum
from functools import cached_property
from inspect import getmembers
from types import NoneType, UnionType
from typing import Any, Final, Literal, Union, get_args, get_origin, get_type_hints

from playbench.compiler.types.joining import join_all
from playbench.compiler.types.model import BOOL, FLOAT, INT, MOVE, NONE, TEXT, Kind, Type, series_of, tuple_of
from playbench.compiler.types.move_numbering import MoveNumbering
from playbench.kit.messages import Move
from playbench.kit.state.records import Field, Record, cached, is_subclass, unwrap
from playbench.kit.state.settings import Settings

LIST_HEADER: Final = 2
"""A list with fixed room is its length, its capacity, and then its items."""

_PLAIN: Final = {bool: BOOL, int: INT, float: FLOAT, str: TEXT, None: NONE, NoneType: NONE}


class Layout:
    """`bindings` gives the real class behind each type variable or base class that a link names."""

    def __init__(self, most_seats: int, numbering: MoveNumbering, bindings: Mapping[object, type]) -> None:
        self.most_seats = most_seats
        self.numbering = numbering
        self.bindings = bindings

    def with_bindings(self, bindings: Mapping[object, type]) -> "Layout":
        return Layout(self.most_seats, self.numbering, {**self.bindings, **bindings})

    def type_of(self, annotation: Any) -> Type | None:
        """None if the annotation does not settle it, as for a list that grows."""
        declared = unwrap(annotation)[0]
        declared = self.bindings.get(declared, declared)
        if declared in _PLAIN:
            return _PLAIN[declared]
        if is_subclass(declared, Enum):
            return Type(Kind.INT if issubclass(declared, IntEnum) else Kind.MEMBER, declared)
        if is_subclass(declared, Move):
            return MOVE
        if is_subclass(declared, Record):
            return Type(Kind.RECORD, declared)
        if is_subclass(declared, Settings):
            return Type(Kind.SETTINGS, declared)
        origin, arguments = get_origin(declared), get_args(declared)
        if origin is Literal:
            origin, arguments = Union, tuple(map(type, arguments))
        if origin not in (tuple, Union, UnionType):
            return None
        parts = [found for one in arguments if one is not ... and (found := self.type_of(one))]
        if len(parts) < len(arguments) - (... in arguments):
            return None
        if origin is not tuple:
            return join_all(parts)
        return series_of(parts[0], is_lasting=True) if ... in arguments else tuple_of(*parts)

    def capacity(self, field: Field) -> int:
        return self.most_seats if field.default.is_per_seat else int(field.default.capacity)


@cached
def readable_settings(owner: type[Settings]) -> dict[str, Any]:
    """The annotations of the fields and the cached properties."""
    annotations: dict[str, Any] = {name: field.annotation for name, field in owner.model_fields.items()}
    for name, derived in getmembers(owner, lambda member: isinstance(member, cached_property)):
        annotations[name] = get_type_hints(derived.func).get("return", Any)
    return annotations
