"""The steps by which a bot joins a game that is under way. This is in the subset."""

from playbench.bots.core.decision import begin_decision, decide, decide_at_once
from playbench.bots.core.mind import Bot, Mind
from playbench.engine.state.runnable import (
    MOST_LEGAL_MOVES,
    Runnable,
    begin,
    compare_seats,
    first_waiting,
    imagine,
    list_moves,
    observe,
)
from playbench.kit.flow.messages import Move
from playbench.kit.state.copying import copy_record
from playbench.kit.state.records import NOBODY, Record, link, up_to


class Desk(Record):
    game: Runnable = link()
    blank: Runnable = link()
    mind: Mind = link()
    bot: Bot = link()
    legal: list[Move] = up_to(MOST_LEGAL_MOVES)


def restart(desk: Desk, seed_low: int, seed_high: int) -> int:
    copy_record(desk.game, desk.blank)
    desk.game.log.words.clear()
    desk.mind.intuition.forget()
    begin(desk.game, seed_low, seed_high, NOBODY, 0)
    return 0


def next_seat(desk: Desk) -> int:
    return NOBODY if desk.game.over else first_waiting(desk.game)


def list_for(desk: Desk, seat: int) -> int:
    """List the seat's moves and count them. There are none unless the game waits for it."""
    desk.legal.clear()
    if not desk.game.over and desk.game.may_move(seat):
        list_moves(desk.game, seat, desk.legal)
    return len(desk.legal)


def choose_listed(desk: Desk, seat: int, seed_low: int, seed_high: int, moves_made: int) -> int:
    if len(desk.legal) == 1:
        return 0
    begin_decision(desk.mind, seed_low, seed_high, seat, moves_made)
    return desk.legal.index(decide(desk.mind, desk.bot, desk.game, seat, desk.legal))


def play_listed(desk: Desk, seat: int, position: int) -> int:
    desk.game.apply(seat, desk.legal[position])
    return 0


def rounds_played(desk: Desk) -> int:
    return desk.game.round


def turns_played(desk: Desk) -> int:
    return desk.game.turns


def imagine_ending(desk: Desk, number: int) -> int:
    """Play on in a re-deal of one seat's view, and give a bit for each winner. The bot must not be a search."""
    mind, world = desk.mind, desk.mind.world
    mind.dice.seed(number, 0, 0)
    if desk.game.engine_can_redeal():
        observe(mind.view, desk.game, number % desk.game.seat_count)
        imagine(world, mind.view, number % desk.game.seat_count, mind.dice)
    else:  # this is for a finished game, whose secrets are out
        copy_record(world, desk.game)
        world.engine_reseed(number)
    mind.intuition.forget()  # what the seats were told would not fit the re-deal
    world.log.is_on = desk.game.log.is_on
    world.log.words.clear()
    for moves_made in range(world.move_limit):
        if world.over:
            break
        seat = first_waiting(world)
        list_moves(world, seat, desk.legal)
        mind.moves_made, move = moves_made // world.seat_count, desk.legal[0]
        world.apply(seat, decide_at_once(mind, desk.bot, world, seat, desk.legal) if len(desk.legal) > 1 else move)
    mind.intuition.forget()
    seats = world.seat_count
    return sum(1 << one for one in range(seats) if all(compare_seats(world, one, rival) >= 0 for rival in range(seats)))


ENTRIES = (restart, next_seat, list_for, choose_listed, play_listed, rounds_played, turns_played, imagine_ending)
