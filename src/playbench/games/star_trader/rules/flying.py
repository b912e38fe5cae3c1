"""The Move step: flying ships, and sharing cargo between those that lie at one planet."""

from collections.abc import Iterator

from playbench.kit import Move

from .events import EarnedFares, Flew, Mined, Shifted
from .moves import EndMove, Fly, Shift, Swap
from .state import Ship, Table
from .tables import Special


def choices(game: Table) -> Iterator[Move]:
    ships = game.players[game.active].ships
    for ship in ships:
        for space, distance in enumerate(game.settings.distances[game.news][ship.space]):
            if not ship.has_moved and 0 < distance <= game.card_of(ship).speed:
                yield Fly(ship.kind, space)
    # Any sharing of the holds takes fewer handlings than this, and a turn has to end.
    if game.handlings < 2 * sum(game.card_of(ship).hold for ship in ships):
        for ship in ships:
            for other in ships:
                if can_share(game, ship, other):
                    yield from handlings(game, ship, other)
    yield EndMove()


def can_share(game: Table, ship: Ship, other: Ship) -> bool:
    """Before either has flown: a unit cannot be carried twice in a round."""
    is_alongside = ship.kind != other.kind and ship.space == other.space and game.is_planet(ship.space)
    return is_alongside and not ship.has_moved and not other.has_moved


def handlings(game: Table, ship: Ship, other: Ship) -> Iterator[Move]:
    for good, units in enumerate(ship.cargo):
        if units and game.room_in(other):
            yield Shift(good, ship.kind, other.kind)
        elif units and ship.kind < other.kind and not game.room_in(ship):
            for other_good, other_units in enumerate(other.cargo):
                if other_units and other_good != good:
                    yield Swap(good, ship.kind, other_good, other.kind)


def shift(game: Table, good: int, kind: int, other: int) -> None:
    player = game.players[game.active]
    player.ship(kind).cargo[good] -= 1
    player.ship(other).cargo[good] += 1
    game.handlings += 1
    game.announce(Shifted(game.active, good, kind, other))


def fly(game: Table, kind: int, space: int) -> None:
    player = game.players[game.active]
    ship, card = player.ship(kind), game.settings.ships[kind]
    game.announce(Flew(game.active, kind, ship.space, space))
    if card.special == Special.FARES and game.is_planet(space):
        player.credits += card.strength
        game.announce(EarnedFares(game.active, kind, card.strength))
    ship.space = space
    ship.has_moved = True


def finish(game: Table) -> None:
    """The active player's ships are where they will be this round."""
    for ship in game.players[game.active].ships:
        ship.has_moved = True
        card, good = game.card_of(ship), game.settings.ship_cargo[ship.kind]
        units = min(card.strength, game.room_in(ship))
        if card.special == Special.MINING and not game.is_planet(ship.space) and units > 0:
            ship.cargo[good] += units
            game.announce(Mined(game.active, ship.kind, good, units))
    game.handlings = 0
    game.turns += 1
