"""Reads a board game's round: which kinds of move each phase has, and which method each step runs."""

from collections.abc import Sequence
from inspect import signature
from types import FunctionType
from typing import Any

from playbench.engine.board_games.move_kinds import MoveKind, marked_methods
from playbench.kit.flow.declared import DECLINE, SEALED, Phase
from playbench.kit.state.records import NOTHING


def kinds_of(number: int, kind: MoveKind) -> int:
    return 1 << number | SEALED * kind.declared.is_sealed | DECLINE * kind.declared.is_optional


def _in_steps(listed: Any) -> list[Phase]:
    """After open moves, `then` runs once, when the phase is over."""
    if not isinstance(listed, Phase):
        return [Phase(then=listed)]
    is_open = listed.moves and not any(getattr(getattr(one, "declared", 0), "is_sealed", 0) for one in listed.moves)
    return [Phase(*listed.moves, once=listed.once), Phase(then=listed.then)] if listed.then and is_open else [listed]


class Round:
    def __init__(self, rules: Any, kinds: Sequence[MoveKind]) -> None:
        self._label = f"{rules.__name__}.phases"
        self._kinds = {kind.source.method.__name__: (number, kind) for number, kind in enumerate(kinds)}
        self.steps = list(marked_methods(rules, "is_step"))
        """The names of the methods, by their numbers."""
        usual = Phase(*(kind.source.method for kind in kinds if not kind.declared.is_answer), once=True)
        if not isinstance(rules.phases, tuple | list):
            raise TypeError(f"{self._label} must be a tuple: with one phase, write `phases = (Phase(...),)`")
        phases = [phase for one in rules.phases or [usual] for phase in _in_steps(one)]
        self.phase_kinds = tuple(map(self._kinds_in, phases))
        self.phase_steps = tuple(NOTHING if one.then is None else self._step(one.then) for one in phases)
        self.single_laps = tuple(one.once for one in phases)
        if not any(self.phase_kinds) and not any(kind.declared.is_answer for kind in kinds):
            raise TypeError(f"{self._label} has no Phase with a move in it")
        listed = {method.__name__ for phase in phases for method in phase.moves}
        for kind in kinds:
            if not kind.declared.is_answer and kind.source.method.__name__ not in listed:
                kind.source.refuse("this move is in no Phase: list it in `phases`, or make it an @answer")

    def _kinds_in(self, phase: Phase) -> int:
        found = 0
        for method in phase.moves:
            if getattr(method, "__name__", "") not in self._kinds:
                raise TypeError(f"{self._label} has a Phase with something that is no @move: name its methods")
            found |= kinds_of(*self._kinds[method.__name__]) & ~DECLINE
        if len({vars(method)["declared"].is_sealed for method in phase.moves}) > 1:
            raise TypeError(f"{self._label} has sealed and open moves in one phase: give each sort a Phase of its own")
        if not (phase.moves or phase.then):
            raise TypeError(f"{self._label} has a Phase with no moves")
        return found

    def _step(self, method: object) -> int:
        if not isinstance(method, FunctionType) or "declared" in vars(method):
            raise TypeError(f"{self._label} lists a move or a value by itself: put moves inside `Phase(...)`")
        if len(signature(method).parameters) != 1:
            raise TypeError(f"{self._label} lists {method.__name__}, which must take nothing but self")
        if method.__name__ not in self.steps:
            self.steps.append(method.__name__)
        return self.steps.index(method.__name__)
