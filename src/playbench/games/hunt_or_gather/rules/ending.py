"""When the game ends, and the bonuses that are scored then."""

from playbench.kit import NOTHING

from . import board
from .events import LastRound
from .state import Table
from .tables import Track


def start_round_track(game: Table) -> None:
    if game.settings.ending.round_track:
        game.turns_to_go = game.settings.last_round(game.seat_count) * game.seat_count


def count_down(game: Table) -> None:
    """At the end of each turn."""
    game.idle_turns += 1
    if game.turns_to_go != NOTHING:
        game.turns_to_go -= 1
        game.over = game.turns_to_go == 0
    elif not game.stack or game.idle_turns >= game.settings.ending.idle_rounds * game.seat_count:
        game.turns_to_go = game.seat_count
        game.announce(LastRound(not game.stack))


def highest_marker(game: Table, track: int) -> int:
    return max(player.tracks[track] for player in game.players)


def territory_bonus(game: Table, seat: int) -> int:
    largest = max(board.largest_group(game, other) for other in range(game.seat_count))
    return game.settings.ending.territory_bonus if 0 < largest == board.largest_group(game, seat) else 0


def prediction_bonus(game: Table, seat: int) -> int:
    ending, predicted = game.settings.ending, game.players[seat].prediction
    marker = highest_marker(game, predicted)
    return ending.prediction_bonus * (marker > highest_marker(game, 1 - predicted)) + ending.predicted_marker * marker


def highest_marker_bonus(game: Table, seat: int) -> int:
    highest = max(highest_marker(game, Track.HUNT), highest_marker(game, Track.GATHER))
    return game.settings.ending.highest_marker_bonus if 0 < highest == max(game.players[seat].tracks) else 0
