"""What a game's end is worth to each seat, and which decisions get the credit. This is in the subset."""

from typing import Final

from playbench.bots.learning.training.compiled.workspace import WORK, TrainingSpace
from playbench.engine.state.runnable import share_of_win, winning_seats
from playbench.kit.messages import MAX_SEATS
from playbench.kit.state.records import up_to

_HOPELESS: Final = 0.94
"""Of the way from a fair share down to no chance."""
_WEIGHT_OF_PROGRESS: Final = 0.3
_COST_OF_DAWDLING: Final = 10.0
_STALEMATE: Final = -0.3
"""The reward for a game that never ends, where a loss is 0."""


def share_of(space: TrainingSpace, seat: int) -> float:
    """Of the win. With no rivals, a seat is measured against the usual score, so that it learns before it ever wins."""
    game = space.game
    win = share_of_win(game, seat, winning_seats(game))
    if game.engine_is_cooperative:
        return (1.0 - _WEIGHT_OF_PROGRESS) * win + _WEIGHT_OF_PROGRESS * _margin(space, seat)
    return win if game.seat_count > 1 else _margin(space, seat)


def own_share_of(space: TrainingSpace, seat: int) -> float:
    """A team's win is divided too, so that among equals each seat has the same."""
    game = space.game
    if not game.engine_is_contest():
        return share_of(space, seat)
    winners = winning_seats(game)
    return (winners >> seat & 1) / max(1, sum(winners >> one & 1 for one in range(game.seat_count)))


def lead_of(space: TrainingSpace, seat: int) -> float:
    game, rivals, total = space.game, 0, 0
    for rival in range(game.seat_count):
        if game.engine_team(rival) != game.engine_team(seat):
            rivals, total = rivals + 1, total + game.engine_score(rival)
    return game.engine_score(seat) - (total / rivals if rivals else space.plan.usual_score)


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
