"""Loading and unloading the pooled holds of a player's ships at one planet."""

from .state import Player, Table


def unload(player: Player, planet: int, good: int) -> None:
    """One unit, from the oldest ship that has any."""
    for ship in player.ships:
        if ship.space == planet and ship.cargo[good] > 0:
            ship.cargo[good] -= 1
            return
    raise ValueError("no ship there has that good")


def load(game: Table, player: Player, planet: int, good: int) -> None:
    """One unit, into the fastest ship with room. Its owner may share the cargo anew before they fly."""
    best, best_speed = 0, 0
    for position, ship in enumerate(player.ships):
        if ship.space == planet and game.room_in(ship) > 0 and game.card_of(ship).speed > best_speed:
            best, best_speed = position, game.card_of(ship).speed
    assert best_speed > 0, "no ship there has room"
    player.ships[best].cargo[good] += 1
