"""How a turn begins and ends."""

from playbench.kit import NOBODY, NOTHING

from . import board, ending, movement, shop
from .events import Struck, TurnBegan
from .state import Phase, Table
from .tables import Role


def begin_turn(game: Table, role: Role) -> None:
    turn = game.turn
    turn.role = role
    turn.half_steps = movement.half_steps_for(game, game.player, role)
    turn.looks = movement.looks_for(game, game.player, role)
    turn.taken = 0
    turn.has_begun = turn.is_stealing = turn.may_explore = True
    turn.has_shopped = turn.has_offered = turn.has_bought = turn.has_sold_card = False
    game.announce(TurnBegan(game.active, role, game.round))
    movement.resume_roaming(game)


def roll_three_dice(game: Table) -> tuple[int, int, int]:
    """Their sum, and what the first two show."""
    first, second = game.dice.roll(), game.dice.roll()
    return first + second + game.dice.roll(), first, second


def survives(game: Table, animal: int) -> bool:
    """Roll against a deadly animal."""
    roll, first, second = roll_three_dice(game)
    is_fatal = roll + game.actor.guard < game.settings.danger.survive_on
    game.announce(Struck(game.active, game.turn.role, animal, roll, is_fatal, first, second))
    return not is_fatal


def die(game: Table) -> None:
    """The character starts again in the village."""
    game.player.pawns[game.turn.role] = game.settings.village
    finish_turn(game)


def finish_turn(game: Table) -> None:
    movement.halt(game)
    game.turn.target = NOTHING
    game.phase = Phase.CHOOSING
    for space in game.spaces:
        if not game.settings.danger.wounds_last:
            space.wounds = 0
        space.viewer = NOBODY
        space.is_fresh = False
    shop.top_up_row(game)
    ending.count_down(game)
    game.end_turn()
    board.forget(game)
