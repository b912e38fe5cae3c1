"""A board game's settings: its own, with a table for each class of row that its parts hold and its own lack."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from typing import Any, Final

from pydantic import create_model

from playbench.engine.board_games.vocabulary import Vocabulary
from playbench.engine.state.declarations import Spot
from playbench.kit.parts.boards.board import Board, space_names
from playbench.kit.parts.boards.network import Network, bad_ways
from playbench.kit.parts.with_state import row_class_in
from playbench.kit.parts.zones.pieces import UNKNOWN
from playbench.kit.state.records import is_subclass
from playbench.kit.state.settings import BadCell, Row, Settings, row_class_of, table
from playbench.kit.wording import in_words, plural

USUAL_ROWS: Final = 256
_names_of_spaces = lru_cache(maxsize=16)(space_names)


def table_name(row_class: type) -> str:
    """cards for Card or CardRow, and cities for City."""
    return plural(in_words(row_class.__name__).removesuffix(" row").replace(" ", "_"))


def names_setting(board: Spot) -> str:
    return f"spaces_of_{board.field.name}"


def room_of(settings: type[Settings], name: str) -> int:
    lengths = (one.max_length for one in settings.model_fields[name].metadata if hasattr(one, "max_length"))
    return int(next(lengths, USUAL_ROWS))


def tables_in(settings: type[Settings]) -> dict[type, str]:
    fields = reversed(settings.model_fields.items())
    return {row_class: name for name, field in fields if (row_class := row_class_of(field.annotation))}


def settings_for(
    own: type[Settings], parts: Sequence[Spot], named_rows: Sequence[type], vocabulary: Vocabulary
) -> type[Settings]:
    """`named_rows` are the classes that moves name."""
    held = (row_class_in(getattr(part.field.type, "item_class", None)) for part in parts)
    rows = [one for one in dict.fromkeys([*held, *named_rows]) if is_subclass(one, Row)]
    added: dict[str, Any] = {}
    for row_class in rows:
        _check_table(own, row_class, added)
        if row_class not in tables_in(own):
            name = table_name(row_class)
            added[name] = (tuple[row_class, ...], table(f"The {in_words(name)}.", USUAL_ROWS))  # type: ignore[valid-type]
    made = create_model(own.__name__, __base__=own, __module__=own.__module__, __doc__=own.__doc__, **added)
    tables = tables_in(made)
    networks = [part for part in parts if issubclass(part.field.type, Network) and part.field.options]

    def bad_cells(self: Settings) -> Iterator[BadCell]:
        for part in networks:
            row_class, options = part.field.type.item_class.row_class, part.field.options
            if options and options.values["column"] in row_class.model_fields:
                yield from bad_ways(tables[row_class], getattr(self, tables[row_class]), options.values["column"])
        yield from vocabulary.read(self)
        yield from own.bad_cells(self)

    def problems(self: Settings, players: int) -> Iterator[str]:
        for name in (tables[row_class] for row_class in rows if not getattr(self, tables[row_class])):
            yield f"the table {name} has no rows. They belong in the game's data/{name}.csv."
        yield from own.problems(self, players)

    made.bad_cells, made.problems = bad_cells, problems  # type: ignore[method-assign]
    made.engine_vocabulary = vocabulary  # type: ignore[attr-defined]
    for part in (part for part in parts if issubclass(part.field.type, Board) and part.field.options):
        setattr(made, names_setting(part), property(partial(_spaces_named, part)))
    return made


def _check_table(own: type[Settings], row_class: type, added: dict[str, Any]) -> None:
    names = [name for name, field in own.model_fields.items() if row_class_of(field.annotation) is row_class]
    if len(names) > 1:
        raise TypeError(f"{own.__name__}.{names[1]} is a second table of {row_class.__name__}: give it its own class")
    if names and room_of(own, names[0]) >= UNKNOWN:
        raise TypeError(f"{own.__name__}.{names[0]} can have room for {UNKNOWN - 1:,} rows at most")
    if not names and table_name(row_class) in (*own.model_fields, *added):
        raise TypeError(
            f"{own.__name__}.{table_name(row_class)} has the name that the table of {row_class.__name__} would take: "
            "rename it"
        )


def _spaces_named(board: Spot, settings: Settings) -> tuple[str, ...]:
    assert board.field.options
    sizes = (board.field.options.values[name] for name in ("columns", "rows"))
    return _names_of_spaces(*(getattr(settings, size) if isinstance(size, str) else size for size in sizes))
