"""A variant as it is typed: presets, files and KEY=VALUE changes, with commas between them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Final

from playbench.engine.loaded_game import LoadedGame, load_game
from playbench.engine.play.match import rules_running
from playbench.engine.settings.changes import as_assignments
from playbench.engine.settings.layers import Layers
from playbench.engine.settings.workbook import SUFFIXES
from playbench.engine.version import Version
from playbench.errors import BadInputError, unknown
from playbench.kit.names import plain_name
from playbench.services.runs.measured_pace import noted_pace
from playbench.services.runs.selection import players_for, split_names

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
    edition: LoadedGame | None = None
    """In place of the one that the `name` would load now."""

    @cached_property
    def game(self) -> LoadedGame:
        return self.edition or load_game(self.name)

    def version(self, variant: str = DEFAULT) -> Version:
        """A variant's presets, files and changes each apply just after the shared ones of their sort."""
        with rules_running():
            settings = self._layers(variant).settings()
            return Version(self.game, settings, players_for(self.game, self.players, self.bots), noted_pace(self.game))

    def version_for_any_table(self, *, most_first: bool = False) -> Version:
        """For the fewest, or the most, players that the settings suit, since a setting may name some of the seats."""
        (fewest, most), refusals = self.game.design.players, []
        with rules_running():
            settings = self._layers(DEFAULT).settings()
            for players in sorted(range(fewest, most + 1), reverse=most_first):
                try:
                    return Version(self.game, settings, players)
                except BadInputError as error:
                    refusals.append(error)
        raise refusals[0]

    def files(self, variants: Sequence[str] = ()) -> list[Path]:
        """The files of settings that it and these variants read."""
        return [*filter(None, [self.rules]), *(path for variant in variants for path in self._parts(variant)[1])]

    def check_nothing_is_overridden(self, variants: Sequence[str]) -> None:
        """Where a shared option undoes what sets a variant apart, either value may be meant."""
        with rules_running():
            played = {variant: self._layers(variant).flattened() for variant in variants}
            own = {variant: played[variant] | self._own_values(variant) for variant in variants}
        for variant in variants:
            for key, value in own[variant].items():
                shared = played[variant].get(key)
                if value != shared and any(other.get(key) != value for other in own.values()):
                    mine, theirs = (as_assignments({key: one})[:100] for one in (value, shared))
                    raise BadInputError(
                        f"Variant {variant[:60]} has {mine}, but --set or --rules would make that {theirs}. "
                        f"Say which is meant, by adding ,{mine} or ,{theirs} to the variant."
                    )

    def _layers(self, variant: str) -> Layers:
        presets, files, assignments = self._parts(variant)
        layers = Layers(self.game).add_all(
            filter(None, (self.preset, *presets)), [*self.files(), *files], self.assignments
        )
        return layers.add_all((), (), assignments, "Variant")

    def _own_values(self, variant: str) -> dict[str, Any]:
        """What would change if the variant were applied last."""
        presets, files, assignments = self._parts(variant)
        layers = self._layers(variant)
        played = layers.flattened()
        layers.add_all(presets, files, assignments, "Variant")
        own = {key: value for key, value in layers.flattened().items() if value != played.get(key)}
        if not any(path.suffix.lower() in SUFFIXES for path in files):
            return own
        # A workbook holds every setting, so only those that it changes are its own.
        beneath = Layers(self.game).add_all(filter(None, [self.preset]), self.files()).flattened()
        return {key: value for key, value in own.items() if value != beneath.get(key)}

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
        keys = [plain_name(assignment.partition("=")[0]) for assignment in assignments]
        if twice := next((key for key in keys if keys.count(key) > 1), None):
            raise BadInputError(f"Variant {variant[:60]} sets {twice[:60]} twice. Put a space between variants.")
        return presets, files, assignments


def _is_file(text: str) -> bool:
    try:
        return Path(text).is_file()
    except (OSError, ValueError):
        return False
