"""One game in the interpreter, move by move: for people, replays and tests."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass
from typing import Final

from playbench.engine.loading.interpreter_limits import impose_limits
from playbench.engine.play.pickling import dumped, loaded
from playbench.engine.play.seeds import halves
from playbench.engine.state import runnable
from playbench.engine.state.derived_methods import score_parts
from playbench.engine.state.runnable import MOST_LEGAL_MOVES, Runnable
from playbench.engine.version import Version
from playbench.errors import BadInputError, RulesError
from playbench.kit.flow.game import Log
from playbench.kit.messages import Event, Move, read_events, write_event
from playbench.kit.state.copying import clone_record, copy_record
from playbench.kit.state.records import NOBODY, fields_of, up_to

LOG_WORDS: Final = 1 << 20


@dataclass(frozen=True)
class Gift:
    """An item that one seat is handed at the start."""

    seat: int
    item: int


_Packed = tuple[Version, int, Gift | None, bytes]


@contextmanager
def rules_running(*expected: type[Exception]) -> Iterator[None]:
    """Report any exception from inside as a fault in the game, at its file and line."""
    try:
        yield
    except Exception as error:
        if isinstance(error, (BadInputError, RulesError, *expected)):
            raise
        raise RulesError.from_exception(error) from error


def comparable(text: str) -> str:
    """Case and spacing do not matter in the text of a move."""
    return " ".join(text.casefold().split())


def is_told(seat: int, audience: int) -> bool:
    return audience < 0 if seat == NOBODY else bool(audience >> seat & 1)


class Match:
    def __init__(self, version: Version, seed: int, gift: Gift | None = None) -> None:
        self.version = version
        self.seed = seed
        self.gift = gift
        self.history: list[tuple[int, Move]] = []
        with rules_running():
            impose_limits(version.game.rules)
            self.state = version.blank_state(LOG_WORDS, is_for_people=True)
            runnable.begin(self.state, *halves(seed), gift.seat if gift else NOBODY, gift.item if gift else 0)
        for name in vars(self.state).keys() - {field.name for field in fields_of(type(self.state))}:
            raise RulesError(f"the game sets {name}, but does not declare who may see it: `playbench check` says how")

    def __copy__(self) -> "Match":
        """It shares its state. Without this, `copy` would pack and unpack it."""
        other = object.__new__(type(self))
        vars(other).update(vars(self))
        return other

    def __deepcopy__(self, _copies: object) -> "Match":
        return self.fork(keeps_log=True)

    def __getstate__(self) -> "_Packed":
        fields = {one.name: getattr(self.state, one.name) for one in fields_of(type(self.state)) if not one.is_link}
        content = self.history, fields, read_events(self.state.log.words)
        return self.version, self.seed, self.gift, dumped(self.version.game, self.state, content)

    def __setstate__(self, stored: "_Packed") -> None:
        self.version, self.seed, self.gift, content = stored
        impose_limits(self.version.game.rules)
        self.state = self.version.blank_state(LOG_WORDS, is_for_people=True)
        self.history, fields, (events, audiences) = loaded(self.version.game, self.state, content)
        vars(self.state).update(fields)
        for event, audience in zip(events, audiences, strict=True):
            write_event(self.state.log.words, audience, event)

    def fork(self, *, keeps_log: bool = False) -> "Match":
        """An independent copy. Unless it keeps the log, its own starts here."""
        other = copy(self)
        other.history, other.state = list(self.history), self.version.blank_state(LOG_WORDS, is_for_people=True)
        copy_record(other.state, self.state)
        if keeps_log:
            other.state.log.words[:] = self.state.log.words
        return other

    @property
    def is_cut_short(self) -> bool:
        return not self.state.over and len(self.history) >= self.state.move_limit

    def waiting(self) -> list[int]:
        """The seats that may move now. Empty once the game has ended."""
        if self.state.over or self.is_cut_short:
            return []
        with rules_running():
            first = runnable.first_waiting(self.state)
            return [seat for seat in range(first, self.version.players) if self.state.may_move(seat)]

    def legal_moves(self, seat: int) -> list[Move]:
        moves: list[Move] = up_to(MOST_LEGAL_MOVES)
        if seat in self.waiting():
            with rules_running():
                runnable.list_moves(self.state, seat, moves)
        return moves

    def text(self, move: Move) -> str:
        with rules_running():
            return self.version.move_text(move)

    def play(self, seat: int, move: Move | str) -> None:
        """Make a move, given as such or as its text. An illegal one changes nothing."""
        self.apply(seat, self.move_from(seat, move))

    def move_from(self, seat: int, move: Move | str) -> Move:
        """The legal move that this is, or that it is the text of."""
        waiting = self.waiting()
        if seat not in waiting:
            seats = " or ".join(map(str, waiting))
            raise BadInputError(f"It is the turn of seat {seats}." if waiting else "The game is already over.")
        legal = self.legal_moves(seat)
        if isinstance(move, str) or move not in legal:
            wanted = move if isinstance(move, str) else self.text(move)
            with rules_running():
                by_text = {comparable(self.version.move_text(option)): option for option in legal}
            if comparable(wanted) not in by_text:
                examples = ", ".join(list(by_text)[:12]) + (", ..." if len(by_text) > 12 else ".")
                raise BadInputError(f"{wanted[:60]!r} is not a legal move. The legal moves are: {examples}")
            return by_text[comparable(wanted)]
        return legal[legal.index(move)]  # an equal one may hold 1 where this holds an enum's member

    def move_numbered(self, seat: int, number: int) -> Move:
        """A number from another process may mean nothing here until the seat's moves have been listed."""
        numbering = self.version.game.numbering
        if not numbering.knows(number) and number not in map(numbering.number, self.legal_moves(seat)):
            raise BadInputError(f"Seat {seat} has no such move.")
        return numbering.move(number)

    def apply(self, seat: int, move: Move) -> None:
        """Make a move that is already known to be legal."""
        self.history.append((seat, move))
        with rules_running():
            self.state.apply(seat, move)

    def view(self, seat: int) -> Runnable:
        """What a seat knows. NOBODY is a spectator."""
        view = clone_record(self.state)
        view.log = Log(words=up_to(0))  # the true log holds everyone's secrets
        with rules_running():
            view.engine_conceal(seat)
        return view

    def events(self, seat: int | None = None) -> list[Event]:
        """The events that a seat may know of; for NOBODY the public ones; for None all of them."""
        return [
            event
            for event, audience in zip(*read_events(self.state.log.words), strict=True)
            if (not event.is_censored if seat is None else is_told(seat, audience))
        ]

    def log(self, seat: int | None = None) -> list[str]:
        with rules_running():
            return [event.text(self.version.settings) for event in self.events(seat)]

    def scores(self) -> list[float]:
        with rules_running():
            return [as_points(self.state.score(seat), self.state.score_unit) for seat in range(self.version.players)]

    def score_parts(self) -> dict[str, list[float]]:
        """Each seat's points from each labelled part of the score."""
        state, seats = self.state, range(self.version.players)
        with rules_running():
            return {
                part.label: [as_points(getattr(state, method)(seat), state.score_unit) for seat in seats]
                for method, part in score_parts(self.version.game.design.rules).items()
            }

    def winners(self) -> list[int]:
        with rules_running():
            winners = runnable.winning_seats(self.state) if self.state.over else 0
        return [seat for seat in range(self.version.players) if winners >> seat & 1]

    def checksum(self) -> str:
        with rules_running():
            return f"{self.state.engine_digest() % (1 << 64):016x}"


def as_points(units: int, score_unit: int) -> float:
    """Whole scores stay whole, so that JSON shows 2 and not 2.0."""
    return units // score_unit if units % score_unit == 0 else units / score_unit
