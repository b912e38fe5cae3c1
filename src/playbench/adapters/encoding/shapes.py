"""The places that a view takes in a vector: from a game's declarations, or from what its states have held."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import Any, Final

from playbench.kit.messages import text_for_log
from playbench.kit.parts.dice import Dice
from playbench.kit.parts.zones.trail import Trail
from playbench.kit.parts.zones.zone import Zone
from playbench.kit.state.records import Field, Record, fields_of, has_marks
from playbench.kit.state.values import is_frozen, is_whole_value, named_parts, number_of, stir

PIECES: Final = "stack.pieces"
_DEEPEST: Final = 12


@dataclass
class Shape:
    """Its head comes first: a number, a name, a length or a class. Then come its items, its entries and its parts."""

    has_head: bool = False
    room: int = 0
    item: "Shape | None" = None
    keys: dict[int, str] = field(default_factory=dict)
    """By their digests."""
    entry: "Shape | None" = None
    parts: dict[type, dict[str, "Shape"]] = field(default_factory=dict)

    def names(self, name: str = "") -> Iterator[str]:
        if self.has_head:
            yield f"len({name})" if self.item or self.entry else name
        for at in range(self.room) if self.item else ():
            yield from self.item.names(f"{name}[{at}]") if self.item else ()
        for key in self.keys.values():
            yield from self.entry.names(f"{name}.{key}") if self.entry else ()
        for owner, parts in self.parts.items():
            own = f"{name}.{owner.__name__}" if len(self.parts) > 1 else name
            for attribute, part in parts.items():
                yield from part.names(own if issubclass(owner, Zone) else f"{own}.{attribute}".lstrip("."))

    @property
    def width(self) -> int:
        return sum(1 for _ in self.names())

    def make_room_for(self, value: Any, words: dict[int, str], depth: int = 0) -> None:
        """It adds each name that it meets to the `words`."""
        is_record = isinstance(value, Record) or (has_marks(type(value)) and not is_frozen(type(value)))
        self.has_head |= not is_record
        if isinstance(value, int | float | None) or depth > _DEEPEST:
            return
        if is_whole_value(value):
            if number_of(value) not in words:
                words[number_of(value)] = text_for_log(value)
        elif isinstance(value, dict):
            self.entry = self.entry or Shape()
            for key, entry in value.items():
                if (digest := stir(0, key)) not in self.keys:
                    self.keys[digest] = text_for_log(key)
                self.entry.make_room_for(entry, words, depth + 1)
        elif isinstance(value, Collection) and not (is_record or is_frozen(type(value))):
            self.item, self.room = self.item or Shape(), max(self.room, len(value))
            for item in value:
                self.item.make_room_for(item, words, depth + 1)
        else:
            parts = self.parts.setdefault(type(value), {})
            for attribute, part in _fields(value) if is_record else named_parts(value):
                parts[attribute] = parts.get(attribute) or Shape()
                parts[attribute].make_room_for(part, words, depth + 1)


def _fields(record: Any) -> list[tuple[str, Any]]:
    if isinstance(record, Zone):
        held = [(name, getattr(record, name)) for name in ("stock", "states") if hasattr(record, name)]
        return held or [(PIECES, record.stack.pieces)]
    return [(one.name, getattr(record, one.name)) for one in _shown(type(record))]


def _shown(record_class: type) -> Iterator[Field]:
    return (one for one in fields_of(record_class) if not one.is_link and one.type not in (Dice, Trail))


def declared_shape(record_class: type, players: int) -> Shape:
    """Of a record that holds only numbers, records and lists with fixed room."""

    def shape_of(one: Field) -> Shape:
        item = declared_shape(one.type, players) if one.holds_records else Shape(has_head=True)
        if not one.is_list:
            return item
        return Shape(has_head=True, room=players if one.default.is_per_seat else one.default.capacity, item=item)

    return Shape(parts={record_class: {one.name: shape_of(one) for one in _shown(record_class)}})
