"""What a game may tell the bots about playing it well."""

from typing import Any, ClassVar, Generic, TypeVar

from playbench.kit.flow.game import Game
from playbench.kit.messages import Move
from playbench.kit.parts.dice import Dice
from playbench.kit.state.records import Record, link
from playbench.kit.state.settings import Settings

GameT = TypeVar("GameT", bound=Game[Any])
WeightsT = TypeVar("WeightsT", bound=Settings)


class Strategy(Record, Generic[GameT, WeightsT]):
    """Rates moves for the `heuristic` bot, in points, and guides search. Its fields are scratch space."""

    horizon: ClassVar[int] = 0
    """Search plays this many rounds ahead, then calls `evaluate`. With 0 it plays to the end."""
    doubt: ClassVar[float] = 1.0
    """How far a rating can easily be wrong."""
    carelessness: ClassVar[float] = 4.0
    """The easy bot misjudges each move by up to this many doubts."""
    decisive_lead: ClassVar[float] = 5.0
    """A lead of this many points wins about three games in four."""

    weights: WeightsT = link()

    def prepare(self, game: GameT, seat: int, dice: Dice) -> None:
        """Runs once before each decision."""

    def rate(self, game: GameT, seat: int, move: Move) -> float:
        """How good a legal move looks. Read only what `seat` can see."""
        return 0.0

    def evaluate(self, game: GameT, seat: int) -> float:
        """The seat's likely final score. Only the differences between seats matter."""
        return game.score(seat) / game.score_unit
