"""Keeps a bot from some choices, or holds it to them, for an experiment. A `Steer` is in the subset."""

from typing import NamedTuple

from playbench.engine.state.runnable import Runnable
from playbench.kit.messages import Move
from playbench.kit.state.records import NOTHING, Record, filled

MOST_BANS, MOST_URGES = 4, 2


class Steer(Record):
    """Its lists hold subjects, as `engine_subjects` numbers them, or NOTHING."""

    bans: list[int] = filled(MOST_BANS, NOTHING)
    urges: list[int] = filled(MOST_URGES, NOTHING)
    times: int
    """How often each urge is enforced."""
    patience: int
    """The offers of the first urge that are left to the bot before that."""
    wastes: bool
    """In place of the urged move, the bot must make the other that it likes least."""
    offers: int
    enforced: list[int] = filled(MOST_URGES, 0)

    def begin(self) -> None:
        self.offers = 0
        for at in range(MOST_URGES):
            self.enforced[at] = 0

    def narrow(self, game: Runnable, seat: int, moves: list[Move]) -> bool:
        """Leave only the moves that the seat may make, and never none. Gives whether this is the move to waste."""
        for ban in self.bans:
            if ban != NOTHING:
                _keep(game, seat, moves, ban, False)
        for at, urge in enumerate(self.urges):
            if urge != NOTHING and self.enforced[at] < self.times and is_a_choice(game, seat, moves, urge):
                self.offers += at == 0
                if at > 0 or self.offers > self.patience:
                    self.enforced[at] += 1
                    _keep(game, seat, moves, urge, not self.wastes)
                    return self.wastes
        return False


class Steering(NamedTuple):
    """What a `Steer` is to hold, as a plain value."""

    bans: tuple[int, ...] = ()
    urges: tuple[int, ...] = ()
    times: int = 1
    wastes: bool = False

    def as_record(self) -> Steer:
        steer = Steer(times=self.times, wastes=self.wastes)
        steer.bans[: len(self.bans)], steer.urges[: len(self.urges)] = self.bans, self.urges
        return steer


def _names(game: Runnable, seat: int, move: Move, subject: int) -> bool:
    return any(named == subject for named in game.engine_subjects(seat, move))


def is_a_choice(game: Runnable, seat: int, moves: list[Move], subject: int) -> bool:
    """Whether some of the moves name it, and some do not."""
    return 0 < sum(_names(game, seat, move, subject) for move in moves) < len(moves)


def _keep(game: Runnable, seat: int, moves: list[Move], subject: int, if_named: bool) -> None:
    kept = 0
    for move in moves:
        if _names(game, seat, move, subject) == if_named:
            moves[kept] = move
            kept += 1
    while 0 < kept < len(moves):
        moves.pop()
