"""Plays games to learn from, and games to test by. This is in the subset."""

from typing import Final

from playbench.bots.choosing import decide_at_once, look
from playbench.bots.learning.judging import Judge
from playbench.bots.learning.network import Network
from playbench.bots.learning.playing import LearnedIntuition
from playbench.bots.learning.training.drills import drill
from playbench.bots.learning.training.gradients import Gradients
from playbench.bots.learning.training.lesson import Lesson
from playbench.bots.mind import Bot, Mind
from playbench.engine.copying import copy_record
from playbench.engine.runnable import (
    FIRST_BOT_STREAM,
    MOST_LEGAL_MOVES,
    Runnable,
    begin,
    compare_seats,
    first_waiting,
    list_moves,
)
from playbench.kit.messages import MAX_SEATS, Move
from playbench.kit.records import NOBODY, Record, filled, link, up_to

WHOLE_WIN: Final = 27_720
"""Any number of seats can share it exactly."""
MOST_INPUTS_HELD: Final = 1 << 19
MOST_ROWS_HELD: Final = 1 << 14
MOST_THOUGHTS_HELD: Final = 1 << 11
_STALEMATE: Final = -0.3
"""The reward for a game that never ends, where a loss is 0."""


class Gym(Record):
    game: Runnable = link()
    blank: Runnable = link()
    mind: Mind = link()
    intuition: LearnedIntuition = link()
    spare_judge: Judge = link()
    own_network: Network = link()
    rivals_network: Network = link()
    gradients: Gradients = link()
    pupil: Bot = link()
    movers: list[int] = link()
    moves: list[Move] = link()
    rivals: list[Bot] = link()
    lesson: Lesson
    is_opening: bool
    opening: int
    """Decisions that are still to be made at random, so that games start from many positions."""
    seed_of_game: list[int] = filled(2, 0)
    totals: list[int] = filled(11, 0)
    legal: list[Move] = up_to(MOST_LEGAL_MOVES)
    moves_made: list[int] = filled(MAX_SEATS, 0)
    rewards: list[float] = filled(MAX_SEATS, 0.0)
    is_ahead_known: list[int] = filled(MAX_SEATS, 0)
    ahead: list[float] = filled(MAX_SEATS * MAX_SEATS, 0.0)
    """While going back over a game: for each seat, what it came to expect for each seat from there on."""


GAMES, FINISHED, MOVES, DECISIONS, THOUGHTS, WORK, DRILLING, LEADS, SCORES, LUCKY, WINS = range(11)
"""The `totals`. Moves, leads and scores are of finished games.

Work is in about nanoseconds. It stands in for the clock, on which no result may depend.
"""


def index_network(gym: Gym, number: int) -> int:
    gym.intuition.networks[number].network.index()
    return 0


def practise(gym: Gym, seed: int, work: int) -> int:
    _clear_totals(gym)
    gym.own_network.is_growing = True
    while gym.totals[WORK] < work:
        _play(gym, seed, gym.totals[GAMES], gym.totals[GAMES] % gym.game.seat_count, True)
    gym.gradients.apply(gym.own_network, gym.lesson.rate, gym.lesson.floor)
    return 0


def examine(gym: Gym, seed: int, deals: int) -> int:
    """The pupil plays each deal from every seat, against the rivals. A game that is cut short is lost."""
    _clear_totals(gym)
    gym.own_network.is_growing = False
    for deal in range(deals):
        for seat in range(gym.game.seat_count):
            _play(gym, seed, deal, seat, False)
            gym.totals[WINS] += int(WHOLE_WIN * _share(gym, seat) + 0.5) * gym.game.over
    return 0


def _clear_totals(gym: Gym) -> None:
    for total in range(len(gym.totals)):
        gym.totals[total] = 0


def _play(gym: Gym, seed: int, number: int, pupils_seat: int, is_learning: bool) -> None:
    game, mind, judge, totals = gym.game, gym.mind, gym.intuition.judge, gym.totals
    _set_up(gym, seed, number)
    while not game.over and len(gym.moves) < gym.lesson.most_moves:
        seat = first_waiting(game)
        list_moves(game, seat, gym.legal)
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
            _go_back_over(gym, False)
    _count_game(gym)
    if is_learning:
        _go_back_over(gym, True)


def _set_up(gym: Gym, seed: int, number: int) -> None:
    copy_record(gym.game, gym.blank)
    gym.game.log.words.clear()
    gym.movers.clear()
    gym.moves.clear()
    gym.intuition.forget()
    gym.intuition.judge.clear()
    for seat in range(MAX_SEATS):
        gym.moves_made[seat] = 0
    gym.seed_of_game[0], gym.seed_of_game[1] = seed, number
    gym.mind.dice.seed(seed, number, FIRST_BOT_STREAM)
    gym.is_opening = gym.mind.dice.fraction() < gym.lesson.openings
    gym.opening = gym.is_opening * gym.mind.dice.below(gym.lesson.longest_opening + 1)
    gym.totals[WORK] += 1000
    begin(gym.game, seed, number, NOBODY, 0)


def _rivals_move(gym: Gym, seat: int, pupils_seat: int) -> Move:
    """It thinks on a pad of its own, so as not to wipe the pupil's."""
    intuition = gym.intuition
    pupils, intuition.judge = intuition.judge, gym.spare_judge
    move = decide_at_once(
        gym.mind, gym.rivals[(seat - pupils_seat) % gym.game.seat_count - 1], gym.game, seat, gym.legal
    )
    intuition.judge = pupils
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


def _share(gym: Gym, seat: int) -> float:
    """Of the win. Alone at the table, a seat is measured against the usual score."""
    game = gym.game
    if game.seat_count == 1:
        return _margin(gym, seat)
    if any(compare_seats(game, rival, seat) > 0 for rival in range(game.seat_count)):
        return 0.0
    return 1.0 / sum(compare_seats(game, rival, seat) == 0 for rival in range(game.seat_count))


def _lead(gym: Gym, seat: int) -> float:
    game = gym.game
    if game.seat_count == 1:
        return game.score(seat) - gym.lesson.usual_score
    rivals = sum(game.score(rival) for rival in range(game.seat_count) if rival != seat)
    return game.score(seat) - rivals / (game.seat_count - 1)


def _margin(gym: Gym, seat: int) -> float:
    """From 0 to 1. It is less noisy than who won, and tells a near miss from a rout."""
    lead = _lead(gym, seat)
    return 0.5 + 0.5 * lead / (abs(lead) + gym.lesson.usual_lead)


def _count_game(gym: Gym) -> None:
    game, totals = gym.game, gym.totals
    totals[GAMES] += 1
    fresh = gym.mind.world
    fresh.seed_streams(gym.seed_of_game[0], gym.seed_of_game[1])
    totals[LUCKY] += fresh.dice.a != game.dice.a or fresh.shuffler.a != game.shuffler.a
    if game.over:
        totals[FINISHED] += 1
        totals[MOVES] += len(gym.moves)
        totals[LEADS] += int(min(1e12, abs(_lead(gym, 0)) + 0.5))
        totals[SCORES] += max(-(1 << 40), min(1 << 40, game.score(0)))


def _go_back_over(gym: Gym, has_ended: bool) -> None:
    """From the last decision to the first. In mid-game, each seat's last serves only to judge the one before."""
    judge, lesson, seats = gym.intuition.judge, gym.lesson, gym.game.seat_count
    errors: list[float] = up_to(MAX_SEATS)
    judge.network = gym.own_network
    for seat in range(seats):
        gym.is_ahead_known[seat] = has_ended
        if has_ended:
            win = _share(gym, seat) if gym.game.over else _STALEMATE / (1.0 - lesson.margin_weight)
            gym.rewards[seat] = (1.0 - lesson.margin_weight) * (win - 1.0 / max(2, seats))
            gym.rewards[seat] += lesson.margin_weight * (_margin(gym, seat) - 0.5)
    for seat in range(seats):
        for step in range(seats):
            gym.ahead[seat * MAX_SEATS + step] = gym.rewards[(seat + step) % seats]
    for thought in reversed(judge.thoughts):
        at, is_known = thought.seat * MAX_SEATS, gym.is_ahead_known[thought.seat]
        gym.ahead[at] -= lesson.cost_of_a_move
        errors.clear()
        for step in range(seats):
            error = gym.ahead[at + step] - thought.prospects[step]
            errors.append(0.0 if thought.is_experiment else lesson.value_weight * error / (seats - 1 if step else 1))
        worth = judge.options[thought.chosen].worth
        surprise = gym.ahead[at] - thought.prospects[0] - worth
        errors[0] = lesson.value_weight * (surprise + thought.worth) * (not thought.is_experiment)
        if is_known:
            gym.gradients.learn(judge, thought, surprise, errors, lesson)
        # What followed an experiment says nothing of the moves before it.
        foresight = lesson.foresight if is_known and not thought.is_experiment else 0.0
        gym.ahead[at] = thought.prospects[0] + thought.worth + foresight * surprise
        for step in range(1, seats):
            gym.ahead[at + step] = foresight * gym.ahead[at + step] + (1.0 - foresight) * thought.prospects[step]
        gym.is_ahead_known[thought.seat] = 1
        if gym.gradients.thoughts >= lesson.batch:
            gym.totals[WORK] += 8 * len(judge.network.keys)
            gym.gradients.apply(judge.network, lesson.rate, lesson.floor)
    judge.clear()


ENTRIES = (index_network, practise, examine)
