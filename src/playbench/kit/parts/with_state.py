"""Things that read as a row of a table, and also keep count of something: a wounded creature, or a city's cubes."""

from typing import Annotated, Any, ClassVar, TypeVar, cast, get_type_hints

from playbench.kit.state.records import Record, link, marks_within
from playbench.kit.state.secrets import Public, Sight
from playbench.kit.state.settings import Row

RowT = TypeVar("RowT", bound=type[Row])


class WithState(Record):
    row_class: ClassVar[type[Row]]

    row: Any = link()
    kind: Public[int]
    """Its row's position."""
    serial: Public[int]
    """Tells it from others of its row that are in play: "Wolf", "Wolf 2"."""

    def __str__(self) -> str:
        return f"{self.row.name} {self.serial + 1}" if self.serial else str(self.row.name)


def _column(name: str) -> property:
    return property(lambda self: getattr(self.row, name), doc=name)


def with_state(declared: RowT) -> RowT:
    """Marks a subclass of a table's row as a piece in play, or a place, whose own fields change, such as `damage`.

    It reads as its row too. Keep such pieces in a `Pile`: each starts afresh when it arrives. All can see the fields.
    """
    row_class, fields = declared.__mro__[1], cast(type[Row], declared).model_fields
    if row_class is Row or not issubclass(row_class, Row):
        raise TypeError(f"{declared.__name__} must be a subclass of a table's row, as in `class Creature(Card)`")
    own = vars(declared).get("__annotations__", {})
    hints = {name: hint for name, hint in get_type_hints(declared, include_extras=True).items() if name in own}
    for name in hints.keys() & {*row_class.model_fields, "row", "kind", "serial"}:
        raise TypeError(f"{declared.__name__}.{name} is taken by its row: choose another name")
    names: dict[str, Any] = {"__module__": declared.__module__, "__qualname__": declared.__qualname__}
    members = (pair for base in (row_class, declared) for pair in vars(base).items())
    names |= {name: member for name, member in members if _is_written_out(name, member)}
    names |= {name: _column(name) for name in row_class.model_fields}
    names |= {name: field.default for name in hints if not (field := fields[name]).is_required()}
    marked = {name: hint if _has_sight(hint) else Annotated[hint, Sight.PUBLIC] for name, hint in hints.items()}
    names |= {"row_class": row_class, "row": link(), "__annotations__": {"row": row_class, **marked}}
    return cast(RowT, type(declared.__name__, (WithState,), names))


def _is_written_out(name: str, member: object) -> bool:
    return not name.startswith(("_", "model_")) and (callable(member) or isinstance(member, property))


def _has_sight(hint: object) -> bool:
    return any(isinstance(mark, Sight) for mark in marks_within(hint))


def row_class_in(item_class: Any) -> type[Row]:
    row_class: type[Row] = getattr(item_class, "row_class", item_class)
    return row_class
