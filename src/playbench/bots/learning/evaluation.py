"""A network's opinion of a position and its moves. This is in the subset.

The view's inputs make a layer of hidden units, and those a context. The context gives each seat's prospects.
Added to a move's own inputs, it gives that move's units. Those are weighed by two more vectors of the position's:
its taste, for the move's appeal, and its needs, for the move's worth.
"""

from math import sqrt
from typing import Final

from playbench.bots.core.mind import Mind
from playbench.bots.learning.inputs.encoder import Encoder
from playbench.bots.learning.inputs.event_memory import EventMemory
from playbench.bots.learning.inputs.glossary import key_of
from playbench.bots.learning.inputs.previews import Previews
from playbench.bots.learning.network import CONTEXT_ROW, FIRST_VALUE_ROW, NEEDS_ROW, ROUSING_ROW, TASTE_ROW, Network
from playbench.compiler.runtime import vectors
from playbench.compiler.runtime.vectors import WIDTH, Term, Vectors
from playbench.engine.state.runnable import Runnable
from playbench.kit.maths import mix
from playbench.kit.messages import MAX_SEATS, Move
from playbench.kit.state.records import Record, filled, link

HIDDEN_UNITS, CONTEXT, TASTE, NEEDS, OUTLOOK, ROWS_A_THOUGHT = range(6)
"""Where a thought's vectors lie, from its `row`."""
_ALWAYS, _SEAT, _SHORTFALL = map(key_of, ("always", "seat", "shortfall"))
LEAK: Final = 0.2
"""What a unit passes on when it is off. With nothing, it could go off for good."""
_APPEAL_OF_A_DOUBT: Final = 4.0
_DOUBTS_TOLERATED: Final = 3.0
_LEAST_HINT: Final = -2.0


def odds(shortfall: float) -> float:
    """Roughly e to this power, which is at most 0. It is several times quicker than the kit's `exp`."""
    result = 1.0 + max(-24.0, shortfall) / 32.0 * (1.0 + max(-24.0, shortfall) / 64.0)
    result = result * result * (result * result)
    result = result * result * (result * result)
    return result * result


class Option(Record):
    move: Move
    subject: int
    """A hash of its kind and of the first thing that it names."""
    shortfall: float
    """How many doubts below its best the strategy rates it."""
    hint: float
    """What the strategy adds to its appeal."""
    appeal: float
    worth: float
    """What it adds to the seat's prospects."""
    chance: float
    aim: float
    """In training, the chance that it should have had."""
    is_tried: bool
    outcome: float
    """In a drill, the seat's share of the win some time after this move."""
    first_input: int
    end_input: int
    row: int


class Thought(Record):
    """All that was worked out for one decision, which training goes back over."""

    seat: int
    row: int
    scale: float
    first_input: int
    first_unit: int
    end_unit: int
    """Among the inputs, the hidden units that are on. They follow once more, as inputs to the needs."""
    first_option: int
    end_option: int
    chosen: int
    is_experiment: bool
    worth: float
    """Of its options, by their chances."""
    prospects: list[float] = filled(MAX_SEATS, 0.0)
    """Above a fair share, for each seat counted from this one."""


class Evaluator(Record):
    network: Network = link()
    encoder: Encoder = link()
    previews: Previews = link()
    work: Vectors = link()
    options: list[Option] = link()
    thoughts: list[Thought] = link()
    rows_used: int
    units: list[int] = filled(WIDTH, 0)

    def clear(self) -> None:
        self.encoder.inputs.clear()
        self.options.clear()
        self.thoughts.clear()
        self.rows_used = 0

    def shortlist(self, mind: Mind, view: Runnable, seat: int, moves: list[Move]) -> int:
        """Add an option for each move that is worth a thought, and give the position of the first."""
        first, manner, strategy = len(self.options), self.network.manner, mind.strategy
        if not manner.uses_strategy:
            for move in moves:
                self.options.append(Option(move=move))
            return first
        strategy.prepare(view, seat, mind.dice)
        mind.ratings.clear()
        for move in moves:
            mind.ratings.append(strategy.rate(view, seat, move))
        best = max(mind.ratings)
        for position, move in enumerate(moves):
            shortfall = (best - mind.ratings[position]) / strategy.doubt if mind.ratings[position] < best else 0.0
            hint = -_APPEAL_OF_A_DOUBT * shortfall
            if not manner.trusts_strategy:
                self.options.append(Option(move=move, shortfall=min(99.0, shortfall), hint=max(_LEAST_HINT, hint)))
            elif shortfall <= _DOUBTS_TOLERATED:
                self.options.append(Option(move=move, shortfall=shortfall, hint=hint))
        return first

    def think(self, mind: Mind, view: Runnable, seat: int, event_memory: EventMemory, first_option: int) -> None:
        """Add a thought, and give each of its options an appeal."""
        encoder = self.encoder
        encoder.begin(seat, view.seat_count, self.network.manner.trusts_strategy)
        self.thoughts.append(
            Thought(
                seat=seat,
                row=self.rows_used,
                first_input=len(encoder.inputs),
                first_option=first_option,
                end_option=len(self.options),
            )
        )
        thought = self.thoughts[-1]
        self.rows_used += ROWS_A_THOUGHT
        encoder.note(_ALWAYS, 1.0)
        encoder.flag(_SEAT, seat)
        encoder.read_view(view)
        encoder.recall(event_memory)
        self.previews.survey(encoder, mind, view, self.network.manner.uses_strategy, thought.end_option - first_option)
        self._size_up(thought, view.seat_count)
        for position in range(first_option, thought.end_option):
            option = self.options[position]
            option.first_input = len(encoder.inputs)
            kind = encoder.read_move(view, option.move)
            option.subject = mix(kind, encoder.arguments[0].value if encoder.arguments else 0)
            encoder.recall_about_move(kind, event_memory)
            self.previews.preview(encoder, mind, option.move, kind)
            if self.network.manner.uses_strategy:
                encoder.number(mix(kind, _SHORTFALL), int(4.0 * option.shortfall + 0.99))
            self._appraise(option, thought)

    def _size_up(self, thought: Thought, seats: int) -> None:
        network, work, inputs, row = self.network, self.work, self.encoder.inputs, thought.row
        network.look_up(inputs, thought.first_input)
        vectors.put(work, row + HIDDEN_UNITS, network.weights, ROUSING_ROW, 1.0)
        vectors.gather(work, row + HIDDEN_UNITS, network.weights, inputs, thought.first_input, len(inputs))
        thought.first_unit = len(inputs)
        thought.scale = 8.0 / sqrt(48.0 + thought.first_unit - thought.first_input)  # or a large view would swamp it
        vectors.put(work, row + HIDDEN_UNITS, work, row + HIDDEN_UNITS, thought.scale)
        vectors.damp(work, row + HIDDEN_UNITS, work, row + HIDDEN_UNITS, LEAK)
        self._list_units(row + HIDDEN_UNITS)
        thought.end_unit = (thought.first_unit + len(inputs)) // 2
        vectors.put(work, row + CONTEXT, network.weights, CONTEXT_ROW, 1.0)
        vectors.gather(work, row + CONTEXT, network.weights, inputs, thought.first_unit, thought.end_unit)
        vectors.put(work, row + NEEDS, network.weights, NEEDS_ROW, 1.0)
        vectors.gather(work, row + NEEDS, network.weights, inputs, thought.end_unit, len(inputs))
        vectors.put(work, row + TASTE, network.weights, TASTE_ROW, 1.0)
        vectors.add(work, row + TASTE, work, row + HIDDEN_UNITS, 1.0)
        vectors.put(work, row + OUTLOOK, work, row + CONTEXT, 1.0)
        vectors.damp(work, row + OUTLOOK, work, row + OUTLOOK, LEAK)
        for seat in range(seats):
            thought.prospects[seat] = 0.25 * vectors.dot(work, row + OUTLOOK, network.weights, FIRST_VALUE_ROW + seat)

    def _list_units(self, row: int) -> None:
        """Those that are on are the next layer's inputs. A branch for each would be mispredicted half the time."""
        inputs, count = self.encoder.inputs, 0
        for unit in range(WIDTH):
            self.units[count] = unit
            count += vectors.item(self.work, row, unit) > 0.0
        for first in (0, WIDTH):
            for position in range(count):
                unit = self.units[position]
                inputs.append(Term(row=first + unit, factor=vectors.item(self.work, row, unit)))

    def _appraise(self, option: Option, thought: Thought) -> None:
        work, inputs = self.work, self.encoder.inputs
        option.row, option.end_input = self.rows_used, len(inputs)
        self.rows_used += 1
        self.network.look_up(inputs, option.first_input)
        vectors.put(work, option.row, work, thought.row + CONTEXT, 1.0)
        vectors.gather(work, option.row, self.network.weights, inputs, option.first_input, option.end_input)
        vectors.damp(work, option.row, work, option.row, LEAK)
        option.appeal = option.hint + vectors.dot(work, option.row, work, thought.row + TASTE)
        option.worth = 0.25 * vectors.dot(work, option.row, work, thought.row + NEEDS)
        option.appeal += self.network.manner.greed * option.worth

    def draw(self, thought: Thought, sharpness: float, luck: float) -> int:
        """Give each option its chance, and pick one by a number from 0 to 1."""
        options, total = self.options, 0.0
        best = max(options[at].appeal for at in range(thought.first_option, thought.end_option))
        for at in range(thought.first_option, thought.end_option):
            options[at].chance = odds(sharpness * (options[at].appeal - best))
            total += options[at].chance
        chosen = thought.first_option
        for at in range(thought.first_option, thought.end_option):
            options[at].chance /= total
            if luck >= 0.0:
                chosen = at
            luck -= options[at].chance
            thought.worth += options[at].chance * options[at].worth
        return chosen
