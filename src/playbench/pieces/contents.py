"""What lies on the table in a state or a view: its piles, boards and counters, whichever way the game declares them."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum
from math import isqrt
from typing import Any, Final, Literal

from playbench.engine.board_games.description import table_of
from playbench.engine.play.view_labels import in_words as value_in_words
from playbench.engine.play.view_labels import shown_fields, word_for
from playbench.engine.survey import survey_of
from playbench.engine.version import Version
from playbench.kit.messages import Argument, Named, text_for_log
from playbench.kit.parts.boards.action_spaces import ActionSpaces
from playbench.kit.parts.boards.places import OnBoard, Places
from playbench.kit.parts.dice_pool import DicePool
from playbench.kit.parts.resources import Resources
from playbench.kit.parts.track import Track
from playbench.kit.parts.zones.kinds import Deck, Hand, Supply
from playbench.kit.parts.zones.zone import Zone
from playbench.kit.state.records import NOBODY, NOTHING, Field, Record
from playbench.kit.state.secrets import HIDDEN, Piece, Sight
from playbench.kit.state.values import UNSEEN_TEXT, Unseen, is_unchanging, is_whole_value
from playbench.kit.wording import in_words
from playbench.pieces.rows import Described, hints_of, tables_of

Nature = Literal["deck", "hand", "heap", "row", "supply", "dice", "sites", "tally"]
_HEAPS: Final = re.compile(r"discard|grave|trash|used|ash|taken|spent|waste|won|removed|dump|burn|dead|scrap|lost")
_DECKS: Final = re.compile(r"deck|bag|stock|draw|stack")
_DICE: Final = re.compile(r"dice|(^|_)(die|rolls?|rolled|faces|kept)($|_)")
_GRIDS: Final = re.compile(r"board|grid|cells|squares|map|field")
_MOST_COUNTERS: Final = 6
_TALLEST_PILE: Final = 200


@dataclass(frozen=True)
class Thing:
    field: str
    owner: int
    label: str

    @property
    def place(self) -> str:
        """The same for all the parts in one list."""
        return f"{self.field}@{self.owner}"


@dataclass(frozen=True)
class Holding(Thing):
    nature: Nature
    table: str
    """Empty if its pieces are no rows."""
    pieces: Sequence[Any]
    """Each is a row's position, or None if it is hidden. Without a table, any value."""
    extras: Sequence[Any] = ()
    """For each piece: the number left in a supply, its state, its workers' seats, or whether a die is kept."""


@dataclass(frozen=True)
class Counter(Thing):
    value: int | str | bool
    is_resource: bool = False
    is_seat: bool = False


@dataclass(frozen=True)
class Race(Thing):
    spaces: Sequence[int]
    """Of each seat's marker."""


@dataclass(frozen=True)
class Map(Thing):
    board: Any
    """A `Board` or a `Network`, or else rows of plain values."""
    are_seats: bool = False


@dataclass
class Contents:
    things: list[Thing] = field(default_factory=list)
    pawns: list[tuple[int, int, str]] = field(default_factory=list)
    """Each with its seat, its position and its name."""


def contents_of(version: Version, state: Any) -> Contents:
    reader = _Reader(version)
    reader.record(state, NOBODY, "")
    return reader.found


def _is_hidden(value: Any) -> bool:
    return value is Unseen or value in (HIDDEN, UNSEEN_TEXT) if is_unchanging(value) or value is Unseen else False


class _Reader:
    def __init__(self, version: Version) -> None:
        self._version, self._survey, self.found = version, survey_of(version.game), Contents()
        self._tables, self._hints = tables_of(version), hints_of(version)

    def record(self, record: Any, owner: int, suffix: str) -> None:
        for declared in shown_fields(record):
            own, value = self._survey.field(type(record), declared), getattr(record, declared.name)
            hint = self._hints.get(own.name)
            label = ((hint and hint.label) or in_words(own.name).removeprefix("is ")) + suffix
            if (hint and hint.is_hidden) or own.name == "round" or own.mark(Sight) in (Sight.SEALED, Sight.COMMITMENT):
                continue
            if own.is_list and own.default.is_per_seat and owner == NOBODY:
                for seat, item in enumerate(value):
                    self._one(item, own, Thing(own.name, seat, label.removesuffix("s") if _is_a_list(item) else label))
            elif own.is_list:
                self._many(value, own, Thing(own.name, owner, label))
            else:
                self._one(value, own, Thing(own.name, owner, label))

    def _add(self, kind: type[Thing], at: Thing, *details: Any, **named: Any) -> None:
        self.found.things.append(kind(at.field, at.owner, at.label, *details, **named))

    def _table_for(self, own: Field) -> str:
        named = own.mark(Named)
        if named:
            return str(named.names) * (named.names in self._tables)
        return next(iter(self._tables)) if own.mark(Piece) and len(self._tables) == 1 else ""

    def _one(self, value: Any, own: Field, at: Thing) -> None:
        if isinstance(value, Record):
            self._part(value, at)
        elif _is_a_list(value):
            self._many(list(value), own, at)
        elif isinstance(value, dict):
            is_by_seat = at.owner == NOBODY and list(value) == list(range(self._version.players))
            for key, item in value.items():
                label = f"{at.label} " * (not isinstance(key, str)) + text_for_log(key, is_inner=True)
                self._one(item, own, Thing(at.field, key, at.label) if is_by_seat else Thing(at.field, at.owner, label))
        elif own.mark(OnBoard):
            self.found.pawns.append((at.owner, value, at.label))
        elif value is None or (own.mark(Sight) is Sight.HIDDEN and _is_hidden(value)):
            pass
        elif self._table_for(own) or own.mark(Piece) or self._row_called(value):
            self._many([value] * (value != NOTHING), own, at)
        elif Argument("", own.type, own.marks).is_seat:
            self._add(Counter, at, value, is_seat=True)
        elif type(value) in (int, bool) and not (_is_hidden(value) or own.mark(Named)):
            self._add(Counter, at, bool(value) if own.type is bool else value)
        else:
            plain = own.holds_numbers and isinstance(value, int)
            self._add(Counter, at, word_for(value, own, self._version.settings, ()) if plain else value_in_words(value))

    def _part(self, part: Any, at: Thing) -> None:
        if isinstance(part, Zone):
            self._zone(part, at)
        elif isinstance(part, ActionSpaces):
            table = table_of(self._version.game.rules, type(part))
            self._add(Holding, at, "sites", table, range(len(part.rows)), [part.workers_on(row) for row in part.rows])
        elif isinstance(part, Places):
            self._add(Map, at, part)
        elif isinstance(part, DicePool):
            faces = [None if face == HIDDEN else face for face in part]
            self._add(Holding, at, "dice", "", faces, [at < len(part.kept) for at in range(len(faces))])
        elif isinstance(part, Resources):
            for name, amount in part._plain().items():
                self._add(Counter, Thing(name, at.owner, in_words(name)), "?" if amount == HIDDEN else amount, True)
        elif isinstance(part, Track):
            self._add(Race, at, list(part.spaces))
        else:
            self.record(part, at.owner, "")

    def _zone(self, zone: Any, at: Thing) -> None:
        table = table_of(self._version.game.rules, type(zone))
        if isinstance(zone, Supply):
            self._add(Holding, at, "supply", table, range(len(zone.stock)), list(zone.stock))
            return
        states = getattr(zone, "states", ())
        kinds = [one.kind for one in states] or [row and row._position for row in zone.known()]
        is_heap = _HEAPS.search(at.field) or any(one.refill == zone.stack.number for one in _zones_of(zone.stack.game))
        nature = (
            "deck" if isinstance(zone, Deck) else "hand" if isinstance(zone, Hand) else "heap" if is_heap else "row"
        )
        self._add(Holding, at, nature, table, kinds, states)

    def _row_called(self, value: Any) -> tuple[str, int] | None:
        name = getattr(value, "name", value)
        rows = ((table, at, row) for table, rows in self._tables.items() for at, row in enumerate(rows))
        return (
            next(((table, at) for table, at, row in rows if row.name == name), None) if isinstance(name, str) else None
        )

    def _many(self, items: list[Any], own: Field, at: Thing) -> None:
        sight, table = own.mark(Sight), self._table_for(own)
        is_deck = sight is Sight.HIDDEN or (_DECKS.search(at.field) and all(map(_is_hidden, items)))
        nature = (
            "deck" if is_deck else "hand" if sight is Sight.PRIVATE else "heap" if _HEAPS.search(at.field) else "row"
        )
        seen = [item for item in items if not _is_hidden(item)]
        are_seats = Argument("", own.type, own.marks).is_seat
        if own.mark(OnBoard):
            self.found.pawns += [(at.owner, item, f"{at.label} {n + 1}") for n, item in enumerate(items)]
        elif any(isinstance(item, Record) for item in items):
            for number, item in enumerate(items, start=1):
                self._listed_record(item, Thing(at.field, at.owner, f"{at.label.removesuffix('s')} {number}"))
        elif rows := _as_a_grid(items, own, at.field):
            self._add(Map, at, rows, are_seats or (own.default[:1] == [NOBODY] and max(items) < self._version.players))
        elif table or own.mark(Piece):
            self._add(Holding, at, nature, table, [None if _is_hidden(one) else one for one in items if one != NOTHING])
        elif seen and all(found := list(map(self._row_called, seen))) and len({one[0] for one in found if one}) == 1:
            kinds = (None if _is_hidden(one) else self._row_called(one) for one in items)
            self._add(Holding, at, nature, found[0][0], [one and one[1] for one in kinds])  # type: ignore[index]
        elif seen and all(isinstance(getattr(one, "name", None), str) and not isinstance(one, Enum) for one in seen):
            self._add(Holding, at, nature, "", [None if _is_hidden(one) else Described.of(one) for one in items])
        elif _DICE.search(at.field) and all(type(item) is int and item > 0 for item in seen):
            self._add(
                Holding, at, "dice", "", [None if _is_hidden(one) else one for one in items], [False] * len(items)
            )
        elif all(type(item) is int for item in seen) and nature == "row":
            self._amounts(items, own, at, are_seats)
        elif all(map(is_unchanging, seen)):
            self._add(Holding, at, nature, "", [None if _is_hidden(one) else _without_seat(one) for one in items])
        else:
            self._add(Counter, at, value_in_words(items))

    def _listed_record(self, record: Any, at: Thing) -> None:
        if isinstance(record, Zone | DicePool | Places):
            self._part(record, at)
        elif record is not None:
            facts = (
                f"{in_words(one.name)} {self._word(getattr(record, one.name), one)}" for one in shown_fields(record)
            )
            self._add(Counter, at, ", ".join(facts))

    def _word(self, value: Any, own: Field) -> str:
        is_plain = own.holds_numbers and isinstance(value, int)
        return word_for(value, own, self._version.settings, ()) if is_plain else value_in_words(value, 1)

    def _amounts(self, items: list[int], own: Field, at: Thing, are_seats: bool) -> None:
        """As many numbers as a table has rows, perhaps with room for more, are taken for a count of each."""
        fitting = (
            name for name, rows in self._tables.items() if len(items) >= len(rows) and not any(items[len(rows) :])
        )
        table = next(fitting, "") * (not are_seats and min(items, default=-1) >= 0)
        counts = list(zip(self._tables.get(table, ()), items, strict=False))
        if table and at.owner == NOBODY:
            self._add(Holding, at, "supply", table, range(len(counts)), items[: len(counts)])
        elif len(counts) > _MOST_COUNTERS and sum(items) <= _TALLEST_PILE:
            self._add(Holding, at, "tally", table, [row for row, count in enumerate(items) for _ in range(count)])
        elif table:
            for row, count in counts:
                self._add(Counter, Thing(row.name, at.owner, row.name), count, True)
        elif items:
            self._add(Counter, at, ", ".join(self._word(item, own) for item in items))


def _without_seat(piece: Any) -> Any:
    """A trick is often kept as pairs of a seat and a card."""
    is_pair = type(piece) is tuple and len(piece) == 2 and type(piece[0]) is int
    return piece[1] if is_pair and not is_whole_value(piece[1]) else piece


def _is_a_list(value: Any) -> bool:
    return isinstance(value, Collection) and not (isinstance(value, dict | Record) or is_unchanging(value))


def _as_a_grid(items: list[Any], own: Field, name: str) -> list[list[Any]]:
    if len(items) > 1 and all(isinstance(row, list) and len(row) == len(items[0]) > 1 for row in items):
        return items if _GRIDS.search(name) or own.default else []
    side = isqrt(len(items))
    is_flat = side > 2 and side * side == len(items) and _GRIDS.search(name) and all(map(is_unchanging, items))
    return [items[at : at + side] for at in range(0, len(items), side)] if is_flat else []


def _zones_of(game: Any) -> Iterator[Any]:
    return (one for holder in (game, *game.players) for one in vars(holder).values() if isinstance(one, Zone))
