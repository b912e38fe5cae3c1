"""What a gatherer does with a tile, and what some tiles do to a gatherer."""

from collections.abc import Iterator

from playbench.games.hunt_or_gather import board, carrying, turns
from playbench.games.hunt_or_gather.events import Collected, Swapped
from playbench.games.hunt_or_gather.moves import Collect, Swap
from playbench.games.hunt_or_gather.state import Table
from playbench.kit import NOTHING, Move


def choices(game: Table) -> Iterator[Move]:
    player, kinds = game.player, game.settings.tile_kinds
    found = game.spaces[game.turn.target].tile
    if kinds[found].is_animal:
        return
    has_room = carrying.has_room_for(player, kinds[found].plant)
    if has_room:
        yield Collect()
    if game.settings.gathering.swapping:
        for tile in carrying.distinct(player.plants):
            is_last_of_its_kind = sum(kinds[held].plant == kinds[tile].plant for held in player.plants) == 1
            if tile != found and (has_room or is_last_of_its_kind):
                yield Swap(tile)


def collect(game: Table) -> None:
    where = game.turn.target
    game.player.plants.append(board.lift_tile(game, where))
    carrying.repack(game, game.player)
    game.announce(Collected(game.active, where))
    board.claim(game, where)
    turns.finish_turn(game)


def swap(game: Table, tile: int) -> None:
    """To everyone else this is exactly like leaving the tile."""
    player, space = game.player, game.spaces[game.turn.target]
    game.tell(game.active, Swapped(game.active, tile, space.tile))
    player.plants[player.plants.index(tile)] = space.tile
    space.tile = player.memory[game.turn.target] = tile
    carrying.repack(game, player)
    board.leave(game)


def face_danger(game: Table) -> None:
    animal = game.spaces[game.turn.target].tile
    is_attacked = game.settings.danger.gatherers_die and game.settings.tile_kinds[animal].attacks_gatherers
    if is_attacked and not turns.survives(game, animal):
        lose_gatherer(game)


def lose_gatherer(game: Table) -> None:
    player = game.player
    pouches_in_use = sum(plant != NOTHING for plant in carrying.plants_in_pouches(game, player))
    game.lost_plants.extend(player.plants)
    player.plants.clear()
    carrying.repack(game, player)
    for _ in range(pouches_in_use):
        carrying.discard_pouch(game, game.active)
    turns.finish_turn(game)
