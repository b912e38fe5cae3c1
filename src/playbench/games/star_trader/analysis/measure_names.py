"""What the measures are called, and the labels that the charts give them."""

from functools import cache
from typing import Final

from playbench.kit import plain_name

from ..rules.events import Limit
from ..rules.settings import TraderSettings
from ..rules.tables import Side
from .cargo_profits import MAIDEN, MINED, Route

FAILURES: Final = {
    Limit.RIVALS_FILLED_THE_DEMAND: "Rivals filled the demand",
    Limit.RIVALS_TOOK_THE_STOCK: "Rivals took the stock",
    Limit.THE_DEMAND_IS_FILLED: "There was no demand",
    Limit.THE_STOCK_RAN_OUT: "There was no stock",
    Limit.THE_HOLDS_ARE_FULL: "The holds were full",
    Limit.NOT_ENOUGH_CREDITS: "Not enough credits",
    Limit.THE_PLANET_PAYS_LESS: "The planet pays less",
    Limit.THE_PLANET_ASKS_MORE: "The planet asks more",
    Limit.NO_RIVAL_TOOK_IT_UP: "No rival took it up",
}
COMPANY: Final = {"alone": "alone at the planet", "beside_a_rival": "beside a rival", "contested": "in a collision"}


class MeasureNames:
    def __init__(self, settings: TraderSettings) -> None:
        self.origins = dict(enumerate(planet.name for planet in settings.planets))
        self.origins |= {MINED: "mined", MAIDEN: "maiden cargo"}
        self.goods = [plain_name(good.name) for good in settings.goods]
        self.ships = [plain_name(ship.name) for ship in settings.ships]
        self.markets = [f"{plain_name(self.origins[card.planet])}/{self.goods[card.good]}" for card in settings.markets]
        self.routes: dict[Route, str] = {
            (origin, planet): f"{plain_name(name)}/{plain_name(end.name)}"
            for origin, name in self.origins.items()
            for planet, end in enumerate(settings.planets)
        }
        self.trade_routes = sorted(
            {
                (supply.planet, demand.planet)
                for supply in settings.markets
                for demand in settings.markets
                if (supply.side, demand.side) == (Side.BUY, Side.SELL) and supply.good == demand.good
            }
        )
        """From a planet that sells a good to one that buys it."""

    def price(self, side: Side, good: int, round_number: int) -> str:
        return f"{'pays' if side == Side.SELL else 'asks'}/{self.goods[good]}/{round_number}"


@cache
def failure(limit: Limit) -> str:
    return f"failed/{Limit(limit).name.lower()}"


@cache
def shade(side: Side, company: str) -> str:
    return f"shade/{Side(side).name.lower()}/{company}"
