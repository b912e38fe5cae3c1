"""What follows a look: whether the turn goes on, and when a second tile may be taken."""

from playbench.kit import NOTHING

from . import board, movement, turns
from .events import Left
from .mechanics import SecondTile
from .state import Table
from .tables import Role


def is_taken_in_pairs(game: Table, tile: int) -> bool:
    rule, kind = game.settings.taking.second_tile, game.settings.tile_kinds[tile]
    if game.turn.role == Role.GATHERER:
        return rule != SecondTile.NEVER and not kind.is_animal
    return rule == SecondTile.POACHING and kind.small


def is_stealable(game: Table, where: int, tile: int) -> bool:
    """Whether a tile on this space could be one of two that the active character takes."""
    return is_taken_in_pairs(game, tile) and not game.spaces[where].is_fresh


def after_look(game: Table) -> None:
    """Everyone sees the turn's state, so nothing here may depend on what the tile is."""
    turn, where = game.turn, game.turn.target
    turn.is_stealing = turn.is_stealing and not game.spaces[where].is_fresh
    is_gatherer_turning_up = turn.role == Role.GATHERER and not game.spaces[where].is_fresh
    if game.settings.taking.second_tile == SecondTile.PLANTS and is_gatherer_turning_up:
        turn.may_explore = False


def may_take(game: Table) -> bool:
    """The tile that is being looked at."""
    turn = game.turn
    return turn.taken == 0 or (turn.is_stealing and is_taken_in_pairs(game, game.spaces[turn.target].tile))


def leave(game: Table) -> None:
    if game.settings.taking.left_tiles_shown:
        board.flash(game, game.turn.target)
    pass_over(game)


def pass_over(game: Table) -> None:
    board.put_back(game)
    game.announce(Left(game.active, game.turn.target))
    after_failure(game)


def after_failure(game: Table) -> None:
    """A look that took nothing puts the turn back under the normal rule, by which one tile ends it."""
    game.turn.is_stealing = False
    if game.turn.taken:
        turns.finish_turn(game)
    else:
        movement.resume_roaming(game)


def after_taking(game: Table, where: int, tile: int) -> None:
    turn = game.turn
    board.claim(game, where)
    turn.taken += 1
    turn.may_explore = False
    turn.is_stealing = turn.is_stealing and is_taken_in_pairs(game, tile)
    has_another = any(space.tile != NOTHING and not space.is_fresh for space in game.spaces)
    if turn.taken == 1 and turn.is_stealing and turn.looks > 0 and has_another:
        movement.resume_roaming(game)
    else:
        turns.finish_turn(game)
