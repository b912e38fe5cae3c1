"""What a command or the workbench may ask for, and the one way from there to a service.

A request names no file and no address: those are the `Host`'s. The workbench stores requests, so keep their names.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal

from pydantic import BaseModel, ConfigDict

from playbench.engine.settings.typed_lists import split_outside_brackets
from playbench.engine.version import Version
from playbench.errors import BadInputError
from playbench.kit.paper import BLEED

if TYPE_CHECKING:  # each service is imported when it is called, since together they take seconds
    from playbench.services.comparing import WrittenComparison
    from playbench.services.playtesting import WrittenPlaytest
    from playbench.services.printing import PrintOptions
    from playbench.services.runs.setup import Host, RunOptions
    from playbench.services.sweeping import WrittenSweep
    from playbench.services.tuning import WrittenTuning


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class ManyGames(Request):
    bots: str = ""
    games: int | None = None
    seed: int = 0
    effort: float = 1.0
    depth: Literal["quick", "usual", "thorough"] = "usual"

    @property
    def bot_names(self) -> list[str]:
        return split_outside_brackets(self.bots) if self.bots.strip() else []

    def options(self, host: "Host") -> "RunOptions":
        """It refuses numbers that are out of range."""
        from playbench.services.runs.setup import RunOptions

        return RunOptions(
            bots=self.bot_names, games=self.games, seed=self.seed, effort=self.effort, depth=self.depth, **vars(host)
        )


class Playtest(ManyGames):
    def run(self, version: Version, host: "Host") -> "WrittenPlaytest":
        from playbench.services.playtesting import playtest

        return playtest(version, self.options(host))


class Compare(ManyGames):
    against: list[str] = []

    def run(self, named: Sequence[tuple[str, Version]], host: "Host") -> "WrittenComparison":
        from playbench.services.comparing import compare_versions

        return compare_versions(named, self.options(host))


class Sweep(ManyGames):
    vary: list[str]
    metrics: list[str] = []

    def run(self, version: Version, host: "Host") -> "WrittenSweep":
        from playbench.services.sweeping import sweep

        return sweep(version, self.vary, self.metrics, self.options(host))


class Tune(ManyGames):
    vary: list[str]
    targets: list[str]
    trials: int | None = None

    def run(self, version: Version, host: "Host", extends: str | None = None) -> "WrittenTuning":
        from playbench.services.tuning import DEFAULT_TRIALS, tune

        trials = DEFAULT_TRIALS if self.trials is None else self.trials
        return tune(version, self.vary, self.targets, self.options(host), trials=trials, extends=extends)


class Print(Request):
    paper: Literal["a4", "letter"] = "a4"
    bleed: float = 1.5
    backs: Literal["long-edge", "short-edge", "fold", "none"] = "long-edge"
    back_offset: str = "0,0"
    plotter: Literal["silhouette", "cricut"] | None = None
    low_ink: bool = False
    png: bool = False
    only: str = ""
    copies: int | None = None
    changed_since: str | None = None
    size: str | None = None
    coin: str = "quarter"
    dice: str = "10"
    export: Literal["gamecrafter", "tts"] | list[Literal["gamecrafter", "tts"]] | None = None

    def options(self, base_url: str = "", **files: Any) -> "PrintOptions":
        """`files` are the rest of `PrintOptions`: where to write, and the designer's own art and fonts."""
        from playbench.printing.job import Outputs
        from playbench.printing.layout import lengths
        from playbench.printing.layout.sheets import Setup
        from playbench.services.printing import PrintOptions

        if not 0 <= self.bleed <= BLEED:
            raise BadInputError(f"--bleed must be from 0 to {BLEED:g} mm.")
        setup = Setup(self.paper, self.bleed, self.backs, lengths.offset(self.back_offset), self.plotter)
        exports = [self.export] if isinstance(self.export, str) else self.export or []
        outputs = Outputs(setup, self.low_ink, self.png, exports, base_url)
        only = [name for name in split_outside_brackets(self.only) if name]
        return PrintOptions(
            outputs, only=only, copies=self.copies, size=self.size, coin=self.coin, dice=self.dice, **files
        )
