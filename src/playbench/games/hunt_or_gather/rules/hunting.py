"""Attacks, and what an animal does when it survives one."""

from collections.abc import Iterator

from playbench.kit import NOBODY, NOTHING, Move

from . import board, carrying, movement, taking, turns
from .events import Attacked, Fled, Killed, Mauled
from .moves import Attack, DriveOff, ShootAt
from .state import Hand, Phase, Table
from .tables import Role


def loaded_launcher(game: Table, hand: Hand, launcher: int) -> int:
    """The place in the hand of such a launcher that still has a shot of its own."""
    for position, card in enumerate(hand.cards):
        if card == launcher and hand.wear[position] < game.settings.cards[card].own_shots:
            return position
    return NOTHING


def can_wield(game: Table, hand: Hand, weapon: int) -> bool:
    needs = game.settings.weapon_cards[weapon]
    if needs.launcher == NOTHING:
        return needs.card == NOTHING or needs.card in hand.cards
    has_ammunition = needs.card in hand.cards or loaded_launcher(game, hand, needs.launcher) != NOTHING
    return has_ammunition and needs.launcher in hand.cards


def weapons_reaching(game: Table, distance: int) -> Iterator[int]:
    for weapon, row in enumerate(game.settings.weapons):
        if row.range >= distance and can_wield(game, game.player.hand, weapon):
            yield weapon


def shots(game: Table) -> Iterator[Move]:
    if game.turn.role == Role.HUNTER and game.turn.looks > 0 and not game.turn.has_shopped:
        reach = max((game.settings.weapons[weapon].range for weapon in weapons_reaching(game, 1)), default=0)
        if reach:
            for space, distance in enumerate(game.settings.grid.distances[game.here]):
                if 0 < distance <= reach and game.spaces[space].tile != NOTHING:
                    yield ShootAt(space)


def attacks(game: Table) -> Iterator[Move]:
    if game.settings.tile_kinds[game.spaces[game.turn.target].tile].is_animal and taking.may_take(game):
        for weapon in weapons_reaching(game, game.distance(game.here, game.turn.target)):
            yield Attack(weapon)


def must_attack(game: Table) -> bool:
    return game.settings.danger.must_attack and game.turn.role == Role.HUNTER and any(True for _ in attacks(game))


def attack(game: Table, weapon: int) -> None:
    where, row = game.turn.target, game.settings.weapons[weapon]
    space = game.spaces[where]
    animal, kind = space.tile, game.settings.tile_kinds[space.tile]
    if not space.is_shown:
        board.show(game, where)
    roll, first, second = turns.roll_three_dice(game)
    is_hit = roll + row.bonus + game.actor.aim >= kind.to_hit
    game.announce(Attacked(game.active, animal, weapon, roll, is_hit, first, second))
    card_in_use = wear_weapon(game, weapon)
    if is_hit:
        space.wounds += game.actor.damage_with(row)
    if space.wounds >= kind.life:
        kill(game, weapon)
    elif kind.deadly and where == game.here and not survives_attack(game, animal, is_hit):
        lose_hunter(game, card_in_use, game.settings.weapon_cards[weapon].launcher)
    elif any(True for _ in refuges(game)):
        game.phase = Phase.FLEEING
    else:
        taking.leave(game)


def survives_attack(game: Table, animal: int, is_hit: bool) -> bool:
    if game.settings.danger.any_miss_kills and not is_hit:
        game.announce(Mauled(game.active, animal))
        return False
    return turns.survives(game, animal)


def wear_weapon(game: Table, weapon: int) -> int:
    """Spend one use, a launcher's own shot first. Return the card that was used, if it is still held."""
    hand, needs = game.player.hand, game.settings.weapon_cards[weapon]
    loaded = loaded_launcher(game, hand, needs.launcher)
    if loaded != NOTHING:
        hand.wear[loaded] += 1
        return NOTHING
    if needs.card != NOTHING and game.settings.cards[needs.card].uses > 0:
        position = hand.most_worn(needs.card)
        hand.wear[position] += 1
        if hand.wear[position] >= game.settings.cards[needs.card].uses:
            carrying.discard(game, game.active, needs.card)
            return NOTHING
    return needs.card


def kill(game: Table, weapon: int) -> None:
    where = game.turn.target
    animal = board.lift_tile(game, where)
    game.player.animals.append(animal)
    if not movement.is_blocked_by_pawn(game, game.active, where):
        game.player.pawns[Role.HUNTER] = where
    game.announce(Killed(game.active, animal, weapon, where))
    taking.after_taking(game, where, animal)


def lose_hunter(game: Table, card_in_use: int, launcher: int) -> None:
    for card in (card_in_use, launcher):
        if card != NOTHING:
            carrying.discard(game, game.active, card)
    if not game.settings.danger.hunter_keeps_animals:
        game.spent_tiles.extend(game.player.animals)
        game.player.animals.clear()
    turns.die(game)


def refuges(game: Table) -> Iterator[Move]:
    """The spaces with no tile that lie a whole flight further from the village."""
    flight, distances = game.settings.movement.flee, game.settings.grid.distances
    from_village = distances[game.settings.village]
    for space, distance in enumerate(distances[game.turn.target]):
        is_away = distance == flight and from_village[space] == from_village[game.turn.target] + flight
        if is_away and game.spaces[space].tile == NOTHING:
            yield DriveOff(space)


def flee(game: Table, refuge: int) -> None:
    where = game.turn.target
    wounds = game.spaces[where].wounds
    animal = board.lift_tile(game, where)
    board.place_in_sight(game, refuge, animal)
    game.spaces[refuge].wounds = wounds
    game.spaces[refuge].is_fresh = True
    game.announce(Fled(animal, refuge))
    if game.spaces[where].claim == NOBODY:
        board.claim(game, where)
    taking.after_failure(game)
