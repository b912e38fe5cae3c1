"""Plays games to learn from, and games to test by. This is in the subset."""

from typing import Final

from playbench.bots.core.decision import decide_at_once, look
from playbench.bots.learning.evaluation import Judge, Thought
from playbench.bots.learning.training.compiled.credit import go_back_over, lead_of, share_of
from playbench.bots.learning.training.compiled.drills import drill
from playbench.bots.learning.training.compiled.workspace import (
    DECISIONS,
    DRILLING,
    FINISHED,
    GAMES,
    LEADS,
    LUCKY,
    MOVES,
    SCORES,
    THOUGHTS,
    WINS,
    WORK,
    Gym,
)
from playbench.engine.state.runnable import FIRST_BOT_STREAM, begin, first_waiting, list_moves
from playbench.kit.flow.messages import MAX_SEATS, Move
from playbench.kit.maths import mix
from playbench.kit.state.copying import copy_record
from playbench.kit.state.records import NOBODY

WHOLE_WIN: Final = 27_720
"""Any number of seats can share it exactly."""
_ONE_SHUNNED_IN: Final = 3
_AVERSION: Final = 20.0
MOST_INPUTS_HELD: Final = 1 << 19
MOST_ROWS_HELD: Final = 1 << 14
MOST_THOUGHTS_HELD: Final = 1 << 11


def index_network(gym: Gym, number: int) -> int:
    gym.intuition.networks[number].network.index()
    return 0


def practise(gym: Gym, seed: int, work: int) -> int:
    """As `examine` does, it goes on from the `totals`, so it can be called again after a fault in the game."""
    gym.own_network.is_growing = True
    while gym.totals[WORK] < work:
        _play(gym, seed, gym.totals[GAMES], gym.totals[GAMES] % gym.game.seat_count, True)
    gym.gradients.apply(gym.own_network, gym.lesson.rate, gym.lesson.floor)
    return 0


def examine(gym: Gym, seed: int, deals: int) -> int:
    """The pupil plays each deal from every seat, against the rivals. A game that does not end is lost."""
    gym.own_network.is_growing, seats = False, gym.game.seat_count
    while gym.totals[GAMES] < deals * seats:
        seat = gym.totals[GAMES] % seats
        _play(gym, seed, gym.totals[GAMES] // seats, seat, False)
        gym.totals[WINS] += int(WHOLE_WIN * share_of(gym, seat) + 0.5) * gym.game.over
    return 0


def _play(gym: Gym, seed: int, number: int, pupils_seat: int, is_learning: bool) -> None:
    game, mind, judge, totals = gym.game, gym.mind, gym.own_judge, gym.totals
    _set_up(gym, seed, number)
    while not game.over and len(gym.moves) < gym.lesson.most_moves:
        seat = first_waiting(game)
        list_moves(game, seat, gym.legal)
        (gym.steer if gym.lesson.is_self_play or seat == pupils_seat else gym.rivals_steer).narrow(
            game, seat, gym.legal
        )
        move = gym.legal[0]
        totals[WORK] += 60 + 10 * len(gym.legal)
        if len(gym.legal) > 1:
            totals[DECISIONS] += 1
            mind.moves_made = gym.moves_made[seat]
            if is_learning and (gym.lesson.is_self_play or seat == pupils_seat):
                move = _try_a_move(gym, seat)
            elif seat == pupils_seat:
                move = decide_at_once(mind, gym.pupil, game, seat, gym.legal)
            else:
                move = _rivals_move(gym, seat, pupils_seat)
        gym.moves_made[seat] += 1
        gym.movers.append(seat)
        gym.moves.append(move)
        game.apply(seat, move)
        is_full = len(judge.senses.inputs) > MOST_INPUTS_HELD or judge.rows_used + len(judge.options) > MOST_ROWS_HELD
        if is_learning and not game.over and (is_full or len(judge.thoughts) >= MOST_THOUGHTS_HELD):
            go_back_over(gym, False)
    _count_game(gym)
    if is_learning:
        go_back_over(gym, True)


def _set_up(gym: Gym, seed: int, number: int) -> None:
    copy_record(gym.game, gym.blank)
    gym.game.log.words.clear()
    gym.movers.clear()
    gym.moves.clear()
    gym.intuition.forget()
    gym.intuition.judge = gym.own_judge
    gym.own_judge.clear()
    gym.steer.begin()
    gym.totals[GAMES] += 1
    for seat in range(MAX_SEATS):
        gym.moves_made[seat] = 0
    gym.seed_of_game[0], gym.seed_of_game[1] = seed, number
    gym.mind.dice.seed(seed, number, FIRST_BOT_STREAM)
    has_whim = gym.mind.dice.fraction() < gym.lesson.whims
    gym.whimsical_seat = gym.mind.dice.below(gym.game.seat_count) if has_whim else NOBODY
    gym.whim = gym.mind.dice.bits()
    gym.is_opening = gym.mind.dice.fraction() < gym.lesson.openings
    gym.opening = gym.is_opening * gym.mind.dice.below(gym.lesson.longest_opening + 1)
    gym.totals[WORK] += 1000
    begin(gym.game, seed, number, NOBODY, 0)


def _rivals_move(gym: Gym, seat: int, pupils_seat: int) -> Move:
    """It thinks on a pad of its own, so as not to wipe the pupil's."""
    gym.intuition.judge = gym.rivals_judge
    rival = gym.rivals[(seat - pupils_seat) % gym.game.seat_count - 1]
    move = decide_at_once(gym.mind, rival, gym.game, seat, gym.legal)
    gym.intuition.judge = gym.own_judge
    gym.totals[WORK] += 1500
    return move


def _try_a_move(gym: Gym, seat: int) -> Move:
    mind, judge = gym.mind, gym.intuition.judge
    look(mind, gym.pupil, gym.game, seat)
    first = judge.shortlist(mind, mind.view, seat, gym.legal)
    if judge.network.manner.uses_strategy:
        gym.totals[WORK] += 2500 if judge.network.manner.trusts_strategy else 100
    if len(judge.options) == first + 1:
        return judge.options[first].move
    # A sealed choice is made at random by all or by none, or the others would learn to expect such a rival.
    gym.is_opening = gym.opening > 0 or (gym.is_opening and mind.view.engine_has_commitments(seat))
    if gym.is_opening:
        gym.opening -= 1
        return judge.options[first + mind.dice.below(len(judge.options) - first)].move
    inputs, tried = len(judge.senses.inputs), judge.previews.tried
    judge.think(mind, mind.view, seat, gym.intuition.hearings[seat], first)
    thought = judge.thoughts[-1]
    if seat == gym.whimsical_seat and len(gym.legal) > 2:
        _shun_some(judge, thought, gym.whim)
    thought.chosen = judge.draw(thought, 1.0, mind.dice.fraction())
    thought.is_experiment = mind.dice.fraction() < gym.lesson.experiments
    if thought.is_experiment:
        thought.chosen = first + mind.dice.below(thought.end_option - first)
    if mind.dice.fraction() < gym.lesson.drills:
        work = drill(mind, judge, thought, gym.game, gym.lesson.most_moves)
        gym.totals[WORK] += work
        gym.totals[DRILLING] += work
    gym.totals[THOUGHTS] += 1
    gym.totals[WORK] += 300 + 12 * (len(judge.senses.inputs) - inputs) + 60 * (thought.end_option - first)
    gym.totals[WORK] += (judge.previews.tried - tried) * (50 + 4 * (thought.first_unit - thought.first_input))
    return judge.options[thought.chosen].move


def _shun_some(judge: Judge, thought: Thought, whim: int) -> None:
    """Through the hint, so that it does not learn to."""
    for at in range(thought.first_option, thought.end_option):
        if mix(judge.options[at].subject, whim) % _ONE_SHUNNED_IN == 0:
            judge.options[at].appeal -= _AVERSION
            judge.options[at].hint -= _AVERSION


def _count_game(gym: Gym) -> None:
    game, totals = gym.game, gym.totals
    fresh = gym.mind.world
    fresh.seed_streams(gym.seed_of_game[0], gym.seed_of_game[1])
    totals[LUCKY] += fresh.dice.a != game.dice.a or fresh.shuffler.a != game.shuffler.a
    if game.over:
        totals[FINISHED] += 1
        totals[MOVES] += len(gym.moves)
        totals[LEADS] += int(min(1e12, abs(lead_of(gym, 0)) + 0.5))
        totals[SCORES] += max(-(1 << 40), min(1 << 40, game.score(0)))


ENTRIES = (index_network, practise, examine)
