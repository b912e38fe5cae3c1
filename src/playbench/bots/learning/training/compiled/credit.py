"""What a game's end is worth to each seat, and which decisions get the credit. This is in the subset."""

from typing import Final

from playbench.bots.learning.training.compiled.workspace import WORK, TrainingSpace
from playbench.engine.state.runnable import compare_seats
from playbench.kit.flow.messages import MAX_SEATS
from playbench.kit.state.records import up_to

_HOPELESS: Final = 0.94
"""Of the way from a fair share down to no chance."""
_COST_OF_DAWDLING: Final = 10.0
_STALEMATE: Final = -0.3
"""The reward for a game that never ends, where a loss is 0."""


def share_of(space: TrainingSpace, seat: int) -> float:
    """Of the win. Alone at the table, a seat is measured against the usual score."""
    game = space.game
    if game.seat_count == 1:
        return _margin(space, seat)
    if any(compare_seats(game, rival, seat) > 0 for rival in range(game.seat_count)):
        return 0.0
    return 1.0 / sum(compare_seats(game, rival, seat) == 0 for rival in range(game.seat_count))


def lead_of(space: TrainingSpace, seat: int) -> float:
    game = space.game
    if game.seat_count == 1:
        return game.score(seat) - space.plan.usual_score
    rivals = sum(game.score(rival) for rival in range(game.seat_count) if rival != seat)
    return game.score(seat) - rivals / (game.seat_count - 1)


def _margin(space: TrainingSpace, seat: int) -> float:
    """From 0 to 1. It is less noisy than who won, and tells a near miss from a rout."""
    lead = lead_of(space, seat)
    return 0.5 + 0.5 * lead / (abs(lead) + space.plan.usual_lead)


def go_back_over(space: TrainingSpace, has_ended: bool) -> None:
    """From the last decision to the first. In mid-game, each seat's last serves only to judge the one before."""
    evaluator, plan, seats = space.intuition.evaluator, space.plan, space.game.seat_count
    errors: list[float] = up_to(MAX_SEATS)
    evaluator.network = space.own_network
    for seat in range(seats):
        space.is_ahead_known[seat] = has_ended
        if has_ended:
            win = share_of(space, seat) if space.game.over else _STALEMATE / (1.0 - plan.margin_weight)
            space.rewards[seat] = (1.0 - plan.margin_weight) * (win - 1.0 / max(2, seats))
            space.rewards[seat] += plan.margin_weight * (_margin(space, seat) - 0.5)
    for seat in range(seats):
        for step in range(seats):
            space.ahead[seat * MAX_SEATS + step] = space.rewards[(seat + step) % seats]
    for thought in reversed(evaluator.thoughts):
        at, is_known = thought.seat * MAX_SEATS, space.is_ahead_known[thought.seat]
        is_hopeless = thought.prospects[0] + thought.worth < -_HOPELESS / max(2, seats)
        space.ahead[at] -= plan.cost_of_a_move * (_COST_OF_DAWDLING if is_hopeless else 1.0)
        errors.clear()
        for step in range(seats):
            error = space.ahead[at + step] - thought.prospects[step]
            errors.append(0.0 if thought.is_experiment else plan.value_weight * error / (seats - 1 if step else 1))
        worth = evaluator.options[thought.chosen].worth
        surprise = space.ahead[at] - thought.prospects[0] - worth
        errors[0] = plan.value_weight * (surprise + thought.worth) * (not thought.is_experiment)
        if is_known:
            space.gradients.learn(evaluator, thought, surprise, errors, plan)
        # What followed an experiment says nothing of the moves before it.
        foresight = plan.foresight if is_known and not thought.is_experiment else 0.0
        space.ahead[at] = thought.prospects[0] + thought.worth + foresight * surprise
        for step in range(1, seats):
            space.ahead[at + step] = foresight * space.ahead[at + step] + (1.0 - foresight) * thought.prospects[step]
        space.is_ahead_known[thought.seat] = 1
        if space.gradients.thoughts >= plan.batch:
            space.totals[WORK] += 8 * len(evaluator.network.keys)
            space.gradients.apply(evaluator.network, plan.rate, plan.floor)
    evaluator.clear()
