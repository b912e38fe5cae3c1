"""What a player touches to make each move."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Final

from playbench.engine.board_games.description import table_of
from playbench.engine.board_games.settings_class import names_setting
from playbench.engine.state.declarations import parts_in
from playbench.kit.drawing.art import Scene
from playbench.kit.messages import Argument, Move, Named, arguments_of, text_for_log
from playbench.kit.parts.boards.board import Board
from playbench.kit.parts.boards.network import Network
from playbench.kit.state.records import NOBODY
from playbench.kit.wording import capitalised, in_words
from playbench.pieces.contents import Holding, Map, Thing
from playbench.pieces.looks import Looks
from playbench.pieces.rows import Described

Steps = list[list[str]]
"""Names in the order of their touching. Those of one step may come in any order."""
_NEAREST_FIRST: Final = ("hand", "sites", "supply", "dice", "row", "heap")
_ROW, _COLUMN = re.compile("r|y|row"), re.compile("c|x|col|column")


def seat_name(seat: int) -> str:
    return f"seat {seat}"


def piece_name(thing: Thing, piece: Any, serial: int | None = None) -> str:
    return f"{thing.place} {text_for_log(piece)}" + f" {serial}" * (serial is not None)


def slot_name(thing: Thing, position: int) -> str:
    return f"{thing.place} #{position}"


@dataclass
class _Kind:
    """The legal moves of one class."""

    moves: list[Move]

    def values(self, argument: Argument) -> set[Any]:
        return {getattr(move, argument.name) for move in self.moves}


class Naming:
    """It adds to the `things` a row for whatever a move names first that lies nowhere on the table."""

    def __init__(self, looks: Looks, scene: Scene[Any], things: list[Thing]) -> None:
        self._looks, self._seat, self._things = looks, scene.seat, things
        self.steps: dict[Move, Steps] = {}
        for kind in dict.fromkeys(map(type, scene.moves)):
            own = _Kind([move for move in scene.moves if type(move) is kind])
            self.steps |= {move: self._steps_of(own, move) for move in own.moves}
        self.named = {name for steps in self.steps.values() for step in steps for name in step}

    def _steps_of(self, kind: _Kind, move: Move) -> Steps:
        arguments = arguments_of(type(move))
        if cell := self._on_a_grid(kind, move, arguments):
            return [[cell]]
        if spelt := self._spelt_out(move, arguments):
            return [[spelt]]
        held = [[piece_name(one, piece)] for one, piece in self._required(move)]
        found = [(self._names(kind, move, one), one) for one in arguments if not one.name.endswith("_serial")]
        # Pieces come before whom they are played on.
        steps = held + [names for names, _ in sorted(found, key=lambda pair: pair[1].is_seat) if names]
        return steps or [names for one in arguments[:1] if (names := self._offered(kind, move, one))]

    def _spelt_out(self, move: Move, arguments: Sequence[Argument]) -> str:
        """A card that is a tuple, such as a suit and a rank, may be named by its parts."""
        parts = Counter(getattr(move, one.name) for one in arguments)
        hands = (
            one for one in self._things if isinstance(one, Holding) and (one.owner, one.nature) == (self._seat, "hand")
        )
        cards = ((hand, card) for hand in hands for card in hand.pieces if isinstance(card, tuple))
        return next((piece_name(hand, card) for hand, card in cards if Counter(card) == parts), "")

    def _required(self, move: Move) -> list[tuple[Holding, int]]:
        """A card that the move needs, though it is no argument."""
        names: Sequence[tuple[str, str]] = getattr(move, "required_pieces", ())
        own = [one for one in self._things if isinstance(one, Holding) and one.owner == self._seat and one.table]
        return [
            (one, piece)
            for field, name in names[:1]
            for one in own
            for piece in set(one.pieces) - {None}
            if one.field == field and self._looks.cards[one.table][piece].title == name
        ]

    def _names(self, kind: _Kind, move: Move, argument: Argument) -> list[str]:
        value, named = (
            getattr(move, argument.name),
            next((one for one in argument.marks if isinstance(one, Named)), None),
        )
        if argument.is_seat:
            return [seat_name(value)]
        if named and (board := self._board_called(named.names)):
            return [piece_name(board, value)]
        owner, field, is_slot = getattr(move, "sources", {}).get(argument.name, ("", "", False))
        serial = getattr(move, f"{argument.name}_serial", None)
        seat = getattr(move, owner) if owner in (one.name for one in arguments_of(type(move))) else self._seat
        holdings = [one for one in self._things if isinstance(one, Holding)]
        declared = [one for one in holdings if one.field == field and one.owner in (seat, NOBODY)]
        if serial is not None:
            states = ((one, state) for one in holdings for state in one.extras if named and one.table == named.names)
            return [
                piece_name(one, value, serial)
                for one, state in states
                if (getattr(state, "kind", None), getattr(state, "serial", None)) == (value, serial)
            ]
        if declared and is_slot:
            return [slot_name(declared[0], value)]
        if not (declared or hasattr(move, "sources")) and (pile := self._pile_of_slots(move, argument)):
            return [slot_name(pile, value)]
        for one in declared or self._likely(holdings, move, named):
            pieces = [self._as_piece(one, part) for part in _parts(one, value)]
            wanted = [self._as_piece(one, part) for each in kind.values(argument) for part in _parts(one, each)]
            is_typed = (
                named.names == one.table
                if named
                else bool(declared)
                or one.nature == "dice"
                or not isinstance(value, int)
                or (not one.table and one.nature == "hand")
            )
            if is_typed and all(piece in one.pieces for piece in (pieces if declared else wanted)):
                return [piece_name(one, piece) for piece in pieces]
        return []

    def _likely(self, holdings: Sequence[Holding], move: Move, named: Named | None) -> list[Holding]:
        """A `BoardGame`'s move says where its pieces are, so one that does not only names a row, as a guess does."""
        natures = ("sites",) if hasattr(move, "sources") else _NEAREST_FIRST
        near = (
            one for one in holdings if one.nature in natures and (one.owner in (self._seat, NOBODY) or not one.table)
        )
        is_buying = re.search("buy|take|gain|draft|recruit|hire", type(move).__name__, re.IGNORECASE)
        return sorted(
            near,
            key=lambda one: (
                one.owner not in (self._seat, NOBODY),
                bool(is_buying) and one.owner != NOBODY,
                natures.index(one.nature),
            ),
        )

    def _as_piece(self, holding: Holding, value: Any) -> Any:
        if not holding.table:
            described = (one for one in holding.pieces if isinstance(one, Described))
            return next((one for one in described if one.name == getattr(value, "name", value)), value)
        if type(value) is int:
            return value
        titles = [card.title for card in self._looks.cards[holding.table]]
        return titles.index(name) if (name := getattr(value, "name", value)) in titles else value

    def _board_called(self, setting: str) -> Map | None:
        rules = self._looks.version.game.rules
        for part in parts_in(rules):
            kind = part.field.type
            if (issubclass(kind, Board) and names_setting(part) == setting) or (
                issubclass(kind, Network) and table_of(rules, kind) == setting
            ):
                maps = (one for one in self._things if isinstance(one, Map) and one.owner in (self._seat, NOBODY))
                return next((one for one in maps if one.field == part.field.name), None)
        return None

    def _pile_of_slots(self, move: Move, argument: Argument) -> Thing | None:
        namings = self._looks.version.subjects.namings
        piles = [
            one.pile.rpartition(".")[2]
            for one in namings
            if one.kind is type(move) and one.argument and one.argument.name == argument.name and one.pile
        ]
        return next((one for one in self._things if one.field in piles and one.owner in (self._seat, NOBODY)), None)

    def _on_a_grid(self, kind: _Kind, move: Move, arguments: Sequence[Argument]) -> str:
        """Of plain lists: by a row and a column, or by one number."""
        grid = next((one for one in self._things if isinstance(one, Map) and isinstance(one.board, list)), None)
        if grid is None:
            return ""
        width, cells = len(grid.board[0]), len(grid.board) * len(grid.board[0])
        row, column = (
            [getattr(move, one.name) for one in arguments if axis.fullmatch(one.name)] for axis in (_ROW, _COLUMN)
        )
        if row and column and type(row[0]) is type(column[0]) is int:
            return piece_name(grid, row[0] * width + column[0]) * (
                0 <= column[0] < width and 0 <= row[0] < len(grid.board)
            )
        is_a_cell = len(arguments) == 1 and re.search("cell|square|space|spot|pos|index|place", arguments[0].name)
        if is_a_cell and all(type(one) is int and 0 <= one < cells for one in kind.values(arguments[0])):
            return piece_name(grid, getattr(move, arguments[0].name))
        return ""

    def _offered(self, kind: _Kind, move: Move, argument: Argument) -> list[str]:
        named = next((one for one in argument.marks if isinstance(one, Named)), None)
        if not named or named.names not in self._looks.cards:
            return []
        label = capitalised(in_words(type(move).__name__))
        row = Holding(f"{label} {argument.name}", NOBODY, label, "row", named.names, sorted(kind.values(argument)))
        if row not in self._things:
            self._things.append(row)
        return [piece_name(row, getattr(move, argument.name))]


def _parts(holding: Holding, value: Any) -> Sequence[Any]:
    """A move may name several dice or cards at once."""
    return value if isinstance(value, tuple) and value not in holding.pieces else [value]
