"""What all parts share: each is told, once, where in the game it lies."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar, Final, Protocol, TypeVar

from playbench.kit.messages import MAX_SEATS, Event
from playbench.kit.names import suggestion
from playbench.kit.parts.dice import Dice
from playbench.kit.state.records import Record, cached
from playbench.kit.state.settings import Settings

T = TypeVar("T")

SPECTATOR: Final = 1 << MAX_SEATS
"""In a set of onlookers, which has bit n for seat n."""
EVERYBODY: Final = 2 * SPECTATOR - 1

Amount = int | str
"""A number, or the name of the setting that holds it."""


class Host(Protocol):
    """The game, as its parts know it."""

    seat_count: int
    shuffler: Dice
    dice: Dice
    log: Any
    trail: Any

    def announce(self, event: Event | str) -> None: ...

    def engine_stacks(self) -> Iterator[Any]: ...

    def engine_pieces_in_play(self) -> Iterator[Any]: ...


@dataclass(frozen=True)
class Placing:
    game: Any
    label: str
    """As in Player.hand."""
    name: str
    """As players read it."""
    owner: int
    holder: Record
    options: dict[str, Any]

    @property
    def settings(self) -> Settings:
        settings: Settings = self.game.settings
        return settings

    def rows(self, row_class: type) -> tuple[Any, ...]:
        return tuple(getattr(self.settings, self.game.engine_tables[row_class]))

    def amount(self, given: Amount) -> int:
        if isinstance(given, int):
            return given
        if not isinstance(found := getattr(self.settings, given, None), int):
            known = (name for name, value in self.settings if isinstance(value, int))
            raise TypeError(
                f"{self.label} names {given!r}, which is no number in the settings. {suggestion(given, known)}"
            )
        return found

    def column(self, row_class: Any, name: str) -> str:
        if name not in row_class.model_fields:
            hint = suggestion(name, row_class.model_fields)
            raise TypeError(f"{self.label} names the column {name!r}, which {row_class.__name__} lacks. {hint}")
        return name


class Part(Record):
    """A part of a `BoardGame` that the engine knows the meaning of."""

    stays_put: ClassVar[bool] = True

    def _attach(self, placing: Placing) -> None:
        """Fill in its links, and lay out what needs no luck. This is plain Python."""

    def _plain(self) -> Any:
        """As lists, dicts, names and numbers, with None for what is hidden. A record in it stays a record."""
        raise NotImplementedError


class PartOf(Part):
    """`Deck[Card]` is a class of its own, whose fields name `Card`."""

    def __class_getitem__(cls, item: Any) -> Any:
        return super().__class_getitem__(item) if isinstance(item, TypeVar) or item is Any else specialised(cls, item)  # type: ignore[misc]

    @classmethod
    def _specialise(cls, item: Any) -> tuple[tuple[type, ...], dict[str, Any]]:
        """More bases, and more annotations."""
        raise NotImplementedError


@cached
def specialised(generic: Any, item: Any) -> type:
    bases, annotations = generic._specialise(item)
    names = {"__annotations__": annotations, "__module__": generic.__module__, "item_class": item, "generic": generic}
    return type(generic.__name__, (*bases, generic), names)


def only_for_people(function: T) -> T:
    """Marks a function that writes lines which no bot reads. Compiled code leaves its calls out."""
    vars(function)["is_left_out"] = True
    return function


def audience_of(onlookers: int) -> int:
    """As the log has it: negative if spectators hear it too."""
    return onlookers | -SPECTATOR if onlookers & SPECTATOR else onlookers
