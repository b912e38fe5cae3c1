"""Learning from one decision, and changing the weights. This is in the subset."""

from math import sqrt
from typing import Final

from playbench.bots.learning.evaluation import HIDDEN_UNITS, LEAK, NEEDS, OUTLOOK, TASTE, Evaluator, Thought, odds
from playbench.bots.learning.network import (
    CONTEXT_ROW,
    FIRST_VALUE_ROW,
    FIXED_ROWS,
    NEEDS_ROW,
    ROUSING_ROW,
    TASTE_ROW,
    UNKNOWN_ROW,
    Network,
)
from playbench.bots.learning.training.round_plan import RoundPlan
from playbench.compiler.runtime import vectors
from playbench.compiler.runtime.vectors import WIDTH, Term, Vectors
from playbench.kit.state.records import Record, filled, link

_OF_CONTEXT, _OF_TASTE, _OF_NEEDS, _OF_MOVE, _OF_UNITS, SCRATCH_ROWS = range(6)
_NEGLIGIBLE: Final = 5e-3
_WEIGHT_OF_A_DRILL: Final = 3.0
_REACH: Final = 5.0
"""A move is aimed at as if its appeal were at most this far below the best, so that it can always come back."""
_SELDOM: Final = 0.05
_ROUSING: Final = 3.0
"""A hidden unit that is on less often than that is raised, by so many times the rate."""
_MEMORY: Final = 0.97
"""Of the running mean of a row's squared gradient."""


class Gradients(Record):
    sums: Vectors = link()
    scratch: Vectors = link()
    squares: list[float] = link()
    """For each row, how large its gradient usually is."""
    is_touched: list[int] = link()
    times_on: list[int] = filled(WIDTH, 0)
    thoughts: int
    """Since the weights were last changed."""

    def learn(
        self, evaluator: Evaluator, thought: Thought, surprise: float, errors: list[float], plan: RoundPlan
    ) -> None:
        """`surprise` is how much better the chosen move turned out than was thought, and `errors` each prospect."""
        scratch, work, weights, row = self.scratch, evaluator.work, evaluator.network.weights, thought.row
        self.thoughts += 1
        vectors.clear(scratch, _OF_CONTEXT)
        for seat, error in enumerate(errors):
            vectors.add(self.sums, FIRST_VALUE_ROW + seat, work, row + OUTLOOK, error)
            vectors.add(scratch, _OF_CONTEXT, weights, FIRST_VALUE_ROW + seat, error)
        vectors.damp(scratch, _OF_CONTEXT, work, row + OUTLOOK, LEAK)
        self._learn_moves(evaluator, thought, surprise, plan)
        vectors.add(self.sums, CONTEXT_ROW, scratch, _OF_CONTEXT, 1.0)
        vectors.add(self.sums, TASTE_ROW, scratch, _OF_TASTE, 1.0)
        vectors.clear(scratch, _OF_UNITS)
        for at in range(thought.first_unit, thought.end_unit):
            unit = evaluator.encoder.inputs[at].row
            self.times_on[unit] += 1
            blame = vectors.dot(weights, unit, scratch, _OF_CONTEXT)
            vectors.set_item(scratch, _OF_UNITS, unit, blame + vectors.dot(weights, WIDTH + unit, scratch, _OF_NEEDS))
        end = 2 * thought.end_unit - thought.first_unit
        vectors.scatter(scratch, _OF_NEEDS, self.sums, evaluator.encoder.inputs, thought.end_unit, end)
        vectors.add(self.sums, NEEDS_ROW, scratch, _OF_NEEDS, 1.0)
        vectors.scatter(scratch, _OF_CONTEXT, self.sums, evaluator.encoder.inputs, thought.first_unit, thought.end_unit)
        vectors.add(scratch, _OF_UNITS, scratch, _OF_TASTE, 1.0)
        vectors.damp(scratch, _OF_UNITS, work, row + HIDDEN_UNITS, LEAK)
        vectors.put(scratch, _OF_UNITS, scratch, _OF_UNITS, thought.scale)
        self._spread(_OF_UNITS, evaluator.encoder.inputs, thought.first_input, thought.first_unit)

    def _learn_moves(self, evaluator: Evaluator, thought: Thought, surprise: float, plan: RoundPlan) -> None:
        """A drill tells only how its moves differ, so what they share is the `offset`."""
        scratch, work, options = self.scratch, evaluator.work, evaluator.options
        vectors.clear(scratch, _OF_TASTE)
        _take_aim(evaluator, thought, plan)
        vectors.clear(scratch, _OF_NEEDS)
        advantage, offset, tried = plan.follow_up * (0.0 if thought.is_experiment else surprise), 0.0, 0
        for at in range(thought.first_option, thought.end_option):
            if options[at].is_tried:
                offset, tried = offset + options[at].outcome - options[at].worth, tried + 1
        for at in range(thought.first_option, thought.end_option):
            option = options[at]
            push = plan.pull * (option.aim - option.chance) + advantage * ((at == thought.chosen) - option.chance)
            error = plan.worth_weight * surprise * (at == thought.chosen)
            if option.is_tried:
                error += _WEIGHT_OF_A_DRILL * (option.outcome - option.worth - offset / tried)
            if abs(push) > _NEGLIGIBLE * plan.pull or error != 0.0:
                vectors.add(scratch, _OF_TASTE, work, option.row, push)
                vectors.put(scratch, _OF_MOVE, work, thought.row + TASTE, push)
                if error != 0.0:
                    vectors.add(scratch, _OF_MOVE, work, thought.row + NEEDS, error)
                    vectors.add(scratch, _OF_NEEDS, work, option.row, error)
                vectors.damp(scratch, _OF_MOVE, work, option.row, LEAK)
                vectors.add(scratch, _OF_CONTEXT, scratch, _OF_MOVE, 1.0)
                self._spread(_OF_MOVE, evaluator.encoder.inputs, option.first_input, option.end_input)

    def _spread(self, source: int, inputs: list[Term], start: int, end: int) -> None:
        vectors.scatter(self.scratch, source, self.sums, inputs, start, end)
        is_touched = self.is_touched
        for at in range(max(0, start), min(end, len(inputs))):
            is_touched[inputs[at].row] = 1

    def apply(self, network: Network, rate: float, floor: float) -> None:
        """Each row moves by about `rate`, but one whose gradient is far below the usual moves less."""
        for row in range(UNKNOWN_ROW):
            own_rate = rate if row >= CONTEXT_ROW else 0.5 * rate
            self._step(network, row, own_rate, 0.1 * floor * self.squares[CONTEXT_ROW])
        least = floor * self.squares[CONTEXT_ROW]
        for row in range(FIXED_ROWS, len(network.keys)):
            if self.is_touched[row]:
                self.is_touched[row] = 0
                self._step(network, row, rate, least)
        for unit in range(WIDTH):
            if self.times_on[unit] < _SELDOM * self.thoughts:
                roused = vectors.item(network.weights, ROUSING_ROW, unit) + _ROUSING * rate
                vectors.set_item(network.weights, ROUSING_ROW, unit, roused)
            self.times_on[unit] = 0
        self.thoughts = 0

    def _step(self, network: Network, row: int, rate: float, least: float) -> None:
        square = vectors.dot(self.sums, row, self.sums, row) / WIDTH
        before = self.squares[row]
        self.squares[row] = _MEMORY * before + (1.0 - _MEMORY) * square if before > 0.0 else square
        vectors.add(network.weights, row, self.sums, row, rate / sqrt(self.squares[row] + least + 1e-12))
        vectors.clear(self.sums, row)


def _take_aim(evaluator: Evaluator, thought: Thought, plan: RoundPlan) -> None:
    """One step of magnetic mirror descent: toward the moves of most worth, and a little toward an even mix."""
    options, best, total = evaluator.options, -1e300, 0.0
    least = max(options[at].appeal for at in range(thought.first_option, thought.end_option)) - _REACH
    for at in range(thought.first_option, thought.end_option):
        option = options[at]
        habit = max(option.appeal, least + option.hint) - option.hint
        option.aim = option.hint + (option.worth + plan.caution * habit) / (plan.caution + plan.mixing)
        best = max(best, option.aim)
    for at in range(thought.first_option, thought.end_option):
        options[at].aim = odds(options[at].aim - best)
        total += options[at].aim
    for at in range(thought.first_option, thought.end_option):
        options[at].aim /= total
