"""The steps by which a bot joins a game that is under way. This is in the subset."""

from playbench.bots.core import activity
from playbench.bots.core.decision import begin_decision, decide, decide_at_once
from playbench.bots.core.mind import Bot, Mind
from playbench.engine.state.runnable import (
    MOST_LEGAL_MOVES,
    WHOLE_WIN,
    Runnable,
    begin,
    first_waiting,
    imagine,
    list_moves,
    observe,
    share_of_win,
    winning_seats,
)
from playbench.kit.messages import MAX_SEATS, Move
from playbench.kit.state.copying import copy_record
from playbench.kit.state.records import NOBODY, Record, filled, link, up_to


class JoinedGame(Record):
    game: Runnable = link()
    blank: Runnable = link()
    mind: Mind = link()
    bot: Bot = link()
    legal: list[Move] = up_to(MOST_LEGAL_MOVES)
    wins: list[int] = filled(MAX_SEATS, 0)
    counts: list[int] = filled(activity.COUNTS, 0)


def restart(joined: JoinedGame, seed_low: int, seed_high: int) -> int:
    copy_record(joined.game, joined.blank)
    joined.game.log.words.clear()
    joined.mind.intuition.forget()
    activity.clear(joined.counts)
    begin(joined.game, seed_low, seed_high, NOBODY, 0)
    return 0


def next_seat(joined: JoinedGame) -> int:
    return NOBODY if joined.game.over else first_waiting(joined.game)


def list_for(joined: JoinedGame, seat: int) -> int:
    """List the seat's moves and count them. There are none unless the game waits for it."""
    joined.legal.clear()
    if not joined.game.over and joined.game.may_move(seat):
        list_moves(joined.game, seat, joined.legal)
    return len(joined.legal)


def choose_listed(joined: JoinedGame, seat: int, seed_low: int, seed_high: int, moves_made: int) -> int:
    if len(joined.legal) == 1:
        return 0
    begin_decision(joined.mind, seed_low, seed_high, seat, moves_made)
    return joined.legal.index(decide(joined.mind, joined.bot, joined.game, seat, joined.legal))


def play_listed(joined: JoinedGame, seat: int, position: int) -> int:
    activity.apply_and_count(joined.counts, joined.game, seat, joined.legal[position], len(joined.legal))
    return 0


def imagine_ending(joined: JoinedGame, number: int) -> int:
    """Play on in a re-deal of one seat's view, and add to the `wins`. The bot must not be a search."""
    mind, world = joined.mind, joined.mind.world
    mind.dice.seed(number, 0, 0)
    if joined.game.engine_can_redeal():
        observe(mind.view, joined.game, number % joined.game.seat_count)
        imagine(world, mind.view, number % joined.game.seat_count, mind.dice)
    else:  # this is for a finished game, whose secrets are out
        copy_record(world, joined.game)
        world.engine_reseed(number)
    mind.intuition.forget()  # what the seats were told would not fit the re-deal
    world.log.is_on = joined.game.log.is_on
    world.log.words.clear()
    for moves_made in range(world.move_limit):
        if world.over:
            break
        seat = first_waiting(world)
        list_moves(world, seat, joined.legal)
        mind.moves_made, move = moves_made // world.seat_count, joined.legal[0]
        world.apply(
            seat, decide_at_once(mind, joined.bot, world, seat, joined.legal) if len(joined.legal) > 1 else move
        )
    mind.intuition.forget()
    winners = winning_seats(world) if world.over or not world.engine_is_cooperative else 0
    for seat in range(world.seat_count):
        joined.wins[seat] += int(WHOLE_WIN * share_of_win(world, seat, winners) + 0.5)
    return 0


ENTRIES = (restart, next_seat, list_for, choose_listed, play_listed, imagine_ending)
