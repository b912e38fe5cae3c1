"""The base class of a game that is made of parts, and whose turns the engine runs. Its methods are in the subset."""

from collections.abc import Callable, Iterable
from enum import IntEnum
from typing import Any, ClassVar

from playbench.kit.flow.counting import times_for
from playbench.kit.flow.declared import SEALED, Phase
from playbench.kit.flow.game import Game, SettingsT
from playbench.kit.messages import Event, PartEvent, Seat
from playbench.kit.parts.part import Part, only_for_people
from playbench.kit.parts.player import Player
from playbench.kit.parts.zones.trail import Trail
from playbench.kit.state.records import NOBODY, NOTHING, Record, per_seat, up_to
from playbench.kit.state.secrets import Public
from playbench.kit.state.values import by_type
from playbench.kit.state.words import POINTS


class Stage(IntEnum):
    BETWEEN_PHASES = 0
    BEFORE_TURN = 1
    IN_TURN = 2
    AFTER_TURN = 3


class Question(Record):
    """Or a step that waits its turn among the questions."""

    seats: Public[int]
    kinds: Public[int]
    times: Public[int]
    step: Public[int] = NOTHING


class Flow(Part):
    """Where the game stands in its round. Sets of seats, and of kinds of move, have a bit for each."""

    phase: Public[int] = NOTHING
    stage: Public[Stage]
    on_turn: Public[Seat]
    next_seat: Public[Seat] = NOBODY
    turns_given: Public[int]
    passes: Public[int]
    """Turns in a row in which there was no move to make."""
    has_moved: Public[bool]
    is_turn_ending: Public[bool]
    is_phase_ending: Public[bool]
    is_last_round: Public[bool]
    waiting: Public[int]
    offered: Public[int]
    questions: Public[list[Question]] = up_to(64)
    just_asked: Public[int]
    """New questions come before older ones, in the order of their asking."""
    winning_team: Public[int] = NOTHING

    def put(self, seats: int, kinds: int, times: int, step: int) -> None:
        assert len(self.questions) < 64, "more than 64 questions are waiting"
        self.questions.append(Question())
        for at in range(len(self.questions) - 1, self.just_asked, -1):
            self.copy_question(at - 1, at)
        new = self.questions[self.just_asked]
        new.seats, new.kinds, new.times, new.step = seats, kinds, times, step
        self.just_asked += 1

    def drop_first(self) -> None:
        for at in range(1, len(self.questions)):
            self.copy_question(at, at - 1)
        self.questions.pop()

    def copy_question(self, source: int, target: int) -> None:
        old, new = self.questions[source], self.questions[target]
        new.seats, new.kinds, new.times, new.step = old.seats, old.kinds, old.times, old.step


class Eliminated(PartEvent, text="{seat} is out."):
    seat: Seat


class BoardGame(Game[SettingsT]):
    """A `Game` that is made of parts and `@move`s. Declare `players: list[YourPlayer]`.

    The seat `starter` begins each phase, and play goes in `direction`, 1 or -1. `score`, `tiebreak`, `role`, `grant`
    and `@points` methods are given a player, not a seat.
    """

    phases: ClassVar[tuple[Phase | Callable[..., object], ...]] = ()
    """A round, in order: each a `Phase`, or a method `(self)` that simply runs. Without it, each has one turn."""
    teams: ClassVar[tuple[str, ...]] = ()
    """Their names. A team's score is its players' total."""
    is_cooperative: ClassVar[bool] = False
    """All `win` or `lose` together, as does one player alone. `score` may say how well they are doing, to help bots."""

    players: list[Any] = per_seat()
    starter: Public[Seat]
    direction: Public[int] = 1
    flow: Flow
    trail: Trail

    def start_turn(self, me: Any) -> None:
        """Runs before each turn. A player with no legal move then passes."""

    def finish_turn(self, me: Any) -> None:
        """Runs after each turn, once its questions have been answered."""

    def score(self, me: Any) -> int:
        """The player's score so far. The highest wins, among those who are not out, unless `win` says who does.

        Without it, the `@points` methods are added up.
        """
        return 0

    def tiebreak(self, me: Any) -> int:
        """Settles equal scores."""
        return 0

    def team(self, me: Any) -> int | str:
        """The player's team, by name or position in `teams`. It may be a secret. By default, they alternate."""
        return int(me.seat % max(1, len(self.teams)))

    @property
    def on_turn(self) -> Any:
        """The player whose turn it is, even while another answers a question."""
        return self.players[self.flow.on_turn]

    def rivals(self, me: Player) -> list[Any]:
        """The other players who are not out, in the order of play from this one."""
        count = self.seat_count
        others = (self.players[(me.seat + step * self.direction) % count] for step in range(1, count))
        return [other for other in others if not other.is_out]

    @by_type
    def tell(self, who: Any, event: Event | str) -> None:
        """Tell one player in secret."""
        super().tell(who.seat if isinstance(who, Player) else who, event)

    def end_turn(self) -> None:
        """End the turn after this move and its questions, though it has `ends_turn=False`."""
        self.flow.is_turn_ending = True

    def pass_turn_to(self, player: Player) -> None:
        """Let this player have the next turn, such as a trick's winner, or the same one again."""
        self.flow.next_seat = player.seat

    def end_phase(self) -> None:
        """End the phase after this turn."""
        self.flow.is_phase_ending = True

    def make_last_round(self) -> None:
        """End the game after this round. To end it at once, set `over`."""
        self.flow.is_last_round = True

    @by_type
    def ask(self, who: Player | Iterable[Player], *answers: Any, times: int = 1) -> None:
        """Once the present move is done, a player, or each of several, must make one of these moves, so many `times`.

        Whoever has no legal answer is passed over. Sealed answers are chosen together.
        """
        kinds, together = 0, 0
        for method in answers:
            kinds |= method.kinds
        assert kinds != 0, "ask() needs the move that answers it, as in self.ask(rival, self.discard)"
        for player in [who] if isinstance(who, Player) else who:
            if kinds & SEALED:
                together |= 1 << player.seat
            elif times > 0:
                self.flow.put(1 << player.seat, kinds, times, NOTHING)
        if together and times > 0:
            self.flow.put(together, kinds, times, NOTHING)

    def then(self, method: Any) -> None:
        """Run a `@step` once the questions that have just been asked are answered."""
        self.flow.put(0, 0, 1, method.step_number)

    def resolve(self, piece: Any, *arguments: Any) -> None:
        """Call the method `on_NAME`, if there is one. NAME is the piece's `effect` cell, or if that is blank its name.

        The method is given as many of the other arguments as it takes.
        """

    def carry_out(self, piece: Any, me: Player) -> None:
        """Do what the piece's `Words` say, for this player, apart from scoring."""

    def points_of(self, piece: Any, me: Player) -> int:
        """What the piece's `Words` score for this player, as things stand."""
        clauses = getattr(piece, "row", piece)._clauses
        return sum(clause.amount * times_for(self, clause, me) for clause in clauses if clause.word == POINTS)

    def has_word(self, piece: Any, method: Any) -> bool:
        """Whether the piece's `Words` use that `@word`."""
        return any(clause.word == method.word_number for clause in getattr(piece, "row", piece)._clauses)

    def counted_pieces(self, me: Any) -> Iterable[Any]:
        """What "for each" and "if you have" count. By default, all of the player's `pieces`."""
        yield from me.pieces()

    def eliminate(self, player: Player) -> None:
        """The player takes no more turns. The game ends when one player or team is left, or in co-operation none."""
        if not player.is_out:
            player.is_out = True
            _tell_of_leaving(self, player.seat)

    @by_type
    def win(self, who: Player | str | int | None = None) -> None:
        """End the game. A player wins, with any team-mates; or a team; or in a co-operative game everyone."""
        assert who is not None or self.is_cooperative, "say who wins, or set is_cooperative = True in the class"
        self.over, self.flow.winning_team = True, 0 if who is None else team_number(self, who)

    def lose(self) -> None:
        """End a co-operative game in defeat. So does setting `over`."""
        assert self.is_cooperative, "only a co-operative game is lost by all: set is_cooperative = True in the class"
        self.over = True


@by_type
def team_number(game: Any, who: Any) -> int:
    """Without teams, each seat is its own."""
    if game.is_cooperative:
        return 0
    if isinstance(who, Player):
        return team_number(game, game.team(who)) if len(game.teams) > 0 else who.seat
    if isinstance(who, str):
        for number, name in enumerate(game.teams):
            if name == who:
                return number
        raise AssertionError("that name is not among the game's `teams`")
    assert 0 <= who < (len(game.teams) or game.seat_count), "the game has no team or seat of that number"
    return int(who)


@only_for_people
def _tell_of_leaving(game: Any, seat: int) -> None:
    if game.log.is_for_people:
        game.announce(Eliminated(seat))
