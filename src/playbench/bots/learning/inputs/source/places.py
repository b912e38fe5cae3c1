"""Where each field lies in a view, and what its declaration says that it holds."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Final, get_args

from playbench.bots.learning.inputs.glossary import NUMBER, PIECE, key_of, sort_of
from playbench.engine.loaded_game import LoadedGame
from playbench.engine.survey import Survey
from playbench.kit.flow.board_game import BoardGame
from playbench.kit.flow.game import Game
from playbench.kit.messages import Argument, Named
from playbench.kit.parts.boards.board import Space
from playbench.kit.parts.dice import Dice
from playbench.kit.parts.with_state import WithState
from playbench.kit.state.records import NOTHING, Field, fields_of, is_subclass
from playbench.kit.state.secrets import Piece, Sight
from playbench.kit.state.settings import Row

_IDLE: Final = {
    Game: ("seat_count", "over"),
    BoardGame: ("trail", "sealed"),
    Space: ("x", "y"),
    WithState: ("kind", "serial"),
}
"""Fields that tell nothing, or that are read in another way."""


@dataclass(frozen=True)
class Place:
    """A record somewhere in the view, as pieces of source."""

    record: type
    survey: Survey
    path: str = "view"
    key: str = ""
    depth: int = 0
    is_hidden: bool = False
    owner: str = ""
    """The seat whose it is."""
    is_on_a_board: bool = False

    def fields(self) -> Iterator[Field]:
        for field in fields_of(self.record):
            is_idle = any(issubclass(self.record, base) and field.name in names for base, names in _IDLE.items())
            if not (field.is_link or field.type is Dice or is_idle):
                yield self.survey.field(self.record, field)

    def hides(self, field: Field) -> bool:
        return self.is_hidden or field.mark(Sight) is Sight.HIDDEN

    def key_for(self, field: Field) -> str:
        own = key_of(self.record.__name__ if self.depth else "", field.name)
        return f"mix({self.key}, {own})" if self.key else str(own)

    def variable(self, role: str, field: Field) -> str:
        """For a loop over the field."""
        return f"{role}{self.depth}_{field.name}"

    def inner(self, field: Field, path: str, key: str, owner: str = "") -> "Place":
        return Place(
            field.type,
            self.survey,
            path,
            key,
            self.depth + 1,
            self.hides(field),
            self.owner or owner,
            self.is_on_a_board,
        )

    def at(self, record: type, path: str, key: str) -> "Place":
        """A space, or a piece in play."""
        return replace(self, record=record, path=path, key=key, depth=self.depth + 1, is_on_a_board=True)


def is_per_seat(field: Field) -> bool:
    return bool(field.is_list and field.default.is_per_seat)


def can_grow(field: Field) -> bool:
    return field.is_list and not (field.default or field.default.is_per_seat)


def sort_in(field: Field) -> int:
    sort = sort_of(field.type, field.marks)
    return PIECE if sort == NUMBER and field.mark(Piece) else sort


def is_amount(field: Field) -> bool:
    """A bare number that starts as NOTHING stands for something, and is no amount."""
    first = field.default[0] if field.is_list and field.default else field.default
    return field.holds_numbers and sort_in(field) == NUMBER and first != NOTHING


def named_by(marks: tuple[object, ...]) -> str | None:
    return next((mark.names for mark in marks if isinstance(mark, Named)), None)


def names_a_row(game: LoadedGame, argument: Argument) -> bool:
    """Of a data table. Any other name is taken for a space's."""
    setting: Any = game.settings_class.model_fields.get(named_by(argument.marks) or "")
    return setting is not None and any(is_subclass(held, Row) for held in get_args(setting.annotation))


def names_a_space(game: LoadedGame, argument: Argument) -> bool:
    return named_by(argument.marks) is not None and not names_a_row(game, argument)


class Tables:
    """The settings that `Named` marks refer to, numbered as the written code meets them."""

    def __init__(self) -> None:
        self.names: list[str] = []

    def number(self, marks: tuple[object, ...]) -> int:
        return self.number_of(named_by(marks))

    def number_of(self, name: str | None) -> int:
        if name is not None and name not in self.names:
            self.names.append(name)
        return NOTHING if name is None else self.names.index(name)
