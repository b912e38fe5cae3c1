"""What things cost and earn under the version being played, in words that the table and the terminal share."""

from collections.abc import Sequence
from typing import Final

from playbench.kit import NOTHING, counted, listed

from ..rules import shop
from ..rules.mechanics import AnimalGoods, Pricing
from ..rules.settings import HuntSettings
from ..rules.state import Table
from ..rules.tables import HIDE, MEAT, STEP, Character, Role
from .symbols import TRACK_NAMES

PRICED_BY_ROUND: Final = (Pricing.BY_ROUND, Pricing.RISE_AND_FALL)
_ROUNDS_AHEAD: Final = 3


def halves(half_steps: int) -> str:
    whole, half = divmod(half_steps, STEP)
    return f"{whole or ''}½" if half else str(whole)


def steps(half_steps: int) -> str:
    return f"{halves(half_steps)} step{'s' * (not 0 < half_steps <= STEP)}"


def worth(view: Table, tiles: Sequence[int], good: int = NOTHING) -> int:
    """What the active player would get now, as one good or as all that they yield. A mushroom has no price."""
    prices, total = [(price, sold) for price, sold in enumerate(view.market.order, 1) if good in (sold, NOTHING)], 0
    for kind in (view.settings.tile_kinds[tile] for tile in tiles):
        if paid := sum(price * kind.units_of(sold) for price, sold in prices):
            total += paid + view.character(view.player, Role.HUNTER if kind.is_animal else Role.GATHERER).haggling
    return total


def sells_for(view: Table, tile: int) -> str:
    settings, kind = view.settings, view.settings.tile_kinds[tile]
    goods = [good for good in (MEAT, HIDE) if kind.units_of(good)]
    if not goods:
        return f"Sells for {worth(view, [tile])} now" if kind.units else "Sells for nothing"
    units = [f"{kind.units_of(good)} {settings.goods[good]}" for good in goods]
    if settings.selling.animals_as == AnimalGoods.MEAT_OR_HIDE:
        prices = [str(worth(view, [tile], good)) for good in goods]
        return f"{listed(units, 'or')}: {listed(prices, 'or')} points now"
    return f"{', '.join(units)}: sells for {worth(view, [tile])} now"


def gain(view: Table, track: int, points: int) -> str:
    """On catch-up tracks, with the spaces that the active player's marker would skip."""
    start, skips = view.player.tracks[track], 0
    if view.settings.selling.catch_up:
        for marker in sorted({player.tracks[track] for player in view.players}):
            skips += start < marker <= start + points + skips
    return f"+{points} {TRACK_NAMES[track]}" + f", and {skips} skipped" * bool(skips)


def character(settings: HuntSettings, one: Character) -> str:
    return f"{one.name}: {', '.join(filter(None, settings.character_texts[one.name])) or 'no skill or flaw'}"


def card_cost(view: Table, card: int) -> str:
    if view.settings.equipment.pricing == Pricing.TILE_FOR_CARD:
        return "one tile"
    price = shop.card_price(view, card)
    return counted(price, "point") if price else "free"


def purchase(view: Table) -> str:
    card = view.turn.purchase
    return (
        f"The {'top card of the deck' if card == NOTHING else view.settings.cards[card].name}: {card_cost(view, card)}"
    )


def shop_sign(view: Table) -> str:
    if view.settings.equipment.pricing == Pricing.ONE_FREE:
        return "In the village, one card a visit is free"
    if view.settings.equipment.pricing == Pricing.BY_CARD:
        return "In the village, each card has its price"
    cost = card_cost(view, NOTHING)
    return "In the village, cards are free" if cost == "free" else f"In the village, a card costs {cost}"


def coming_prices(view: Table) -> str:
    """How the price of a card will change, if it does."""
    settings = view.settings
    if settings.equipment.pricing == Pricing.MARKET:
        return "Each one bought raises the price"
    rounds = range(view.round + 1, view.round + 1 + _ROUNDS_AHEAD)
    prices = [
        str(settings.price_in_round(number, view.seat_count))
        for number in rounds
        if settings.equipment.pricing in PRICED_BY_ROUND
        and not (settings.ending.round_track and number > settings.last_round(view.seat_count))
    ]
    return f"Next round{'s' * (len(prices) > 1)}: {', '.join(prices)}" if prices else ""


def refund(view: Table) -> int:
    return shop.refund_at(view, shop.card_price(view, NOTHING))


def is_last_turn(view: Table) -> bool:
    return view.turns_to_go != NOTHING and view.turns_to_go <= view.seat_count


def progress(view: Table) -> str:
    if view.over:
        return "Game over"
    if view.settings.ending.round_track:
        return f"Round {view.round} of {view.settings.last_round(view.seat_count)} · {counted(len(view.stack), 'tile')}"
    return "Last turns" if is_last_turn(view) else f"Round {view.round} · {counted(len(view.stack), 'tile')} to draw"


def second_tile(view: Table) -> str:
    """What the active character, who has taken one tile, may still take."""
    return f"a {'small animal' if view.turn.role == Role.HUNTER else 'plant'} that lay there when the turn began"


def prediction_prize(settings: HuntSettings) -> str:
    ending = settings.ending
    if ending.predicted_marker:
        return "Predict a track: you score its highest marker"
    return f"Predict the highest track, for {counted(ending.prediction_bonus, 'point')}"
