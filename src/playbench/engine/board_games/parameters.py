"""What a move's parameter can be, and how it passes between the method's value and the move's numbers."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import Annotated, Any, Final, Literal, get_args, get_origin

from playbench.engine.board_games.description import path_for
from playbench.engine.board_games.settings_class import names_setting, room_of, tables_in
from playbench.engine.state.declarations import Spot
from playbench.kit.messages import Argument, Named, Seat, UpTo
from playbench.kit.parts.boards.board import LONGEST_SIDE, SPAN, Space
from playbench.kit.parts.boards.network import Network
from playbench.kit.parts.player import Player
from playbench.kit.parts.with_state import WithState, row_class_in
from playbench.kit.parts.zones.zone import Zone
from playbench.kit.state.records import is_subclass, unwrap
from playbench.kit.state.settings import Row, Settings
from playbench.kit.wording import in_words

MOST_COPIES_IN_PLAY: Final = 256


@dataclass(frozen=True)
class Parameter:
    """In its pieces of source, {0} is its name, {game} the game, {me} the mover and {type} its class."""

    name: str
    type: Any
    arguments: dict[str, Any]
    """The move's, with their annotations."""
    options: str = ""
    """All that it can be. Empty if only a `require` can say."""
    encoded: Sequence[str] = ("{0}",)
    decoded: str = "{0}"
    noun: str = "something"
    is_piece: bool = False
    texts: dict[str, str] = field(default_factory=dict)
    """Changes to the move's text."""


def parameter(name: str, annotation: Any, settings: type[Settings], parts: Sequence[Spot]) -> Parameter:
    held, marks = unwrap(annotation)
    if is_subclass(held, Player):
        options = "[{0} for {0} in {game}.players if not {0}.is_out]"
        return Parameter(name, held, {name: Seat}, options, ["{0}.seat"], "{game}.players[{0}]", "somebody")
    if is_subclass(held, Row | WithState):
        return _of_a_table(name, held, settings, parts)
    if is_subclass(held, Space):
        spot, board = _holder_of(held, parts)
        number = Annotated[int, Named(names_setting(spot), _most_spaces(spot))]
        decoded = f"{board}.spaces[{board}._position_of({{0}})]"
        return Parameter(name, held, {name: number}, board, [f"{board}._number({{0}})"], decoded, "a space")
    argument = Argument(name, held, marks)
    if argument.is_seat:
        return Parameter(name, held, {name: annotation}, "range({game}.seat_count)", noun="somebody")
    if held is bool or get_origin(held) is Literal:
        return Parameter(name, held, {name: annotation}, repr((False, True) if held is bool else get_args(held)))
    if is_subclass(held, Enum):
        return Parameter(name, held, {name: annotation}, "{type}")
    is_counted, noun = any(isinstance(mark, UpTo) for mark in marks), "\N{HORIZONTAL ELLIPSIS}"
    return Parameter(name, held, {name: annotation}, f"range({argument.choices})" * is_counted, noun=noun)


def _of_a_table(name: str, held: Any, settings: type[Settings], parts: Sequence[Spot]) -> Parameter:
    row_class = row_class_in(held)
    table, noun = tables_in(settings)[row_class], in_words(row_class.__name__).removesuffix(" row")
    arguments: dict[str, Any] = {name: Annotated[int, Named(table, room_of(settings, table))]}
    noun = f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"
    if held is row_class:
        rows = f"{{game}}.settings.{table}"
        return Parameter(name, held, arguments, rows, ["{0}._position"], f"{rows}[{{0}}]", noun, is_piece=True)
    spot, holder = _holder_of(held, parts)
    if issubclass(spot.field.type, Network):
        return Parameter(name, held, arguments, holder, ["{0}.kind"], f"{holder}.spaces[{{0}}]", noun)
    arguments[f"{name}_serial"] = Annotated[int, UpTo(MOST_COPIES_IN_PLAY - 1)]
    in_play = "[one for one in {game}.engine_pieces_in_play() if isinstance(one, {type})"
    decoded = in_play + " and one.kind == {0} and one.serial == {0}_serial][0]"
    texts = {f"{{{name}}}": f"{{{name}}}{{{name}_serial:#}}"}
    return Parameter(name, held, arguments, in_play + "]", ["{0}.kind", "{0}.serial"], decoded, noun, texts=texts)


def _holder_of(held: type, parts: Sequence[Spot]) -> tuple[Spot, str]:
    """The part that holds such things, and source for it. Of a board that each player has, the mover's."""
    holders = [part for part in parts if getattr(part.field.type, "item_class", None) is held]
    if not holders:
        raise TypeError(f"no Board, Network or Pile of the game holds a {held.__name__}")
    first = holders[0]
    if issubclass(first.field.type, Zone):
        return first, ""
    if len(holders) > 1 or not (path := path_for(first, "{game}", "{me}")):
        raise TypeError(f"several boards hold a {held.__name__}, so a move cannot name one: give each its own class")
    return first, path


def _most_spaces(board: Spot) -> int:
    columns, rows = (board.field.options.values[name] if board.field.options else 1 for name in ("columns", "rows"))
    if not columns:
        return SPAN * SPAN
    return (LONGEST_SIDE if isinstance(columns, str) else columns) * (LONGEST_SIDE if isinstance(rows, str) else rows)
