"""The arguments that several commands share."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option

if TYPE_CHECKING:
    from playbench.services.runs.variants import Base

Game = Annotated[str, Argument(metavar="GAME", help="An installed game's name, or the path of a folder or .py file.")]
Preset = Annotated[str | None, Option("--preset", metavar="NAME", help="Start from a preset, or several joined by +.")]
RulesFile = Annotated[
    Path | None, Option("--rules", metavar="FILE", help="Apply a workbook or a TOML file of settings.")
]
Changes = Annotated[
    list[str] | None, Option("--set", metavar="KEY=VALUE", help="Change a setting, such as animals.bear.life=3.")
]
Players = Annotated[int | None, Option("--players", metavar="N", help="The number of players.")]
Json = Annotated[bool, Option("--json", help="Print one JSON document. Progress goes to standard error.")]
Force = Annotated[bool, Option("--force", help="Replace an earlier file or run.")]
Bots = Annotated[
    str | None,
    Option("--bots", metavar="BOT[,BOT...]", help="One bot for all seats, or one each. They change seats each game."),
]
Games = Annotated[
    int | None, Option("--games", metavar="N", help="Games in the main batch. A playtest usually plays 6,000.")
]
Seed = Annotated[int, Option("--seed", metavar="N", help="A seed, below 2^128, repeats the results.")]
Effort = Annotated[float, Option("--effort", metavar="X", help="Multiply the bots' training, by 0.001 to 1000.")]
Jobs = Annotated[int | None, Option("--jobs", metavar="N", help="Worker processes, up to 60. Default: one per core.")]
Out = Annotated[Path | None, Option("--out", metavar="DIR", help="Where to write. Default: a new folder in playtests.")]
Scheduler = Annotated[str | None, Option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster.")]
Vary = Annotated[
    list[str] | None,
    Option("--vary", metavar="KEY=VALUES", help="A setting and its values: 1..5, 10..50:10, +-2 or a,b,c."),
]
Backend = Annotated[
    Literal["auto", "compiled", "interpreted"],
    Option("--backend", help="Compiled is far faster, with the same results."),
]
Quick = Annotated[bool, Option("--quick", help="Play only the main batch: no cards are weighed or cured.")]
Thorough = Annotated[bool, Option("--thorough", help="Also check the findings with search bots. Slow.")]


@dataclass(frozen=True)
class GameChoice:
    """As a command's first parameter, this or a subclass stands for all its fields."""

    game: Game
    preset: Preset = None
    rules_file: RulesFile = None
    changes: Changes = None
    players: Players = None

    def base(self, bots: Sequence[str] = ()) -> "Base":
        from playbench.services.runs.variants import Base

        return Base(self.game, self.preset, self.rules_file, self.changes or (), self.players, bots)
