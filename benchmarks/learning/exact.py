"""Exact answers for Feint and Pig, to hold a bot against. They restate the rules, and use none of the games' code."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from itertools import product
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linprog

from playbench.engine.play.match import Match
from playbench.engine.version import Version
from playbench.kit import Bot, Dice, Knowledge, Move

Floats = NDArray[np.float64]
Numbers = NDArray[np.int64]


class Position(NamedTuple):
    """In Feint, as one seat sees it."""

    exchanges_left: int
    breath: int
    rival_breath: int

    def for_rival(self) -> "Position":
        return Position(self.exchanges_left, self.rival_breath, self.breath)


class Equilibrium(NamedTuple):
    policy: dict[Position, dict[str, float]]
    """One equilibrium. Some positions have others, so judge a bot by `feint_best_reply` and not by likeness."""
    shares: dict[Position, float]


FEINT_START: Final = Position(4, 1, 1)
_BREATH_GAINED: Final = {"parry": 0, "feint": 1, "lunge": -1}


def feint_moves(breath: int) -> list[str]:
    return [move for move, gain in _BREATH_GAINED.items() if breath + gain >= 0]


def _exchange(at: Position, mine: str, theirs: str) -> Position | float:
    """The next position, or the share of the win if the duel ends."""
    if {mine, theirs} == {"lunge", "feint"}:
        return float(mine == "lunge")
    own, rival = min(2, at.breath + _BREATH_GAINED[mine]), min(2, at.rival_breath + _BREATH_GAINED[theirs])
    return Position(at.exchanges_left - 1, own, rival) if at.exchanges_left > 1 else (own > rival) + (own == rival) / 2


def _payoffs(at: Position, share: Callable[[Position], float]) -> Floats:
    rows = [[_exchange(at, mine, theirs) for theirs in feint_moves(at.rival_breath)] for mine in feint_moves(at.breath)]
    return np.array([[share(end) if isinstance(end, Position) else end for end in row] for row in rows])


def feint_equilibrium() -> Equilibrium:
    """Every position that can arise, solved by backward induction. A shared win counts half."""
    found = Equilibrium({}, {})

    @cache
    def share(at: Position) -> float:
        payoffs = _payoffs(at, share)
        mine, theirs = payoffs.shape
        # The unknowns are each move's chance, and last the share that they secure against every reply.
        secured = np.column_stack([-payoffs.T, np.ones(theirs)])
        best = linprog([0] * mine + [-1], secured, np.zeros(theirs), [[1] * mine + [0]], [1])
        found.policy[at] = dict(zip(feint_moves(at.breath), np.abs(best.x[:-1]).tolist(), strict=True))
        found.shares[at] = float(best.x[-1])
        return found.shares[at]

    share(FEINT_START)
    return found


def feint_best_reply(policy: Callable[[Position], Mapping[str, float]]) -> float:
    """The share of wins of the best reply, which is 0.5 only against an equilibrium. A move left out is never made.

    For a bot whose play depends on its seat, take the mean of the answers for its two seats.
    """

    @cache
    def share(at: Position) -> float:
        mix = policy(at.for_rival())
        chances = np.array([mix.get(move, 0.0) for move in feint_moves(at.rival_breath)])
        if abs(chances.sum() - 1) > 1e-4:
            raise ValueError(f"The chances of the legal moves at {at.for_rival()} do not add up to 1: {mix}")
        return float((_payoffs(at, share) @ chances).max() / chances.sum())

    return share(FEINT_START)


def feint_matches(version: Version, seed: int = 0) -> Iterator[tuple[Position, int, Match]]:
    """Each position and seat, with a match that waits for it. As in a playtest, seat 1 moves after seat 0 seals."""
    reached, seen = [(FEINT_START, Match(version, seed))], {FEINT_START}
    for at, match in reached:
        sealed = match.fork()
        sealed.play(0, "parry")
        yield at, 0, match.fork()
        yield at.for_rival(), 1, sealed
        for moves in product(feint_moves(at.breath), feint_moves(at.rival_breath)):
            if isinstance(after := _exchange(at, *moves), Position) and after not in seen:
                seen.add(after)
                reached.append((after, later := match.fork()))
                for seat, move in enumerate(moves):
                    later.play(seat, move)


class PigSolution(NamedTuple):
    rolls: NDArray[np.bool_]
    """Whether to roll, by [own banked, rival banked, at risk]. With more at risk than it lists, hold."""
    shares: Floats
    """The chance to win as one's turn starts, by [own banked, rival banked]."""


def _pig_stages(target: int) -> Iterator[tuple[Numbers, Numbers]]:
    """The pairs of banked scores with each total, from the highest down. A stage leads only to itself and those."""
    for total in reversed(range(2 * target - 1)):
        own = np.arange(max(0, total - target + 1), min(total, target - 1) + 1)
        yield own, total - own


def _pig_holds(own: Numbers, rival: Numbers, rivals_shares: Floats, depth: int) -> Floats:
    """The chance to win by holding, by [at risk, pair]."""
    target, banked = len(rivals_shares), own + np.arange(depth + 6)[:, None]
    return np.where(banked >= target, 1.0, 1 - rivals_shares[rival, np.minimum(banked, target - 1)])


def _pig_turn(holds: Floats, bust: Floats | float, roll_chance: Floats | None = None) -> Floats:
    """The chance to win by [at risk, pair], given that after a 1. With no `roll_chance`, play is the best."""
    wins = holds.copy()
    for risk in reversed(range(len(holds) - 6)):
        roll = (bust + wins[risk + 2 : risk + 7].sum(axis=0)) / 6
        if risk == 0:
            wins[risk] = roll
        elif roll_chance is None:
            wins[risk] = np.maximum(roll, holds[risk])
        else:
            wins[risk] += roll_chance[:, risk] * (roll - holds[risk])
    return wins


@cache
def pig_optimal(target: int = 100) -> PigSolution:
    """Two-player Pig by value iteration. One must roll with nothing at risk, and hold to win."""
    rolls, shares = np.zeros((target,) * 3, np.bool_), np.full((target, target), 0.5)
    for own, rival in _pig_stages(target):
        depth = target - int(own[0])
        holds, change = _pig_holds(own, rival, shares, depth), 1.0
        while change > 1e-12:
            wins = _pig_turn(holds, 1 - shares[rival, own])
            change = np.abs(wins[0] - shares[own, rival]).max()
            shares[own, rival] = wins[0]
        rolls[own, rival, :depth] = (wins > holds)[:depth].T
    rolls[:, :, 0] = True
    rolls.flags.writeable = shares.flags.writeable = False
    return PigSolution(rolls, shares)


def pig_share(roll_chance: NDArray[Any]) -> float:
    """A policy's share of wins against the optimal one, over both seats.

    It is given by [own banked, rival banked, at risk], and its first two sizes are the target. The last may be any:
    with more at risk than it lists the policy holds, and with nothing at risk it rolls whatever it says.
    """
    target = len(roll_chance)
    mine, theirs = np.zeros((2, target, target))

    def line(policy: NDArray[Any], own: Numbers, rival: Numbers, rivals_shares: Floats) -> tuple[Floats, Floats]:
        """A turn wins with a chance of `base + slope * (the chance to win after a 1)`."""
        holds = _pig_holds(own, rival, rivals_shares, policy.shape[2])
        base, top = (_pig_turn(holds, bust, policy[own, rival].astype(float))[0] for bust in (0.0, 1.0))
        return base, top - base

    for own, rival in _pig_stages(target):
        base, slope = line(roll_chance, own, rival, theirs)
        their_base, their_slope = line(pig_optimal(target).rolls, rival, own, mine)
        mine[own, rival] = (base + slope * (1 - their_base - their_slope)) / (1 - slope * their_slope)
        theirs[rival, own] = their_base + their_slope * (1 - mine[own, rival])
    return float(mine[0, 0] + 1 - theirs[0, 0]) / 2


class OptimalPig(Bot[Any]):
    """Plays the table of `pig_optimal`, for two players."""

    def choose(self, known: Knowledge[Any], moves: Sequence[Move], dice: Dice) -> Move:
        game, target = known.view, known.view.settings.target
        at = game.players[known.seat].banked, game.players[1 - known.seat].banked, game.at_risk
        wanted = "Roll" if game.at_risk < target and pig_optimal(target).rolls[at] else "Hold"
        return next(move for move in moves if type(move).__name__ == wanted)
