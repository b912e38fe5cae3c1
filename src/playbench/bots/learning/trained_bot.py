"""A trained network as plain data, and the file that holds one."""

import hashlib
import json
from functools import cached_property
from math import sqrt
from pathlib import Path
from typing import Final, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from playbench.bots.learning.network import FIXED_ROWS, MOST_ROWS
from playbench.compiler.runtime.vectors import WIDTH
from playbench.engine.settings.layers import plain
from playbench.engine.version import Version
from playbench.errors import BadInputError

BOT_FORMAT: Final = 1
MOST_BYTES: Final = 16 * 2**20
MOST_VALUES: Final = 20_000
_LEVEL: Final = 0.9
"""Of a fair share."""
KEY: Final = "<i8"
WEIGHT: Final = "<f4"


class Data(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", allow_inf_nan=False, ser_json_bytes="base64", val_json_bytes="base64"
    )


class Brain(Data):
    """`keys` and `weights` are little-endian arrays, with a row of weights for each key."""

    sharpness: float = Field(default=1.0, gt=0, le=100)
    patience: int = Field(default=1 << 40, ge=1, le=1 << 40)
    greed: float = Field(default=0.0, ge=0, le=10_000)
    uses_strategy: bool = False
    trusts_strategy: bool = False
    guide: str = Field(default="heuristic", pattern=r"^heuristic(:\[.{0,2000}\])?$")
    """The heuristic whose weights it gives the strategy."""
    keys: bytes = Field(repr=False)
    weights: bytes = Field(repr=False)

    @model_validator(mode="after")
    def _has_a_row_for_each_key(self) -> Self:
        if not (FIXED_ROWS <= self.rows <= MOST_ROWS and (len(self.keys), len(self.weights)) == self._sizes):
            raise ValueError("its keys and its weights do not fit each other")
        return self

    @property
    def rows(self) -> int:
        return len(self.keys) // 8

    @property
    def _sizes(self) -> tuple[int, int]:
        return 8 * self.rows, 4 * WIDTH * self.rows

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(repr(self).encode() + self.keys + self.weights).hexdigest()

    def __hash__(self) -> int:
        return hash(self.keys[-64:] + self.weights[:256])

    def changed(self, **values: object) -> "Brain":
        return Brain.model_validate({name: getattr(self, name) for name in Brain.model_fields} | values)


class Share(Data):
    """The wins of one bot among copies of another. A game that was cut short counts as lost."""

    games: int = Field(ge=1)
    wins: float = Field(ge=0)

    @model_validator(mode="after")
    def _is_possible(self) -> Self:
        if self.wins > self.games:
            raise ValueError("there are more wins than games")
        return self

    @property
    def mean(self) -> float:
        return self.wins / self.games

    def __add__(self, other: "Share") -> "Share":
        return Share(games=self.games + other.games, wins=self.wins + other.wins)

    def is_below(self, share: float) -> bool:
        """By two standard errors."""
        return self.mean < share - 2 * sqrt(share * (1 - share) / self.games)

    def is_above(self, share: float) -> bool:
        return self.mean > share + 2 * sqrt(share * (1 - share) / self.games)


class Stage(Data):
    """One point of a learning curve."""

    games: int = Field(ge=0)
    decisions: int = Field(ge=0)
    against_best: Share
    """The best that there was before it."""
    is_kept: bool
    against_last: Share | None = None
    """How the best so far fares against the one that training ended with."""


class History(Data):
    seed: str = Field(pattern=r"^[0-9]{1,39}$")
    effort: float
    games: int = 0
    decisions: int = 0
    stages: tuple[Stage, ...] = Field(default=(), max_length=100)
    beats_heuristic: bool = False
    fault: str = ""
    """The first that a game of practice met in the game's code."""
    is_adapted: bool = False
    is_complete: bool = False

    @property
    def at_halfway(self) -> Share | None:
        return self.stages[len(self.stages) // 2 - 1].against_last if self.stages else None

    def is_still_improving(self, par: float) -> bool | None:
        """Whether the bot of half the training is surely well behind the final one."""
        return self.at_halfway.is_below(_LEVEL * min(par, 0.5)) if self.at_halfway else None

    def progress_in_words(self, par: float) -> str:
        if not (self.is_complete and self.at_halfway):
            return "" if self.is_complete else "Its training was stopped early."
        halfway = f"after half its training it took {self.at_halfway.mean:.0%} of the wins against its final self"
        halfway += f", where {par:.0%} would be level"
        if par == 1:
            halfway = f"after half its training its results stood at {self.at_halfway.mean:.0%}, and its last at 50%"
        if self.is_still_improving(par):
            return f"It was still improving: {halfway}, so more --effort may change the picture."
        return f"It had nearly stopped improving: {halfway}."

    def fault_in_words(self) -> str:
        return f"Some games of practice were dropped, for a fault in the game's code: {self.fault}." * bool(self.fault)

    def summary(self, par: float) -> dict[str, object]:
        curve = [
            {"games": one.games, "kept": one.is_kept, "against_best_before": one.against_best.mean}
            | {"against_final": one.against_last and one.against_last.mean}
            for one in self.stages
        ]
        totals = {"effort": self.effort, "games": self.games, "decisions": self.decisions, "fault": self.fault or None}
        return totals | {"adapted": self.is_adapted, "still_improving": self.is_still_improving(par), "curve": curve}


def settings_digest(version: Version) -> str:
    return hashlib.sha256(json.dumps(plain(version.settings)).encode()).hexdigest()[:16]


class TrainedBot(Data):
    """A brain, what it was trained for, and how that went."""

    format: Literal[1] = BOT_FORMAT
    game: str
    fingerprint: str
    settings: str
    """A digest of them."""
    players: int
    history: History
    checksum: str
    brain: Brain

    @classmethod
    def of(cls, version: Version, brain: Brain, history: History) -> "TrainedBot":
        game, settings = version.game, settings_digest(version)
        return cls(
            game=game.design.name,
            fingerprint=game.fingerprint,
            settings=settings,
            players=version.players,
            history=history,
            checksum=brain.digest,
            brain=brain,
        )

    def checked_for(self, version: Version, path: Path) -> Self:
        design = version.game.design
        for is_other, what in (
            (self.game != design.name, f"the game {self.game[:60]!r}, not {design.name!r}"),
            (self.players != version.players, f"{self.players} players, not {version.players}"),
            (not version.game.has_fingerprint(self.fingerprint), "other rules: the game's code has changed since"),
            (self.settings != settings_digest(version), "other rules: the settings or tables differ"),
            (self.brain.uses_strategy and not design.strategy, "a game with a Strategy"),
        ):
            if is_other:
                raise BadInputError(f"The bot in {path} was trained for {what}. Train another with `learn`.")
        return self


class _Edition(BaseModel):
    format: int


def read_bot(path: Path) -> TrainedBot:
    try:
        if not path.is_file():
            raise BadInputError(f"There is no bot at {path}. `learn GAME --out FILE` saves one.")
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
    except (OSError, ValueError) as error:
        raise BadInputError(f"Cannot read the bot {str(path)[:200]}: {getattr(error, 'strerror', error)}.") from error
    if len(content) > MOST_BYTES:
        raise BadInputError(f"{path} is over {MOST_BYTES >> 20} MB, so it is not a bot that `learn` saved.")
    if sum(map(content.count, b",[{")) > MOST_VALUES:
        raise BadInputError(f"{path} has over {MOST_VALUES:,} values, so it is not a bot that `learn` saved.")
    try:
        text = content.decode("utf-8-sig")
        if _Edition.model_validate_json(text).format > BOT_FORMAT:
            raise BadInputError(f"{path} was saved by a later Playbench.")
        bot = TrainedBot.model_validate_json(text)
    except (ValidationError, UnicodeError) as error:
        raise BadInputError(f"{path} is damaged, or is not a bot that `learn` saved. Train it again.") from error
    if bot.checksum != bot.brain.digest:
        raise BadInputError(f"{path} is damaged: its weights do not match its checksum. Train it again.")
    return bot
