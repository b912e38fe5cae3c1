"""Checks on one position: its moves, its pieces, its score and its copies."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from random import Random

from playbench.conformance.problems import BrokenPromiseError, require
from playbench.engine.play.match import Match
from playbench.engine.state.derived_methods import boxes_of
from playbench.engine.state.runnable import Runnable
from playbench.errors import BadInputError
from playbench.kit.messages import Move
from playbench.kit.parts.boards.board import Space
from playbench.kit.parts.player import Player
from playbench.kit.parts.with_state import WithState
from playbench.kit.state.records import NOTHING, Record, fields_of


def check_pieces(state: Runnable, when: str) -> None:
    for box in boxes_of(type(state)):
        in_play = Counter(piece for piece in getattr(state, f"engine_pieces_{box}")() if piece != NOTHING)
        in_box = Counter(getattr(state.settings, box))
        lost, made = sorted((in_box - in_play).elements()), sorted((in_play - in_box).elements())
        require(not lost and not made, "conserved", f"{box} {when}: {_tally(lost, made)}")


def misplaced(record: Record) -> Iterator[tuple[str, str]]:
    """Each field that is declared as a number and holds a player or a space, with what it should have been given."""
    for field in (field for field in fields_of(type(record)) if not field.is_link):
        for held in getattr(record, field.name) if field.is_list else [getattr(record, field.name)]:
            if field.holds_records and held is not None:
                yield from misplaced(held)
            elif field.type is int and isinstance(held, Player | Space | WithState):
                yield field.name, "the player's `seat`" if isinstance(held, Player) else "the board's `position(space)`"


def _tally(lost: list[int], made: list[int]) -> str:
    listed = "the piece numbered " + " and ".join(map(str, (lost or made)[:8]))
    if lost:
        return f"{listed} went missing: keep every piece in a field marked with Piece, such as a discard pile"
    return f"{listed} appeared from nowhere: take a piece out of one place when you put it in another"


def check_score(match: Match) -> None:
    for seat in range(match.version.players):
        parts = list(match.state.engine_score_parts(seat))
        message = "the @points methods do not add up to the score: return their sum"
        require(not parts or sum(parts) == match.state.score(seat), "score", message)


def check_moves(match: Match, seat: int, earlier: list[Move]) -> None:
    """`earlier` are moves from other positions, of which the ones that are not legal here must be refused."""
    before, legal = match.checksum(), match.legal_moves(seat)
    require(
        match.checksum() == before, "legal", "legal_moves changes the state: change fields and roll dice only in apply"
    )
    texts = [match.text(move) for move in legal]
    text, times = Counter(texts).most_common(1)[0]
    require(times == 1, "legal", f"two legal moves read {text!r}: yield each once, and put its arguments in its text")
    numbering = match.version.game.numbering
    for move in legal:
        require(type(move) in numbering.kinds, "legal", f"{type(move).__name__} is not listed in `moves`: add it")
    attempts = [(seat, move) for move in earlier if match.text(move) not in texts]
    attempts += [(other, legal[0]) for other in range(match.version.players) if other not in match.waiting()]
    for mover, move in attempts:
        with suppress(BadInputError):
            match.play(mover, move)
            raise BrokenPromiseError("legal", f"seat {mover} was allowed the illegal move {match.text(move)!r}")
    require(match.checksum() == before, "legal", "a refused move changed the state")


def play_beside_a_copy(match: Match, seat: int, move: Move, random: Random) -> None:
    """Make a move, after another copy has gone its own way. A copy that makes it too must end up the same."""
    before, stray, twin = match.checksum(), match.fork(), match.fork()
    for _ in range(3):
        for mover in stray.waiting()[:1]:
            stray.play(mover, random.choice(stray.legal_moves(mover)))
    require(match.checksum() == before, "copies", "playing on in a copy changed the original")
    twin.play(seat, move)
    match.play(seat, move)
    check_twins(match, twin)


def check_twins(match: Match, twin: Match) -> None:
    message = "the same move has different results in a copy of the game: keep all that changes in declared fields"
    require(twin.checksum() == match.checksum(), "copies", message)
