"""Re-dealing the tiles that a seat cannot see, in a way that fits what it knows."""

from enum import IntEnum
from typing import Final

from playbench.games.hunt_or_gather import carrying
from playbench.games.hunt_or_gather.state import Player, Table
from playbench.games.hunt_or_gather.tables import Role
from playbench.kit import HIDDEN, NOTHING, Dice

ATTEMPTS_AT_A_BAG: Final = 12


class Sort(IntEnum):
    PLANT = 0
    HARMLESS_ANIMAL = 1
    NOT_DEADLY = 2


def draw(game: Table, unseen: list[int], sort: Sort) -> int:
    """Take a tile of this sort, or failing that any that is not deadly."""
    kinds, fallback = game.settings.tile_kinds, 0
    for position, tile in enumerate(unseen):
        if not kinds[tile].deadly:
            if sort == Sort.NOT_DEADLY or kinds[tile].is_animal == (sort == Sort.HARMLESS_ANIMAL):
                return unseen.pop(position)
            fallback = position
    return unseen.pop(fallback)


def deal_tiles(game: Table, seat: int, unseen: list[int], dice: Dice) -> None:
    """Place all but the stack. The surest knowledge goes first, while its tiles are still to be had."""
    place_offered_plants(game, unseen)
    for where, space in enumerate(game.spaces):
        remembered = game.players[seat].memory[where]
        if space.tile == HIDDEN and remembered in unseen:
            unseen.remove(remembered)
            space.tile = remembered
    for player in game.players:
        if HIDDEN in player.plants:
            fill_bag(game, player, unseen, dice)
    for position in range(len(game.lost_plants)):
        game.lost_plants[position] = draw(game, unseen, Sort.PLANT)
    for where, space in enumerate(game.spaces):
        if space.tile == HIDDEN:
            # A hunter mostly leaves plants, and a gatherer animals. An unshown tile is never deadly.
            likely = Sort.PLANT if space.left_by == Role.HUNTER else Sort.HARMLESS_ANIMAL
            is_telling = where != game.turn.target and dice.below(4) > space.left_by
            space.tile = draw(game, unseen, likely if is_telling else Sort.NOT_DEADLY)
    dice.shuffle(unseen)  # drawing from the front has left it out of random order


def place_offered_plants(game: Table, unseen: list[int]) -> None:
    plants = game.player.plants
    for tile in game.offer.given.tiles:
        if not game.settings.tile_kinds[tile].is_animal and HIDDEN in plants:
            unseen.remove(tile)
            plants[plants.index(HIDDEN)] = tile


def fill_bag(game: Table, player: Player, unseen: list[int], dice: Dice) -> None:
    """Deal a rival's plants, trying for no more kinds than they can carry."""
    plants, first = player.plants, player.plants.index(HIDDEN)
    for attempt in range(ATTEMPTS_AT_A_BAG):
        for position in range(first, len(plants)):
            plants[position] = draw_for_bag(game, player, position, unseen)
        if carrying.kinds_among(game, plants) <= len(player.containers) or attempt == ATTEMPTS_AT_A_BAG - 1:
            return
        for position in range(first, len(plants)):
            unseen.append(plants[position])
        dice.shuffle(unseen)


def draw_for_bag(game: Table, player: Player, dealt: int, unseen: list[int]) -> int:
    kinds, held, held_count = game.settings.tile_kinds, 0, 0
    for position in range(dealt):
        bit = 1 << kinds[player.plants[position]].plant
        held_count += not held & bit
        held |= bit
    if held_count >= len(player.containers):
        for position, tile in enumerate(unseen):
            if not kinds[tile].is_animal and held >> kinds[tile].plant & 1:
                return unseen.pop(position)
    return draw(game, unseen, Sort.PLANT)


def fit_rivals(game: Table, seat: int) -> None:
    """Give each rival the containers and the memory that go with the tiles just dealt."""
    for rival, player in enumerate(game.players):
        if rival != seat:
            player.containers.clear()
            carrying.repack(game, player)
            for where, space in enumerate(game.spaces):
                player.memory[where] = space.tile if space.is_shown or space.lookers >> rival & 1 else NOTHING
