"""Star Trader as text, for the terminal."""

from collections.abc import Iterator

from playbench.kit import NOTHING, counted, player_name

from ..rules import ordering
from ..rules.moves import Order
from ..rules.state import Phase, Ship, Table
from ..rules.tables import Side
from .cards import maiden_cargo


def describe(view: Table, seat: int) -> str:
    lines = [f"Round {view.round} of {view.settings.rounds}", *_cards(view), "", *_planets(view), ""]
    if view.phase == Phase.MOVE:
        lines += [*_lanes(view), ""]
    for other in view.queue:
        lines += _player(view, other, is_own=other == seat)
    return "\n".join([*lines, "", *_situation(view, seat)])


def _cards(view: Table) -> Iterator[str]:
    settings = view.settings
    for label, card in (("News", view.news), ("Next round", view.next_news)):
        if card != NOTHING:
            yield f"{label}: {settings.news[card].name}. {settings.news_texts[card]}"
    if view.lot != NOTHING:
        ship = settings.ships[view.lot]
        units = maiden_cargo(settings, view.lot)
        cargo = f", with {units} {ship.cargo} aboard" if units else ""
        yield f"For auction: {ship.name}, cost {ship.cost}, hold {ship.hold}, speed {ship.speed}{cargo}."
        if settings.special_texts[view.lot]:
            yield f"    {settings.special_texts[view.lot]}"


def _planets(view: Table) -> Iterator[str]:
    settings = view.settings
    rows = [["", "Sells (stock, at its lowest price)", "Buys (demand, at its highest price)"]]
    for planet, place in enumerate(settings.planets):
        listed = [
            (card, now) for card, now in zip(settings.markets, view.markets, strict=True) if card.planet == planet
        ]
        lines = (
            ", ".join(
                f"{now.amount} {settings.goods[card.good].name} at {now.price}"
                for card, now in listed
                if card.side == side
            )
            for side in (Side.BUY, Side.SELL)
        )
        rows.append([place.name, *lines])
    widths = [max(len(row[column]) for row in rows) for column in range(2)]
    for name, sells, buys in rows:
        yield f"{name:{widths[0]}}   {sells:{widths[1]}}   {buys}".rstrip()


def _lanes(view: Table) -> Iterator[str]:
    """As a table of distances, which is what a player would count off the board."""
    settings = view.settings
    width = max(len(space.name) for space in settings.spaces)
    yield f"{'Lanes':{width}}" + "".join(f"  {planet.name}" for planet in settings.planets)
    for start, space in enumerate(settings.spaces):
        steps = ((view.distance(start, end), len(planet.name)) for end, planet in enumerate(settings.planets))
        cells = (f"  {lanes if 0 < lanes < len(settings.spaces) else '-':>{room}}" for lanes, room in steps)
        yield f"{space.name:{width}}" + "".join(cells)


def _player(view: Table, seat: int, *, is_own: bool) -> Iterator[str]:
    player = view.players[seat]
    score = view.score(seat) / view.score_unit
    yield f"{player_name(seat)}{' (you)' * is_own}: {counted(player.credits, 'credit')}, score {score:g}"
    for ship in player.ships:
        yield f"    {_ship(view, ship)}"
        if view.settings.special_texts[ship.kind]:
            yield f"        {view.settings.special_texts[ship.kind]}"


def _ship(view: Table, ship: Ship) -> str:
    settings, card = view.settings, view.card_of(ship)
    cargo = ", ".join(f"{units} {settings.goods[good].name}" for good, units in enumerate(ship.cargo) if units)
    moved = ", has moved" if view.phase == Phase.MOVE and ship.has_moved else ""
    place = settings.spaces[ship.space].name
    return f"{card.name} (hold {card.hold}, speed {card.speed}) at {place}{moved}: {cargo or 'empty'}"


def _situation(view: Table, seat: int) -> Iterator[str]:
    settings, player = view.settings, view.players[seat]
    match view.phase:
        case Phase.MOVE:
            yield "Fly your ships. Any that you leave will stay where they are."
        case Phase.ORDERS:
            for slot in player.box:
                if slot.is_set:
                    yield f"In your box: {Order(slot.side, slot.planet, slot.good, slot.price).text(settings)}"
            left = {place.name: ordering.orders_left(view, player, at) for at, place in enumerate(settings.planets)}
            room = ", ".join(f"{orders} at {name}" for name, orders in left.items() if orders)
            yield f"Orders left: {room or 'none'}. Ties go to the player listed first."
            yield "The lowest price sells first, and the highest buys first."
        case Phase.SHIPYARD:
            yield f"Bid in secret for the {settings.ships[view.lot].name}, or pass. Only the winner pays."
