"""Equipment in the village: its price, buying it, selling it back, and the row of cards for sale."""

from collections.abc import Iterator

from playbench.kit import NOTHING, Move

from . import carrying, market
from .events import Bartered, Bought, Flushed, SoldCard
from .mechanics import Pricing, SellBack
from .moves import Buy, BuyBlind, Pay, PayWith, SellCard
from .state import Phase, Table
from .tables import Role, Track


def card_price(game: Table, card: int) -> int:
    """NOTHING is the top of the deck, or any card where all cost the same."""
    if game.settings.equipment.pricing == Pricing.BY_CARD and card != NOTHING:
        return game.settings.cards[card].price
    if game.settings.equipment.pricing == Pricing.MARKET:
        return game.market.price_of(game.settings.equipment_good)
    return game.settings.price_in_round(game.round, game.seat_count)


def refund_at(game: Table, price: int) -> int:
    match game.settings.equipment.sell_back:
        case SellBack.FULL_PRICE:
            return price
        case SellBack.HALF_PRICE:
            return price // 2
        case SellBack.ONE_POINT:
            return 1
    return 0


def tiles_carried(game: Table) -> Iterator[int]:
    """By the active character, one of each kind, but for mushrooms: the market gives nothing for those."""
    for tile in carrying.distinct(game.player.animals if game.turn.role == Role.HUNTER else game.player.plants):
        if not game.settings.tile_kinds[tile].poisonous:
            yield tile


def can_buy(game: Table) -> bool:
    equipment, turn = game.settings.equipment, game.turn
    is_full = carrying.cards_carried(game, game.player, turn.role) >= game.settings.carry_limit
    if turn.has_sold_card or (equipment.buyer_carries and is_full):
        return False
    match equipment.pricing:
        case Pricing.ONE_FREE:
            return not turn.has_bought
        case Pricing.TILE_FOR_CARD:
            return any(True for _ in tiles_carried(game))
    return True


def can_afford(game: Table, card: int) -> bool:
    return sum(game.player.tracks) >= card_price(game, card)


def can_sell_back(game: Table, card: int) -> bool:
    """A pouch with plants in it cannot be sold."""
    kind = game.settings.cards[card]
    is_to_hand = kind.carrier == game.turn.role or not game.settings.equipment.buyer_carries
    return is_to_hand and (not kind.holds_plants or NOTHING in carrying.plants_in_pouches(game, game.player))


def business(game: Table) -> Iterator[Move]:
    """A turn either buys cards or sells them: in the market, doing both would print points without end."""
    equipment = game.settings.equipment
    if can_buy(game):
        for card in carrying.distinct(game.for_sale):
            if can_afford(game, card):
                yield Buy(card)
        if equipment.blind_buys and (game.deck or game.discards) and can_afford(game, NOTHING):
            yield BuyBlind()
    if equipment.sell_back != SellBack.NEVER and not game.turn.has_bought:
        for card in carrying.distinct(game.player.hand.cards):
            if can_sell_back(game, card):
                for track in Track:
                    yield SellCard(card, track)


def choose_card(game: Table, card: int) -> None:
    game.turn.purchase = card
    game.phase = Phase.PAYING
    market.stop_to_shop(game)


def payments(game: Table) -> Iterator[Move]:
    if game.settings.equipment.pricing == Pricing.TILE_FOR_CARD:
        for tile in tiles_carried(game):
            yield PayWith(tile)
        return
    price, tracks = card_price(game, game.turn.purchase), game.player.tracks
    for from_hunt in range(max(0, price - tracks[Track.GATHER]), min(price, tracks[Track.HUNT]) + 1):
        yield Pay(from_hunt)


def pay(game: Table, from_hunt: int) -> None:
    from_gather = card_price(game, game.turn.purchase) - from_hunt
    game.player.tracks[Track.HUNT] -= from_hunt
    game.player.tracks[Track.GATHER] -= from_gather
    card = take_purchase(game)
    game.announce(Bought(game.active, card, from_hunt, from_gather))
    if game.settings.equipment.pricing == Pricing.MARKET:
        game.market.lift(game.settings.equipment_good)
        market.announce_prices(game)
    receive(game, card)


def pay_with(game: Table, tile: int) -> None:
    """Each good that the tile yields moves up, the dearer first, and never past the other."""
    card, order, kind = take_purchase(game), game.market.order, game.settings.tile_kinds[tile]
    game.announce(Bartered(game.active, tile, card))
    market.spend_tile(game, tile)
    for position in range(len(order) - 2, -1, -1):
        if kind.units_of(order[position]) and not kind.units_of(order[position + 1]):
            game.market.lift(order[position])
    market.announce_prices(game)
    receive(game, card)


def take_purchase(game: Table) -> int:
    card, game.turn.purchase = game.turn.purchase, NOTHING
    if card == NOTHING:
        return draw_card(game)
    game.for_sale.remove(card)
    return card


def receive(game: Table, card: int) -> None:
    player = game.player
    game.turn.has_bought = True
    if game.settings.equipment.buyer_carries and game.settings.cards[card].carrier != game.turn.role:
        player.parcels.append(card)
    else:
        player.hand.add(card)
    carrying.repack(game, player)
    refill_row(game)
    carrying.go_on_or_discard(game, Phase.ROAMING)


def sell_card(game: Table, card: int, track: Track) -> None:
    points = refund_at(game, card_price(game, card))
    game.player.hand.take(card)
    game.discards.append(card)
    carrying.repack(game, game.player)
    game.announce(SoldCard(game.active, card, points, track))
    market.advance(game, track, points)
    if game.settings.equipment.pricing == Pricing.MARKET:
        game.market.lower(game.settings.equipment_good, 1)
        market.announce_prices(game)
    game.turn.has_sold_card = True
    market.stop_to_shop(game)


def refill_row(game: Table) -> None:
    deal_row(game)
    flush_at = game.settings.equipment.flush_at
    if flush_at and any(game.for_sale.count(card) >= flush_at for card in game.for_sale):
        game.announce(Flushed())
        game.discards.extend(game.for_sale)
        game.for_sale.clear()
        deal_row(game)


def top_up_row(game: Table) -> None:
    """A row that ran short for want of cards is refilled once some have been discarded."""
    if len(game.for_sale) < game.settings.equipment.for_sale and game.discards:
        refill_row(game)


def deal_row(game: Table) -> None:
    while len(game.for_sale) < game.settings.equipment.for_sale and (game.deck or game.discards):
        game.for_sale.append(draw_card(game))


def draw_card(game: Table) -> int:
    if not game.deck:
        game.deck.extend(game.discards)
        game.discards.clear()
        game.shuffler.shuffle(game.deck)
    return game.deck.pop()
