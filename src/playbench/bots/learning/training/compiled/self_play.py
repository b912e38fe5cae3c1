"""Plays games to learn from, and games to test by. This is in the subset."""

from typing import Final

from playbench.bots.core.decision import decide_at_once, look
from playbench.bots.learning.evaluation import Evaluator, Thought
from playbench.bots.learning.training.compiled.credit import go_back_over, lead_of, own_share_of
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
    TrainingSpace,
)
from playbench.engine.state.runnable import FIRST_BOT_STREAM, WHOLE_WIN, begin, first_waiting, list_moves
from playbench.kit.maths import mix
from playbench.kit.messages import MAX_SEATS, Move
from playbench.kit.state.copying import copy_record
from playbench.kit.state.records import NOBODY

_ONE_SHUNNED_IN: Final = 3
_AVERSION: Final = 20.0
MOST_INPUTS_HELD: Final = 1 << 19
MOST_ROWS_HELD: Final = 1 << 14
MOST_THOUGHTS_HELD: Final = 1 << 11


def index_network(space: TrainingSpace, number: int) -> int:
    space.intuition.networks[number].network.index()
    return 0


def practise(space: TrainingSpace, seed: int, work: int) -> int:
    """As `examine` does, it goes on from the `totals`, so it can be called again after a fault in the game."""
    space.own_network.is_growing = True
    while space.totals[WORK] < work:
        _play(space, seed, space.totals[GAMES], space.totals[GAMES] % space.game.seat_count, True)
    space.gradients.apply(space.own_network, space.plan.rate, space.plan.floor)
    return 0


def examine(space: TrainingSpace, seed: int, deals: int) -> int:
    """The learner plays each deal from every seat, against the rivals. A game that does not end is lost."""
    space.own_network.is_growing, seats = False, space.game.seat_count
    while space.totals[GAMES] < deals * seats:
        seat = space.totals[GAMES] % seats
        _play(space, seed, space.totals[GAMES] // (seats if space.rivals else 1), seat, False)
        space.totals[WINS] += int(WHOLE_WIN * own_share_of(space, seat) + 0.5) if space.game.over else 0
    return 0


def _play(space: TrainingSpace, seed: int, number: int, pupils_seat: int, is_learning: bool) -> None:
    game, mind, evaluator, totals = space.game, space.mind, space.own_judge, space.totals
    _set_up(space, seed, number)
    while not game.over and len(space.moves) < space.plan.most_moves:
        seat = first_waiting(game)
        list_moves(game, seat, space.legal)
        (space.steer if space.plan.is_self_play or seat == pupils_seat else space.rivals_steer).narrow(
            game, seat, space.legal
        )
        move = space.legal[0]
        totals[WORK] += 60 + 10 * len(space.legal)
        if len(space.legal) > 1:
            totals[DECISIONS] += 1
            mind.moves_made = space.moves_made[seat]
            if is_learning and (space.plan.is_self_play or seat == pupils_seat):
                move = _try_a_move(space, seat)
            elif seat == pupils_seat or not space.rivals:
                move = decide_at_once(mind, space.learner, game, seat, space.legal)
            else:
                move = _rivals_move(space, seat, pupils_seat)
        space.moves_made[seat] += 1
        space.movers.append(seat)
        space.moves.append(move)
        game.apply(seat, move)
        is_full = (
            len(evaluator.encoder.inputs) > MOST_INPUTS_HELD
            or evaluator.rows_used + len(evaluator.options) > MOST_ROWS_HELD
        )
        if is_learning and not game.over and (is_full or len(evaluator.thoughts) >= MOST_THOUGHTS_HELD):
            go_back_over(space, False)
    _count_game(space)
    if is_learning:
        go_back_over(space, True)


def _set_up(space: TrainingSpace, seed: int, number: int) -> None:
    copy_record(space.game, space.blank)
    space.game.log.words.clear()
    space.movers.clear()
    space.moves.clear()
    space.intuition.forget()
    space.intuition.evaluator = space.own_judge
    space.own_judge.clear()
    space.steer.begin()
    space.totals[GAMES] += 1
    for seat in range(MAX_SEATS):
        space.moves_made[seat] = 0
    space.seed_of_game[0], space.seed_of_game[1] = seed, number
    space.mind.dice.seed(seed, number, FIRST_BOT_STREAM)
    has_whim = space.mind.dice.fraction() < space.plan.whims
    space.whimsical_seat = space.mind.dice.below(space.game.seat_count) if has_whim else NOBODY
    space.whim = space.mind.dice.bits()
    space.is_opening = space.mind.dice.fraction() < space.plan.openings
    space.opening = space.is_opening * space.mind.dice.below(space.plan.longest_opening + 1)
    space.totals[WORK] += 1000
    begin(space.game, seed, number, NOBODY, 0)


def _rivals_move(space: TrainingSpace, seat: int, pupils_seat: int) -> Move:
    """It thinks on a pad of its own, so as not to wipe the learner's."""
    space.intuition.evaluator = space.rivals_judge
    rival = space.rivals[(seat - pupils_seat) % space.game.seat_count - 1]
    move = decide_at_once(space.mind, rival, space.game, seat, space.legal)
    space.intuition.evaluator = space.own_judge
    space.totals[WORK] += 1500
    return move


def _try_a_move(space: TrainingSpace, seat: int) -> Move:
    mind, evaluator = space.mind, space.intuition.evaluator
    look(mind, space.learner, space.game, seat)
    first = evaluator.shortlist(mind, mind.view, seat, space.legal)
    if evaluator.network.manner.uses_strategy:
        space.totals[WORK] += 2500 if evaluator.network.manner.trusts_strategy else 100
    if len(evaluator.options) == first + 1:
        return evaluator.options[first].move
    # A sealed choice is made at random by all or by none, or the others would learn to expect such a rival.
    space.is_opening = space.opening > 0 or (space.is_opening and mind.view.engine_has_commitments(seat))
    if space.is_opening:
        space.opening -= 1
        return evaluator.options[first + mind.dice.below(len(evaluator.options) - first)].move
    inputs, tried = len(evaluator.encoder.inputs), evaluator.previews.tried
    evaluator.think(mind, mind.view, seat, space.intuition.hearings[seat], first)
    thought = evaluator.thoughts[-1]
    if seat == space.whimsical_seat and len(space.legal) > 2:
        _shun_some(evaluator, thought, space.whim)
    thought.chosen = evaluator.draw(thought, 1.0, mind.dice.fraction())
    thought.is_experiment = mind.dice.fraction() < space.plan.experiments
    if thought.is_experiment:
        thought.chosen = first + mind.dice.below(thought.end_option - first)
    if mind.dice.fraction() < space.plan.drills:
        work = drill(mind, evaluator, thought, space.game, space.plan.most_moves)
        space.totals[WORK] += work
        space.totals[DRILLING] += work
    space.totals[THOUGHTS] += 1
    space.totals[WORK] += 300 + 12 * (len(evaluator.encoder.inputs) - inputs) + 60 * (thought.end_option - first)
    size = 4 * (thought.first_unit - thought.first_input) + 50 * evaluator.encoder.spaces
    space.totals[WORK] += (evaluator.previews.tried - tried) * (50 + size)
    return evaluator.options[thought.chosen].move


def _shun_some(evaluator: Evaluator, thought: Thought, whim: int) -> None:
    """Through the hint, so that it does not learn to."""
    for at in range(thought.first_option, thought.end_option):
        if mix(evaluator.options[at].subject, whim) % _ONE_SHUNNED_IN == 0:
            evaluator.options[at].appeal -= _AVERSION
            evaluator.options[at].hint -= _AVERSION


def _count_game(space: TrainingSpace) -> None:
    game, totals = space.game, space.totals
    fresh = space.mind.world
    fresh.seed_streams(space.seed_of_game[0], space.seed_of_game[1])
    totals[LUCKY] += fresh.dice.a != game.dice.a or fresh.shuffler.a != game.shuffler.a
    if game.over:
        totals[FINISHED] += 1
        totals[MOVES] += len(space.moves)
        totals[LEADS] += int(min(1e12, abs(lead_of(space, 0)) + 0.5))
        totals[SCORES] += max(-(1 << 40), min(1 << 40, game.engine_score(0)))


ENTRIES = (index_network, practise, examine)
