"""Before a large game is learnt, finds the weights with which its strategy makes the best guide."""

from collections.abc import Callable, Sequence
from typing import Any, Final

from playbench.bots.host.bot_names import tweaked_name
from playbench.bots.host.runner import Runner
from playbench.bots.host.strategy_weights import weights_of
from playbench.bots.learning.trained_bot import Share
from playbench.bots.learning.training.request import RunAll
from playbench.engine.play.seeds import game_seed
from playbench.engine.version import Version

_ROUNDS: Final = 2
_SURVIVORS: Final = (16, 4, 1)
_SHARES_OF_A_FINAL: Final = 8
_MOVES: Final = 2_500_000
"""For each heat, at the usual effort. One with many candidates gets twice as many."""

Changes = dict[str, Any]


def play_among(version: Version, bot: str, rival: str, seed: int, moves: int) -> tuple[int, float]:
    """Games and wins, from whole turns round the seats until so many moves are made."""
    runner, games, wins = Runner(version, [bot, *[rival] * (version.players - 1)], "compiled"), 0, 0.0
    while moves > 0 or games % version.players:
        seat = games % version.players
        outcome = runner.play(game_seed(seed, games // version.players), seat)
        winners = outcome.winners() if outcome.is_finished else []
        games, wins, moves = games + 1, wins + (seat in winners) / max(1, len(winners)), moves - len(runner.moves())
    return games, wins


def best_weights(version: Version, effort: float, run_all: RunAll, seed_for: Callable[[int], int]) -> str:
    """As the name of a heuristic. One weight is changed at a time, and only if that surely wins on fresh seeds."""
    dials, changes, heats = list(weights_of(version.game.weights_class())), Changes(), iter(range(1000))

    def heat(candidates: Sequence[Changes], *, is_shared_out: bool = False) -> list[Share]:
        shares = min(len(candidates), max(16, len(candidates) / 2))
        moves, seed, rival = int(_MOVES * effort / shares) + 1, seed_for(next(heats)), tweaked_name(changes)
        tasks = [
            (version, tweaked_name(one), rival, seed + at * is_shared_out, moves) for at, one in enumerate(candidates)
        ]
        return [Share(games=games, wins=wins) for games, wins in run_all([(play_among, task) for task in tasks])]

    for _ in range(_ROUNDS if dials and version.is_contest else 0):
        candidates = [
            changes | {dial.name: value} for dial in dials if dial.name not in changes for value in dial.probes()
        ]
        for survivors in _SURVIVORS if candidates else ():
            shares = heat(candidates)
            candidates = [
                candidates[at] for at in sorted(range(len(shares)), key=lambda at: -shares[at].mean)[:survivors]
            ]
        final = heat(candidates * _SHARES_OF_A_FINAL, is_shared_out=True) if candidates else []
        if not (final and sum(final[1:], final[0]).is_above(1 / version.players)):
            break
        changes = candidates[0]
    return tweaked_name(changes)
