"""Selling goods and buying equipment."""

from collections.abc import Iterator

from playbench.games.hunt_or_gather import board, carrying
from playbench.games.hunt_or_gather.events import Bought, Flushed, Priced, Sold
from playbench.games.hunt_or_gather.moves import Buy, Pay, SellAnimals, SellPlant
from playbench.games.hunt_or_gather.state import Phase, Table
from playbench.games.hunt_or_gather.tables import HIDE, MEAT, Role, Track
from playbench.kit import NOTHING, Move


def business(game: Table) -> Iterator[Move]:
    if game.here != game.settings.village:
        return
    player = game.player
    if game.turn.role == Role.GATHERER:
        for tile in carrying.distinct(player.plants):
            yield SellPlant(tile)
    elif player.animals:
        yield SellAnimals()
    if sum(player.tracks) >= game.settings.equipment.price:
        for card in carrying.distinct(game.for_sale):
            yield Buy(card)


def stop_to_shop(game: Table) -> None:
    board.halt(game)
    game.turn.has_shopped = True


def earn(game: Table, track: Track, good: int, units: int) -> None:
    if units:
        earned = units * game.market.price_of(good)
        game.player.tracks[track] += earned
        game.announce(Sold(game.active, good, units, earned))


def announce_prices(game: Table) -> None:
    for position, good in enumerate(game.market.order):
        game.announce(Priced(good, position + 1, game.turns))


def sell_animals(game: Table) -> None:
    """Meat and hide both earn the prices from before the sale. Then the dearer drops first."""
    animals, kinds, market = game.player.animals, game.settings.tile_kinds, game.market
    meat, hide = sum(kinds[animal].meat for animal in animals), sum(kinds[animal].hide for animal in animals)
    earn(game, Track.HUNT, MEAT, meat)
    earn(game, Track.HUNT, HIDE, hide)
    if market.price_of(MEAT) > market.price_of(HIDE):
        market.lower(MEAT, meat)
        market.lower(HIDE, hide)
    else:
        market.lower(HIDE, hide)
        market.lower(MEAT, meat)
    game.spent_tiles.extend(animals)
    animals.clear()
    announce_prices(game)
    stop_to_shop(game)


def sell_plant(game: Table, tile: int) -> None:
    player, kind = game.player, game.settings.tile_kinds[tile]
    was_in_pouch = kind.plant in carrying.plants_in_pouches(game, player)
    earn(game, Track.GATHER, kind.plant, kind.units)
    game.market.lower(kind.plant, kind.units)
    player.plants.remove(tile)
    game.spent_tiles.append(tile)
    carrying.repack(game, player)
    if was_in_pouch and game.settings.gathering.pouches_wear_out and kind.plant not in player.containers:
        carrying.discard_pouch(game, game.active)
    announce_prices(game)
    stop_to_shop(game)


def choose_card(game: Table, card: int) -> None:
    game.turn.purchase = card
    game.phase = Phase.PAYING
    stop_to_shop(game)


def payments(game: Table) -> Iterator[Move]:
    price, tracks = game.settings.equipment.price, game.player.tracks
    for from_hunt in range(max(0, price - tracks[Track.GATHER]), min(price, tracks[Track.HUNT]) + 1):
        yield Pay(from_hunt)


def pay(game: Table, from_hunt: int) -> None:
    player, card, from_gather = game.player, game.turn.purchase, game.settings.equipment.price - from_hunt
    player.tracks[Track.HUNT] -= from_hunt
    player.tracks[Track.GATHER] -= from_gather
    game.for_sale.remove(card)
    player.hand.add(card)
    game.turn.purchase = NOTHING
    game.announce(Bought(game.active, card, from_hunt, from_gather))
    carrying.repack(game, player)
    refill_row(game)
    carrying.go_on_or_discard(game, Phase.ROAMING)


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
        if not game.deck:
            game.deck.extend(game.discards)
            game.discards.clear()
            game.shuffler.shuffle(game.deck)
        game.for_sale.append(game.deck.pop())
