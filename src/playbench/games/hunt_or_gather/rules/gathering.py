"""What a gatherer does with a tile, and what some tiles do to a gatherer."""

from collections.abc import Iterator

from playbench.kit import NOTHING, Move

from . import board, carrying, taking, turns
from .events import Collected, Swapped, SwappedOpenly, Tasted
from .moves import Collect, Swap
from .state import Table


def choices(game: Table) -> Iterator[Move]:
    player, kinds = game.player, game.settings.tile_kinds
    found = game.spaces[game.turn.target].tile
    if kinds[found].is_animal or not taking.may_take(game):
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
    tile = board.lift_tile(game, where)
    game.player.plants.append(tile)
    carrying.repack(game, game.player)
    game.announce(Collected(game.active, where))
    taking.after_taking(game, where, tile)


def swap(game: Table, tile: int) -> None:
    """To everyone else a secret swap is exactly like leaving the tile."""
    where = game.turn.target
    player, space = game.player, game.spaces[where]
    found = space.tile
    game.tell(game.active, Swapped(game.active, tile, found))
    player.plants[player.plants.index(tile)] = found
    carrying.repack(game, player)
    if game.settings.is_swap_secret:
        space.tile = player.memory[where] = tile
        taking.pass_over(game)
        return
    board.lift_tile(game, where)
    space.tile = player.memory[where] = tile
    space.lookers = 1 << game.active
    space.is_fresh = True
    board.put_back(game)
    game.announce(SwappedOpenly(game.active, where))
    if game.settings.gathering.swap_is_taking:
        taking.after_taking(game, where, found)
    else:
        taking.after_failure(game)


def face_danger(game: Table) -> None:
    tile = game.spaces[game.turn.target].tile
    kind = game.settings.tile_kinds[tile]
    if kind.poisonous:
        board.flash(game, game.turn.target)  # the roll gives it away
        roll, first, second = turns.roll_three_dice(game)
        is_fatal = roll + game.actor.guard < game.settings.danger.survive_on
        game.announce(Tasted(game.active, roll, is_fatal, first, second))
        if is_fatal:
            lose_gatherer(game)
    elif game.settings.danger.gatherers_die and kind.attacks_gatherers and not turns.survives(game, tile):
        lose_gatherer(game)


def lose_gatherer(game: Table) -> None:
    player = game.player
    pouches_in_use = sum(plant != NOTHING for plant in carrying.plants_in_pouches(game, player))
    game.lost_plants.extend(player.plants)
    player.plants.clear()
    carrying.repack(game, player)
    for _ in range(pouches_in_use):
        carrying.discard_pouch(game, game.active)
    turns.die(game)
