"""Follows each unit of cargo through a game's events, from where it was loaded to where it was sold."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Final

from playbench.kit import Event

from ..rules.events import Crossed, EarnedPremium, Flew, MaidenCargo, Mined, Served, Shifted
from ..rules.tables import FACES, Side

# Origins that are not planets.
MINED: Final = FACES
MAIDEN: Final = FACES + 1

Route = tuple[int, int]


@dataclass(eq=False)
class Unit:
    origin: int
    cost: int
    ships: set[int]
    """Those that may be carrying it. Holds are pooled, so the log does not say which one it went into."""


class CargoProfits:
    def __init__(self) -> None:
        self.route_profits: defaultdict[Route, float] = defaultdict(float)
        self.good_profits: defaultdict[int, int] = defaultdict(int)
        """Unlike a route's, these bear the cost of units that were never sold."""
        self._spaces: defaultdict[int, dict[int, int]] = defaultdict(dict)
        self._cargo: defaultdict[tuple[int, int], list[Unit]] = defaultdict(list)
        self._last_sale: list[Route] = []

    @property
    def units_left(self) -> int:
        return sum(map(len, self._cargo.values()))

    def ships_at(self, seat: int, planet: int) -> set[int]:
        return {ship for ship, space in self._spaces[seat].items() if space == planet}

    def has_rival_at(self, seat: int, planet: int) -> bool:
        return any(planet in spaces.values() for owner, spaces in self._spaces.items() if owner != seat)

    def read(self, event: Event) -> None:
        match event:
            case Served():
                trade = self._sell if event.side == Side.SELL else self._buy
                trade(event.seat, event.planet, event.good, event.price, event.units)
            case Flew():
                self._spaces[event.seat][event.ship] = event.end
            case Shifted(seat, good, ship, other):
                self._oldest(seat, good, {ship}).ships = {other}
            case Mined(seat, ship, good, units) | MaidenCargo(seat, ship, good, units):
                origin = MINED if isinstance(event, Mined) else MAIDEN
                self._cargo[seat, good] += [Unit(origin, 0, {ship}) for _ in range(units)]
            case Crossed(seller, buyer, planet, good, price, units):
                self._sell(seller, planet, good, price, units)
                self._buy(buyer, planet, good, price, units)
            case EarnedPremium(_, _, good, credits):
                self.good_profits[good] += credits
                for route in self._last_sale:
                    self.route_profits[route] += credits / len(self._last_sale)

    def _oldest(self, seat: int, good: int, ships: set[int]) -> Unit:
        """If an earlier guess between pooled holds was wrong, these ships may seem to have none."""
        cargo = self._cargo[seat, good]
        for unit in cargo:
            if not unit.ships.isdisjoint(ships):
                return unit
        return cargo[0]

    def _buy(self, seat: int, planet: int, good: int, price: int, units: int) -> None:
        ships = self.ships_at(seat, planet)
        self._cargo[seat, good] += [Unit(planet, price, ships) for _ in range(units)]
        self.good_profits[good] -= price * units

    def _sell(self, seat: int, planet: int, good: int, price: int, units: int) -> None:
        ships, self._last_sale = self.ships_at(seat, planet), []
        for _ in range(units):
            unit = self._oldest(seat, good, ships)
            self._cargo[seat, good].remove(unit)
            self.route_profits[unit.origin, planet] += price - unit.cost
            self._last_sale.append((unit.origin, planet))
        self.good_profits[good] += price * units
