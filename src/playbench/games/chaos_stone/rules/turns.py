"""The order of the six steps. One that offers no choice is passed over, except Movement."""

from playbench.kit import NOTHING

from . import battle, deploying, developing, income, marching
from .events import TimeRanOut, TurnBegan
from .hexes import each
from .state import Dial, Step, Table


def begin_turn(game: Table) -> None:
    turn = game.turn
    turn.assaulted = turn.overcharged = turn.resupplied = turn.advances = 0
    turn.kills = turn.shot = turn.razed = turn.explored = turn.mined = 0
    turn.step = Step.DEPLOYMENT
    game.announce(TurnBegan(game.active, game.round))


def has_a_choice(game: Table) -> bool:
    match game.turn.step:
        case Step.DEPLOYMENT:
            return any(True for _ in deploying.options(game))
        case Step.BATTLE:
            return battle.assaults_due(game) != 0 or battle.firing_positions(game) != 0
        case Step.DEVELOPMENT:
            return any(True for _ in developing.options(game))
    return True


def go_on(game: Table) -> None:
    while not game.over and (game.player.is_out or not has_a_choice(game)):
        end_step(game)
    game.turns += game.over  # the turn in which the game ends counts too


def end_step(game: Table) -> None:
    turn = game.turn
    marching.deselect(game)
    if game.over:
        return
    if game.player.is_out or turn.step == Step.DEVELOPMENT:
        finish_turn(game)
    elif turn.step == Step.DEPLOYMENT:
        turn.step = Step.MOVEMENT
    elif turn.step == Step.MOVEMENT:
        turn.step = Step.BATTLE
        marching.explore(game)
        battle.choke(game)
        battle.eliminate(game)
    else:
        turn.step = Step.DEVELOPMENT
        income.collect(game)
        if not game.over:
            developing.begin(game)


def fight_assaults(game: Table) -> None:
    for place in each(battle.assaults_due(game)):
        battle.assault(game, place, NOTHING)


def finish_turn(game: Table) -> None:
    for figure in game.figures:
        figure.dial, figure.has_changed = Dial.DEPLOYED, False
    following = (game.active + 1) % game.seat_count
    while game.players[following].is_out:
        following = (following + 1) % game.seat_count
    if following <= game.active and game.round >= game.settings.last_round:
        game.over = True
        game.announce(TimeRanOut(game.round))
        return
    game.turns += 1
    game.round += following <= game.active
    game.active = following
    begin_turn(game)
