"""Selling tiles in the village, and the points and prices that follow."""

from collections.abc import Iterator

from playbench.kit import Move

from . import carrying, movement
from .events import Haggled, Priced, Skipped, Sold
from .mechanics import AnimalGoods
from .moves import SellAnimals, SellAnimalsAs, SellKind, SellPlant
from .state import Table
from .tables import FIRST_PLANT, HIDE, MEAT, Role, Track


def units_in(game: Table, tiles: list[int], good: int) -> int:
    return sum(game.settings.tile_kinds[tile].units_of(good) for tile in tiles)


def sales(game: Table) -> Iterator[Move]:
    player, selling = game.player, game.settings.selling
    if game.turn.role == Role.GATHERER and selling.whole_kinds:
        for plant in range(FIRST_PLANT, FIRST_PLANT + game.settings.plant_kinds):
            if carrying.carries(game, player, plant):
                yield SellKind(plant)
    elif game.turn.role == Role.GATHERER:
        for tile in carrying.distinct(player.plants):
            yield SellPlant(tile)
    elif selling.animals_as == AnimalGoods.MEAT_OR_HIDE:
        for good in (MEAT, HIDE):
            if units_in(game, player.animals, good):
                yield SellAnimalsAs(good)
    elif player.animals:
        yield SellAnimals()


def stop_to_shop(game: Table) -> None:
    movement.halt(game)
    game.turn.has_shopped = True


def advance(game: Table, track: Track, points: int) -> None:
    start = game.player.tracks[track]
    marker = start + points
    if game.settings.selling.catch_up and points > 0:
        marker = start
        for _ in range(points):
            marker += 1
            while any(player.tracks[track] == marker for player in game.players):
                marker += 1
    game.player.tracks[track] = marker
    if marker > start + points:
        game.announce(Skipped(game.active, track, marker - start - points))


def earn(game: Table, track: Track, good: int, units: int) -> None:
    if units:
        earned = units * game.market.price_of(good)
        game.announce(Sold(game.active, good, units, earned))
        advance(game, track, earned)


def haggle(game: Table, tiles: int) -> None:
    """After the market has paid for so many tiles."""
    track = Track(game.turn.role)
    points = max(-game.player.tracks[track], tiles * game.actor.haggling)
    if points:
        game.announce(Haggled(game.player.cast[track], abs(points), points > 0))
        advance(game, track, points)


def announce_prices(game: Table) -> None:
    for position, good in enumerate(game.market.order):
        game.announce(Priced(good, position + 1, game.turns))


def dearer_animal_good(game: Table) -> int:
    return MEAT if game.market.price_of(MEAT) > game.market.price_of(HIDE) else HIDE


def sell_animals(game: Table) -> None:
    """Meat and hide both earn the prices from before the sale. Then the dearer drops first."""
    animals, dearer = game.player.animals, dearer_animal_good(game)
    for good in (MEAT, HIDE):
        earn(game, Track.HUNT, good, units_in(game, animals, good))
    for good in (dearer, MEAT + HIDE - dearer):
        game.market.lower(good, units_in(game, animals, good))
    haggle(game, len(animals))
    game.spent_tiles.extend(animals)
    animals.clear()
    announce_prices(game)
    stop_to_shop(game)


def sell_all(game: Table, good: int) -> None:
    """Every tile that yields one good, for that good alone."""
    track, kinds = Track(game.turn.role), game.settings.tile_kinds
    tiles = game.player.animals if track == Track.HUNT else game.player.plants
    is_mushrooms = good == game.settings.mushroom_good
    units = sum(kinds[tile].poisonous for tile in tiles) if is_mushrooms else units_in(game, tiles, good)
    sell_units(game, track, good, units)
    haggle(game, sum(kinds[tile].units_of(good) > 0 for tile in tiles))
    for position in range(len(tiles) - 1, -1, -1):
        if kinds[tiles[position]].plant == good or kinds[tiles[position]].units_of(good):
            spend_tile(game, tiles[position])
    announce_prices(game)


def sell_plant(game: Table, tile: int) -> None:
    kind = game.settings.tile_kinds[tile]
    sell_units(game, Track.GATHER, kind.plant, 1 if kind.poisonous else kind.units)
    haggle(game, int(not kind.poisonous))
    spend_tile(game, tile)
    announce_prices(game)


def sell_units(game: Table, track: Track, good: int, units: int) -> None:
    if good == game.settings.mushroom_good:
        game.announce(Sold(game.active, good, units, 0))
    else:
        earn(game, track, good, units)
        game.market.lower(good, units)
    stop_to_shop(game)


def spend_tile(game: Table, tile: int) -> None:
    player, kind = game.player, game.settings.tile_kinds[tile]
    game.spent_tiles.append(tile)
    if kind.is_animal:
        player.animals.remove(tile)
        return
    was_in_pouch = kind.plant in carrying.plants_in_pouches(game, player)
    player.plants.remove(tile)
    carrying.repack(game, player)
    if was_in_pouch and game.settings.gathering.pouches_wear_out and kind.plant not in player.containers:
        carrying.discard_pouch(game, game.active)
