"""The heuristic: each move is rated by the credits that it should bring."""

from typing import ClassVar, Final

from playbench.kit import NOTHING, Dice, Move, Strategy, filled

from ..rules import moves
from ..rules.state import Phase, Table
from ..rules.tables import MOST_SHIPS, Side
from .earnings import cargo_worth, income, load_worth, rounds_left
from .flying import Traffic, stop_worth
from .pricing import Contest
from .weights import Weights

POINTLESS: Final = -100.0
DEEPEST_SHADE: Final = 4


class TraderStrategy(Strategy[Table, Weights]):
    horizon: ClassVar[int] = 2
    doubt: ClassVar[float] = 1.5
    decisive_lead: ClassVar[float] = 20.0

    traffic: Traffic
    staying: list[float] = filled(MOST_SHIPS, 0.0)
    """For each kind of ship, its worth where it is."""
    contest: Contest
    lot_worth: float

    def prepare(self, game: Table, seat: int, dice: Dice) -> None:
        weights, mood = self.weights, 2.0 * dice.fraction() - 1.0
        match game.phase:
            case Phase.MOVE:
                self.traffic.survey(game, seat)
                for ship in game.players[seat].ships:
                    if not ship.has_moved:
                        self.staying[ship.kind] = stop_worth(game, seat, ship, ship.space, self.traffic, weights)
            case Phase.ORDERS:
                self.contest.market = NOTHING
                self.contest.boldness = max(0.0, min(0.95, weights.rival_shading + weights.whim * mood))
            case Phase.SHIPYARD:
                self.lot_worth = self.ship_worth(game, seat) * (1.0 + 0.3 * weights.whim * mood)

    def rate(self, game: Table, seat: int, move: Move) -> float:
        match move:
            case moves.Fly(kind, space):
                ship = game.players[seat].ship(kind)
                return stop_worth(game, seat, ship, space, self.traffic, self.weights) - self.staying[kind] - 0.01
            case moves.Order(side, planet, good, price):
                return self.ordering(game, seat, side, game.market_for(side, planet, good), price)
            case moves.Bid(amount):
                return self.bidding(game, seat, amount)
            case moves.EndMove() | moves.CloseBox() | moves.Pass():
                return 0.0
        return POINTLESS

    def ordering(self, game: Table, seat: int, side: Side, market: int, price: int) -> float:
        if market == NOTHING:
            return POINTLESS
        limit = game.markets[market].price
        shade = limit - price if side == Side.SELL else price - limit
        if not 0 <= shade <= DEEPEST_SHADE:
            return POINTLESS
        if self.contest.market != market:
            self.contest.size_up(game, seat, market, self.weights)
        if shade and self.contest.rival_count == 0:
            return POINTLESS
        if self.contest.rival_count and self.weights.habit not in (-1, shade):
            return POINTLESS
        return self.contest.gain(game, seat, price, self.weights) - 0.01

    def earnings(self, game: Table, kind: int, older_ships: int, rounds: float) -> float:
        return income(game, kind, self.weights) * max(0.0, rounds) / (1.0 + self.weights.fleet_fatigue * older_ships)

    def ship_worth(self, game: Table, seat: int) -> float:
        settings, card = game.settings, game.settings.ships[game.lot]
        worth = card.cost / 2.0 + self.earnings(game, game.lot, len(game.players[seat].ships), rounds_left(game) - 1.0)
        good, units = settings.ship_cargo[game.lot], min(card.hold, settings.shipyard.maiden_cargo)
        if good != NOTHING:
            worth += units * cargo_worth(game, good, units, settings.gateway, card.speed, self.weights)
        return worth

    def bidding(self, game: Table, seat: int, amount: int) -> float:
        """Each rival is taken to bid anything from the reserve to a little under the ship's worth."""
        player, reserve = game.players[seat], game.bids.reserve
        if amount > self.lot_worth:
            return self.lot_worth - amount - 1.0
        wins = 1.0
        for rival, other in enumerate(game.players):
            top = min(float(other.credits), reserve + 0.6 * (self.lot_worth - reserve))
            if rival != seat and game.bids.bidders[rival].invited and amount < top:
                wins *= 1.0 - self.weights.rival_bids * (top - amount) / (top - reserve + 1.0)
        room = game.settings.ships[game.lot].hold + sum(game.room_in(ship) for ship in player.ships)
        shortage = (
            max(0.0, self.weights.cash_reserve * room - (player.credits - amount)) if rounds_left(game) > 1 else 0.0
        )
        return wins * (self.lot_worth - amount - 0.6 * shortage)

    def evaluate(self, game: Table, seat: int) -> float:
        worth = game.score(seat) / game.score_unit
        for older_ships, ship in enumerate(game.players[seat].ships):
            worth += 0.9 * load_worth(game, ship, self.weights)
            worth += self.earnings(game, ship.kind, older_ships, float(rounds_left(game)))
        return worth
