"""The arguments that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option


class BackendName(StrEnum):
    AUTO = "auto"
    COMPILED = "compiled"
    INTERPRETED = "interpreted"


Game = Annotated[str, Argument(metavar="GAME", help="A game's name, or the path of your own.")]
Preset = Annotated[str | None, Option("--preset", metavar="NAME", help="Start from one of the game's presets.")]
RulesFile = Annotated[
    Path | None, Option("--rules", metavar="FILE", help="Apply a workbook or a TOML file of settings.")
]
Changes = Annotated[
    list[str] | None, Option("--set", metavar="KEY=VALUE", help="Change a setting, such as animals.bear.life=3.")
]
Players = Annotated[int | None, Option("--players", metavar="N", help="How many play.")]
Json = Annotated[bool, Option("--json", help="Print one JSON document.")]
Force = Annotated[bool, Option("--force", help="Allow writing over an earlier file.")]
Bots = Annotated[
    str | None,
    Option("--bots", metavar="BOT[,BOT...]", help="One bot for all seats, or one a seat. `games` lists them."),
]
Games = Annotated[int | None, Option("--games", metavar="N", help="Games in the main batch of each version.")]
Seed = Annotated[int, Option("--seed", metavar="N", help="The same seed gives the same results.")]
Effort = Annotated[float, Option("--effort", metavar="X", help="Train learned bots this many times as long.")]
Jobs = Annotated[int | None, Option("--jobs", metavar="N", help="Worker processes. Without it, one a core.")]
Out = Annotated[
    Path | None, Option("--out", metavar="DIR", help="Where to write. Without it, a new folder in playtests.")
]
Scheduler = Annotated[str | None, Option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster.")]
Vary = Annotated[
    list[str] | None,
    Option("--vary", metavar="KEY=VALUES", help="A setting and its values: 1..5, 10..50:10, +-2 or a,b,c."),
]
Backend = Annotated[BackendName, Option("--backend", help="Compiled is far faster. Results are the same.")]
Quick = Annotated[bool, Option("--quick", help="Run only the main batch.")]
Thorough = Annotated[bool, Option("--thorough", help="Check the results with strong bots. Slow.")]
