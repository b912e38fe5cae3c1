"""What a ship should gain this round by being at a space."""

from playbench.kit import NOTHING, Record, filled

from ..rules.state import Ship, Table
from ..rules.tables import MOST_MARKETS, Side, Special
from .earnings import USUAL_SHADE, cargo_worth, flights, next_amount, next_price, rounds_left
from .weights import Weights


class Traffic(Record):
    """The units that other ships are expected to want at each market this round."""

    own: list[float] = filled(MOST_MARKETS, 0.0)
    rivals: list[float] = filled(MOST_MARKETS, 0.0)

    def survey(self, game: Table, seat: int) -> None:
        for market, card in enumerate(game.settings.markets):
            self.own[market] = self.rivals[market] = 0.0
            for owner, player in enumerate(game.players):
                for ship in player.ships:
                    if ship.has_moved and ship.space == card.planet:
                        chance = 1.0
                    elif not ship.has_moved and owner != seat and can_reach(game, ship, card.planet):
                        chance = 0.4
                    else:
                        continue
                    if card.side == Side.SELL:
                        wanted = chance * ship.cargo[card.good]
                    else:
                        wanted = 0.7 * chance * chance * room_after_sales(game, ship, card.planet)
                    (self.own if owner == seat else self.rivals)[market] += wanted

    def units(self, game: Table, market: int, wanted: float, weights: Weights) -> float:
        there = max(0.0, game.markets[market].amount - self.own[market])
        return min(wanted, there * wanted / max(0.01, wanted + weights.crowding * self.rivals[market]))

    def shade(self, game: Table, market: int, wanted: float, weights: Weights) -> float:
        """Credits a unit that it will take to be served."""
        excess = wanted + self.own[market] + self.rivals[market] - game.markets[market].amount
        return weights.crowding * max(0.0, min(1.0, min(excess, self.rivals[market]) / 3.0))


def can_reach(game: Table, ship: Ship, planet: int) -> bool:
    return game.distance(ship.space, planet) <= game.card_of(ship).speed


def room_after_sales(game: Table, ship: Ship, planet: int) -> int:
    sold = sum(
        units for good, units in enumerate(ship.cargo) if units and game.market_for(Side.SELL, planet, good) >= 0
    )
    return game.room_in(ship) + sold


def stop_worth(game: Table, seat: int, ship: Ship, space: int, traffic: Traffic, weights: Weights) -> float:
    card = game.card_of(ship)
    worth, room, cash = 0.0, float(game.room_in(ship)), float(game.players[seat].credits)
    for good, units in enumerate(ship.cargo):
        if units == 0:
            continue
        later = weights.patience * cargo_worth(game, good, units, space, card.speed, weights)
        worth += units * later
        market = game.market_for(Side.SELL, space, good)
        if market != NOTHING:
            price = game.markets[market].price - traffic.shade(game, market, units, weights)
            sold = traffic.units(game, market, units, weights)
            if card.special == Special.SMUGGLING:
                sold = min(float(units), sold + card.strength)
            elif card.special == Special.PREMIUM:
                price += card.strength
            if price > later * weights.holding:
                worth += sold * (price - later)
                room += sold
                cash += sold * price
    if card.special == Special.FARES and space != ship.space and game.is_planet(space):
        worth += card.strength
    elif card.special == Special.MINING and not game.is_planet(space):
        mined, good = min(room, float(card.strength)), game.settings.ship_cargo[ship.kind]
        worth += mined * weights.patience * cargo_worth(game, good, mined, space, card.speed, weights)
        room -= mined
    profit, bought = best_purchase(game, space, card.speed, room, cash, traffic, weights)
    return worth + profit + weights.prospects * prospects(game, space, card.speed, room - bought)


def best_purchase(
    game: Table, space: int, speed: int, room: float, cash: float, traffic: Traffic, weights: Weights
) -> tuple[float, float]:
    """Its profit, and its units."""
    best, bought = 0.0, 0.0
    for good in range(len(game.settings.goods) if room > 0.0 else 0):
        market = game.market_for(Side.BUY, space, good)
        if market != NOTHING:
            price = game.markets[market].price + traffic.shade(game, market, room, weights)
            units = traffic.units(game, market, min(room, cash / price), weights)
            profit = units * (cargo_worth(game, good, units, space, speed, weights) - price - weights.margin)
            if profit > best:
                best, bought = profit, units
    return best, bought


def prospects(game: Table, space: int, speed: int, room: float) -> float:
    """The best profit on a load that could be bought next round."""
    best, markets = 0.0, game.settings.markets
    for market in range(len(game.settings.supplies) if room > 0.0 and rounds_left(game) > 1 else 0):
        if flights(game, space, markets[market].planet, speed) == 1:
            cost, units = next_price(game, market), min(room, next_amount(game, market))
            for planet in range(game.settings.gateway):
                sale = game.market_for(Side.SELL, planet, markets[market].good)
                if sale != NOTHING:
                    margin = game.markets[sale].price - USUAL_SHADE - cost
                    best = max(best, margin * units / flights(game, markets[market].planet, planet, speed))
    return best
