"""A variant as it is typed: presets, files and KEY=VALUE changes, with commas between them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Final

from playbench.api.choices import players_for, split_names
from playbench.engine.errors import BadInputError, unknown
from playbench.engine.loading import LoadedGame, load_game
from playbench.engine.match import rules_running
from playbench.engine.settings import layered
from playbench.engine.version import Version

DEFAULT: Final = "default"
"""The variant that changes nothing."""


@dataclass(frozen=True)
class Base:
    """The game, and the settings options that all its variants share."""

    name: str
    preset: str | None = None
    rules: Path | None = None
    assignments: Sequence[str] = ()
    players: int | None = None
    bots: Sequence[str] = ()

    @cached_property
    def game(self) -> LoadedGame:
        return load_game(self.name)

    def version(self, variant: str = DEFAULT) -> Version:
        """A variant's presets, files and changes each apply just after the shared ones of their sort."""
        presets, files, assignments = self._parts(variant)
        with rules_running():
            layers = layered(
                self.game, filter(None, (self.preset, *presets)), filter(None, (self.rules, *files)), self.assignments
            )
            for assignment in assignments:
                layers.add_assignment(assignment, "Variant")
            return Version(self.game, layers.settings(), players_for(self.game, self.players, self.bots))

    def _parts(self, variant: str) -> tuple[list[str], list[Path], list[str]]:
        presets, files, assignments = [], [], []
        for part in [variant] if _is_file(variant) else split_names(variant):
            if part in self.game.presets:
                presets.append(part)
            elif part == DEFAULT:
                continue
            elif _is_file(part):
                files.append(Path(part))
            elif "=" in part:
                assignments.append(part)
            elif "+" in part:
                presets.append(part)
            elif Path(part).suffix[1:].isalpha() and len(Path(part).suffix) <= 5:
                files.append(Path(part))
            else:
                hint = unknown("variant", part, [DEFAULT, *self.game.presets])
                raise BadInputError(f"{hint} A variant is a preset, a file, or KEY=VALUE[,KEY=VALUE].")
        return presets, files, assignments


def _is_file(text: str) -> bool:
    try:
        return Path(text).is_file()
    except (OSError, ValueError):
        return False
