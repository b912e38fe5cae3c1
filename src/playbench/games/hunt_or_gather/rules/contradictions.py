"""Why some settings make no playable game, or cannot all apply at once."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from .mechanics import Pricing, SecondTile, SellBack
from .tables import HIGHEST_PRICE, MOST_CARDS, MOST_SPACES, MOST_TILES, Role

if TYPE_CHECKING:
    from .settings import HuntSettings


def in_settings(settings: "HuntSettings", players: int) -> Iterator[str]:
    yield from _sizes(settings, players)
    yield from _tables(settings)
    yield from _turns(settings)
    yield from _prices(settings)


def _sizes(settings: "HuntSettings", players: int) -> Iterator[str]:
    board, equipment = settings.board, settings.equipment
    if not 2 <= board.columns * board.rows <= MOST_SPACES:
        yield f"the board has {board.columns * board.rows} spaces, and must have 2 to {MOST_SPACES}."
    if board.village_column > board.columns or board.village_row > board.rows:
        yield "the village lies off the board. Change board.village_column or board.village_row."
    if not 1 <= len(settings.all_tiles) <= MOST_TILES:
        yield f"the stack has {len(settings.all_tiles)} tiles, and must have 1 to {MOST_TILES}."
    if len(settings.all_cards) > MOST_CARDS:
        yield f"the deck has {len(settings.all_cards)} cards, and the most is {MOST_CARDS}."
    if len(settings.all_cards) < players * equipment.drawn:
        yield f"{players} players draw {players * equipment.drawn} cards, but the deck has {len(settings.all_cards)}."
    if equipment.kept > equipment.drawn:
        yield f"players cannot keep {equipment.kept} cards out of {equipment.drawn}."


def _tables(settings: "HuntSettings") -> Iterator[str]:
    cards = {card.name.casefold(): card for card in settings.cards}
    for weapon in settings.weapons:
        for needed in filter(None, (weapon.card, weapon.launcher)):
            if needed.casefold() not in cards or cards[needed.casefold()].carrier != Role.HUNTER:
                yield f"the weapon {weapon.name!r} needs {needed!r}, which is not a hunter's card."
        if weapon.launcher and weapon.card.casefold() in ("", weapon.launcher.casefold()):
            yield f"the weapon {weapon.name!r} has a launcher, so it needs a different card to launch."
    for card in settings.cards:
        if card.holds_plants and card.carrier != Role.GATHERER:
            yield f"the card {card.name!r} holds plants, so the gatherer must carry it."
    for animal in settings.animals:
        if animal.attacks_gatherers and not animal.deadly:
            yield f"{animal.name!r} attacks gatherers, so it must be deadly. Change attacks_gatherers too."
    for role in Role if settings.with_characters else ():
        if not any(character.role == role for character in settings.characters):
            yield f"with_characters needs a {role.name.lower()} among the characters."
    names = [*settings.goods, *(kind.name for kind in settings.tile_kinds), *cards]
    for name in names:
        if sum(other.casefold() == name.casefold() for other in names) > 1:
            yield f"two things are called {name!r}, so a move could not say which it means."


def _turns(settings: "HuntSettings") -> Iterator[str]:
    movement = settings.movement
    if movement.own_claims_free and movement.own_claims_half:
        yield "a claim cannot be free and cost half a step. Turn off movement.own_claims_free or own_claims_half."
    if movement.shared_claims and movement.claims_block:
        yield "shared claims are no rival's, so they cannot block. Turn off movement.shared_claims or claims_block."
    if movement.shared_claims and settings.ending.territory_bonus:
        yield "with movement.shared_claims nobody has a territory. Set ending.territory_bonus to 0."
    if settings.taking.second_tile != SecondTile.NEVER and movement.looks < 2:
        yield "a second tile needs a second look. Raise movement.looks, or set taking.second_tile to never."


def _prices(settings: "HuntSettings") -> Iterator[str]:
    equipment, pricing = settings.equipment, settings.equipment.pricing
    if pricing == Pricing.RISE_AND_FALL and not settings.ending.round_track:
        yield "a price that peaks at mid-game needs a known length. Turn on ending.round_track."
    if pricing == Pricing.RISE_AND_FALL and equipment.peak_price < equipment.price:
        yield "a price cannot rise to less than it starts at. Raise equipment.peak_price, or lower equipment.price."
    if pricing == Pricing.BY_ROUND and not equipment.prices_by_round:
        yield "equipment.pricing is by_round, so equipment.prices_by_round needs at least one price."
    if not all(0 <= price <= HIGHEST_PRICE for price in equipment.prices_by_round):
        yield f"each of equipment.prices_by_round must be from 0 to {HIGHEST_PRICE}."
    has_no_price = pricing in (Pricing.ONE_FREE, Pricing.TILE_FOR_CARD)
    if has_no_price and equipment.sell_back in (SellBack.FULL_PRICE, SellBack.HALF_PRICE):
        yield f"with {pricing.name.lower()} a card has no price to sell back at. Change equipment.sell_back."
    if pricing == Pricing.BY_CARD and equipment.sell_back in (SellBack.FULL_PRICE, SellBack.HALF_PRICE):
        yield "with by_card a card sells back for one point, or never. Change equipment.sell_back."
    if equipment.buyer_carries and not equipment.carry:
        yield "equipment.buyer_carries is about the limit on cards, so equipment.carry cannot be 0."
