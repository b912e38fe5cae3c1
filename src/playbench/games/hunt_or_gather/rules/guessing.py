"""Re-dealing the tiles that a seat cannot see, in a way that fits what it knows.

A "bag" is the part of a rival's plants that the seat cannot see. Sets of plants are held as bits.
"""

from enum import IntEnum
from typing import Final

from playbench.kit import HIDDEN, NOBODY, NOTHING, Dice, filled

from . import carrying, trading
from .state import Phase, Table
from .tables import FIRST_PLANT, MOST_GOODS, Role

MOST_BAGS: Final = 12
"""One for each seat that any game can have."""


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
    recall(game, seat, unseen)
    if not fill_bags(game, unseen, dice):
        # Then some remembered plant has been swapped away, and is in a bag.
        doubt(game, seat, unseen)
        dice.shuffle(unseen)
        is_filled = fill_bags(game, unseen, dice)
        assert is_filled, "a gatherer carries more kinds of plant than it can"
        recall(game, seat, unseen)
    for position in range(len(game.lost_plants)):
        game.lost_plants[position] = draw(game, unseen, Sort.PLANT)
    for where, space in enumerate(game.spaces):
        if space.tile == HIDDEN and may_be_swapped(game, seat, where):
            space.tile = draw(game, unseen, Sort.PLANT)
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


def memory_of(game: Table, seat: int, where: int) -> int:
    return NOTHING if seat == NOBODY else game.players[seat].memory[where]


def may_be_swapped(game: Table, seat: int, where: int) -> bool:
    """Whether the seat remembers a plant here that a rival has looked at too."""
    remembered = memory_of(game, seat, where)
    if remembered == NOTHING or game.settings.tile_kinds[remembered].is_animal:
        return False
    return game.settings.gathering.swapping and game.spaces[where].lookers != 1 << seat


def recall(game: Table, seat: int, unseen: list[int]) -> None:
    """Put back the tiles that the seat remembers, first those that cannot have been swapped."""
    for is_doubtful in (False, True):
        for where, space in enumerate(game.spaces):
            remembered = memory_of(game, seat, where)
            is_due = space.tile == HIDDEN and may_be_swapped(game, seat, where) == is_doubtful
            if is_due and remembered in unseen:
                unseen.remove(remembered)
                space.tile = remembered


def doubt(game: Table, seat: int, unseen: list[int]) -> None:
    for where, space in enumerate(game.spaces):
        if space.tile >= 0 and not space.is_seen_by(seat) and may_be_swapped(game, seat, where):
            unseen.append(space.tile)
            space.tile = HIDDEN


def fill_bags(game: Table, unseen: list[int], dice: Dice) -> bool:
    """Deal every bag, with no more kinds than its owner can carry. If that cannot be done, deal nothing."""
    needs: list[int] = filled(MOST_BAGS, 0)
    kinds: list[int] = filled(MOST_BAGS, 0)
    supply: list[int] = filled(MOST_GOODS, 0)
    for tile in unseen:
        if not game.settings.tile_kinds[tile].is_animal:
            supply[game.settings.tile_kinds[tile].plant] += 1
    for seat, player in enumerate(game.players):
        needs[seat] = player.plants.count(HIDDEN)
        if needs[seat]:
            kinds[seat] = likely_kinds(game, seat, unseen, dice)
    if not settle_kinds(game, needs, kinds, supply):
        return False
    for seat, player in enumerate(game.players):
        while needs[seat]:
            player.plants[player.plants.index(HIDDEN)] = draw_for_bag(game, seat, unseen, needs, kinds, supply)
    return True


def likely_kinds(game: Table, seat: int, unseen: list[int], dice: Dice) -> int:
    """As many kinds as the bag can hold. The more tiles of a plant are left, the likelier it is."""
    kinds, start = 0, dice.below(len(unseen))
    for step in range(len(unseen)):
        plant = game.settings.tile_kinds[unseen[(start + step) % len(unseen)]].plant
        if plant != NOTHING and not kinds >> plant & 1 and can_hold(game, seat, kinds | 1 << plant):
            kinds |= 1 << plant
    return kinds


def can_hold(game: Table, seat: int, kinds: int) -> bool:
    """Whether a bag could be of these kinds. One who has made an offer can carry its outcome too."""
    given, asked, player = game.offer.given, game.offer.asked, game.players[seat]
    pouches = carrying.pouches_among(game, player.hand.cards)
    if seat != game.active:
        return size_of(kinds) <= carrying.most_kinds(game, player, pouches)
    before = after = kinds
    for plant in trading.plants_in(game, given):
        before |= 1 << plant
    for plant in asked.plants:
        after |= 1 << plant
    gained = carrying.pouches_among(game, asked.cards) - carrying.pouches_among(game, given.cards)
    if game.phase == Phase.ANSWERING and size_of(after) > carrying.most_kinds(game, player, pouches + gained):
        return False
    return size_of(before) <= carrying.most_kinds(game, player, pouches)


def size_of(kinds: int) -> int:
    return sum(kinds >> plant & 1 for plant in range(FIRST_PLANT, MOST_GOODS))


def settle_kinds(game: Table, needs: list[int], kinds: list[int], supply: list[int]) -> bool:
    """Change the kinds in each bag, by backtracking, until there are tiles enough for all the bags."""
    likely: list[int] = filled(MOST_BAGS, 0)
    tried: list[int] = filled(MOST_BAGS, 0)
    for bag in range(MOST_BAGS):
        likely[bag] = kinds[bag]
    seat = 0
    while 0 <= seat < game.seat_count:
        if tried[seat] == (1 << game.settings.plant_kinds if needs[seat] else 1):
            tried[seat] = 0
            seat -= 1
            continue
        kinds[seat] = likely[seat] ^ tried[seat] << FIRST_PLANT
        is_worth_trying = tried[seat] == 0 or is_widest(game, seat, kinds[seat])
        tried[seat] += 1
        if is_worth_trying and is_enough(seat + 1, needs, kinds, supply):
            seat += 1
    return seat >= 0


def is_widest(game: Table, seat: int, kinds: int) -> bool:
    """Whether a bag could hold these kinds and no other besides."""
    return can_hold(game, seat, kinds) and all(
        kinds >> plant & 1 == 1 or not can_hold(game, seat, kinds | 1 << plant)
        for plant in range(FIRST_PLANT, FIRST_PLANT + game.settings.plant_kinds)
    )


def is_enough(bags: int, needs: list[int], kinds: list[int], supply: list[int]) -> bool:
    """Hall's condition: the first few bags can be filled if no group of them outruns the kinds it takes."""
    unfilled = sum(1 << bag for bag in range(bags) if needs[bag])
    group = unfilled
    while group:
        needed = taken = 0
        for bag in range(bags):
            if group >> bag & 1:
                needed += needs[bag]
                taken |= kinds[bag]
        if needed > sum(tiles for plant, tiles in enumerate(supply) if taken >> plant & 1):
            return False
        group = (group - 1) & unfilled
    return True


def draw_for_bag(
    game: Table, seat: int, unseen: list[int], needs: list[int], kinds: list[int], supply: list[int]
) -> int:
    """Take a tile of one of the bag's kinds that the other bags can spare."""
    needs[seat] -= 1
    for position, tile in enumerate(unseen):
        plant = game.settings.tile_kinds[tile].plant
        if plant != NOTHING and kinds[seat] >> plant & 1:
            supply[plant] -= 1
            if is_enough(game.seat_count, needs, kinds, supply):
                return unseen.pop(position)
            supply[plant] += 1
    raise RuntimeError("the kinds settled on cannot fill the bags")


def fit_rivals(game: Table, seat: int) -> None:
    """Give each rival the containers and the memory that go with the tiles just dealt."""
    for rival, player in enumerate(game.players):
        if rival != seat:
            player.containers.clear()
            carrying.repack(game, player)
            for where, space in enumerate(game.spaces):
                player.memory[where] = space.tile if space.is_shown or space.lookers >> rival & 1 else NOTHING
