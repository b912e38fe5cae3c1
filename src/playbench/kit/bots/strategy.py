"""What a game may tell the bots about playing it well."""

from typing import Any, ClassVar, Generic, TypeVar

from playbench.kit.flow.game import Game
from playbench.kit.flow.messages import Move
from playbench.kit.parts.dice import Dice
from playbench.kit.state.records import Record, link
from playbench.kit.state.settings import Settings

GameT = TypeVar("GameT", bound=Game[Any])
WeightsT = TypeVar("WeightsT", bound=Settings)


class Strategy(Record, Generic[GameT, WeightsT]):
    """Rates moves for the `heuristic` bot, and guides `search`.

    Its own fields are scratch space for one decision. Ratings and evaluations are in points.
    """

    horizon: ClassVar[int] = 0
    """Search plays this many rounds ahead and then calls `evaluate`. With 0 it plays to the end."""
    doubt: ClassVar[float] = 1.0
    """How far a rating can easily be wrong. Search spends little on moves several doubts below the best."""
    carelessness: ClassVar[float] = 4.0
    """The easy bot misjudges each move by up to this many doubts."""
    decisive_lead: ClassVar[float] = 5.0
    """A lead of this many points wins about three games in four."""

    weights: WeightsT = link()

    def prepare(self, game: GameT, seat: int, dice: Dice) -> None:
        """Work out, once a decision, whatever `rate` needs."""

    def rate(self, game: GameT, seat: int, move: Move) -> float:
        """How good a legal move looks. The heuristic bot plays the best, and breaks ties at random."""
        return 0.0

    def evaluate(self, game: GameT, seat: int) -> float:
        """The seat's likely final score. Only the differences between seats matter."""
        return game.score(seat) / game.score_unit
