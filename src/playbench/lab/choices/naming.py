"""What each of a version's subjects is called, and which row it is."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from operator import attrgetter
from typing import Final

from playbench.engine.board_games.description import table_of
from playbench.engine.play.match import rules_running
from playbench.engine.state.declarations import parts_in
from playbench.engine.state.move_subjects import Naming
from playbench.engine.version import Version
from playbench.kit.messages import text_for_log
from playbench.kit.parts.boards.network import Network
from playbench.kit.state.records import is_subclass
from playbench.lab.choices.rows import TableRow, rows_of
from playbench.lab.statistics.tally import key_for

_VERBS: Final = frozenset({
    "acquire", "activate", "build", "buy", "cast", "claim", "craft", "deploy", "discard", "draft", "draw", "gain",
    "hire", "keep", "learn", "pick", "place", "plant", "play", "purchase", "recruit", "research", "sell", "summon",
    "take", "train", "trash", "upgrade", "use", "visit",
})  # fmt: skip


@dataclass(frozen=True)
class Subject:
    name: str
    move: str | None
    """The kind of move that names it. None for a row as it is dealt."""
    number: int
    family: int
    """The same for the subjects that one argument chooses between."""
    row: TableRow | None = None
    is_named: bool = True
    """Otherwise it is a bare number, or the move itself."""
    is_a_place: bool = False
    """On a map. Nobody gains it, as they do a card."""

    @property
    def verb(self) -> str:
        """One that takes the subject as its object. "Send Garden" and "Go Market" would not read."""
        verb = (self.move or "draw").split("_")[0]
        return verb if verb in _VERBS else "choose"

    @property
    def action(self) -> str:
        return f"{(self.move or 'draw').replace('_', ' ')} {self.name}" if self.is_named else self.name


def subjects_of(version: Version) -> Iterator[Subject]:
    rows, rules = list(rows_of(version)), version.game.rules
    maps = {table_of(rules, one.field.type) for one in parts_in(rules) if issubclass(one.field.type, Network)}
    for naming in version.subjects.namings:
        kind = key_for(naming.kind.__name__)
        is_named = bool(
            naming.setting or naming.options or (naming.argument and is_subclass(naming.argument.type, IntEnum))
        )
        for value, name in _names(version, naming):
            row = _row_called(name, naming.setting, rows)
            yield Subject(
                name, kind, naming.numbers[value], naming.numbers.start, row, is_named, naming.setting in maps
            )


def dealt_rows(version: Version) -> Iterator[Subject]:
    rows = list(rows_of(version))
    for setting, numbers in version.subjects.rows.items():
        for number, name in zip(numbers, _listed(version, setting), strict=False):
            yield Subject(name, None, number, -1 - numbers.start, _row_called(name, setting, rows))


def _names(version: Version, naming: Naming) -> Iterator[tuple[int, str]]:
    argument, values = naming.argument, range(len(naming.numbers))
    if argument is None:
        yield 0, key_for(naming.kind.__name__).replace("_", " ")
    elif naming.setting:
        yield from zip(values, _listed(version, naming.setting), strict=False)
    elif naming.options:
        yield from enumerate(map(text_for_log, naming.options))
    elif is_subclass(argument.type, IntEnum):
        yield from ((int(member), argument.word(member, "", version.settings, ())) for member in argument.type)
    else:
        with rules_running():
            yield from [(value, version.move_text(naming.kind(*[argument.type(value)]))) for value in values]


def _listed(version: Version, setting: str) -> Sequence[str]:
    with rules_running():
        entries = (
            getattr(version.settings, setting, ()) if "." not in setting else attrgetter(setting)(version.settings)
        )
        return [str(getattr(entry, "name", entry)) for entry in entries]


def _row_called(name: str, setting: str | None, rows: Sequence[TableRow]) -> TableRow | None:
    """A list of names may be worked out from the tables."""
    called = [row for row in rows if row.name == name and setting]
    return next((row for row in called if row.table == setting), called[0] if len(called) == 1 else None)
