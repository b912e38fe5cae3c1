"""The authority on one game: which choice each seat faces, what it has heard, and what it may take back."""

from collections.abc import Sequence
from time import time

from playbench.bots.host.memory import Memory
from playbench.engine.play.match import Gift, Match, comparable, is_told, rules_running
from playbench.engine.play.undo import are_alike, reveals_nothing
from playbench.engine.state.runnable import Runnable
from playbench.engine.version import Version
from playbench.errors import BadInputError, RulesError
from playbench.kit.messages import Event, Move, read_events
from playbench.kit.state.records import NOBODY
from playbench.kit.state.values import number_of
from playbench.web.http import limits
from playbench.web.http.refusal import RefusalError
from playbench.web.storage.models import Step, StoredEvent
from playbench.web.tables.art_faults import worded

_Knowledge = tuple[int, Runnable]
"""How many events a seat has heard, and its view."""


def standing_steps(steps: Sequence[Step]) -> list[Step]:
    """The moves that have not been taken back."""
    standing: list[Step] = []
    for step in steps:
        if step.move is None:
            standing.pop(_last_by(step.seat, standing))
        else:
            standing.append(step)
    return standing


def _last_by(seat: int, steps: Sequence[Step]) -> int:
    return next(position for position in reversed(range(len(steps))) if steps[position].seat == seat)


def _numbers_in(event: Event) -> list[int]:
    return list(map(number_of, vars(event).values()))


class LiveGame:
    """`steps` is its journal, which only grows. A list indexed by seat has the spectators last, at NOBODY."""

    def __init__(
        self, version: Version, seed: int, gift: Gift | None, steps: list[Step], memory: Memory | None = None
    ) -> None:
        """Raises `BadInputError` if the steps no longer lead to their events."""
        self.version, self.steps, self.memory = version, steps, memory or Memory()
        self.match = Match(version, seed, gift)
        self.heard: list[list[Event]] = [[] for _ in range(self.version.players + 1)]
        self.latest: list[list[Event]] = [[] for _ in self.heard]
        self._views: dict[int, Runnable] = {}
        self._words_read = 0
        self.opening = self._as_told(*self._hear())
        for step in standing_steps(steps):
            self._check_and_repeat(step)
        self._look_ahead()

    def _check_and_repeat(self, step: Step) -> None:
        self.match.play(step.seat, step.move or "")
        events, audiences = self._hear()
        found = [(type(e).__name__, _numbers_in(e), to) for e, to in zip(events, audiences, strict=True)]
        if found != [told.facts for told in step.events]:
            raise BadInputError("a move no longer leads to the same events")

    def from_the_start(self) -> "LiveGame":
        return LiveGame(self.version, self.match.seed, self.match.gift, [], self.memory)

    def follow(self, moves: Sequence[tuple[int, Move]]) -> None:
        """Make moves that are known to be legal, and keep no journal of them."""
        for seat, move in moves:
            self.match.apply(seat, move)
            self._hear()
        self._look_ahead()

    def _look_ahead(self) -> None:
        """A seat whose moves cannot be listed would be waited for in vain, so then nobody is."""
        self.fault: RulesError | None = None
        self.stuck_seat, self._legal = NOBODY, dict[int, list[Move]]()
        try:
            self.waiting = self.match.waiting()
            for seat in self.waiting:
                self.stuck_seat = seat
                self.legal_moves(seat)
        except RulesError as error:
            self.fault, self.waiting = error, []

    def legal_moves(self, seat: int) -> list[Move]:
        """Shared by its readers until the next move, so do not change it."""
        if seat not in self._legal:
            self._legal[seat] = self.match.legal_moves(seat) if seat in self.waiting else []
        return self._legal[seat]

    def _hear(self) -> tuple[list[Event], list[int]]:
        words = self.match.state.log.words
        events, audiences = read_events(words[self._words_read :])
        self._words_read, self._views = len(words), {}
        for seat in range(NOBODY, self.version.players):
            if news := [event for event, to in zip(events, audiences, strict=True) if is_told(seat, to)]:
                self.heard[seat] += news
                self.latest[seat] = news
        return events, audiences

    def _as_told(self, events: list[Event], audiences: list[int]) -> list[StoredEvent]:
        with rules_running():
            return [
                StoredEvent(
                    kind=type(event).__name__,
                    arguments=_numbers_in(event),
                    audience=audience,
                    text=worded(event, self.version.settings),
                )
                for event, audience in zip(events, audiences, strict=True)
            ]

    def view(self, seat: int) -> Runnable:
        """Shared by its readers until the next move, so do not change it."""
        if seat not in self._views:
            self._views[seat] = self.match.view(seat)
        return self._views[seat]

    @property
    def _decisions(self) -> list[int]:
        return self.steps[-1].decisions if self.steps else [1] * self.version.players

    @property
    def _undoable(self) -> list[int]:
        return self.steps[-1].undoable if self.steps else [0] * self.version.players

    def decision(self, seat: int) -> int | None:
        """It goes up when the seat acts or is newly waited for, so it tells nothing of others' hidden moves."""
        return self._decisions[seat] if seat in self.waiting else None

    def can_undo(self, seat: int) -> bool:
        return seat != NOBODY and bool(self.waiting) and self._undoable[seat] > 0

    def undo_ticket(self, seat: int) -> int | None:
        """Names the move that an undo would take back, so that a repeated request cannot take back two."""
        return self._decisions[seat] if self.can_undo(seat) else None

    def is_repeat(self, seat: int, decision: int | None, move: str | None) -> bool:
        return any(
            step.decision == decision and step.seat == seat and comparable(step.move or "") == comparable(move or "")
            for step in reversed(self.steps)
            if (step.move is None) == (move is None)
        )

    def check_turn(self, seat: int, decision: int | None) -> None:
        if seat not in self.waiting:
            raise RefusalError(409, "It is not your move." if self.waiting else "The game is over.")
        if decision != self.decision(seat):
            raise RefusalError(409, f"That move is for another decision. You now face decision {self.decision(seat)}.")

    def make(self, seat: int, move: Move | str, *, may_undo: bool = False) -> None:
        """An illegal move raises `BadInputError`, and changes nothing."""
        before = self.view(seat) if may_undo else None
        waited_for, hopefuls = self.waiting, self._hopefuls(seat)
        self.match.play(seat, move)
        made, events = self.match.history[-1][1], self._as_told(*self._hear())
        self._look_ahead()
        is_undoable = before is not None and reveals_nothing(before, seat, made)
        depth = self._undoable[seat] + 1 if is_undoable else 0
        self._note(seat, self.match.text(made), events, waited_for, hopefuls, depth)

    def undo(self, seat: int, ticket: int) -> None:
        if ticket != self.undo_ticket(seat):
            raise RefusalError(409, "Too late to undo: something was revealed or rolled, or someone else has acted.")
        if sum(step.move is None and step.seat == seat for step in self.steps) >= limits.MOST_UNDOS:
            raise RefusalError(409, f"A seat may undo {limits.MOST_UNDOS} times in a game.")
        earlier, moves = self.from_the_start(), list(self.match.history)
        _, move = moves.pop(_last_by(seat, standing_steps(self.steps)))
        earlier.follow(moves)
        if not reveals_nothing(earlier.view(seat), seat, move):  # version 0.1 stored some such moves as undoable
            raise RefusalError(409, "That move told you something new, so it stands.")
        waited_for, hopefuls = self.waiting, self._hopefuls(seat)
        vars(self).update(vars(earlier), steps=self.steps)
        self._note(seat, None, [], waited_for, hopefuls, self._undoable[seat] - 1)

    def _hopefuls(self, actor: int) -> dict[int, _Knowledge]:
        """What the others who could still undo know now. A move that they cannot notice must not cost them that."""
        seats = (seat for seat, depth in enumerate(self._undoable) if depth and seat != actor)
        return {seat: (len(self.heard[seat]), self.view(seat)) for seat in seats}

    def _note(
        self,
        actor: int,
        move: str | None,
        events: list[StoredEvent],
        waited_for: list[int],
        hopefuls: dict[int, _Knowledge],
        depth: int,
    ) -> None:
        undoable = list(self._undoable)
        undoable[actor] = depth
        for seat, (heard, view) in hopefuls.items():
            if heard != len(self.heard[seat]) or not are_alike(view, self.view(seat)):
                undoable[seat] = 0
        decisions = [
            count + (seat == actor or (seat in self.waiting and seat not in waited_for))
            for seat, count in enumerate(self._decisions)
        ]
        step = Step(
            seat=actor,
            decision=self._decisions[actor],
            move=move,
            events=events,
            decisions=decisions,
            undoable=undoable,
            time=time(),
            waiting=len(self.waiting),
        )
        self.steps.append(step)
