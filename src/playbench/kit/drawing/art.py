"""How a game looks in the browser. Art is ordinary Python, and is given only what a seat may know."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Any, ClassVar, Generic, Literal, TypeVar

from playbench.kit.bots.python_bot import EarlierGame
from playbench.kit.draw import Shape, enclose
from playbench.kit.drawing.picking import Faces, Picker
from playbench.kit.flow.game import Game
from playbench.kit.messages import Event, Move
from playbench.kit.wording import capitalised

GameT = TypeVar("GameT", bound=Game[Any])
MoveT = TypeVar("MoveT", bound=Move)


class Area(StrEnum):
    """Where a panel goes on a wide screen. A phone shows the panels in the order given."""

    BOARD = "board"
    """As large as fits."""
    SHELF = "shelf"
    """In a row below the board."""
    FOCUS = "focus"
    """Beside the board, above the log. Draw it about 300 wide."""
    SUPPLY = "supply"
    """Beside the board, below the log. Draw it about 300 wide."""
    SEATS = "seats"
    """On the board's other side. Draw it about 260 wide."""
    TABS = "tabs"
    """Below the seats, one at a time, with its label on a tab. Draw it about 300 wide."""


@dataclass(frozen=True)
class Panel:
    """A picture. `label` names it for screen readers, and must differ from the other panels'."""

    area: Area
    label: str
    across: float
    down: float
    shape: Shape


@dataclass(frozen=True)
class Tabletop:
    """All that a seat is shown at one moment."""

    panels: Sequence[Panel] = ()
    prompt: str = ""
    """What the seat can do now. Without it, the page says whose move it is."""
    pause: float = 0.7
    """Seconds for which it is shown before the next picture, if that is already waiting."""
    is_selecting: bool = False
    """The seat's last move only picked something up, so Cancel and Escape undo it."""


@dataclass(frozen=True)
class Choice:
    """How a legal move is offered."""

    label: str
    note: str = ""
    """Its cost or its odds."""
    is_button: bool = False
    """Show a button even though the move can be made by touch."""
    is_minor: bool = False
    """Its button is plain, as for passing."""
    asks_first: bool = False
    """A touch shows the label and the note, and a second one makes the move."""


@dataclass(frozen=True)
class Hint:
    """How the table and the print show a field, a table, a column or a type of card. All is optional."""

    label: str = ""
    where: Literal["", "top", "middle", "bottom"] = ""
    """Among the shared parts. A player's field usually lies on their mat."""
    style: Literal["", "pile", "row", "fan"] = ""
    colour: str = ""
    icon: str = ""
    layout: str = ""
    theme: str = ""
    template: str = ""
    is_hidden: bool = False
    """For what only the rules need."""


@dataclass(frozen=True)
class Scene(Generic[GameT]):
    """One moment, as one seat knows it. A spectator's seat is NOBODY."""

    view: GameT
    seat: int
    names: Sequence[str]
    waiting: Sequence[int]
    """The seats that may move."""
    moves: Sequence[Move]
    """This seat's legal moves."""
    events: Sequence[Event]
    latest: Sequence[Event]
    """The end of `events`: those of the last move that this seat heard of."""
    has_memory_aid: bool
    bots: Sequence[str | None] = ()
    """At a table, the bot that plays each seat, or None."""
    earlier: Sequence[EarlierGame] = ()
    """In a game with bots of its own, what this seat heard in the games that this one is a rematch of."""
    touched: set[int] = field(default_factory=set)
    pickers: dict[str, Picker] = field(default_factory=dict)

    @cached_property
    def _positions(self) -> dict[Move, int]:
        return {move: position for position, move in enumerate(self.moves)}

    def allows(self, move: Move) -> bool:
        """Whether this seat may make the move now."""
        return move in self._positions

    def moves_of(self, *kinds: type[MoveT]) -> list[MoveT]:
        """This seat's legal moves of those kinds."""
        return [move for move in self.moves if isinstance(move, kinds)]

    def count_latest(self, *kinds: type[Event]) -> int:
        """How many of the `latest` events are of those kinds."""
        return sum(isinstance(event, kinds) for event in self.latest)

    def events_since(self, kind: type[Event]) -> Sequence[Event]:
        """The last event of that kind and all that came after it, or every event if there is none."""
        starts = (at for at in reversed(range(len(self.events))) if isinstance(self.events[at], kind))
        return self.events[next(starts, 0) :]

    def target(self, outline: Shape, *moves: Move) -> Shape:
        """Light up an unstyled outline, which makes those of the moves that are legal. If none is, draw nothing.

        A legal move with no target gets a button.
        """
        positions = [self._positions[move] for move in moves if move in self._positions]
        self.touched.update(positions)
        return enclose(f' data-moves="{" ".join(map(str, positions))}"', [outline]) if positions else Shape()

    def draggable(self, shape: Shape, pick_up: Move | None = None) -> Shape:
        """Dragging the shape makes the move `pick_up`, if any, and then touches the target that it is dropped on."""
        if pick_up is not None and not self.allows(pick_up):
            return shape
        return enclose(f' data-drag="{"" if pick_up is None else self._positions[pick_up]}"', [shape])

    def picker(self, key: str, dials: Sequence[str], options: Mapping[Faces, Move | None]) -> Picker:
        """Dials that turn on the page, among the options whose move is legal or None. They start at the first.

        They stay as they are from one picture to the next, while the key and that option do.
        """
        legal = [
            (faces, position)
            for faces, move in options.items()
            if (position := None if move is None else self._positions.get(move)) is not None or move is None
        ]
        self.touched.update(position for _, position in legal if position is not None)
        self.pickers[key] = Picker(key, dials, legal)
        return self.pickers[key]


class Art(Generic[GameT]):
    """One is made for each table, so it may keep what it has drawn. Without `draw`, the table is laid out for you."""

    backdrop: ClassVar[str] = "#33404a"
    """The dark colour of the table under the panels."""
    accent: ClassVar[str] = "#1c6b62"
    """For buttons, under white text."""
    memory_aid: ClassVar[str] = ""
    """If remembering is part of the game, the label of the table option that does it for you."""
    quick_preset: ClassVar[str] = ""
    """The preset of a game that is started with one click, if the standard game is too long for that."""

    hints: ClassVar[Mapping[str, Hint]] = {}
    """By name. To draw one field yourself, add a method `draw_FIELD(scene, seat)` that returns a `Panel`."""

    def __init__(self, settings: Any) -> None:
        self.settings = settings

    def cover(self) -> Shape:
        """The game's picture on the home page, 480 across and 270 down."""
        return Shape()

    def primer(self) -> Sequence[str]:
        """How to play, in a few short sentences, for someone's first game."""
        return ()

    def draw(self, scene: Scene[GameT]) -> Tabletop:
        return Tabletop()

    def choice(self, scene: Scene[GameT], move: Move) -> Choice:
        return Choice(capitalised(move.text(self.settings, scene.names)))

    def log_line(self, event: Event, names: Sequence[str]) -> str:
        """An event as the log gives it."""
        return event.text(self.settings, names)

    def is_logged(self, event: Event, has_memory_aid: bool) -> bool:
        """Whether the log has a line for an event."""
        return True

    def forget(self, view: GameT, seat: int) -> None:
        """At a table with no memory aid, rub out of a view what the seat must remember unaided."""
