"""What a group of players remembers of its earlier games."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Final

from playbench.engine.play.match import Match, is_told
from playbench.kit.bots.python_bot import EarlierGame
from playbench.kit.messages import read_events
from playbench.kit.state.records import NOBODY
from playbench.kit.state.values import number_of

MOST_GAMES: Final = 10
MOST_MOVES: Final = 5000
"""In all the games that are remembered, unless the last alone has more."""


@dataclass(frozen=True)
class PastGame:
    log: Sequence[int]
    """Every event, secret or not. Numbers can go to a process that has yet to load the game."""
    moves: int
    players: int

    @classmethod
    def of(cls, match: Match) -> "PastGame":
        return cls(list(match.state.log.words), len(match.history), match.version.players)


def can_hold(moves_in_each: Sequence[int]) -> bool:
    return len(moves_in_each) == 1 or (len(moves_in_each) <= MOST_GAMES and sum(moves_in_each) <= MOST_MOVES)


@dataclass(frozen=True)
class Memory:
    """A run of rematches, oldest first. At each, everyone moved one seat down, and the first seat to the last."""

    games: Sequence[PastGame] = ()
    _recalled: dict[int, tuple[EarlierGame, ...]] = field(default_factory=dict, compare=False, repr=False)

    def __reduce__(self) -> tuple[object, ...]:
        """A log holds only the number of a text, which another process has yet to meet."""
        events = (event for game in self.games for event in read_events(game.log)[0])
        return _received, (
            self.games,
            {one for event in events for one in vars(event).values() if isinstance(one, str)},
        )

    def after(self, game: PastGame) -> "Memory":
        """For the rematch of this game."""
        games = [*self.games, game]
        while not can_hold([kept.moves for kept in games]):
            del games[0]
        return Memory(games)

    def recalled_by(self, seat: int) -> tuple[EarlierGame, ...]:
        """What whoever is now in this seat heard. NOBODY is a spectator."""
        if seat not in self._recalled:
            self._recalled[seat] = tuple(
                _as_heard(game, seat, len(self.games) - position) for position, game in enumerate(self.games)
            )
        return self._recalled[seat]


def _received(games: Sequence[PastGame], texts: set[str]) -> Memory:
    for text in texts:
        number_of(text)
    return Memory(games)


def _as_heard(game: PastGame, seat: int, games_ago: int) -> EarlierGame:
    seats = tuple((now + games_ago) % game.players for now in range(game.players))
    then = NOBODY if seat == NOBODY else seats[seat]
    return EarlierGame(
        tuple(event for event, to in zip(*read_events(game.log), strict=True) if is_told(then, to)), seats
    )
