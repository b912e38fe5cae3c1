"""A seat's likely final score, for search to use where it stops playing ahead."""

from math import sqrt
from typing import Final

from playbench.games.hunt_or_gather.rules import board
from playbench.games.hunt_or_gather.rules.state import Table
from playbench.games.hunt_or_gather.rules.tables import Role, Track
from playbench.games.hunt_or_gather.strategy.valuation import Outlook
from playbench.games.hunt_or_gather.strategy.weights import Weights

POINTS_PER_TURN: Final = 1.3
"""Roughly what a turn adds to the final score."""
COST_OF_A_TRIP: Final = 1.0


def likely_score(game: Table, seat: int, outlook: Outlook, weights: Weights) -> float:
    player, ending = game.players[seat], game.settings.ending
    outlook.survey(game, seat, weights)
    turns = outlook.turns + (seat == game.active)
    hunt = player.tracks[Track.HUNT] + outlook.load[Role.HUNTER]
    gather = player.tracks[Track.GATHER] + outlook.load[Role.GATHERER]
    slack = weights.balance * max(0.0, turns - 1.0)
    score = (hunt + gather + slack - sqrt((hunt - gather) * (hunt - gather) + slack * slack)) / 2.0
    score += POINTS_PER_TURN * turns + outlook.hand_worth(game, player.hand.cards, weights)
    score -= COST_OF_A_TRIP * ((len(player.animals) > 0) + (len(player.plants) > 0))
    rival_group = max(board.largest_group(game, rival) for rival in range(game.seat_count) if rival != seat)
    score += ending.territory_bonus * _holds(board.largest_group(game, seat) - rival_group + 0.5, 0.5 + 0.3 * turns)
    score += 0.5 * outlook.dealing.stock * max(outlook.dealing.later, outlook.dealing.refund * (seat == game.active))
    if ending.predicted_marker:
        score += _highest(game, player.prediction, outlook)
    if ending.highest_marker_bonus:
        rival_marker = max(max(rival.tracks) for other, rival in enumerate(game.players) if other != seat)
        score += ending.highest_marker_bonus * _holds(max(hunt, gather) - rival_marker, 5.0 + 1.5 * turns)
    lead = _highest(game, player.prediction, outlook) - _highest(game, 1 - player.prediction, outlook)
    return score + ending.prediction_bonus * _holds(lead, 3.0 + 1.5 * turns)


def _holds(lead: float, spread: float) -> float:
    """The chance that a lead lasts."""
    return 0.5 + 0.5 * lead / sqrt(lead * lead + spread * spread)


def _highest(game: Table, track: int, outlook: Outlook) -> float:
    return max(
        player.tracks[track] + outlook.value_of_all(game, player.animals if track == Track.HUNT else player.plants)
        for player in game.players
    )
