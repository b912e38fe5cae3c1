"""One offer a turn: put together piece by piece, in the open, then accepted or declined."""

from collections.abc import Iterator

from playbench.kit import NOBODY, NOTHING, Move, filled

from . import carrying
from .events import Answered, CardInOffer, PlantInOffer, Proposed, Received, TileInOffer
from .moves import (
    Accept,
    AskForAnimal,
    AskForCard,
    AskForPlant,
    Decline,
    OfferCard,
    OfferTile,
    Propose,
    Trade,
    Withdraw,
)
from .state import Bundle, Phase, Player, Table
from .tables import FIRST_PLANT, LARGEST_OFFER, MOST_GOODS


def partners(game: Table) -> Iterator[Move]:
    if game.settings.trading.allowed and not game.turn.has_offered:
        for seat, player in enumerate(game.players):
            if seat != game.active and game.here in player.pawns:
                yield Trade(seat)


def apply(game: Table, move: Move) -> None:
    match move:
        case Trade(partner):
            open_offer(game, partner)
        case OfferCard(card):
            game.offer.given.cards.append(card)
        case OfferTile(tile):
            game.offer.given.tiles.append(tile)
        case AskForCard(card):
            game.offer.asked.cards.append(card)
        case AskForAnimal(tile):
            game.offer.asked.tiles.append(tile)
        case AskForPlant(plant):
            game.offer.asked.plants.append(plant)
        case Propose():
            propose(game)
        case Withdraw():
            close_offer(game)
        case Accept() | Decline():
            answer(game, isinstance(move, Accept))


def open_offer(game: Table, partner: int) -> None:
    game.turn.has_offered = True
    game.offer.partner = partner
    game.phase = Phase.OFFERING


def close_offer(game: Table) -> None:
    game.offer.partner = NOBODY
    game.offer.given.clear()
    game.offer.asked.clear()
    carrying.go_on_or_discard(game, Phase.ROAMING)


def not_yet_in(listed: list[int], held: list[int]) -> Iterator[int]:
    if len(listed) < LARGEST_OFFER:
        for item in carrying.distinct(held):
            if listed.count(item) < held.count(item):
                yield item


def additions(game: Table) -> Iterator[Move]:
    player, partner = game.player, game.players[game.offer.partner]
    given, asked = game.offer.given, game.offer.asked
    for card in not_yet_in(given.cards, player.hand.cards):
        yield OfferCard(card)
    for tile in not_yet_in(given.tiles, player.animals):
        yield OfferTile(tile)
    for tile in not_yet_in(given.tiles, player.plants):
        yield OfferTile(tile)
    for card in not_yet_in(asked.cards, partner.hand.cards):
        yield AskForCard(card)
    for tile in not_yet_in(asked.tiles, partner.animals):
        yield AskForAnimal(tile)
    if len(asked.plants) < min(LARGEST_OFFER, len(partner.plants)):
        for plant in range(FIRST_PLANT, FIRST_PLANT + game.settings.plant_kinds):
            yield AskForPlant(plant)
    if given.size() + asked.size() > 0 and can_trade(game, player, given, asked):
        yield Propose()
    yield Withdraw()


def can_trade(game: Table, player: Player, outgoing: Bundle, incoming: Bundle) -> bool:
    """Whether a player has the plants to give, and could carry all that they would then have."""
    tiles_of: list[int] = filled(MOST_GOODS, 0)
    for tile in player.plants:
        tiles_of[game.settings.tile_kinds[tile].plant] += 1
    for plant in plants_in(game, outgoing):
        tiles_of[plant] -= 1
    if min(tiles_of) < 0:
        return False
    for plant in plants_in(game, incoming):
        tiles_of[plant] += 1
    gained = carrying.pouches_among(game, incoming.cards) - carrying.pouches_among(game, outgoing.cards)
    pouches = carrying.pouches_among(game, player.hand.cards) + gained
    return sum(tiles > 0 for tiles in tiles_of) <= carrying.most_kinds(game, player, pouches)


def plants_in(game: Table, bundle: Bundle) -> Iterator[int]:
    yield from bundle.plants
    for tile in bundle.tiles:
        if not game.settings.tile_kinds[tile].is_animal:
            yield game.settings.tile_kinds[tile].plant


def propose(game: Table) -> None:
    game.phase = Phase.ANSWERING
    game.announce(Proposed(game.active, game.offer.partner))
    for is_given, bundle in ((True, game.offer.given), (False, game.offer.asked)):
        for card in bundle.cards:
            game.announce(CardInOffer(is_given, card))
        for tile in bundle.tiles:
            game.announce(TileInOffer(is_given, tile))
        for plant in bundle.plants:
            game.announce(PlantInOffer(plant))


def answers(game: Table) -> Iterator[Move]:
    if can_trade(game, game.players[game.offer.partner], game.offer.asked, game.offer.given):
        yield Accept()
    yield Decline()


def answer(game: Table, is_accepted: bool) -> None:
    offer = game.offer
    game.announce(Answered(offer.partner, is_accepted))
    if is_accepted:
        exchange(game, game.player, game.players[offer.partner])
    close_offer(game)


def exchange(game: Table, player: Player, partner: Player) -> None:
    """Both sides put their things down before either picks up, so nothing is handed straight back."""
    given, asked, kinds = game.offer.given, game.offer.asked, game.settings.tile_kinds
    wear: list[int] = filled(2 * LARGEST_OFFER, 0)
    smallest: list[int] = filled(LARGEST_OFFER, NOTHING)
    for position, plant in enumerate(asked.plants):
        smallest[position] = min(tile for tile in partner.plants if kinds[tile].plant == plant)
        partner.plants.remove(smallest[position])
    for giver, bundle, first in ((player, given, 0), (partner, asked, LARGEST_OFFER)):
        for position, card in enumerate(bundle.cards):
            wear[first + position] = giver.hand.take(card)
        for tile in bundle.tiles:
            (giver.animals if kinds[tile].is_animal else giver.plants).remove(tile)
    for taker, bundle, first in ((partner, given, 0), (player, asked, LARGEST_OFFER)):
        for position, card in enumerate(bundle.cards):
            taker.hand.add(card, wear[first + position])
        for tile in bundle.tiles:
            (taker.animals if kinds[tile].is_animal else taker.plants).append(tile)
    for position in range(len(asked.plants)):
        player.plants.append(smallest[position])
        game.tell(game.active, Received(game.active, smallest[position]))
    carrying.repack(game, player)
    carrying.repack(game, partner)
