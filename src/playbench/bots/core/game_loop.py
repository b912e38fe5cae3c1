"""Plays one whole game between bots, and notes what a playtest needs. This is in the subset."""

from typing import Final

from playbench.bots.core.choice_counter import Census
from playbench.bots.core.decision import begin_decision, decide
from playbench.bots.core.mind import Bot, BotKind, Mind
from playbench.bots.core.steering import Steer
from playbench.engine.state.runnable import (
    MOST_LEGAL_MOVES,
    MOST_SCORE_PARTS,
    Runnable,
    begin,
    compare_seats,
    first_waiting,
    list_moves,
)
from playbench.kit.flow.messages import MAX_SEATS, Move
from playbench.kit.state.copying import copy_record
from playbench.kit.state.records import NOBODY, NOTHING, Record, filled, link, up_to

_MOST_RANKED: Final = 8


class Arena(Record):
    game: Runnable = link()
    blank: Runnable = link()
    mind: Mind = link()
    movers: list[int] = link()
    moves: list[Move] = link()
    digests: list[int] = link()
    """The state's hash after every move, if `is_audited`."""
    leaders: list[int] = link()
    """After each round but the last: who stood first, then who stood last. NOBODY for a tie."""
    census: Census = link()
    steers: list[Steer] = link()
    """One for each bot."""
    is_audited: bool
    seed_low: int
    seed_high: int
    rotation: int
    decisions: int
    moves_made: list[int] = filled(MAX_SEATS, 0)
    bots: list[Bot] = up_to(MAX_SEATS)
    legal: list[Move] = up_to(MOST_LEGAL_MOVES)
    offered: list[int] = link()
    """For each kind of move, the decisions at which it was legal and another kind was too."""
    chosen: list[int] = link()
    totals: list[int] = up_to(4 + MAX_SEATS * (3 + MOST_SCORE_PARTS))
    """Over, rounds, turns, decisions; then for each seat its score, tie-break, role and parts of the score."""


def start_game(arena: Arena, seed_low: int, seed_high: int, rotation: int, gift_seat: int, gift: int) -> int:
    """Bot number n sits in seat n + rotation."""
    _clear(arena)
    arena.seed_low = seed_low
    arena.seed_high = seed_high
    arena.rotation = rotation
    begin(arena.game, seed_low, seed_high, gift_seat, gift)
    if arena.census.seat != NOBODY:
        arena.census.begin(arena.game)
    return 0


def set_bans(arena: Arena, bot: int, first: int, second: int, third: int, fourth: int) -> int:
    bans = arena.steers[bot].bans
    bans[0], bans[1], bans[2], bans[3] = first, second, third, fourth
    return 0


def set_urges(arena: Arena, bot: int, first: int, second: int, times: int, wastes: int) -> int:
    steer = arena.steers[bot]
    steer.urges[0], steer.urges[1], steer.times, steer.wastes = first, second, times, bool(wastes)
    return 0


def set_watch(arena: Arena, counted_seat: int, patience: int) -> int:
    """The patience is that of the first bot's steer."""
    arena.census.seat, arena.steers[0].patience = counted_seat, patience
    return 0


def play_on(arena: Arena, answer: int) -> int:
    """Play until a plain bot must choose, and return its seat; or to the end, and return NOBODY.

    `answer` is the position among its legal moves of that bot's choice, or at first NOTHING.
    """
    game, mind = arena.game, arena.mind
    while not game.over and len(arena.moves) < game.move_limit:
        seat, round_before = first_waiting(game), game.round
        list_moves(game, seat, arena.legal)
        number = (seat - arena.rotation) % game.seat_count
        wastes = arena.steers[number].narrow(game, seat, arena.legal)
        move = arena.legal[0]
        if len(arena.legal) > 1:
            bot = arena.bots[number]
            if bot.kind != BotKind.PLAIN:
                begin_decision(mind, arena.seed_low, arena.seed_high, seat, arena.moves_made[seat])
                move = _decide(arena, bot, seat, wastes)
            elif answer == NOTHING:
                return seat
            else:
                move = arena.legal[answer]
                answer = NOTHING
            _note_choice(arena, move)
        arena.moves_made[seat] += 1
        arena.movers.append(seat)
        arena.moves.append(move)
        if seat == arena.census.seat:
            arena.census.note_choice(game, arena.legal, move)
        game.apply(seat, move)
        if arena.census.seat != NOBODY:
            arena.census.note_draws(game, seat)
        if arena.is_audited:
            arena.digests.append(game.engine_digest())
        if game.round != round_before and not game.over:
            arena.leaders.append(_alone_at_end(game, 1))
            arena.leaders.append(_alone_at_end(game, -1))
    game.engine_digest()  # in the interpreter, this finds a number that has outgrown 64 bits
    _note_totals(arena)
    return NOBODY


def _decide(arena: Arena, bot: Bot, seat: int, wastes: bool) -> Move:
    """To waste a move, the bot's favourites are struck out until one is left, of a few drawn at random."""
    moves = arena.legal
    while wastes and len(moves) > _MOST_RANKED:
        moves.pop(arena.mind.dice.below(len(moves)))
    while len(moves) > 1:
        move = decide(arena.mind, bot, arena.game, seat, moves)
        if not wastes:
            return move
        moves.remove(move)
    return moves[0]


def _clear(arena: Arena) -> None:
    copy_record(arena.game, arena.blank)
    arena.game.log.words.clear()
    arena.mind.intuition.forget()
    arena.movers.clear()
    arena.moves.clear()
    arena.digests.clear()
    arena.leaders.clear()
    arena.totals.clear()
    arena.decisions = 0
    for steer in arena.steers:
        steer.begin()
    for seat in range(MAX_SEATS):
        arena.moves_made[seat] = 0
    for kind in range(len(arena.offered)):
        arena.offered[kind] = 0
        arena.chosen[kind] = 0


def _note_choice(arena: Arena, move: Move) -> None:
    arena.decisions += 1
    kinds = 0
    for option in arena.legal:
        kinds |= 1 << arena.game.engine_kind(option)
    if kinds & (kinds - 1):
        for kind in range(len(arena.offered)):
            arena.offered[kind] += kinds >> kind & 1
        arena.chosen[arena.game.engine_kind(move)] += 1


def _alone_at_end(game: Runnable, direction: int) -> int:
    best, is_alone = 0, True
    for seat in range(1, game.seat_count):
        lead = direction * compare_seats(game, seat, best)
        if lead > 0:
            best, is_alone = seat, True
        elif lead == 0:
            is_alone = False
    return best if is_alone else NOBODY


def _note_totals(arena: Arena) -> None:
    game, totals = arena.game, arena.totals
    for total in (int(game.over), game.round, game.turns, arena.decisions):
        totals.append(total)
    for seat in range(game.seat_count):
        totals.append(game.score(seat))
        totals.append(game.tiebreak(seat))
        totals.append(game.role(seat))
        for part in game.engine_score_parts(seat):
            totals.append(part)
