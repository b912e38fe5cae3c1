"""How a trained network plays, alone or as the guide of a search. This is in the subset."""

from typing import Final

from playbench.bots.core.mind import Intuition, Mind
from playbench.bots.learning.evaluation import Evaluator
from playbench.bots.learning.inputs.event_memory import EventMemory
from playbench.bots.learning.network import Network
from playbench.engine.state.runnable import Runnable
from playbench.kit.messages import Move
from playbench.kit.state.copying import copy_record
from playbench.kit.state.records import NOBODY, Record, link

_DOUBTS_OF_APPEAL: Final = 0.5
_MOST_DOUBTS: Final = 2.9
"""So that search drops no move altogether."""
_FRESH_SECRET: Final = 4


class Held(Record):
    """A list would hold a copy of each network, and training must reach the one that plays."""

    network: Network = link()


class LearnedIntuition(Intuition):
    evaluator: Evaluator = link()
    networks: list[Held] = link()
    hearings: list[EventMemory] = link()
    """One for each seat, and the last for a spectator."""
    imagined: list[EventMemory] = link()
    """The same, within one of a search's simulations."""

    def forget(self) -> None:
        for event_memory in self.hearings:
            event_memory.forget()

    def listen(self, log: list[int], seat: int, network: int) -> None:
        self.evaluator.network = self.networks[network].network
        self.hearings[seat].listen(log, seat, self.evaluator.encoder.glossary)

    def overhear(self, log: list[int]) -> None:
        self.hearings[NOBODY].listen(log, NOBODY, self.evaluator.encoder.glossary)

    def choose(self, mind: Mind, seat: int, moves: list[Move], carelessness: float) -> Move:
        evaluator, manner = self.evaluator, self.evaluator.network.manner
        # In a game that has gone on far too long, it plays ever more at random, which ends any stalemate.
        if mind.dice.fraction() < max(carelessness, mind.moves_made / manner.patience - 1.0):
            return moves[mind.dice.below(len(moves))]
        evaluator.clear()
        evaluator.shortlist(mind, mind.view, seat, moves)
        if len(evaluator.options) == 1:
            return evaluator.options[0].move
        evaluator.think(mind, mind.view, seat, self.hearings[seat], 0)
        sharpness = 1.0 if _is_sealed(mind.view, seat) else manner.sharpness
        return evaluator.options[evaluator.draw(evaluator.thoughts[0], sharpness, mind.dice.fraction())].move

    def is_better_alone(self, mind: Mind, seat: int) -> bool:
        """A re-deal forgets what the seat was told, and search would unmix a sealed choice."""
        event_memory = self.hearings[seat]
        return (
            mind.moves_made > self.evaluator.network.manner.patience
            or any(heard.is_secret and event_memory.age(heard) < _FRESH_SECRET for heard in event_memory.events)
            or _is_sealed(mind.view, seat)
        )

    def begin_imagining(self, mind: Mind, seat: int) -> None:
        """Rivals are taken to know only what was announced."""
        mind.world.log.words.clear()
        for other in range(mind.world.seat_count):
            copy_record(self.imagined[other], self.hearings[seat if other == seat else NOBODY])
            self.imagined[other].words_read = 0

    def rate(self, mind: Mind, seat: int, moves: list[Move], ratings: list[float], at_root: bool) -> None:
        evaluator, view = self.evaluator, mind.view if at_root else mind.rival_view
        event_memory = self.hearings[seat] if at_root else self.imagined[seat]
        if not at_root:
            event_memory.listen(mind.world.log.words, seat, evaluator.encoder.glossary)
        evaluator.clear()
        evaluator.shortlist(mind, view, seat, moves)
        evaluator.think(mind, view, seat, event_memory, 0)
        best, listed = max(option.appeal for option in evaluator.options), 0
        for move in moves:
            doubts = 1e9
            if listed < len(evaluator.options) and evaluator.options[listed].move == move:
                shortfall = _DOUBTS_OF_APPEAL * (best - evaluator.options[listed].appeal)
                doubts = shortfall / (1.0 + shortfall / _MOST_DOUBTS)
                listed += 1
            ratings.append(-doubts * mind.strategy.doubt)
        thought, seats = evaluator.thoughts[0], view.seat_count
        evaluator.draw(thought, 1.0, 0.0)
        for other in range(seats):
            prospect = thought.prospects[evaluator.encoder.relative(other)] + 1.0 / max(2, seats)
            is_mate = other == seat or (not at_root and mind.world.engine_team(other) == mind.world.engine_team(seat))
            prospect += thought.worth if is_mate else -thought.worth / (seats - 1)
            mind.values[other] = max(0.0, min(1.0, prospect))


def _is_sealed(view: Runnable, seat: int) -> bool:
    return view.engine_has_commitments(seat) or any(
        one != seat and view.may_move(one) for one in range(view.seat_count)
    )
