"""What an order can expect, from what is on the table."""

from typing import NamedTuple

from playbench.kit import NOTHING, counted

from ..rules.state import Player, Table
from ..rules.tables import Side, Special
from .cards import market_in_words


class Verdict(NamedTuple):
    words: str
    is_warning: bool = True


class OrderAdvice:
    """For a seat's order on one side of one market, whatever its price."""

    def __init__(self, view: Table, seat: int, side: Side, planet: int, good: int) -> None:
        self._view, self._planet, self._good, self._is_sale = view, planet, good, side == Side.SELL
        self._player = player = view.players[seat]
        self.market = view.market_for(side, planet, good)
        others = [(rival, one) for rival, one in enumerate(view.players) if rival != seat and one.ships_at(planet)]
        self.rivals = [(rival, one.cargo_at(planet, good), self._most_room(one)) for rival, one in others]
        """Those who are there, each with their units of the good and the room that they could have."""
        # Sales clear first, so those in the box may make room and bring credits.
        sales = [slot for slot in player.box if slot.is_set and slot.side == Side.SELL]
        self._room = view.room_at(player, planet) + sum(
            player.cargo_at(planet, slot.good) for slot in sales if slot.planet == planet
        )
        self._credits = player.credits + sum(
            player.cargo_at(slot.planet, slot.good) * (slot.price + self._premium(slot.planet)) for slot in sales
        )
        self._has_partner = any(self._is_sale or units for _, units, _ in self.rivals)

    def _most_room(self, rival: Player) -> int:
        """Once they have sold all that the planet buys."""
        view, planet = self._view, self._planet
        wanted = (
            good for good in range(len(view.settings.goods)) if view.market_for(Side.SELL, planet, good) != NOTHING
        )
        return view.room_at(rival, planet) + sum(rival.cargo_at(planet, good) for good in wanted)

    def _premium(self, planet: int) -> int:
        return self._view.strength_at(self._player, planet, Special.PREMIUM)

    @property
    def fair_price(self) -> int:
        """The planet's limit. Between players, the middle of the planets' prices for the good."""
        view = self._view
        if self.market != NOTHING:
            return view.markets[self.market].price
        prices = [view.markets[at].price for at, card in enumerate(view.settings.markets) if card.good == self._good]
        return (min(prices) + max(prices)) // 2 if prices else 7

    @property
    def terms(self) -> str:
        settings = self._view.settings
        if self.market == NOTHING:
            verb = "buy" if self._is_sale else "sell"
            return f"{settings.planets[self._planet].name} does not {verb} {settings.goods[self._good].name}."
        market = self._view.markets[self.market]
        return market_in_words(settings, self.market, market.price, market.amount)

    def verdict(self, price: int) -> Verdict:
        if not self._is_sale and self._room == 0:
            return Verdict("Your holds are full: set a sale here too.")
        if obstacle := self._obstacle(price):
            return Verdict(
                f"Only a rival can take it: {obstacle}." if self._has_partner else f"It must fail: {obstacle}."
            )
        if self._is_sale:
            aboard = self._player.cargo_at(self._planet, self._good)
            units = min(aboard, self._planet_takes())
            income = counted(units * (price + self._premium(self._planet)), "credit")
            share = f"{units} of your {aboard}" if units < aboard else str(units)
            return Verdict(f"At best you sell {share}, for {income}.", is_warning=False)
        if self._view.round == self._view.settings.rounds:
            return Verdict("Last round: cargo scores nothing.")
        if units := min(self._room, self._planet_takes(), self._credits // price):
            return Verdict(f"At best you buy {units}, for {counted(units * price, 'credit')}.", is_warning=False)
        return Verdict("You have too few credits for this price.")

    def _planet_takes(self) -> int:
        smuggled = self._view.strength_at(self._player, self._planet, Special.SMUGGLING) if self._is_sale else 0
        return self._view.markets[self.market].amount + smuggled

    def _obstacle(self, price: int) -> str:
        if self.market == NOTHING:
            return "no market here"
        limit = self._view.markets[self.market].price
        if self._planet_takes() == 0:
            return "no demand" if self._is_sale else "no stock"
        if self._is_sale:
            return f"it is over {limit}" * (price > limit)
        return f"it is under {limit}" * (price < limit)
