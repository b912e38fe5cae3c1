"""What a game's declarations leave unsaid, from a few random games: how long its lists get, and what moves name.

It only guides what bots look at and what is weighed. The rules never depend on it, so a poor guess is safe.
"""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any, Final

from playbench.engine.board_games.laying_out import blank_state
from playbench.engine.loaded_game import LoadedGame
from playbench.engine.loading.interpreter_limits import impose_limits
from playbench.engine.settings.layers import resolve_settings
from playbench.engine.state.declarations import spots_in
from playbench.engine.state.move_subjects import Subjects
from playbench.engine.state.runnable import begin, first_waiting
from playbench.engine.state.source_writing import define
from playbench.errors import BadInputError
from playbench.kit.flow.game import Log
from playbench.kit.messages import Argument, UpTo, arguments_of
from playbench.kit.parts.zones.trail import Trail
from playbench.kit.parts.zones.zone import Zone
from playbench.kit.state.records import NOBODY, BoundedList, Field, cached, fields_of, is_subclass, up_to
from playbench.kit.state.settings import Settings
from playbench.kit.state.sorted_sets import set_order

_GAMES: Final = 12
_MOVES: Final = 1500
"""For each number of players."""
_MOST_VALUES: Final = 4096


@dataclass
class _Lengths:
    first: list[Any]
    seen: set[int] = field(default_factory=set)
    inner: set[int] = field(default_factory=set)
    is_per_seat: bool = True
    has_only_numbers: bool = True


class Survey:
    def __init__(self) -> None:
        self._lists: dict[tuple[type, str], _Lengths] = {}
        self._values: dict[tuple[type, str], dict[Any, None]] = defaultdict(dict)

    def play(self, game: LoadedGame, settings: Settings, players: int, games: int, moves: int) -> None:
        """A fault just ends it. Whatever plays the game next will report that."""
        with suppress(Exception):
            impose_limits(game.rules)
            for seed in range(games):
                state, random = blank_state(game.rules, settings, players), Random(seed)
                state.log = Log(words=up_to(0))
                begin(state, seed, 0, NOBODY, 0)
                self.note_state(state, players)
                while not state.over and (moves := moves - 1) > 0:
                    legal = list(state.legal_moves(seat := first_waiting(state)))
                    for move in legal:
                        for name, value in vars(move).items():
                            if len(seen := self._values[type(move), name]) < _MOST_VALUES:
                                seen[value] = None
                    state.apply(seat, random.choice(legal))
                    self.note_state(state, players)

    def note_state(self, record: Any, players: int) -> None:
        for one in fields_of(type(record)):
            value = getattr(record, one.name)
            if one.grows:
                lengths = self._lists.setdefault((_declarer(record, one), one.name), _Lengths(list(value)))
                lengths.seen.add(len(value))
                lengths.inner |= {len(item) for item in value if isinstance(item, list)}
                lengths.has_only_numbers &= all(isinstance(item, int) for item in value)
                lengths.is_per_seat &= len(value) == players
            for inner in (value if one.is_list else [value]) if one.holds_records else ():
                self.note_state(inner, players)

    def field(self, owner: type, declared: Field) -> Field:
        """As it might have been declared, with a default that shows its room."""
        lengths = self._lists.get((_declarer(owner, declared), declared.name))
        if not lengths:
            return declared
        is_per_seat = declared.default.is_per_seat or lengths.is_per_seat
        items = lengths.first if len(lengths.seen) == 1 and not is_per_seat else []
        held = Any if declared.holds_numbers and not lengths.has_only_numbers else declared.type
        return replace(declared, type=held, default=BoundedList(max(lengths.seen), items, is_per_seat=is_per_seat))

    def is_grid(self, owner: type, declared: Field) -> bool:
        """Whether it, and each list in it, is always of one length, so that an item's place means something."""
        lengths = self._lists.get((_declarer(owner, declared), declared.name))
        return lengths is not None and len(lengths.seen) == 1 and len(lengths.inner) <= 1

    def values(self, kind: type, argument: Argument) -> list[Any]:
        return sorted(self._values.get((kind, argument.name), ()), key=set_order)

    def arguments(self, kind: type) -> list[Argument]:
        """A whole number that is never negative is given the range that was seen."""

        def ranged(argument: Argument) -> Argument:
            seen = self.values(kind, argument) if argument.choices is None and argument.type is int else []
            is_counted = bool(seen) and all(isinstance(value, int) and value >= 0 for value in seen)
            return replace(argument, marks=(*argument.marks, UpTo(seen[-1]))) if is_counted else argument

        return list(map(ranged, arguments_of(kind)))


def _declarer(owner: Any, declared: Field) -> type:
    bases = (owner if isinstance(owner, type) else type(owner)).__mro__
    return next(base for base in bases if declared.name in vars(base).get("__annotations__", ()))


@cached
def survey_of(game: LoadedGame) -> Survey:
    """Under its default settings. A game that declares every room and range is not played."""
    survey = Survey()
    own = (
        spot
        for spot in spots_in(game.design.rules)
        if not (spot.part and is_subclass(spot.part.field.type, Zone | Trail))
    )
    if game.numbering.open_kinds or any(spot.field.grows for spot in own):
        with suppress(BadInputError):
            for players in dict.fromkeys(game.design.players):
                survey.play(game, resolve_settings(game, None, None, ()), players, _GAMES, _MOVES)
    return survey


@cached
def subjects_of(game: LoadedGame) -> Subjects:
    """It also gives the game's rules the methods that read them."""
    rules, survey = game.design.rules, survey_of(game) if game.numbering.open_kinds else Survey()
    arguments = {kind: [(one, survey.values(kind, one)) for one in survey.arguments(kind)] for kind in rules.moves}
    subjects = Subjects(rules, game.settings_class, arguments, _row_names(game) if game.numbering.open_kinds else {})
    title = f"subjects of {rules.__module__}.{rules.__qualname__}"
    for name, function in define(subjects.methods(), title, subjects.names()).items():
        setattr(game.rules, name, function)
    return subjects


def _row_names(game: LoadedGame) -> dict[str, set[str]]:
    try:
        tables = vars(resolve_settings(game, None, None, ()))
    except BadInputError:
        return {}
    return {key: {getattr(row, "name", "") for row in rows} for key, rows in tables.items() if isinstance(rows, tuple)}
