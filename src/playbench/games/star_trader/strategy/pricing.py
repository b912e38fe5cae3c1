"""What an order should gain: the profit on a unit, against the chance that a rival is served first."""

from playbench.kit import NOTHING, Record, filled

from ..rules.state import Player, Table
from ..rules.tables import Side, Special
from .earnings import cargo_worth, rounds_left
from .flying import room_after_sales
from .weights import Weights


class Contest(Record):
    """One market, as the seat expects to find it. It never reads a rival's box."""

    market: int = NOTHING
    boldness: float
    wanted: float
    worth: float
    """What a unit should fetch later."""
    cash: float
    wins_ties: bool
    rival_count: int
    rival_wants: list[float] = filled(3, 0.0)
    rival_chances: list[float] = filled(3, 0.0)

    def size_up(self, game: Table, seat: int, market: int, weights: Weights) -> None:
        card, player = game.settings.markets[market], game.players[seat]
        self.market = market
        speed = max(game.card_of(ship).speed for ship in player.ships if ship.space == card.planet)
        held = player.cargo_at(card.planet, card.good)
        self.wanted = float(held) if card.side == Side.SELL else room_to_come(game, player, card.planet)
        load = self.wanted if card.side == Side.SELL else held + min(self.wanted, float(game.markets[market].amount))
        self.worth = cargo_worth(game, card.good, load, card.planet, speed, weights)
        self.cash = cash_to_come(game, player) if card.side == Side.BUY else 0.0
        self.wins_ties = game.has_priority(player, card.planet)
        self.rival_count = 0
        for rival, other in enumerate(game.players):
            if card.side == Side.SELL:
                wants = other.cargo_at(card.planet, card.good)
            else:
                wants = sum(
                    room_after_sales(game, ship, card.planet) for ship in other.ships if ship.space == card.planet
                )
            if rival != seat and wants > 0:
                self.rival_wants[self.rival_count] = wants
                self.rival_chances[self.rival_count] = 0.95 if card.side == Side.SELL else 0.75
                self.rival_count += 1

    def units(self, game: Table, wanted: float, shade: int, wins_ties: bool) -> float:
        """Expected, for an order that gives up `shade` credits. Each rival is ahead of it, level, or out of the way."""
        at_least, outcomes = 1.0, 1
        for _ in range(shade):
            at_least *= self.boldness
        ahead, level = at_least * self.boldness, 0.0 if wins_ties else at_least * (1.0 - self.boldness)
        for _ in range(self.rival_count):
            outcomes *= 3
        expected = 0.0
        for outcome in range(outcomes):
            chance, left, sharers, shared, digits = 1.0, float(game.markets[self.market].amount), 1, 0.0, outcome
            for rival in range(self.rival_count):
                if digits % 3 == 0:
                    chance *= self.rival_chances[rival] * ahead
                    left -= self.rival_wants[rival]
                elif digits % 3 == 1:
                    chance *= self.rival_chances[rival] * level
                    sharers += 1
                    shared += self.rival_wants[rival]
                else:
                    chance *= 1.0 - self.rival_chances[rival] * (ahead + level)
                digits //= 3
            expected += chance * max(0.0, min(wanted, max(left / sharers, left - shared)))
        return expected

    def gain(self, game: Table, seat: int, price: int, weights: Weights) -> float:
        card, player = game.settings.markets[self.market], game.players[seat]
        is_sale = card.side == Side.SELL
        shade = game.markets[self.market].price - price if is_sale else price - game.markets[self.market].price
        wanted = self.wanted if is_sale else min(self.wanted, self.cash / price)
        units = self.units(game, wanted, shade, self.wins_ties)
        spite = (
            weights.shading * (units - self.units(game, wanted, 0, False)) / max(1.0, wanted)
            if weights.shading
            else 0.0
        )
        if not is_sale:
            return units * (self.worth - price - weights.margin) + spite
        units = min(wanted, units + game.strength_at(player, card.planet, Special.SMUGGLING))
        kept = weights.patience * weights.holding * self.worth if rounds_left(game) else 0.0
        return units * (price + game.strength_at(player, card.planet, Special.PREMIUM) - kept) + spite


def likely_units(game: Table, player: Player, side: Side, planet: int, good: int) -> float:
    """Of an order that is already in the seat's own box."""
    market = game.market_for(side, planet, good)
    limit = (
        player.cargo_at(planet, good)
        if side == Side.SELL
        else sum(room_after_sales(game, ship, planet) for ship in player.ships if ship.space == planet)
    )
    return 0.85 * min(limit, game.markets[market].amount) if market != NOTHING else 0.0


def room_to_come(game: Table, player: Player, planet: int) -> float:
    room = float(game.room_at(player, planet))
    for slot in player.box:
        if slot.is_set and slot.planet == planet:
            units = likely_units(game, player, slot.side, planet, slot.good)
            room += units if slot.side == Side.SELL else -units
    return max(0.0, room)


def cash_to_come(game: Table, player: Player) -> float:
    cash = float(player.credits)
    for slot in player.box:
        if slot.is_set:
            paid = slot.price * likely_units(game, player, slot.side, slot.planet, slot.good)
            cash += paid if slot.side == Side.SELL else -paid
    return max(0.0, cash)
