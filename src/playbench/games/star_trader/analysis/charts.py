"""The charts that Star Trader adds to its report."""

from collections.abc import Iterator

from playbench.kit import Bars, Chart, HeatMap, Lines

from ..rules.settings import TraderSettings
from ..rules.tables import Side
from .measure_names import COMPANY, FAILURES, MeasureNames, failure, shade


def orders(enough_collisions: float) -> Iterator[Chart]:
    note = "An order collides when a rival has one for the same planet, good and side, with too little for both. "
    note += "The dashed line is the least that we think keeps players guessing."
    kinds = {"All orders": "orders_contested", "Sales": "contested/sell", "Purchases": "contested/buy"}
    yield Bars("How often orders collide", "Share of orders", kinds, note, enough_collisions)
    reasons = {"For any reason": "orders_failed"} | {label: failure(limit) for limit, label in FAILURES.items()}
    note = "An order fails if it trades nothing at all."
    yield Bars("How often orders fail, and why", "Share of all orders", reasons, note)
    sides = {Side.SELL: "Selling", Side.BUY: "Buying"}
    shades = {f"{sides[side]} {words}": shade(side, company) for side in sides for company, words in COMPANY.items()}
    note = "How far an order is from the planet's own price. Beside a rival means that their ship was at the planet, "
    note += "but no orders collided."
    yield Bars("What players give up to be served first", "Credits a unit", shades, note)


def prices(settings: TraderSettings, names: MeasureNames) -> Iterator[Chart]:
    rounds = range(1, settings.rounds + 1)
    for side, title, verb in ((Side.SELL, "pay", "buy"), (Side.BUY, "ask", "sell")):
        lines = {
            good.name: {float(number): names.price(side, row, number) for number in rounds}
            for row, good in enumerate(settings.goods)
        }
        note = f"After the news, averaged over the planets that {verb} the good."
        yield Lines(f"What the planets {title}, round by round", "Round", "Credits a unit", lines, note)


def trade(settings: TraderSettings, names: MeasureNames) -> Iterator[Chart]:
    goods = {good.name: f"good_profit/{name}" for good, name in zip(settings.goods, names.goods, strict=True)}
    note = "Sales less purchases, counting the cost of units that were never sold."
    yield Bars("Profit from each good", "Credits a game, all players", goods, note)
    routes = {
        (names.origins[origin], names.origins[planet]): f"route_profit/{name}"
        for (origin, planet), name in names.routes.items()
    }
    note = "Bought at the planet on the left, and sold at the one on top. Mined units and maiden cargoes cost nothing."
    yield HeatMap("Profit from each route", "Credits a game, all players", routes, note)
    for side, title in ((Side.BUY, "Where players buy"), (Side.SELL, "Where players sell")):
        listed = {
            (card.planet, card.good): f"market_units/{name}"
            for card, name in zip(settings.markets, names.markets, strict=True)
            if card.side == side
        }
        cells = {
            (planet.name, good.name): listed.get((row, column), "")
            for row, planet in enumerate(settings.planets)
            for column, good in enumerate(settings.goods)
        }
        yield HeatMap(title, "Units a game", cells, "A blank is a trade that the planet does not offer.")


def ships(settings: TraderSettings, names: MeasureNames) -> Iterator[Chart]:
    cards = {
        f"{settings.ships[kind].name} (cost {settings.ships[kind].cost})": names.ships[kind]
        for kind in settings.ships_for_sale
    }
    paid = {label: f"over_cost/{name}" for label, name in cards.items()}
    yield Bars(
        "What each ship fetches above its cost", "Credits", paid, "The winning bid, in the auctions that sold it."
    )
    unsold = {label: f"ship_unsold/{name}" for label, name in cards.items()}
    note = "Because everyone passed, or nobody could meet the reserve."
    yield Bars("How often each ship goes unsold", "Share of its auctions", unsold, note)
    by_round = {float(number): f"over_cost_in_round/{number}" for number in range(1, settings.rounds)}
    yield Lines("What a ship fetches above its cost, round by round", "Round", "Credits", {"Any ship": by_round})
