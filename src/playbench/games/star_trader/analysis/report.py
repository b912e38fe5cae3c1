"""Star Trader's own figures: prices, profits, ships and orders."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Final

from playbench.kit import NOTHING, Analysis, Chart, Concern, Event, Measures, PlayedGame

from ..rules import events
from ..rules.settings import TraderSettings
from ..rules.tables import Side
from . import charts
from .cargo_profits import CargoProfits
from .measure_names import FAILURES, MeasureNames, failure, shade

COLLISIONS_A_RIVAL: Final = 0.2 / 3
"""The share of orders that should collide, for each rival: a fifth at a table of four."""


class TraderAnalysis(Analysis[TraderSettings]):
    def __init__(self, settings: TraderSettings, players: int) -> None:
        super().__init__(settings, players)
        self.names = MeasureNames(settings)

    def measure(self, game: PlayedGame, measures: Measures) -> None:
        cargo, round_number = CargoProfits(), 0
        prices = [card.price for card in self.settings.markets]
        for event in game.events:
            cargo.read(event)
            match event:
                case events.RoundBegan():
                    round_number = event.round
                case events.PriceMoved():
                    prices[self.settings.market_at[event.planet][event.good]] = event.price
                case events.BoxClosed() if event.seat == 0:  # once a round, at the prices that orders are set against
                    for card, price in zip(self.settings.markets, prices, strict=True):
                        measures.average(self.names.price(card.side, card.good, round_number), price)
                case events.Served() | events.Unserved():
                    self._measure_shade(event, prices, cargo, measures)
        self._measure_profits(cargo, measures)
        self._measure_orders(game.events, measures)
        self._measure_markets(game.events, measures)
        self._measure_auctions(game.events, measures)

    def _measure_shade(
        self, order: events.Served | events.Unserved, prices: list[int], cargo: CargoProfits, measures: Measures
    ) -> None:
        """Only an order that the planet would accept has been shaded: any other is meant for a rival."""
        market = self.settings.market_at[order.planet][order.good]
        if market == NOTHING or self.settings.markets[market].side != order.side:
            return
        given_up = prices[market] - order.price if order.side == Side.SELL else order.price - prices[market]
        if given_up >= 0:
            is_alone = not cargo.has_rival_at(order.seat, order.planet)
            company = "contested" if order.is_contested else "alone" if is_alone else "beside_a_rival"
            measures.average(shade(order.side, company), given_up)

    def _measure_profits(self, cargo: CargoProfits, measures: Measures) -> None:
        for good, name in enumerate(self.names.goods):
            measures.count(f"good_profit/{name}", cargo.good_profits[good])
        for route, profit in cargo.route_profits.items():
            measures.count(f"route_profit/{self.names.routes[route]}", profit)
        gains = {route: max(0.0, cargo.route_profits.get(route, 0.0)) for route in self.names.trade_routes}
        total = sum(gains.values())
        for route, gain in gains.items():
            measures.share(f"route_share/{self.names.routes[route]}", gain, total)
        measures.count("units_left", cargo.units_left)

    @staticmethod
    def _measure_orders(heard: Sequence[Event], measures: Measures) -> None:
        orders = [event for event in heard if isinstance(event, (events.Served, events.Unserved))]
        unserved = [order for order in orders if isinstance(order, events.Unserved)]
        failed = Counter(order.limit for order in unserved if not order.has_crossed)
        measures.count("orders", len(orders))
        measures.share("orders_contested", sum(order.is_contested for order in orders), len(orders))
        measures.share("orders_failed", failed.total(), len(orders))
        for limit in FAILURES:
            measures.share(failure(limit), failed[limit], len(orders))
        for side in Side:
            contested = [order.is_contested for order in orders if order.side == side]
            measures.share(f"contested/{side.name.lower()}", sum(contested), len(contested))
        measures.count("units_crossed", sum(event.units for event in heard if isinstance(event, events.Crossed)))

    def _measure_markets(self, heard: Sequence[Event], measures: Measures) -> None:
        units = [0] * len(self.names.markets)
        for event in heard:
            if isinstance(event, events.Served):
                units[self.settings.market_at[event.planet][event.good]] += event.units
        for market, name in enumerate(self.names.markets):
            measures.count(f"market_units/{name}", units[market])
            measures.share(f"market_used/{name}", units[market] > 0)

    def _measure_auctions(self, heard: Sequence[Event], measures: Measures) -> None:
        """An auction counts once, however many tied to win it."""
        buyers = Counter(event.ship for event in heard if isinstance(event, events.ShipBought))
        measures.share("auctions_tied", sum(count > 1 for count in buyers.values()), len(buyers))
        round_number, last_sold = 0, NOTHING
        for event in heard:
            match event:
                case events.RoundBegan():
                    round_number = event.round
                case events.ShipUnsold(ship):
                    measures.share(f"ship_unsold/{self.names.ships[ship]}", 1)
                case events.ShipBought(_, ship, price) if ship != last_sold:
                    last_sold, over_cost = ship, price - self.settings.ships[ship].cost
                    measures.share(f"ship_unsold/{self.names.ships[ship]}", 0)
                    measures.average(f"over_cost/{self.names.ships[ship]}", over_cost)
                    measures.average(f"over_cost_in_round/{round_number}", over_cost)

    def charts(self) -> Iterator[Chart]:
        yield from charts.orders(COLLISIONS_A_RIVAL * (self.players - 1))
        yield from charts.prices(self.settings, self.names)
        yield from charts.trade(self.settings, self.names)
        yield from charts.ships(self.settings, self.names)

    def concerns(self) -> Iterator[Concern]:
        settings, names, enough = self.settings, self.names, COLLISIONS_A_RIVAL * (self.players - 1)
        text = f"Players seldom need to guess each other's prices: {{value}} of orders collide, where {enough:.0%} "
        text += f"would be enough for {self.players} players. Try smaller stocks and demands, or fewer markets."
        yield Concern("few_collisions", "orders", "orders_contested", text, enough / 2, below=enough)
        for route in names.trade_routes:
            title, even = " to ".join(names.origins[planet] for planet in route), 1 / len(names.trade_routes)
            text = f"One route outshines the rest: {title} makes {{value}} of the profit between planets, where "
            text += f"{even:.0%} would be an even share. Try a narrower gap in price, or less demand."
            limit = min(0.9, max(0.25, 1.5 * even))
            yield Concern("dominant_route", title, f"route_share/{names.routes[route]}", text, 0.15, above=limit)
        for card, name in zip(settings.markets, names.markets, strict=True):
            title = f"{settings.goods[card.good].name} at {settings.planets[card.planet].name}"
            text = f"Hardly anyone {card.side.name.lower()}s {title}: it happens in {{value}} of games. "
            text += "Try a better price, or a shorter way there."
            yield Concern("idle_market", title, f"market_used/{name}", text, 0.2, below=0.1)
        for kind in settings.ships_for_sale:
            title = settings.ships[kind].name
            text = f"Hardly anyone buys the {title}: it goes unsold in {{value}} of its auctions. Try a lower cost."
            yield Concern("unwanted_ship", title, f"ship_unsold/{names.ships[kind]}", text, 0.25, above=0.75)
