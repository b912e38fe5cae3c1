"""How long a game would take people, from what happened in it. `benchmarks/table_time.py` checks this."""

from typing import Any, Final, NamedTuple

import numpy as np

from playbench.bots.host.runner import Activity
from playbench.engine.version import Version

WHEN_NEW: Final = "minutes_when_new"
USUAL_ERROR: Final = 0.2
_DOUBLINGS_A_PLAN: Final = 20
"""Beyond so many in a turn, its decisions follow from one plan, and thinking grows only as their square root."""


class Costs(NamedTuple):
    """In seconds. The first two are fitted to one designer's timings, and the rest are our guesses."""

    move: float = 4.5
    doubling: float = 2.9
    roll: float = 5.0
    shuffle: float = 15.0
    round: float = 5.0


COSTS: Final = Costs()


def estimated_seconds(activity: Activity, players: int, new_players: float = 0.0, costs: Costs = COSTS) -> Any:
    """Players who know a game think during their rivals' turns. `new_players` is the share who cannot yet."""
    rivals = max(1, players - 1)
    planned = np.sqrt(activity.doublings * _DOUBLINGS_A_PLAN * np.maximum(activity.turns, activity.rounds))
    doublings = np.minimum(activity.doublings, planned)
    thinking = doublings * costs.doubling * (new_players + (1 - new_players) / rivals)
    handling = activity.moves * costs.move + activity.rolls * costs.roll
    return thinking + handling + activity.shuffles * costs.shuffle + activity.rounds * costs.round


def stated_turn(version: Version) -> float | None:
    """The seconds of a turn, if people have been timed or the designer has said."""
    return version.game.design.seconds_per_turn if version.seconds_per_turn is None else version.seconds_per_turn


def minutes_at_table(version: Version, activity: Activity, new_players: float = 0.0) -> Any:
    """For one game, or for arrays of them."""
    turn = stated_turn(version)
    playing = estimated_seconds(activity, version.players, new_players) if turn is None else activity.turns * turn
    is_timed = version.seconds_per_turn is not None  # which takes in all that happens between turns
    return (playing + (0.0 if is_timed else activity.rounds * version.game.design.seconds_per_round)) / 60


def minutes_in_words(usual: float, when_new: float | None) -> str:
    """`when_new` is None if a turn's time was stated."""
    if when_new is None or usual < 2:
        return f"about {usual:.0f} min" if usual >= 1.5 else "a minute or so"
    words = f"{usual * (1 - USUAL_ERROR):.0f} to {usual * (1 + USUAL_ERROR):.0f} min"
    return words + f" (about {when_new:.0f} with new players)" * (when_new > usual * (1 + USUAL_ERROR))
