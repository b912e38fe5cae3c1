"""The arguments that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

Game = Annotated[str, Argument(metavar="GAME", help="A game's name, or the path of your own.")]
Preset = Annotated[str | None, Option("--preset", metavar="NAME", help="Start from one of the game's presets.")]
RulesFile = Annotated[Path | None, Option("--rules", metavar="FILE", help="Apply a TOML file of settings.")]
Changes = Annotated[
    list[str] | None, Option("--set", metavar="KEY=VALUE", help="Change a setting, such as animals.bear.life=3.")
]
Players = Annotated[int | None, Option("--players", metavar="N", help="How many play.")]
Json = Annotated[bool, Option("--json", help="Print one JSON document.")]
Force = Annotated[bool, Option("--force", help="Allow writing over an earlier file.")]
