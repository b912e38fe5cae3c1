"""Makes a game's state as it is before set-up, with every part told where it lies."""

from collections.abc import Iterator
from typing import Any

from playbench.engine.state.field_use import ANY_ZONE
from playbench.engine.state.runnable import Runnable
from playbench.errors import BadInputError
from playbench.kit.flow.board_game import BoardGame
from playbench.kit.names import plain_name
from playbench.kit.parts.part import EVERYBODY, Part, Placing
from playbench.kit.parts.player import Player
from playbench.kit.parts.zones.zone import Zone
from playbench.kit.state.copying import seat_players
from playbench.kit.state.records import NOBODY, fields_of
from playbench.kit.state.settings import Settings, number_rows
from playbench.kit.wording import in_words


def blank_state(rules: type[Runnable], settings: Settings, players: int) -> Runnable:
    state = rules(settings=settings, seat_count=players)
    seat_players(state, players)
    if isinstance(state, BoardGame):
        _attach_parts(state)
    return state


def _attach_parts(game: Any) -> None:
    for table in game.engine_tables.values():
        number_rows(getattr(game.settings, table))
    for cell in type(game.settings).engine_vocabulary.read(game.settings):
        raise BadInputError(f"{cell.table}, row {cell.row + 1}, column {cell.column}: {cell.reason}")
    game.trail.game, game.trail.has_secret_choice = game, False
    waiting, stacks = list(_parts_in(game, game, NOBODY, "")), 0
    while waiting:  # a board's spaces may hold parts of their own
        for part, placing in waiting:
            if isinstance(part, Zone):
                is_shown = not game.engine_shown_zones.isdisjoint({placing.label.partition(".")[2], ANY_ZONE})
                part.stack.watchers = EVERYBODY * is_shown
                part.stack.game, part.stack.number, stacks = game, stacks, stacks + 1
        for part, placing in waiting:
            part._attach(placing)
        boards = [(part._plain(), placing) for part, placing in waiting if hasattr(part, "spaces")]
        for space in (space for spaces, _ in boards for space in spaces.values()):
            seat_players(space, game.seat_count)
        waiting = [
            found
            for spaces, placing in boards
            for name, space in spaces.items()
            for found in _parts_in(game, space, placing.owner, f" at {name}")
        ]


def _parts_in(game: Any, record: Any, owner: int, suffix: str) -> Iterator[tuple[Part, Placing]]:
    for field in (field for field in fields_of(type(record)) if field.holds_records):
        held, options = getattr(record, field.name), field.options
        options = options.values["each"] if options and field.is_list else options
        for at, inner in enumerate(held if field.is_list else [held]):
            seat = at if field.is_list and field.default.is_per_seat else owner
            own_suffix = f" {at + 1}{suffix}" if field.is_list and not field.default.is_per_seat else suffix
            if isinstance(inner, Player):
                inner.seat = seat
            if isinstance(inner, Part):
                label, name = f"{type(record).__name__}.{field.name}", in_words(plain_name(field.name)) + own_suffix
                yield inner, Placing(game, label, name, seat, record, options.values if options else {})
            elif inner is not None:
                yield from _parts_in(game, inner, seat, own_suffix)
