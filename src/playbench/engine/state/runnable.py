"""A game's rules together with what the engine derives from its declarations."""

from collections.abc import Iterator
from typing import Any, ClassVar, Final

from playbench.kit.flow.game import Game
from playbench.kit.messages import MAX_SEATS, Move
from playbench.kit.parts.dice import Dice
from playbench.kit.state.copying import copy_record, sweep
from playbench.kit.state.records import NOBODY, up_to

MOST_LEGAL_MOVES: Final = 4096
MOST_KINDS_OF_MOVE: Final = 63
MOST_SCORE_PARTS: Final = 30
SETUP_STREAM: Final = 0
DICE_STREAM: Final = 1
FIRST_BOT_STREAM: Final = 2
WHOLE_WIN: Final = 27_720
"""Any number of seats can share it exactly."""
DEFEATED, ELIMINATED, PLAYING, VICTORIOUS = range(-2, 2)
"""A seat's standing, which counts before its score. Whoever is defeated does not win, even if all are."""


class Runnable(Game[Any]):
    """`derived_methods.py` writes the `engine_` methods for each game, in the subset, so both backends share them."""

    engine_is_cooperative: ClassVar[bool] = False
    engine_teams: ClassVar[tuple[str, ...]] = ()
    engine_has_scores: ClassVar[bool] = True

    def engine_is_contest(self) -> bool:
        return self.seat_count > 1 and not self.engine_is_cooperative

    def engine_team(self, seat: int) -> int:
        """Without teams, each seat is its own."""
        return seat

    def engine_standing(self, seat: int) -> int:
        return PLAYING

    def engine_score(self, seat: int) -> int:
        """Of the seat's team."""
        return self.score(seat)

    def engine_tiebreak(self, seat: int) -> int:
        return self.tiebreak(seat)

    def engine_go_unwatched(self) -> None:
        """Nobody will hear or see the rest of this game."""
        self.log.is_on = False

    def engine_digest(self) -> int:
        """A hash of the whole state."""
        raise NotImplementedError

    def engine_key(self) -> int:
        """A quicker hash, without the random streams. Unlike the digest, it is never stored."""
        raise NotImplementedError

    def engine_conceal(self, seat: int) -> None:
        """Overwrite all that this seat may not see."""
        raise NotImplementedError

    def engine_fill(self, seat: int, dice: Dice) -> None:
        """Invent all that was concealed from this seat, but for sealed choices."""
        raise NotImplementedError

    def engine_reopen(self, seat: int) -> None:
        """Let the seat's rivals make their sealed choices again."""
        raise NotImplementedError

    def engine_has_commitments(self, seat: int) -> bool:
        """Whether a rival has made a sealed choice that is not yet revealed."""
        raise NotImplementedError

    def engine_has_secrets(self) -> bool:
        """Apart from its random streams."""
        raise NotImplementedError

    def engine_can_redeal(self) -> bool:
        """Whether `engine_fill` knows what each secret could be."""
        raise NotImplementedError

    def engine_luck(self) -> int:
        """A number that changes whenever a random stream is used."""
        raise NotImplementedError

    def engine_reseed(self, seed: int) -> None:
        """Start every random stream anew."""
        raise NotImplementedError

    def seed_streams(self, seed_low: int, seed_high: int) -> None:
        self.shuffler.seed(seed_low, seed_high, SETUP_STREAM)
        self.dice.seed(seed_low, seed_high, DICE_STREAM)

    def engine_kind(self, move: Move) -> int:
        """The position of the move's class in `moves`."""
        raise NotImplementedError

    def engine_subjects(self, seat: int, move: Move) -> Iterator[int]:
        """The numbers of all that a move names."""
        raise NotImplementedError

    def engine_unseen(self, seat: int) -> Iterator[int]:
        """The row of each piece in a seat's hidden piles, or in the shared ones for NOBODY."""
        raise NotImplementedError

    def engine_held(self, seat: int) -> Iterator[int]:
        """The row of each other piece that a seat has."""
        raise NotImplementedError

    def engine_score_parts(self, seat: int) -> Iterator[int]:
        raise NotImplementedError


def begin(game: Runnable, seed_low: int, seed_high: int, gift_seat: int, gift: int) -> None:
    """Set a blank game up. Unless `gift_seat` is NOBODY, that seat is granted the item `gift`."""
    game.seed_streams(seed_low, seed_high)
    game.setup()
    if gift_seat != NOBODY:
        game.grant(gift_seat, gift)


def use_every_rule(game: Runnable, seat: int) -> int:
    """This is never run. It shows the compiler all that a state's fields and the moves' arguments can hold."""
    game.setup()
    if seat == 0:
        game.grant(seat, seat)
    if seat == 1:
        game.engine_conceal(seat)
        game.engine_fill(seat, game.dice)
    moves: list[Move] = up_to(MOST_LEGAL_MOVES)
    if seat == 2:
        list_moves(game, seat, moves)
    if seat == 3:
        game.apply(seat, moves[0])
    if seat == 4:
        return game.engine_key() + game.may_move(seat) + game.role(seat)
    return compare_seats(game, seat, seat)


def first_waiting(game: Runnable) -> int:
    """Every loop over moves starts each one here, so this is where the last one's temporary lists are dropped."""
    sweep()
    for seat in range(game.seat_count):
        if game.may_move(seat):
            return seat
    raise RuntimeError("the game is not over, but no seat may move")


def list_moves(game: Runnable, seat: int, moves: list[Move]) -> None:
    moves.clear()
    for move in game.legal_moves(seat):
        moves.append(move)
    assert moves, "the game is not over, but the seat to move has no legal move"


def compare_seats(game: Runnable, seat: int, other: int) -> int:
    """Positive if `seat` stands higher than `other`, negative if lower."""
    lead = game.engine_standing(seat) - game.engine_standing(other)
    lead = lead if lead else game.engine_score(seat) - game.engine_score(other)
    return lead if lead else game.engine_tiebreak(seat) - game.engine_tiebreak(other)


def winning_seats(game: Runnable) -> int:
    """Of a game that is over, with a bit for each. There are none if a co-operative game is lost."""
    best, seats = 0, 1
    for seat in range(1, game.seat_count):
        lead = compare_seats(game, seat, best)
        if lead > 0:
            best, seats = seat, 0
        seats |= (lead >= 0) << seat
    return 0 if game.engine_standing(best) == DEFEATED else seats


def share_of_win(game: Runnable, seat: int, winners: int) -> float:
    """Team-mates each have the whole of their team's."""
    if not winners >> seat & 1:
        return 0.0
    teams = 0
    for one in range(game.seat_count):
        teams |= (winners >> one & 1) << game.engine_team(one)
    return 1.0 / sum(teams >> team & 1 for team in range(MAX_SEATS))


def observe(view: Runnable, game: Runnable, seat: int) -> None:
    """Write what a seat knows into `view`. NOBODY is a spectator."""
    copy_record(view, game)
    view.engine_conceal(seat)


def imagine(world: Runnable, view: Runnable, seat: int, dice: Dice) -> None:
    """Write a full state that fits the view, in which rivals have yet to make their sealed choices."""
    assert view.engine_can_redeal(), "a hidden number cannot be guessed: `playbench check` says which"
    _fill_in(world, view, seat, dice)


def _fill_in(world: Runnable, view: Runnable, seat: int, dice: Dice) -> None:
    copy_record(world, view)
    world.engine_reopen(seat)
    world.engine_fill(seat, dice)


def redeal(world: Runnable, view: Runnable, seat: int, dice: Dice) -> None:
    """For checks: a full state that gives the seat this very view. Rivals' sealed choices are drawn at random."""
    moves: list[Move] = up_to(MOST_LEGAL_MOVES)
    _fill_in(world, view, seat, dice)
    for rival in range(view.seat_count):
        steps = 0
        while not view.over and world.may_move(rival) and not view.may_move(rival):
            steps += 1
            assert steps < view.move_limit, "random sealed choices never end in a commitment"
            list_moves(world, rival, moves)
            world.apply(rival, moves[dice.below(len(moves))])
