"""The Orders step: dice set in secret in the trade box."""

from collections.abc import Iterator

from playbench.kit import NOTHING, Move

from .moves import CloseBox, Order, Withdraw
from .state import Player, Table
from .tables import HIGHEST_PRICE, LOWEST_PRICE, Side, Special


def orders_allowed(game: Table, player: Player, planet: int) -> int:
    extra = game.strength_at(player, planet, Special.EXTRA_ORDERS)
    return game.settings.orders.per_ship * player.ships_at(planet) + extra


def orders_left(game: Table, player: Player, planet: int) -> int:
    here = sum(slot.is_set and slot.planet == planet for slot in player.box)
    return min(orders_allowed(game, player, planet) - here, sum(not slot.is_set for slot in player.box))


def has_order_for(player: Player, planet: int, good: int) -> bool:
    return any(slot.is_set and slot.planet == planet and slot.good == good for slot in player.box)


def could_trade(game: Table, seat: int, side: Side, planet: int, good: int) -> bool:
    """A sale needs the good aboard. A purchase needs someone who has it: the planet, or a rival's ship there."""
    if side == Side.SELL:
        return game.players[seat].cargo_at(planet, good) > 0
    return game.market_for(side, planet, good) != NOTHING or any(
        rival != seat and player.cargo_at(planet, good) > 0 for rival, player in enumerate(game.players)
    )


def choices(game: Table, seat: int) -> Iterator[Move]:
    player = game.players[seat]
    for planet in range(len(game.settings.planets)):
        for good in range(len(game.settings.goods) if orders_left(game, player, planet) > 0 else 0):
            for side in Side:
                if could_trade(game, seat, side, planet, good) and not has_order_for(player, planet, good):
                    for price in range(LOWEST_PRICE, HIGHEST_PRICE + 1):
                        yield Order(side, planet, good, price)
    for slot in player.box:
        if slot.is_set:
            yield Withdraw(slot.planet, slot.good)
    yield CloseBox()


def set_order(player: Player, side: Side, planet: int, good: int, price: int) -> None:
    for slot in player.box:
        if not slot.is_set:
            slot.side = side
            slot.planet = planet
            slot.good = good
            slot.price = price
            return


def withdraw(player: Player, planet: int, good: int) -> None:
    for slot in player.box:
        if slot.planet == planet and slot.good == good:
            slot.empty()
