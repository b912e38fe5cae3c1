"""What a game's end is worth to each seat, and which decisions get the credit. This is in the subset."""

from typing import Final

from playbench.bots.learning.training.compiled.workspace import WORK, Gym
from playbench.engine.state.runnable import compare_seats
from playbench.kit.flow.messages import MAX_SEATS
from playbench.kit.state.records import up_to

_HOPELESS: Final = 0.94
"""Of the way from a fair share down to no chance."""
_COST_OF_DAWDLING: Final = 10.0
_STALEMATE: Final = -0.3
"""The reward for a game that never ends, where a loss is 0."""


def share_of(gym: Gym, seat: int) -> float:
    """Of the win. Alone at the table, a seat is measured against the usual score."""
    game = gym.game
    if game.seat_count == 1:
        return _margin(gym, seat)
    if any(compare_seats(game, rival, seat) > 0 for rival in range(game.seat_count)):
        return 0.0
    return 1.0 / sum(compare_seats(game, rival, seat) == 0 for rival in range(game.seat_count))


def lead_of(gym: Gym, seat: int) -> float:
    game = gym.game
    if game.seat_count == 1:
        return game.score(seat) - gym.lesson.usual_score
    rivals = sum(game.score(rival) for rival in range(game.seat_count) if rival != seat)
    return game.score(seat) - rivals / (game.seat_count - 1)


def _margin(gym: Gym, seat: int) -> float:
    """From 0 to 1. It is less noisy than who won, and tells a near miss from a rout."""
    lead = lead_of(gym, seat)
    return 0.5 + 0.5 * lead / (abs(lead) + gym.lesson.usual_lead)


def go_back_over(gym: Gym, has_ended: bool) -> None:
    """From the last decision to the first. In mid-game, each seat's last serves only to judge the one before."""
    judge, lesson, seats = gym.intuition.judge, gym.lesson, gym.game.seat_count
    errors: list[float] = up_to(MAX_SEATS)
    judge.network = gym.own_network
    for seat in range(seats):
        gym.is_ahead_known[seat] = has_ended
        if has_ended:
            win = share_of(gym, seat) if gym.game.over else _STALEMATE / (1.0 - lesson.margin_weight)
            gym.rewards[seat] = (1.0 - lesson.margin_weight) * (win - 1.0 / max(2, seats))
            gym.rewards[seat] += lesson.margin_weight * (_margin(gym, seat) - 0.5)
    for seat in range(seats):
        for step in range(seats):
            gym.ahead[seat * MAX_SEATS + step] = gym.rewards[(seat + step) % seats]
    for thought in reversed(judge.thoughts):
        at, is_known = thought.seat * MAX_SEATS, gym.is_ahead_known[thought.seat]
        is_hopeless = thought.prospects[0] + thought.worth < -_HOPELESS / max(2, seats)
        gym.ahead[at] -= lesson.cost_of_a_move * (_COST_OF_DAWDLING if is_hopeless else 1.0)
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
