"""A seat's likely final score, for search to use where it stops playing ahead."""

from math import sqrt
from typing import Final

from ..rules import board
from ..rules.state import Table
from ..rules.tables import Role, Track
from .valuation import Valuation
from .weights import Weights

POINTS_PER_TURN: Final = 1.3
"""Roughly what a turn adds to the final score."""
COST_OF_A_TRIP: Final = 1.0


def likely_score(game: Table, seat: int, values: Valuation, weights: Weights) -> float:
    player, ending = game.players[seat], game.settings.ending
    values.survey(game, seat, weights)
    turns = values.turns + (seat == game.active)
    hunt = player.tracks[Track.HUNT] + values.load[Role.HUNTER]
    gather = player.tracks[Track.GATHER] + values.load[Role.GATHERER]
    slack = weights.balance * max(0.0, turns - 1.0)
    score = (hunt + gather + slack - sqrt((hunt - gather) * (hunt - gather) + slack * slack)) / 2.0
    score += POINTS_PER_TURN * turns + values.hand_worth(game, player.hand.cards, weights)
    score -= COST_OF_A_TRIP * ((len(player.animals) > 0) + (len(player.plants) > 0))
    rival_group = max(board.largest_group(game, rival) for rival in range(game.seat_count) if rival != seat)
    score += ending.territory_bonus * _holds(board.largest_group(game, seat) - rival_group + 0.5, 0.5 + 0.3 * turns)
    score += 0.5 * values.reselling.stock * max(values.reselling.later, values.reselling.refund * (seat == game.active))
    if ending.predicted_marker:
        score += _highest(game, player.prediction, values)
    if ending.highest_marker_bonus:
        rival_marker = max(max(rival.tracks) for other, rival in enumerate(game.players) if other != seat)
        score += ending.highest_marker_bonus * _holds(max(hunt, gather) - rival_marker, 5.0 + 1.5 * turns)
    lead = _highest(game, player.prediction, values) - _highest(game, 1 - player.prediction, values)
    return score + ending.prediction_bonus * _holds(lead, 3.0 + 1.5 * turns)


def _holds(lead: float, spread: float) -> float:
    """The chance that a lead lasts."""
    return 0.5 + 0.5 * lead / sqrt(lead * lead + spread * spread)


def _highest(game: Table, track: int, values: Valuation) -> float:
    return max(
        player.tracks[track] + values.value_of_all(game, player.animals if track == Track.HUNT else player.plants)
        for player in game.players
    )
