"""Star Trader's settings. The designer's notes give no numbers, so all of these are ours."""

from collections.abc import Iterator
from functools import cached_property

from playbench.kit import NOTHING, BadCell, Settings, setting, table

from . import validation
from .card_texts import news_text, special_text
from .lanes import Distances, distances_over
from .tables import (
    FACES,
    HIGHEST_PRICE,
    LOWEST_PRICE,
    MOST_LANES,
    MOST_MARKETS,
    MOST_NEWS,
    MOST_ORDERS,
    MOST_SHIPS,
    MOST_STOPS,
    Demand,
    Effect,
    Good,
    Lane,
    Listing,
    MarketCard,
    NewsCard,
    NewsLinks,
    Place,
    Planet,
    ShipCard,
    Side,
    Supply,
)
from .validation import position_of


class Start(Settings):
    credits: int = setting(112, "Credits that the first seat starts with.", 0, 500)
    seat_credits: int = setting(0, "Credits that each seat starts with, more than the seat before.", -20, 20)
    savings: int = setting(0, "Points that each seat starts with, more than the seat before.", 0, 50)


class Orders(Settings):
    per_ship: int = setting(2, "Orders that each ship allows at its planet.", 1, MOST_ORDERS)
    most: int = setting(MOST_ORDERS, "Orders that a player may set in a round.", 1, MOST_ORDERS)


class Prices(Settings):
    lowest: int = setting(3, "No planet's price falls below this.", LOWEST_PRICE, HIGHEST_PRICE)
    highest: int = setting(11, "No planet's price rises above this.", LOWEST_PRICE, HIGHEST_PRICE)
    step: int = setting(1, "How far a price moves when a good sells out or a demand is filled.", 0, 5)


class Shipyard(Settings):
    maiden_cargo: int = setting(2, "Units of its card's good that a ship bought at auction comes with.", 0, 20)


class TraderSettings(Settings):
    rounds: int = setting(10, "Rounds in a game.", 1, 30)
    start: Start = Start()
    orders: Orders = Orders()
    prices: Prices = Prices()
    shipyard: Shipyard = Shipyard()
    goods: tuple[Good, ...] = table("The faces of the goods die.", FACES)
    planets: tuple[Planet, ...] = table("The faces of the planet die.", FACES)
    stops: tuple[Place, ...] = table("Spaces in deep space. New ships are launched at the first.", MOST_STOPS)
    lanes: tuple[Lane, ...] = table("Each joins two spaces, and takes one step.", MOST_LANES)
    supplies: tuple[Supply, ...] = table("What the planets sell.", MOST_MARKETS)
    demands: tuple[Demand, ...] = table("What the planets buy.", MOST_MARKETS)
    ships: tuple[ShipCard, ...] = table("Everyone starts with the first. The rest are auctioned.", MOST_SHIPS)
    news: tuple[NewsCard, ...] = table("The event deck.", MOST_NEWS)

    @cached_property
    def spaces(self) -> tuple[Place, ...]:
        """The planets first, so that a planet's row is also its space."""
        return (*self.planets, *self.stops)

    @cached_property
    def gateway(self) -> int:
        """The space where ships are launched."""
        return len(self.planets)

    @cached_property
    def home_ports(self) -> tuple[int, ...]:
        return tuple(space for space, planet in enumerate(self.planets) if planet.home_port)

    @cached_property
    def markets(self) -> tuple[MarketCard, ...]:
        def card(row: Listing, side: Side, price: int, amount: int, rate: int) -> MarketCard:
            planet, good = position_of(row.planet, self.planets), position_of(row.good, self.goods)
            return MarketCard(planet=planet, good=good, side=side, price=price, amount=amount, rate=rate)

        return (
            *(card(row, Side.BUY, row.price, row.stock, row.restock) for row in self.supplies),
            *(card(row, Side.SELL, row.price, row.demand, row.recovery) for row in self.demands),
        )

    @cached_property
    def market_at(self) -> tuple[tuple[int, ...], ...]:
        """For each space and good, its place in `markets`, or NOTHING."""
        listed = {(card.planet, card.good): market for market, card in enumerate(self.markets)}
        goods = range(len(self.goods))
        return tuple(tuple(listed.get((space, good), NOTHING) for good in goods) for space in range(len(self.spaces)))

    @cached_property
    def ship_cargo(self) -> tuple[int, ...]:
        return tuple(position_of(ship.cargo, self.goods) for ship in self.ships)

    @cached_property
    def all_news(self) -> tuple[int, ...]:
        return tuple(card for card, row in enumerate(self.news) for _ in range(row.count))

    @cached_property
    def ships_for_sale(self) -> tuple[int, ...]:
        return tuple(range(1, len(self.ships)))

    @cached_property
    def news_links(self) -> tuple[NewsLinks, ...]:
        def links(card: NewsCard) -> NewsLinks:
            place = position_of(card.place, self.spaces)
            if card.effect in (Effect.PRICE, Effect.STOCK):
                return NewsLinks(market=self.market_at[place][position_of(card.subject, self.goods)])
            return NewsLinks(start=place, end=position_of(card.subject, self.spaces))

        return tuple(map(links, self.news))

    @cached_property
    def special_texts(self) -> tuple[str, ...]:
        """For each row of `ships`."""
        return tuple(map(special_text, self.ships))

    @cached_property
    def news_texts(self) -> tuple[str, ...]:
        """For each row of `news`."""
        return tuple(
            news_text(card, is_demand=links.market >= len(self.supplies))
            for card, links in zip(self.news, self.news_links, strict=True)
        )

    @cached_property
    def lane_ends(self) -> tuple[tuple[int, ...], ...]:
        return tuple((position_of(lane.start, self.spaces), position_of(lane.end, self.spaces)) for lane in self.lanes)

    @cached_property
    def distances(self) -> tuple[Distances, ...]:
        """Between spaces under each news card. The last, at NOTHING, is with no news."""
        usual = {frozenset(ends) for ends in self.lane_ends}
        changed = [{frozenset((links.start, links.end))} if links.start >= 0 else set() for links in self.news_links]
        return tuple(distances_over(len(self.spaces), frozenset(usual ^ lane)) for lane in (*changed, set()))

    def bad_cells(self) -> Iterator[BadCell]:
        yield from validation.check_board(self.planets, self.stops, self.lanes)
        yield from validation.check_listings(self.planets, self.goods, self.supplies, self.demands)
        yield from validation.check_ships(self.ships, self.goods)
        yield from validation.check_news(self.news, self.spaces, self.lanes, (*self.supplies, *self.demands))
        yield from validation.check_deck(self.news)
        if self.prices.lowest <= self.prices.highest:
            yield from validation.check_prices(self.supplies, self.demands, self.prices.lowest, self.prices.highest)
        if self.stops:
            yield from validation.check_reach(self.planets, self.stops, self.distances[NOTHING][self.gateway])

    def problems(self, players: int) -> Iterator[str]:
        for name in ("goods", "planets", "stops", "ships"):
            if not getattr(self, name):
                yield f"the table {name} needs at least one row."
                return
        if self.prices.lowest > self.prices.highest:
            yield f"prices.lowest is {self.prices.lowest}, which is above prices.highest."
        if self.start.credits + (players - 1) * self.start.seat_credits < 0:
            yield "the last seat would start in debt. Change start.credits or start.seat_credits."
