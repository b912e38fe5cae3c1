"""What each kind of job may be asked. None of it names a file or an address."""

from typing import Annotated, Final, Literal

from pydantic import AfterValidator, Field

from playbench.bots.host.bot_names import LEARNED
from playbench.web.http.requests import Body

Lines = Annotated[list[Annotated[str, Field(max_length=300)]], Field(max_length=60)]
Short = Annotated[str, Field(max_length=300)]


def _names_no_file(bots: str) -> str:
    if f"{LEARNED}:" in bots:
        raise ValueError("a saved bot can be seated only from the command line")
    return bots


class Playtest(Body):
    bots: Annotated[Short, AfterValidator(_names_no_file)] = ""
    games: Annotated[int, Field(ge=1, le=1_000_000)] | None = None
    seed: Annotated[int, Field(ge=0, lt=2**53)] = 0
    effort: Annotated[float, Field(gt=0, le=100)] = 1.0
    depth: Literal["quick", "usual", "thorough"] = "usual"


class Compare(Playtest):
    against: Annotated[list[Short], Field(max_length=12, default_factory=list)]


class Sweep(Playtest):
    vary: Lines
    metrics: Lines = Field(default_factory=list)


class Tune(Playtest):
    vary: Lines
    targets: Lines
    trials: int = 48


class Print(Body):
    paper: Literal["a4", "letter"] = "a4"
    backs: Literal["long-edge", "short-edge", "fold", "none"] = "long-edge"
    back_offset: Short = "0,0"
    plotter: Literal["silhouette", "cricut"] | None = None
    low_ink: bool = False
    only: Short = ""
    changed_since: Short | None = None
    size: Short | None = None
    coin: Short = "quarter"
    dice: Short = "10"
    export: Literal["gamecrafter", "tts"] | None = None


OPTIONS: Final[dict[str, type[Body]]] = {
    "playtest": Playtest, "compare": Compare, "sweep": Sweep, "tune": Tune, "print": Print,
}  # fmt: skip
