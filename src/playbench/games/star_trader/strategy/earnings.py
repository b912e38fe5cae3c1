"""What goods, and ships that carry them, should earn in the rounds that are left. It reads only public fields."""

from typing import Final

from playbench.kit import NOTHING

from ..rules.state import Ship, Table
from ..rules.tables import Effect, Side, Special
from .weights import Weights

USUAL_SHADE: Final = 0.5
"""Credits a unit that competition takes off a sale."""


def rounds_left(game: Table) -> int:
    """After this one."""
    return game.settings.rounds - game.round


def coming(game: Table, market: int, effect: Effect) -> int:
    """What next round's news will add to a market's price or stock."""
    card = game.next_news
    is_hit = card != NOTHING and game.settings.news_links[card].market == market
    return game.settings.news[card].amount if is_hit and game.settings.news[card].effect == effect else 0


def next_price(game: Table, market: int) -> float:
    limits, printed, price = game.settings.prices, game.settings.markets[market].price, game.markets[market].price
    drifted = price + 0.3 * max(-1, min(1, printed - price)) + coming(game, market, Effect.PRICE)
    return max(float(limits.lowest), min(float(limits.highest), drifted))


def next_amount(game: Table, market: int) -> float:
    """Half of what is there now is taken to go this round."""
    card = game.settings.markets[market]
    recovered = min(float(card.amount), 0.5 * game.markets[market].amount + card.rate)
    return max(0.0, recovered + coming(game, market, Effect.STOCK))


def flights(game: Table, start: int, end: int, speed: int) -> int:
    """Rounds until a ship that leaves next round can trade at a space."""
    return max(1, (game.settings.distances[game.next_news][start][end] + speed - 1) // speed)


def cargo_worth(game: Table, good: int, units: float, space: int, speed: int, weights: Weights) -> float:
    """What a unit should fetch in later rounds, out of a load that leaves this space."""
    best, settings = 0.0, game.settings
    for planet in range(settings.gateway):
        market = game.market_for(Side.SELL, planet, good)
        rounds = flights(game, space, planet, speed) if market != NOTHING else 0
        if 0 < rounds <= rounds_left(game):
            at_once = min(1.0, next_amount(game, market) / max(1.0, units))
            if planet == space:
                at_once *= 0.6  # this round's sales will have used the demand up
            is_last_chance = rounds == rounds_left(game)
            worth = next_price(game, market) - USUAL_SHADE
            worth *= (
                0.8 * at_once if is_last_chance else at_once + (1.0 - at_once) * weights.patience * weights.patience
            )
            for _ in range(rounds - 1):
                worth *= weights.patience
            best = max(best, worth)
    return best


def load_worth(game: Table, ship: Ship, weights: Weights) -> float:
    worth = 0.0
    for good, units in enumerate(ship.cargo):
        if units:
            worth += units * cargo_worth(game, good, units, ship.space, game.card_of(ship).speed, weights)
    return worth


def income(game: Table, kind: int, weights: Weights) -> float:
    """Credits a round that a ship should earn. Markets are small, so a large hold is seldom full."""
    card = game.settings.ships[kind]
    pace = 0.65 if card.speed == 1 else 1.0 if card.speed == 2 else 1.2
    earned = weights.ship_income * pace * (min(card.hold, 3) * 1.5 + max(0, card.hold - 3) * 0.8)
    match card.special:
        case Special.FARES:
            return earned + 0.9 * card.strength
        case Special.PREMIUM:
            return earned + 0.6 * card.hold * card.strength
        case Special.MINING:
            return earned + 1.5 * card.strength
        case Special.SMUGGLING:
            return earned * (1.0 + 0.1 * card.strength)
        case Special.NONE:
            return earned
    return 1.15 * earned
