"""The shape of each document that the pages are sent. The types of their scripts are generated from these."""

from collections.abc import Sequence
from typing import Any, NotRequired

from typing_extensions import TypeAliasType, TypedDict  # pydantic needs these before Python 3.12

from playbench.tabletop.spread import Mat

Line = TypeAliasType("Line", tuple[str, int])
"""Of the log or the chat: its text, and the seat that it is about."""
Option = TypeAliasType("Option", tuple[tuple[int, ...], int | None])
"""One way in which a picker's dials can stand, and the choice that it spells out."""


class Panel(TypedDict):
    area: str
    label: str
    across: float
    down: float
    svg: str


class Choice(TypedDict):
    move: str
    kind: str
    label: str
    note: str
    is_button: bool
    is_minor: bool
    asks_first: bool
    steps: NotRequired[list[list[str]]]


class Facts(TypedDict, total=False):
    """Where no table can be drawn."""

    text: str
    fields: dict[str, Any]
    key: dict[str, Any]


class Picture(TypedDict):
    panels: list[Panel]
    stamps: dict[str, str]
    mats: NotRequired[list[Mat]]
    facts: Facts | None
    choices: list[Choice]
    pickers: NotRequired[dict[str, Sequence[Option]]]
    prompt: str
    pause: float
    is_selecting: NotRequired[bool]
    waiting: list[int]


class Tickets(TypedDict):
    decision: int | None
    undo: int | None


class Result(TypedDict):
    finished: bool
    scores: list[float]
    winners: list[int]
    parts: list[tuple[str, list[float]]]
    verdict: str
    is_by_tiebreak: bool
    teams: list[str]


class Frame(Picture, Tickets):
    """One moment of the game, as one seat knows it."""

    log: list[Line]
    result: Result | None


class PastFrame(Frame):
    step: int
    steps: int


class Seat(TypedDict):
    name: str
    colour: str
    bot: str | None
    is_person: bool
    is_open: bool
    is_connected: bool


class Company(TypedDict):
    """Who is at a table."""

    game: str
    title: str
    primer: list[str]
    colours: dict[str, str]
    seats: list[Seat]
    rematch: str | None
    is_stuck: bool


class Summary(TypedDict):
    """A table, as a line of the home page."""

    id: str
    title: str
    names: list[str]
    started: float
    is_your_move: bool
    winners: list[int] | None


class SeatLink(TypedDict):
    token: str
    link: str


class Started(TypedDict):
    """A new table."""

    id: str
    seats: list[SeatLink | None]
    invitation: str


class TurningPoint(TypedDict):
    move: int
    text: str


class ChanceChart(TypedDict):
    svg: str
    across: float
    down: float
    method: str
    turns: list[TurningPoint]


class Length(TypedDict):
    rounds: float
    minutes: float


class Control(TypedDict):
    """A field of the rules editor."""

    key: str
    control: str
    about: str
    range: str | None
    choices: list[str]
    default: str


class TableForm(TypedDict):
    key: str
    about: str
    columns: list[Control]


class Form(TypedDict):
    singles: list[Control]
    tables: list[TableForm]


class Fault(TypedDict):
    message: str
    key: NotRequired[str]
    row: NotRequired[int]
    column: NotRequired[str]


Change = TypeAliasType("Change", tuple[str, str | None, str | None])
"""A key, what it was, and what it is. A row that is new was None, and one that has gone is None."""


class Verdict(TypedDict):
    """On a draft of a version."""

    faults: list[Fault]
    unsaved: NotRequired[list[Change]]
    from_parent: NotRequired[list[Change]]
    rulebook: NotRequired[str]
    face: NotRequired[str]
    """SVG, of the row that is being edited."""
    warnings: NotRequired[list[str]]
    """About that face."""


class OwnSheet(TypedDict):
    """A designer's list, before its columns are matched to a table's."""

    name: str
    columns: list[str]
    rows: list[list[str]]
    matches: dict[str, int]
    """A guess, for each of the table's columns, at the position of the sheet's."""
    notes: list[str]


class Progress(TypedDict):
    label: str | None
    done: int | None
    total: int | None
