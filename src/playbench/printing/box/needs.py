"""How much of each thing a game needs, from its set-up and from a few random games."""

from collections import Counter as Tally
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from typing import Any, Final

from playbench.engine.play.match import Match
from playbench.engine.version import Version
from playbench.errors import RulesError
from playbench.kit.flow.board_game import BoardGame
from playbench.kit.parts.with_state import WithState
from playbench.kit.state.records import NOBODY
from playbench.pieces.boards import Facts
from playbench.pieces.contents import Contents, Counter, Holding, Map, Race, contents_of

_GAMES: Final = 6
_MOVES: Final = 900


@dataclass
class Needs:
    """Each number is the most that was seen at once."""

    start: Contents
    rows: Tally[tuple[str, int]] = field(default_factory=Tally)
    values: Tally[Any] = field(default_factory=Tally)
    """Pieces that are no rows."""
    resources: Tally[str] = field(default_factory=Tally)
    on_spaces: Tally[str] = field(default_factory=Tally)
    tracks: Tally[tuple[str, bool]] = field(default_factory=Tally)
    """By its label, and by whether each seat has a marker."""
    flags: set[tuple[str, bool]] = field(default_factory=set)
    workers: int = 0
    """A seat's. So are these:"""
    pawns: int = 0
    markers: int = 0
    dice: Tally[int] = field(default_factory=Tally)
    """By their sides."""

    def note_pieces(self, contents: Contents) -> None:
        rows, values = Tally[tuple[str, int]](), Tally[Any]()
        for one in (
            one for one in contents.things if isinstance(one, Holding) and one.nature not in ("dice", "sites", "tally")
        ):
            for at, piece in enumerate(one.pieces):
                if one.table:
                    rows[one.table, piece] += one.extras[at] if one.nature == "supply" else 1
                else:
                    values[piece] += 1
        self.rows, self.values = self.rows | rows, self.values | values

    def note(self, contents: Contents) -> None:
        resources, markers, on_spaces = Tally[str](), Tally[int](), Tally[str]()
        for one in contents.things:
            key = one.label, one.owner != NOBODY
            if isinstance(one, Counter) and (one.is_seat or isinstance(one.value, bool)):
                self.flags |= {key} if one.owner != NOBODY or one.is_seat else set()
            elif isinstance(one, Counter) and isinstance(one.value, int):
                resources[one.label] += one.value * one.is_resource
                self.tracks[key] = max(self.tracks[key], one.value * (not one.is_resource))
            elif isinstance(one, Race):
                self.tracks[one.label, True] = max(self.tracks[one.label, True], *one.spaces)
            elif isinstance(one, Holding) and one.nature == "sites":
                self.workers = max([self.workers, *Tally(seat for seats in one.extras for seat in seats).values()])
            elif isinstance(one, Holding):
                for state in (state for state in one.extras if isinstance(state, WithState)):
                    on_spaces.update(_tokens_for(Facts(state)))
            elif isinstance(one, Map) and not isinstance(one.board, list):
                for facts in map(Facts, one.board.spaces):
                    markers.update(seat for seat, amount in facts.seats for _ in range(max(1, amount)))
                    if not facts.ground:
                        on_spaces.update(_tokens_for(facts))
        self.on_spaces |= on_spaces
        self.resources |= resources
        self.markers = max([self.markers, *markers.values()])
        self.pawns = max([self.pawns, *Tally(seat for seat, _, _ in contents.pawns if seat != NOBODY).values()])


def _tokens_for(facts: Facts) -> dict[str, int]:
    """A flag has no number, and takes one token."""
    return {name: int(n or 1) for name, n in facts.numbers if str(n or 1).isdecimal()}


def needs_of(version: Version) -> Needs:
    """A fault only ends a game, since a prototype may be printed before its rules are whole."""
    is_declared = issubclass(version.game.rules, BoardGame)
    needs, left = Needs(contents_of(version, version.blank_state())), _MOVES
    needs.note_pieces(needs.start)
    for seed in range(_GAMES):
        with suppress(RulesError):
            match, random = Match(version, seed), Random(seed)
            _watch_dice(match.state, needs.dice)
            if not is_declared:
                needs.start = contents_of(version, match.state)
                needs.note_pieces(needs.start)
            while (waiting := match.waiting()) and (left := left - 1) > 0:
                match.apply(waiting[0], random.choice(match.legal_moves(waiting[0])))
                needs.note(contents := contents_of(version, match.state))
                if is_declared:
                    needs.note_pieces(contents)
    return needs


def _watch_dice(state: Any, dice: Tally[int]) -> None:
    pools = [
        one
        for holder in (state, *getattr(state, "players", ()))
        for one in getattr(holder, "__dict__", {}).values()
        if hasattr(one, "full_size")
    ]
    dice |= sum((Tally({one.sides: one.full_size}) for one in pools), Tally[int]())
    roll = state.dice.roll

    def noted(count: int = 1, sides: int = 6) -> int:
        dice[sides] = max(dice[sides], count)
        return int(roll(count, sides))

    state.dice.roll = noted
