"""How a turn begins and ends, and how the game does."""

from playbench.games.hunt_or_gather import board, village
from playbench.games.hunt_or_gather.events import LastRound, Struck, TurnBegan
from playbench.games.hunt_or_gather.state import Phase, Table
from playbench.games.hunt_or_gather.tables import Role
from playbench.kit import NOBODY, NOTHING


def begin_turn(game: Table, role: Role) -> None:
    turn = game.turn
    turn.role = role
    turn.steps = game.settings.movement.steps
    turn.looks = game.settings.movement.looks
    turn.has_shopped = turn.has_offered = False
    game.announce(TurnBegan(game.active, role, game.round))
    board.resume_roaming(game)


def roll_three_dice(game: Table) -> tuple[int, int, int]:
    """Their sum, and what the first two show."""
    first, second = game.dice.roll(), game.dice.roll()
    return first + second + game.dice.roll(), first, second


def survives(game: Table, animal: int) -> bool:
    """Roll against a deadly animal. A character who dies starts again in the village."""
    roll, first, second = roll_three_dice(game)
    is_fatal = roll < game.settings.danger.survive_on
    game.announce(Struck(game.active, game.turn.role, animal, roll, is_fatal, first, second))
    if is_fatal:
        game.player.pawns[game.turn.role] = game.settings.village
    return not is_fatal


def finish_turn(game: Table) -> None:
    board.halt(game)
    game.turn.target = NOTHING
    game.phase = Phase.CHOOSING
    for space in game.spaces:
        space.wounds = 0
        space.viewer = NOBODY
    village.top_up_row(game)
    game.idle_turns += 1
    if game.turns_to_go != NOTHING:
        game.turns_to_go -= 1
        game.over = game.turns_to_go == 0
    elif not game.stack or game.idle_turns >= game.settings.ending.idle_rounds * game.seat_count:
        game.turns_to_go = game.seat_count
        game.announce(LastRound(not game.stack))
    game.end_turn()
