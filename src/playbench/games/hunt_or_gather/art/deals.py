"""The close-up of deals: selling, paying, handing over, discarding and trading."""

from playbench.kit import NOTHING, Move, counted
from playbench.kit.draw import Shape, badge, group, icon, rect, text

from ..rules import moves, shop
from ..rules.state import Bundle
from ..rules.tables import Role, Track
from . import wording
from .closeup_rows import CloseUp, Item, stacked
from .colours import GOOD, INK, IVORY, ROLE_COLOURS
from .components import TILE, parcel_mark
from .symbols import ROLE_ICONS


def sales_and_handovers(sheet: CloseUp) -> None:
    """All that the active character can sell or hand over where it stands."""
    kinds, player = {type(move) for move in sheet.scene.moves}, sheet.view.player
    _sales(sheet, kinds)
    if moves.HandOver in kinds:
        sheet.heading("Touch a parcel to hand it over")
        sheet.row(stacked(player.parcels, lambda card: sheet.card(card, moves.HandOver(card)).marked(_parcel())))
    if moves.SellCard in kinds:
        sheet.heading(f"Sell a card back, for {counted(wording.refund(sheet.view), 'point')}")
        cards = [card for card in player.hand.cards if sheet.scene.allows(moves.SellCard(card, Track.HUNT))]
        piles = stacked(cards, lambda card: sheet.card(card, *(moves.SellCard(card, track) for track in Track)))
        per_row = min(7, max(5, len(piles)))
        sheet.row(piles, 4.4 / per_row, per_row)


def _parcel() -> Shape:
    return parcel_mark(21, -15, 10)


def _earning(item: Item, points: int) -> Item:
    return item.marked(badge(f"+{points}", 15, -21, 13, GOOD))


def _sales(sheet: CloseUp, kinds: set[type[Move]]) -> None:
    view, player = sheet.view, sheet.view.player
    if moves.SellPlant in kinds:
        sheet.heading("Touch a tile to sell it")
        piles = stacked(
            player.plants, lambda tile: _earning(sheet.tile(tile, moves.SellPlant(tile)), wording.worth(view, [tile]))
        )
    elif moves.SellAnimals in kinds:
        sheet.heading("Your animals are all sold together")
        piles = stacked(player.animals, lambda tile: sheet.tile(tile, moves.SellAnimals()))
    elif kinds & {moves.SellKind, moves.SellAnimalsAs}:
        is_hunter = view.turn.role == Role.HUNTER
        sheet.heading("Sell your animals as one good" if is_hunter else "Touch a plant to sell all of it")
        piles = []
        for move in sheet.scene.moves:
            match move:
                case moves.SellKind(good) | moves.SellAnimalsAs(good):
                    earned = wording.worth(view, player.animals if is_hunter else player.plants, good)
                    piles.append(_earning(sheet.good(good, view.settings.goods[good], move), earned))
    else:
        return
    sheet.row(piles, 1)


def payment(sheet: CloseUp) -> None:
    view, card = sheet.view, sheet.view.turn.purchase
    sheet.heading(wording.purchase(view))
    ways = [_split(sheet, move) for move in sheet.scene.moves_of(moves.Pay)]
    if ways and not shop.card_price(view, card):
        face = sheet.components.card_back if card == NOTHING else sheet.components.card(card)
        ways = [sheet.card(0, moves.Pay(0))._replace(picture=face)]
    elif ways:
        sheet.note("Touch how much comes from each track.")
    else:
        sheet.note("Touch the tile to give. Its good moves up the market.")
        ways = [sheet.tile(move.tile, move) for move in sheet.scene.moves_of(moves.PayWith)]
    sheet.row(ways, 1 if len(ways) > 1 else 0.88)


def _split(sheet: CloseUp, move: moves.Pay) -> Item:
    outline, shapes = rect(-28, -TILE / 2, 56, TILE, 8), []
    price = shop.card_price(sheet.view, sheet.view.turn.purchase)
    for track, points in enumerate((move.from_hunt, price - move.from_hunt)):
        y = 24 * track - 12
        share = icon(ROLE_ICONS[track], -14, y, 19, ROLE_COLOURS[track]), text(-points, 11, y, 16, weight=900, fill=INK)
        shapes.append(group(*share, opacity=1 if points else 0.3))
    return Item(group(group(outline, fill=IVORY), *shapes), outline, TILE, [move])


def discarding(sheet: CloseUp) -> None:
    player = sheet.view.players[sheet.scene.seat]
    cards = (card for card in (*player.hand.cards, *player.parcels) if sheet.scene.allows(moves.Discard(card)))

    def item(card: int) -> Item:
        return sheet.card(card, moves.Discard(card)).marked(Shape() if card in player.hand.cards else _parcel())

    sheet.heading("Too many cards: discard one")
    sheet.row(stacked(cards, item))


def offer(sheet: CloseUp) -> None:
    scene, view = sheet.scene, sheet.view
    options = dict[bool, list[Item]]({True: [], False: []})
    for move in scene.moves:
        match move:
            case moves.OfferCard(card) | moves.AskForCard(card):
                options[isinstance(move, moves.OfferCard)].append(sheet.card(card, move))
            case moves.OfferTile(tile) | moves.AskForAnimal(tile):
                options[isinstance(move, moves.OfferTile)].append(sheet.tile(tile, move))
            case moves.AskForPlant(plant):
                options[False].append(_plant(sheet, plant, move))
    for seat, bundle, is_given in (
        (view.active, view.offer.given, True),
        (view.offer.partner, view.offer.asked, False),
    ):
        who = "You give" if seat == scene.seat else f"{scene.names[seat]} gives"
        sheet.heading(who + (":" if bundle.size() else " nothing"))
        sheet.row(_items_in(sheet, bundle))
        if options[is_given]:
            sheet.note("Touch to add, or Undo to take out:")
            sheet.row(options[is_given])


def _plant(sheet: CloseUp, plant: int, *offered: Move) -> Item:
    return sheet.good(plant, f"A tile of {sheet.view.settings.goods[plant]}", *offered)


def _items_in(sheet: CloseUp, bundle: Bundle) -> list[Item]:
    plants = stacked(bundle.plants, lambda plant: _plant(sheet, plant))
    return [*stacked(bundle.cards, sheet.card), *stacked(bundle.tiles, sheet.tile), *plants]
