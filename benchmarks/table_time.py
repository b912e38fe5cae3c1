"""Checks the estimate of table time against every timing in the diary of Hunt or Gather's designer.

Each timing is predicted by costs that were fitted to the others. Run: scripts/python dev benchmarks/table_time.py
"""

from statistics import fmean
from typing import NamedTuple

import numpy as np

from playbench.bots.host.runner import Activity, Runner
from playbench.lab.playtest.table_time import COSTS, USUAL_ERROR, Costs, estimated_seconds
from playbench.services.runs.variants import Base

GAMES, SEED, FLAT_SECONDS = 400, 2011, 80


class Timing(NamedTuple):
    playtest: int
    players: int
    new_players: float
    """Someone on a second game counts half."""
    rounds: int | None
    minutes: float


DIARY = (
    Timing(4, 3, 0, 18, 45),
    Timing(6, 2, 0, 12, 35),
    Timing(7, 2, 0, 22, 55),  # an hour with set-up, which took under five minutes
    Timing(8, 2, 1, 14, 35),
    Timing(9, 4, 2.5, 18, 95),
    Timing(10, 3, 0, None, 40),
    Timing(11, 4, 1, None, 35),
)


def games_of(timing: Timing) -> list[Activity]:
    lengths = [f"ending.rounds_for_{seats}={timing.rounds}" for seats in ("two", "three", "more") if timing.rounds]
    version = Base("hunt-or-gather", f"playtest-{timing.playtest}", None, lengths, timing.players).version()
    runner = Runner(version, ["heuristic"] * timing.players, "compiled")
    return [runner.play(SEED + number).activity for number in range(GAMES)]


def minutes(timing: Timing, games: list[Activity], costs: Costs) -> float:
    return (
        fmean(estimated_seconds(game, timing.players, timing.new_players / timing.players, costs) for game in games)
        / 60
    )


def fitted(evidence: dict[Timing, list[Activity]]) -> Costs:
    """The cost of a move and of a doubling, by least squares on the relative error."""
    only = Costs(1, 0, 0, 0, 0), Costs(0, 1, 0, 0, 0), COSTS._replace(move=0, doubling=0)
    shares = np.array([[minutes(one, games, costs) / one.minutes for costs in only] for one, games in evidence.items()])
    move, doubling = np.linalg.lstsq(shares[:, :2], 1 - shares[:, 2])[0]
    return COSTS._replace(move=float(move), doubling=float(doubling))


def main() -> None:
    evidence, errors, flat_errors = {timing: games_of(timing) for timing in DIARY}, [], []
    print("| Playtest | Players, and new ones | Minutes | Predicted | Error | At a flat 80 s a turn |")
    for timing, games in evidence.items():
        predicted = minutes(timing, games, fitted({one: evidence[one] for one in DIARY if one != timing}))
        errors.append(predicted / timing.minutes - 1)
        flat_errors.append(fmean(game.turns for game in games) * FLAT_SECONDS / 60 / timing.minutes - 1)
        span = f"{predicted * (1 - USUAL_ERROR):.0f} to {predicted * (1 + USUAL_ERROR):.0f}"
        row = f"{timing.playtest} | {timing.players}, {timing.new_players} | {timing.minutes} | {span}"
        print(f"| {row} | {errors[-1]:+.0%} | {flat_errors[-1]:+.0%} |")
    print(f"Mean error: {fmean(map(abs, errors)):.0%}, against {fmean(map(abs, flat_errors)):.0%}")
    print(f"Fitted to all: {fitted(evidence)}. In use: {COSTS}")


if __name__ == "__main__":
    main()
