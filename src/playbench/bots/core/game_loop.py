"""Plays whole games between bots, and notes what a playtest needs. This is in the subset."""

from typing import Final

from playbench.bots.core import activity
from playbench.bots.core.choice_counter import ChoiceCounter
from playbench.bots.core.decision import at_random, begin_decision, decide
from playbench.bots.core.mind import Bot, BotKind, Mind
from playbench.bots.core.steering import Steer
from playbench.engine.state.runnable import (
    MOST_LEGAL_MOVES,
    PLAYING,
    Runnable,
    begin,
    compare_seats,
    first_waiting,
    list_moves,
)
from playbench.kit.messages import MAX_SEATS, Move
from playbench.kit.state.copying import copy_record
from playbench.kit.state.records import NOBODY, NOTHING, Record, filled, link, up_to

STAGES: Final = tuple(range(10, 100, 10))
"""Per cent of a game's rounds."""
FACTS_OF_A_SEAT: Final = 5
SERIES_WORDS: Final = 1 << 16
_MOST_RANKED: Final = 8


class GameLoop(Record):
    game: Runnable = link()
    blank: Runnable = link()
    mind: Mind = link()
    movers: list[int] = link()
    moves: list[Move] = link()
    """These two, the `logs` and the `totals` run on from one game of a series to the next."""
    logs: list[int] = link()
    seeds: list[int] = link()
    """The halves of each one's, for a series."""
    digests: list[int] = link()
    """The state's hash after every move, if `is_audited`."""
    leaders: list[int] = link()
    """After each round but the last: who stood first, then who stood last. NOBODY for a tie."""
    counter: ChoiceCounter = link()
    steers: list[Steer] = link()
    """One for each bot."""
    is_audited: bool
    is_steered: bool
    seed_low: int
    seed_high: int
    rotation: int
    first_move: int
    keeps_logs: bool
    decisions: int
    counts: list[int] = filled(activity.COUNTS, 0)
    moves_made: list[int] = filled(MAX_SEATS, 0)
    bots: list[Bot] = up_to(MAX_SEATS)
    legal: list[Move] = up_to(MOST_LEGAL_MOVES)
    offered: list[int] = link()
    """For each kind of move, the decisions at which it was legal and another kind was too."""
    chosen: list[int] = link()
    totals: list[int] = link()
    """`_note_totals` gives their order."""


def start_game(loop: GameLoop, seed_low: int, seed_high: int, rotation: int, gift_seat: int, gift: int) -> int:
    """Bot number n sits in seat n + rotation."""
    _start_series(loop, True)
    loop.game.log.is_on = True
    _deal(loop, seed_low, seed_high, rotation, gift_seat, gift)
    return 0


def play_series(loop: GameLoop, rotation: int, keeps_logs: int) -> int:
    """Play the `seeds`, each with the bots one seat on, for as long as there is room. Gives how many that was."""
    _start_series(loop, bool(keeps_logs))
    loop.game.log.is_on = loop.keeps_logs or any(bot.network != NOTHING for bot in loop.bots)
    played = 0
    while 2 * played < len(loop.seeds) and max(len(loop.moves), len(loop.logs), len(loop.totals)) < SERIES_WORDS:
        _deal(loop, loop.seeds[2 * played], loop.seeds[2 * played + 1], rotation + played, NOBODY, 0)
        play_on(loop, NOTHING)
        played += 1
    return played


def set_bans(loop: GameLoop, bot: int, first: int, second: int, third: int, fourth: int) -> int:
    bans, loop.is_steered = loop.steers[bot].bans, True
    bans[0], bans[1], bans[2], bans[3] = first, second, third, fourth
    return 0


def set_urges(loop: GameLoop, bot: int, first: int, second: int, times: int, wastes: int) -> int:
    steer = loop.steers[bot]
    steer.urges[0], steer.urges[1], steer.times, steer.wastes = first, second, times, bool(wastes)
    return 0


def set_watch(loop: GameLoop, counted_seat: int, patience: int) -> int:
    """The patience is that of the first bot's steer."""
    loop.counter.seat, loop.steers[0].patience = counted_seat, patience
    return 0


def play_on(loop: GameLoop, answer: int) -> int:
    """Play until a plain bot must choose, and return its seat; or to the end, and return NOBODY.

    `answer` is the position among its legal moves of that bot's choice, or at first NOTHING.
    """
    game, mind = loop.game, loop.mind
    while not game.over and len(loop.moves) - loop.first_move < game.move_limit:
        seat, round_before = first_waiting(game), game.round
        list_moves(game, seat, loop.legal)
        number = seat - loop.rotation + game.seat_count * (seat < loop.rotation)
        wastes = loop.is_steered and loop.steers[number].narrow(game, seat, loop.legal)
        move, options = loop.legal[0], len(loop.legal)
        if len(loop.legal) > 1:
            bot = loop.bots[number]
            if bot.kind != BotKind.PLAIN:
                begin_decision(mind, loop.seed_low, loop.seed_high, seat, loop.moves_made[seat])
                if bot.kind == BotKind.RANDOM and not wastes:
                    move = at_random(mind, loop.legal)
                else:
                    move = _decide(loop, bot, seat, wastes)
            elif answer == NOTHING:
                return seat
            else:
                move = loop.legal[answer]
                answer = NOTHING
            _note_choice(loop, move)
        loop.moves_made[seat] += 1
        loop.movers.append(seat)
        loop.moves.append(move)
        if seat == loop.counter.seat:
            loop.counter.note_choice(game, loop.legal, move)
        activity.apply_and_count(loop.counts, game, seat, move, options)
        if loop.counter.seat != NOBODY:
            loop.counter.note_draws(game, seat)
        if loop.is_audited:
            loop.digests.append(game.engine_digest())
        if game.round != round_before and not game.over:
            loop.leaders.append(_alone_at_end(game, 1))
            loop.leaders.append(_alone_at_end(game, -1))
    game.engine_key()  # in the interpreter, this finds a number that has outgrown 64 bits
    _note_totals(loop)
    return NOBODY


def _decide(loop: GameLoop, bot: Bot, seat: int, wastes: bool) -> Move:
    """To waste a move, the bot's favourites are struck out until one is left, of a few drawn at random."""
    moves = loop.legal
    while wastes and len(moves) > _MOST_RANKED:
        moves.pop(loop.mind.dice.below(len(moves)))
    while len(moves) > 1:
        move = decide(loop.mind, bot, loop.game, seat, moves)
        if not wastes:
            return move
        moves.remove(move)
    return moves[0]


def _start_series(loop: GameLoop, keeps_logs: bool) -> None:
    loop.keeps_logs = keeps_logs
    loop.movers.clear()
    loop.moves.clear()
    loop.logs.clear()
    loop.totals.clear()


def _deal(loop: GameLoop, seed_low: int, seed_high: int, rotation: int, gift_seat: int, gift: int) -> None:
    _clear(loop)
    loop.seed_low, loop.seed_high, loop.rotation = seed_low, seed_high, rotation % loop.game.seat_count
    begin(loop.game, seed_low, seed_high, gift_seat, gift)
    if loop.counter.seat != NOBODY:
        loop.counter.begin(loop.game)


def _clear(loop: GameLoop) -> None:
    copy_record(loop.game, loop.blank)
    loop.game.log.words.clear()
    loop.mind.intuition.forget()
    loop.digests.clear()
    loop.leaders.clear()
    loop.first_move, loop.decisions = len(loop.moves), 0
    activity.clear(loop.counts)
    for steer in loop.steers:
        steer.begin()
    for seat in range(MAX_SEATS):
        loop.moves_made[seat] = 0
    for kind in range(len(loop.offered)):
        loop.offered[kind] = 0
        loop.chosen[kind] = 0


def _note_choice(loop: GameLoop, move: Move) -> None:
    loop.decisions += 1
    kinds = 0
    if len(loop.offered) == 1:
        return
    for option in loop.legal:
        kinds |= 1 << loop.game.engine_kind(option)
    if kinds & (kinds - 1):
        for kind in range(len(loop.offered)):
            loop.offered[kind] += kinds >> kind & 1
        loop.chosen[loop.game.engine_kind(move)] += 1


def _alone_at_end(game: Runnable, direction: int) -> int:
    """Among those who are not out. A team goes by its first seat."""
    best, is_alone = NOBODY, False
    for seat in range(game.seat_count):
        if game.engine_standing(seat) == PLAYING:
            lead = 1 if best == NOBODY else direction * compare_seats(game, seat, best)
            if lead > 0:
                best, is_alone = seat, True
            elif lead == 0 and game.engine_team(seat) != game.engine_team(best):
                is_alone = False
    return best if is_alone else NOBODY


def _note_totals(loop: GameLoop) -> None:
    game, totals, logged = loop.game, loop.totals, len(loop.logs)
    if loop.keeps_logs:
        loop.logs.extend(game.log.words)
    for total in (int(game.over), game.round, game.turns, loop.decisions):
        totals.append(total)
    totals.append(len(loop.moves) - loop.first_move)
    totals.append(len(loop.logs) - logged)
    totals.extend(loop.counts)
    totals.extend(loop.offered)
    totals.extend(loop.chosen)
    _note_leaders(loop.leaders, totals)
    for seat in range(game.seat_count):
        totals.append(game.score(seat))
        totals.append(game.tiebreak(seat))
        totals.append(game.role(seat))
        totals.append(game.engine_standing(seat))
        totals.append(game.engine_team(seat))
        for part in game.engine_score_parts(seat):
            totals.append(part)


def _note_leaders(ends: list[int], totals: list[int]) -> None:
    """Who stood first and last at each stage; then how often the lead changed hands, and who had it last."""
    for stage in STAGES:
        rounds_done = (len(ends) // 2 + 1) * stage // 100
        totals.append(ends[2 * rounds_done - 2] if rounds_done else NOBODY)
        totals.append(ends[2 * rounds_done - 1] if rounds_done else NOBODY)
    changes, latest = 0, NOBODY
    for at in range(0, len(ends), 2):
        if ends[at] != NOBODY:
            changes, latest = changes + (latest not in (NOBODY, ends[at])), ends[at]
    totals.append(changes)
    totals.append(latest)
