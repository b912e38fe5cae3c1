"""Finds cells of the data tables that are sound alone, but do not fit the rest."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from playbench.kit import NOTHING, BadCell, Row, plain_name, suggestion

from .tables import MOST_NEWS, NO_WAY, Demand, Effect, Lane, Listing, NewsCard, ShipCard, Special, Supply


def position_of(name: str, rows: Sequence[Row]) -> int:
    return next((at for at, row in enumerate(rows) if plain_name(row.name) == plain_name(name)), NOTHING)


def _pair(one: str, other: str) -> frozenset[str]:
    return frozenset((plain_name(one), plain_name(other)))


def _refers(table: str, row: int, column: str, name: str, what: str, known: Sequence[Row]) -> Iterator[BadCell]:
    if position_of(name, known) == NOTHING:
        hint = suggestion(name, (option.name for option in known))
        yield BadCell(table, row, column, f"{name[:40]!r} is not {what}. {hint}")


def check_board(planets: Sequence[Row], stops: Sequence[Row], lanes: Sequence[Lane]) -> Iterator[BadCell]:
    for row, stop in enumerate(stops):
        if position_of(stop.name, planets) != NOTHING:
            yield BadCell("stops", row, "name", f"there is already a planet called {stop.name!r}.")
    for row, lane in enumerate(lanes):
        for column, name in (("start", lane.start), ("end", lane.end)):
            yield from _refers("lanes", row, column, name, "a planet or a stop", (*planets, *stops))
        if len(_pair(lane.start, lane.end)) == 1:
            yield BadCell("lanes", row, "end", "a lane must join two different spaces.")


def check_listings(
    planets: Sequence[Row], goods: Sequence[Row], supplies: Sequence[Listing], demands: Sequence[Listing]
) -> Iterator[BadCell]:
    listed = set()
    for table, rows in (("supplies", supplies), ("demands", demands)):
        for row, listing in enumerate(rows):
            yield from _refers(table, row, "planet", listing.planet, "a planet", planets)
            yield from _refers(table, row, "good", listing.good, "a good", goods)
            market = (plain_name(listing.planet), plain_name(listing.good))
            if market in listed:
                reason = f"{listing.planet} already lists {listing.good}. A planet sells a good or buys it, once."
                yield BadCell(table, row, "good", reason)
            listed.add(market)


def check_ships(ships: Sequence[ShipCard], goods: Sequence[Row]) -> Iterator[BadCell]:
    for row, ship in enumerate(ships):
        if ship.cargo or ship.special == Special.MINING:
            yield from _refers("ships", row, "cargo", ship.cargo, "a good", goods)


def check_news(
    news: Sequence[NewsCard], spaces: Sequence[Row], lanes: Sequence[Lane], listings: Sequence[Listing]
) -> Iterator[BadCell]:
    joined = {_pair(lane.start, lane.end) for lane in lanes}
    for row, card in enumerate(news):
        yield from _refers("news", row, "place", card.place, "a planet or a stop", spaces)
        if card.effect in (Effect.PRICE, Effect.STOCK):
            goods = [Row(name=one.good) for one in listings if plain_name(one.planet) == plain_name(card.place)]
            yield from _refers("news", row, "subject", card.subject, f"a good that {card.place} lists", goods)
            continue
        yield from _refers("news", row, "subject", card.subject, "a planet or a stop", spaces)
        ends = _pair(card.place, card.subject)
        if len(ends) == 1:
            yield BadCell("news", row, "subject", "a lane must join two different spaces.")
        if (ends in joined) != (card.effect == Effect.CLOSE_LANE):
            state = "already a" if ends in joined else "no"
            yield BadCell("news", row, "subject", f"there is {state} lane from {card.place} to {card.subject}.")


def check_deck(news: Sequence[NewsCard]) -> Iterator[BadCell]:
    for row, cards in enumerate(accumulate(card.count for card in news)):
        if cards > MOST_NEWS:
            yield BadCell("news", row, "count", f"this makes {cards} cards, and the deck has room for {MOST_NEWS}.")


def check_prices(supplies: Sequence[Supply], demands: Sequence[Demand], lowest: int, highest: int) -> Iterator[BadCell]:
    for table, prices in (("supplies", [row.price for row in supplies]), ("demands", [row.price for row in demands])):
        for row, price in enumerate(prices):
            if not lowest <= price <= highest:
                reason = f"{price} is outside prices.lowest and prices.highest, which are {lowest} and {highest}."
                yield BadCell(table, row, "price", reason)


def check_reach(planets: Sequence[Row], stops: Sequence[Row], from_gateway: Sequence[int]) -> Iterator[BadCell]:
    for table, rows, first in (("planets", planets, 0), ("stops", stops, len(planets))):
        for row, space in enumerate(rows):
            if from_gateway[first + row] == NO_WAY:
                reason = f"no lanes lead to {space.name} from {stops[0].name}, where ships are launched."
                yield BadCell(table, row, "name", reason)
