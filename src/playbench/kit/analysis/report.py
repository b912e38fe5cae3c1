"""What a game adds to its own report, its odds and its solver. It may use any Python."""

from collections.abc import Callable, Iterator
from typing import Any, ClassVar, Generic

from playbench.kit.analysis.charts import Chart
from playbench.kit.analysis.measures import Concern, Measures, PlayedGame
from playbench.kit.analysis.questions import BadQuestionError, Odds, OddsTable, Puzzle, Solution
from playbench.kit.flow.game import SettingsT


class Analysis(Generic[SettingsT]):
    """Reads each finished game's events, and says what to draw and what to warn of."""

    odds_example: ClassVar[str] = ""
    """A question that `odds` can answer. Without one, the game takes no questions."""

    def __init__(self, settings: SettingsT, players: int) -> None:
        self.settings = settings
        self.players = players

    def measure(self, game: PlayedGame, measures: Measures) -> None:
        """Take one game's figures."""

    def charts(self) -> Iterator[Chart]:
        return iter(())

    def concerns(self) -> Iterator[Concern]:
        return iter(())

    def odds_tables(self) -> Iterator[OddsTable]:
        """What `odds` shows when it is asked no question."""
        return iter(())

    def odds(self, question: str, new_game: Callable[[], Any]) -> Odds:
        """Read a question, or raise `BadQuestionError`. `new_game` makes a state of the rules, before `setup`."""
        raise NotImplementedError("an analysis with an odds_example needs an odds method")

    def solve(self, puzzle: Puzzle, new_game: Callable[[], Any]) -> Solution:
        """Work out best play, or raise `BadQuestionError`. `new_game` is as for `odds`."""
        raise BadQuestionError("This game has no solver. `playtest` measures how bots fare in it.")
