"""What the workbench keeps. Changing one of these changes the stored format."""

import secrets
from time import time
from typing import Any, Final, Literal

from pydantic import BaseModel, Field

from playbench.services.requests import Compare, Playtest, Print, Sweep, Tune

JobKind = Literal["playtest", "compare", "sweep", "tune", "print"]
JobRequest = Playtest | Compare | Sweep | Tune | Print
REQUESTS: Final[dict[JobKind, type[JobRequest]]] = {
    "playtest": Playtest, "compare": Compare, "sweep": Sweep, "tune": Tune, "print": Print,
}  # fmt: skip
ListName = Literal["To clarify", "To try next", "To try later"]


class Stored(BaseModel):
    game: str
    id: str = Field(default_factory=lambda: secrets.token_hex(8))
    made: float = Field(default_factory=time)


class SavedVersion(Stored):
    """Its settings never change, so the results and games that are filed under it stay true."""

    name: str
    about: str = ""
    parent: str | None = None
    settings: dict[str, Any]
    added_since: dict[str, Any] = {}
    """Each setting, table and cell that the game gained later, by its dotted path, as it was when first seen."""
    rulebook: str | None = None
    """A template, in place of the game's own."""


class Cure(BaseModel):
    name: str
    """For the version that it makes."""
    text: str
    changes: dict[str, Any]
    """By their keys in `--set`."""


class Finding(BaseModel):
    version: str
    text: str
    example: str | None
    """A record, by its path in the job's folder."""
    cure: Cure | None = None
    no_cure: str = ""
    kind: str = ""


class Outcome(BaseModel):
    summary: list[str] = []
    findings: list[Finding] = []
    files: list[str] = []
    """Those worth a link."""
    settings: dict[str, Any] | None = None
    """What a study chose."""
    points: list[dict[str, Any]] = []
    """The changes that a sweep played, the best first."""


class Job(Stored):
    kind: JobKind
    version: str
    players: int
    options: dict[str, Any]
    state: Literal["queued", "running", "finished", "failed", "cancelled"] = "queued"
    error: str = ""
    outcome: Outcome = Outcome()

    @property
    def request(self) -> JobRequest:
        return REQUESTS[self.kind].model_validate(self.options)

    @property
    def versions(self) -> set[str]:
        """Its own, and those that it is set against."""
        return {self.version, *self.options.get("against", ()), *filter(None, [self.options.get("changed_since")])}


class Player(BaseModel):
    name: str
    score: float | None = None
    has_won: bool = False
    bot: str | None = None
    thinking: float | None = None
    """Seconds."""
    rating: int | None = None
    remark: str = ""


class PaperGame(Stored):
    version: str
    date: str
    minutes: float | None
    is_finished: bool
    players: list[Player]
    notes: str


class Idea(Stored):
    list: ListName
    text: str
    is_done: bool = False
    version: str | None = None
    """The one that it became."""
