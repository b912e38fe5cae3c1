"""What is kept of a table. Changing one of these changes the stored format."""

from time import time
from typing import Any

from pydantic import BaseModel, Field

from playbench.engine.play.game_records import Result


class StoredEvent(BaseModel):
    """An event, in a form that needs no game's code to read."""

    kind: str
    arguments: list[int]
    audience: int
    text: str

    @property
    def facts(self) -> tuple[str, list[int], int]:
        return self.kind, self.arguments, self.audience


class Setup(BaseModel):
    game: str
    title: str
    players: int
    preset: str | None = None
    settings: dict[str, Any]
    seed: str
    generator: str
    fingerprint: str
    gift: tuple[int, int] | None = None
    events: list[StoredEvent]
    """Those of laying the game out."""
    started: float = Field(default_factory=time)
    has_memory_aid: bool = False
    is_upload: bool = False
    rematch_of: str | None = None
    version: str | None = None
    """Its name on the workbench, if it was started from there."""
    rulebook: str | None = None
    """That version's own text."""


class Occupant(BaseModel):
    """A person's if it has a key, a bot's if it has a bot, and open if it has neither.

    With both, a bot is standing in for the person.
    """

    name: str
    key: str | None = None
    """The hash of the seat's token."""
    bot: str | None = None

    @property
    def is_open(self) -> bool:
        return self.key is None and self.bot is None


class Step(BaseModel):
    """A move, or with no move an undo, and the counters of every seat after it."""

    seat: int
    decision: int
    move: str | None
    events: list[StoredEvent]
    decisions: list[int]
    undoable: list[int]
    time: float
    waiting: int = 1
    """How many seats may move after it."""


class Ending(BaseModel):
    result: Result
    parts: dict[str, list[float]]
    views: list[dict[str, Any]]
    """Each seat's last view, and then the spectators'."""
    record: str
    fault: str = ""
    """Why the game could not go on, as all may be told."""


class ChatLine(BaseModel):
    seat: int
    text: str
    time: float


class Note(BaseModel):
    seat: int
    move: int
    text: str


class Rating(BaseModel):
    stars: int
    remark: str


class Timing(BaseModel):
    """In seconds, and by seat."""

    seconds: float
    thinking: list[float]
    holding_up: list[float]
    """Time spent thinking, shared out among those who were thinking at once."""
    rounds: int | None
    turns: int | None


class Chances(BaseModel):
    """After each of some numbers of `moves`, each seat's share of the wins in so many imagined `endings`."""

    moves: list[int]
    shares: list[list[float]]
    endings: int
    bot: str = ""
    """Who played them. An early chart does not say."""


class Standing(BaseModel):
    """The part of a table that changes, apart from its steps and its chat."""

    chairs: list[Occupant]
    invitation: str
    waiting: list[int] = []
    checksum: str = ""
    """Of the game's state."""
    result: Result | None = None
    rematch: str | None = None
    notes: list[Note] = []
    ratings: dict[int, Rating] = {}
    timing: Timing | None = None
    chances: Chances | None = None
    is_out_of_diary: bool = False


class StoredTable(BaseModel):
    id: str
    setup: Setup
    standing: Standing
    edition: str | None = None
    """Names the copy of its game. Empty if it has none; None until a table of schema 1 is given one."""
    steps: list[Step] = []
    chat: list[ChatLine] = []
    ending: Ending | None = None
