"""Declarations of parts that cannot work. Each message begins with the field, by which `check` finds its line."""

from collections.abc import Sequence
from typing import Any, Final, get_args

from playbench.engine.state.declarations import Spot
from playbench.kit.flow.board_game import BoardGame
from playbench.kit.messages import MAX_SEATS
from playbench.kit.parts.boards.board import Board
from playbench.kit.parts.boards.network import Network
from playbench.kit.parts.dice_pool import DicePool
from playbench.kit.parts.part import Part, PartOf
from playbench.kit.parts.player import Player
from playbench.kit.parts.zones.zone import Zone
from playbench.kit.state.records import Record, fields_of, is_subclass

_MAKERS: Final = {Zone: ("zone",), Board: ("squares", "hexes"), Network: ("joined_by",), DicePool: ("dice_pool",)}
_FOR_AUTHORS: Final = (
    "counted_pieces",
    *("players", "phases", "teams", "is_cooperative", "moves", "score_unit", "move_limit", "starter", "direction"),
    *("setup", "start_turn", "finish_turn", "score", "tiebreak", "team", "role", "grant", "guess"),
    *("may_move", "legal_moves", "apply"),
)


def check_names(rules: type) -> None:
    taken = {*dir(BoardGame), *(field.name for field in fields_of(BoardGame)), "sealed"} - {*_FOR_AUTHORS}
    for base in rules.__mro__[: rules.__mro__.index(BoardGame)]:
        for name in (*vars(base), *vars(base).get("__annotations__", ())):
            if name in taken and not name.startswith("_") and "settings_class" not in vars(base):
                raise TypeError(f"{base.__name__}.{name} has a name that every BoardGame uses: choose another")


def check_teams(rules: Any) -> None:
    teams, label = rules.teams, f"{rules.__name__}.teams"
    if not isinstance(teams, tuple) or not all(isinstance(name, str) for name in teams):
        raise TypeError(f'{label} must be a tuple of names, as in `teams = ("Town", "Wolves")`')
    if teams and not 1 < len(set(teams)) == len(teams) <= MAX_SEATS:
        raise TypeError(f"{label} must have 2 to {MAX_SEATS} different names. For one team, set is_cooperative = True")
    if teams and rules.is_cooperative:
        raise TypeError(f"{label} cannot go with is_cooperative: a traitor is a team of its own")


def check_fields(record_class: type, above: Sequence[type] = ()) -> None:
    for field in fields_of(record_class):
        label, held = f"{record_class.__name__}.{field.name}", field.type
        is_players = issubclass(record_class, BoardGame) and field.name == "players"
        if is_players and not (field.is_list and is_subclass(held, Player)):
            raise TypeError(f"{label} must be a list of your own subclass of Player")
        if field.is_link or is_players:
            pass
        elif _mentions(held, Player):
            raise TypeError(f"{label} cannot keep a player: make it a `Public[Seat]`, and store `me.seat`")
        elif _mentions(held, Part):
            _check_part(label, field)
        elif field.options and (field.options.maker != "several" or not field.holds_records):
            raise TypeError(f"{label} is no part, so it cannot have {field.options.maker}()")
        if field.holds_records and held not in above and not held.__module__.startswith("playbench.kit"):
            check_fields(held, (*above, record_class))
        elif is_subclass(held, Board | Network):
            check_fields(held.item_class, (*above, record_class))


def _mentions(declared: Any, base: type) -> bool:
    return is_subclass(declared, base) or any(_mentions(inner, base) for inner in get_args(declared))


def _check_part(label: str, field: Any) -> None:
    if not is_subclass(field.type, Part) or (field.is_list and not (field.options or field.is_seated)):
        raise TypeError(f"{label} must be one part, or a list of them with `= several(n)`")
    if issubclass(field.type, PartOf) and not hasattr(field.type, "generic"):
        raise TypeError(f"{label} must say what it holds, as in `{field.type.__name__}[Card]`")
    options = field.options.values["each"] if field.options and field.is_list else field.options
    makers = next((names for base, names in _MAKERS.items() if issubclass(field.type, base)), ())
    if options and options.maker not in makers:
        raise TypeError(f"{label} cannot have {options.maker}(){f': use {makers[0]}()' * bool(makers)}")


def check_places(parts: Sequence[Spot]) -> None:
    """A part must be there from the start."""
    for part in parts:
        item: Any = getattr(part.field.type, "item_class", None)
        if issubclass(part.field.type, Zone) or (
            issubclass(part.field.type, Board) and not part.options.get("columns")
        ):
            for field in (one for one in (fields_of(item) if is_subclass(item, Record) else ()) if one.is_seated):
                raise TypeError(
                    f"{item.__name__}.{field.name} is made during play, so it cannot be per_seat(): use filled(4, 0)"
                )
        outer = part.part
        if outer and issubclass(outer.field.type, Board) and not outer.options.get("columns"):
            raise TypeError(f"{part.label} lies on a board that grows: keep a row there, as `Public[Tile | None]`")
        if part.is_in_growing_list:
            raise TypeError(f"{part.label} lies in a list that grows: give that list `= several(n)`")
