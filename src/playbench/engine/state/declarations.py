"""Reads from a game's classes where every number of its state lies, and who may see it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from playbench.kit.flow.board_game import BoardGame
from playbench.kit.flow.game import Game
from playbench.kit.parts.dice import Dice
from playbench.kit.parts.dice_pool import DicePool
from playbench.kit.parts.part import Part
from playbench.kit.parts.zones.zone import Zone
from playbench.kit.state.records import Field, cached, fields_of, is_subclass, marks_within
from playbench.kit.state.secrets import Piece, Sight


@dataclass(frozen=True)
class Spot:
    """One field, wherever it occurs in a state, as pieces of Python source."""

    field: Field
    label: str
    loops: tuple[str, ...]
    """The `for` headers that reach the record that holds it."""
    holder: str
    sight: Sight | None
    owner: str | None
    """The seat that it belongs to. For a `per_seat()` list of numbers this is `index`."""
    guard: str | None
    is_stream: bool = False
    is_in_stream: bool = False
    part: "Spot | None" = None
    """The innermost `Part` that it lies in."""
    is_in_growing_list: bool = False

    @property
    def path(self) -> str:
        return f"{self.holder}.{self.field.name}"

    @property
    def item(self) -> str:
        return f"{self.path}[index]" if self.field.is_list else self.path

    @property
    def item_loops(self) -> tuple[str, ...]:
        return (*self.loops, f"for index in range(len({self.path})):") if self.field.is_list else self.loops

    @property
    def is_secret(self) -> bool:
        return self.sight in (Sight.PRIVATE, Sight.HIDDEN, Sight.GUARDED)

    @property
    def is_tracked(self) -> bool:
        """Whether it holds the pieces of a zone that some cannot see."""
        return self.sight is Sight.TRACKED and self.field.name == "pieces"

    @property
    def options(self) -> dict[str, Any]:
        """Of a part, or of each in a list."""
        options = self.field.options
        options = options.values["each"] if options and self.field.is_list else options
        return options.values if options else {}

    @property
    def is_hidden_state(self) -> bool:
        """A secret that is part of the position, as the random streams are not."""
        return (self.is_secret or self.is_tracked) and not (
            self.is_stream or self.is_in_stream or self.field.holds_records
        )

    @property
    def is_growing_list(self) -> bool:
        return self.field.is_list and not (self.field.default or self.field.default.is_per_seat)

    @property
    def unseen(self) -> str:
        """The condition under which `seat` may not see it."""
        if self.sight is Sight.HIDDEN:
            return "True"
        if self.sight is Sight.TRACKED:
            return f"is_unseen({self.path}, index, seat)"
        return f"not {self.guard}.is_seen_by(seat)" if self.sight is Sight.GUARDED else f"{self.owner} != seat"

    @cached_property
    def box(self) -> str | None:
        piece = self.field.mark(Piece)
        return piece.box if piece else None


def spots_in(game_class: type) -> list[Spot]:
    """Every field of the state, lists of records included. A faulty declaration raises `TypeError`."""
    declared = {field.name: field for field in fields_of(game_class)}
    for own in fields_of(Game) if issubclass(game_class, Game) else ():
        if (
            own.name != "settings"
            and not own.holds_numbers
            and (declared[own.name].type, declared[own.name].is_list) != (own.type, False)
        ):
            raise TypeError(f"{game_class.__name__}.{own.name} is a field that every game has: choose another name")
    spots = spots_within(game_class)
    for spot in spots if not issubclass(game_class, BoardGame) else ():
        if is_subclass(spot.field.type, Part):
            raise TypeError(f"{spot.label} is a part of a BoardGame: write `class {game_class.__name__}(BoardGame)`")
    unmarked = list(dict.fromkeys(spot.label for spot in spots if spot.sight is None and not spot.field.holds_records))
    if unmarked:
        others = f". Nor do{'es' * (len(unmarked) == 2)} {', '.join(unmarked[1:])}" if unmarked[1:] else ""
        raise TypeError(
            f"{unmarked[0]} does not say who may see it: write Public[...], Private[...] or Hidden[...]{others}"
        )
    return spots


def spots_within(record_class: type) -> list[Spot]:
    """Of any record, by itself. Whose it is may be unknown."""
    return list(_walked(record_class))


@cached
def _walked(record_class: type) -> tuple[Spot, ...]:
    return tuple(_walk(record_class, "self", None))


@cached
def parts_in(game_class: type) -> tuple[Spot, ...]:
    """The description of a game's parts, which views, learning, findings and the table all read."""
    return tuple(spot for spot in spots_in(game_class) if is_subclass(spot.field.type, Part))


def _walk(record_class: type, holder: str, outer: Spot | None, above: tuple[type, ...] = ()) -> Iterator[Spot]:
    if record_class in above and outer:
        raise TypeError(f"{outer.label} holds the {record_class.__name__} that it lies in: keep a seat or a position")
    above = (*above, record_class)
    for field in fields_of(record_class):
        if field.is_link:
            continue
        spot = _spot(record_class, field, holder, outer)
        yield spot
        if field.holds_records and field.is_list:
            row = f"a_{field.type.__name__}_{len(spot.loops)}"
            loop = f"for {row}_number, {row} in enumerate({spot.path}):"
            owner = f"{row}_number" if field.default.is_per_seat and spot.owner == "index" else spot.owner
            yield from _walk(field.type, row, replace(spot, loops=(*spot.loops, loop), owner=owner), above)
        elif field.holds_records:
            yield from _walk(field.type, spot.path, spot, above)
        elif issubclass(above[0], Game):
            _check(spot)


def _spot(record_class: type, field: Field, holder: str, outer: Spot | None) -> Spot:
    label, own = f"{record_class.__name__}.{field.name}", field.mark(Sight)
    sight, guard = (outer.sight, outer.guard) if outer else (None, None)
    if own and sight in (None, Sight.PUBLIC):
        sight, guard = own, holder
        if own is Sight.GUARDED and not hasattr(record_class, "is_seen_by"):
            raise TypeError(f"{label} is Guarded, so {record_class.__name__} needs is_seen_by(seat)")
    elif own and own not in (Sight.PUBLIC, sight):
        raise TypeError(f"{label} is one kind of secret inside another: mark only one of them")
    if own and is_subclass(field.type, Zone | DicePool) and (own is not Sight.PUBLIC or not _is_open(field)):
        raise TypeError(f"{label} needs no mark: a Deck, a Hand, a Pile and SecretDice each say who sees them")
    part = outer if outer and is_subclass(outer.field.type, Part) else outer and outer.part
    if own is Sight.TRACKED and part and _is_open(part.field):
        sight = Sight.PUBLIC
    owner = (outer and outer.owner) or ("index" if field.is_list and field.default.is_per_seat else None)
    is_stream = field.type is Dice
    if is_stream and sight is not Sight.HIDDEN:
        raise TypeError(f"{label} must be Hidden[Dice], or players could foresee every roll")
    loops, is_in_stream = (outer.loops, outer.is_stream) if outer else ((), False)
    is_loose = bool(outer and (outer.is_in_growing_list or _is_loose(outer)))
    return Spot(field, label, loops, holder, sight, owner, guard, is_stream, is_in_stream, part, is_loose)


def _is_open(part: Field) -> bool:
    options = part.options.values.get("each") if part.options and part.is_list else part.options
    sight = (options and options.values.get("seen_by")) or getattr(part.type, "usual_sight", None)
    return sight == "everyone" or part.type is DicePool


def _is_loose(spot: Spot) -> bool:
    """Whether its records may come and go, or be replaced."""
    is_a_boards = spot.part is not None and spot.field.name == "spaces"
    is_set = spot.field.options is not None or spot.field.is_seated or is_a_boards
    return spot.field.is_replaced or (spot.field.is_list and not is_set)


def _check(spot: Spot) -> None:
    inner = marks_within(spot.field.type) if spot.field.is_value else ()
    if any(isinstance(mark, Piece | Sight) and mark not in (Sight.PUBLIC, spot.sight) for mark in inner):
        raise TypeError(f"{spot.label} has secrets or pieces inside it: make it a class, or a list of one class")
    if spot.sight in (Sight.PRIVATE, Sight.SEALED, Sight.COMMITMENT) and spot.owner is None:
        raise TypeError(
            f"{spot.label} belongs to no seat: put it in a list with an item for each seat, or mark it Hidden"
        )
    if spot.sight is Sight.SEALED and spot.box:
        raise TypeError(f"{spot.label} cannot seal a piece: seal its name, and move it at the reveal")
