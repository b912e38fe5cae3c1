"""The base class of every game's rules."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, ClassVar, Final, Generic

from typing_extensions import TypeVar

from playbench.kit.messages import Event, Move, write_event
from playbench.kit.parts.dice import Dice
from playbench.kit.state.records import NOTHING, Record, link
from playbench.kit.state.secrets import Hidden, Public
from playbench.kit.state.settings import Settings

SettingsT = TypeVar("SettingsT", bound=Settings, default=Settings)
MethodT = TypeVar("MethodT", bound=Callable[..., int])

EVERYONE: Final = -1


class Log(Record):
    """Where events go. It lies outside the state, and is off in the games that bots imagine."""

    is_on: bool
    is_for_people: bool
    """Whether parts write down what they do."""
    words: list[int] = link()


@dataclass(frozen=True)
class ScorePart:
    label: str
    is_bonus: bool


def points(label: str, *, bonus: bool = False) -> Callable[[MethodT], MethodT]:
    """Marks a method `(self, seat) -> int` as one part of the score, for the report. The parts must add up."""

    def mark(method: MethodT) -> MethodT:
        vars(method)["score_part"] = ScorePart(label, bonus)
        return method

    return mark


class Game(Record, Generic[SettingsT]):
    """A game's state and rules. It has `settings`, `seat_count`, `active`, `round` (from 1), `turns` (from 0), `over`,
    and two `Dice`: `shuffler` for decks and `dice` for rolls.
    """

    moves: ClassVar[tuple[type[Move], ...]] = ()
    """Every kind of move. Their order fixes the moves' numbers, so add new kinds at the end."""
    score_unit: ClassVar[int] = 1
    """How many units of `score` make one point, for games with fractions."""
    move_limit: ClassVar[int] = 10_000
    """A game still running after this many moves is cut short."""

    settings: SettingsT = link()
    log: Log = link()

    seat_count: Public[int]
    active: Public[int]
    round: Public[int] = 1
    turns: Public[int]
    over: Public[bool]
    shuffler: Hidden[Dice]
    dice: Hidden[Dice]

    def setup(self) -> None:
        """Lay the game out."""

    def may_move(self, seat: int) -> bool:
        """Whether the game is waiting for this seat. By default, only for `active`."""
        return seat == self.active

    def legal_moves(self, seat: int) -> Iterable[Move]:
        """Yield or return the moves of a seat that may move, from what that seat can see."""
        raise NotImplementedError("a game needs a legal_moves method")

    def apply(self, seat: int, move: Move) -> None:
        """Carry out a legal move. Set `over` to end the game."""
        raise NotImplementedError("a game needs an apply method")

    def score(self, seat: Any) -> int:
        """The seat's score so far. When the game is over, the highest wins."""
        raise NotImplementedError("a game needs a score method")

    def tiebreak(self, seat: Any) -> int:
        """Settles equal scores. Seats that are still level share the win."""
        return 0

    def role(self, seat: Any) -> int:
        """The seat's position in `Design.roles`. Deal roles with `shuffler` in `setup`, to tell them from seats."""
        return NOTHING

    def grant(self, seat: Any, item: int) -> None:
        """Hand a seat one of `Design.items` after set-up, so that a playtest can measure its worth."""
        raise NotImplementedError("a game that lists items needs a grant method")

    def guess(self, seat: int, dice: Dice) -> None:
        """Fill in plausible secrets for a bot that imagines the game from this seat's view."""

    def end_turn(self) -> None:
        """Count a turn and, unless the game is over, pass to the next seat. Reaching seat 0 starts a new round."""
        self.turns += 1
        if not self.over:
            self.active = (self.active + 1) % self.seat_count
            if self.active == 0:
                self.round += 1

    def announce(self, event: Event | str) -> None:
        """Tell everyone, spectators too."""
        if self.log.is_on:
            write_event(self.log.words, EVERYONE, event)

    def tell(self, seat: int, event: Event | str) -> None:
        """Tell one seat in secret."""
        if self.log.is_on:
            write_event(self.log.words, 1 << seat, event)


AnyGame = Game[Any]
