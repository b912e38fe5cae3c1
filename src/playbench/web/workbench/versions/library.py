"""A game's versions: its defaults, its presets, and those that the designer has saved."""

import json
from dataclasses import dataclass
from itertools import chain, count
from typing import Any, Final

from playbench.engine.settings.layers import plain
from playbench.engine.settings.rulebook import rulebook, rulebook_source
from playbench.engine.version import Version
from playbench.errors import BadInputError, unknown
from playbench.kit.names import plain_name
from playbench.kit.state.settings import Settings
from playbench.lab.compare.varied_settings import with_changes
from playbench.web.games.served_game import ServedGame, shared_version
from playbench.web.http.refusal import RefusalError
from playbench.web.http.typed_text import plain_line
from playbench.web.workbench.models import Cure, SavedVersion
from playbench.web.workbench.store import WorkbenchStore
from playbench.web.workbench.versions import later_settings

STANDARD: Final = "standard"
MOST_NAME_LETTERS: Final = 40


@dataclass(frozen=True)
class Named:
    name: str
    about: str
    parent: str | None
    saved: SavedVersion | None = None


class Versions:
    def __init__(self, offer: ServedGame, store: WorkbenchStore) -> None:
        self.offer, self.game, self._store = offer, offer.game, store
        self.design, self._defaults = offer.game.design, plain(offer.defaults)
        presets = (Named(name, about, STANDARD) for name, about in offer.notes.items() if name != STANDARD)
        with store.lock:
            kept = [self._with_later_settings(one) for one in store.all(SavedVersion, self.design.name)]
        saved = (Named(one.name, one.about, one.parent, one) for one in kept)
        self.by_name = {one.name: one for one in (Named(STANDARD, "The game as it comes.", None), *presets, *saved)}

    def _with_later_settings(self, saved: SavedVersion) -> SavedVersion:
        """What the game has gained since is noted at once, before its default can be edited."""
        if news := {key: value for key, value in self._gaps(saved).items() if key not in saved.added_since}:
            saved.added_since = saved.added_since | news
            self._store.update(saved)
        return saved

    def _gaps(self, saved: SavedVersion) -> dict[str, Any]:
        return dict(later_settings.gaps(self.game.settings_class, saved.settings, self._defaults))

    def values(self, saved: SavedVersion) -> dict[str, Any]:
        """What was added to the game and has gone again is left out."""
        return later_settings.filled(saved.settings, {key: saved.added_since[key] for key in self._gaps(saved)})

    def named(self, name: str) -> Named:
        """Presets may be joined by +."""
        if name in self.by_name:
            return self.by_name[name]
        if all(part in self.offer.notes for part in name.split("+")):
            return Named(name, "", STANDARD)
        raise unknown("version", name, self.by_name)

    def settings(self, name: str) -> Settings:
        if saved := self.named(name).saved:
            return self.offer.settings(None, self.values(saved))
        return self.offer.settings(None if name == STANDARD else name, {})

    def misfit(self, name: str) -> str:
        """Why its settings cannot be read, if the game's code has changed under them."""
        try:
            self.settings(name)
        except BadInputError as error:
            return str(error).removeprefix("settings: ")
        return ""

    def rulebook_text(self, name: str) -> str | None:
        return saved.rulebook if (saved := self.named(name).saved) else None

    def for_players(self, name: str, players: int, changes: dict[str, Any] | None = None) -> Version:
        return self.offer.version(players, None, plain(self.settings(name)) | (changes or {}))

    def playable(self, settings: Settings) -> Version:
        """For the most players that they suit."""
        (fewest, most), refusals = self.design.players, []
        for players in range(most, fewest - 1, -1):
            try:
                return shared_version(self.game, json.dumps(plain(settings)), players)
            except BadInputError as error:
                refusals.append(error)
        raise refusals[-1]

    def own_text(self, text: str | None, settings: Settings) -> str | None:
        """None if it is the game's own. It is checked by filling it in."""
        if text is None or text.strip().splitlines() == rulebook_source(self.game).strip().splitlines():
            return None
        rulebook(self.game, settings, text)
        return text

    def save(self, name: str, about: str, parent: str, settings: Settings, text: str | None) -> SavedVersion:
        name = plain_line(name, "A version's name", MOST_NAME_LETTERS)
        self.named(parent)
        self.playable(settings)
        text = self.own_text(text, settings)
        made = SavedVersion(
            game=self.design.name, name=name, about=about, parent=parent, settings=plain(settings), rulebook=text
        )
        with self._store.lock:
            if "+" in name or plain_name(name) in map(plain_name, Versions(self.offer, self._store).by_name):
                raise RefusalError(409, f"The name {name!r} is taken, or has a + in it. Choose another.")
            self._store.add(made)
        return made

    def save_cure(self, parent: str, players: int, cure: Cure) -> SavedVersion:
        """Under a name that is free. Asking again gives the same version."""
        settings = with_changes(self.for_players(parent, players), cure.changes).settings
        for named in self.by_name.values():
            if named.saved and named.parent == parent and self.values(named.saved) == plain(settings):
                return named.saved
        stem, taken = (
            f"{cure.name.replace('+', ' ')[: MOST_NAME_LETTERS - 10].strip()} cured",
            set(map(plain_name, self.by_name)),
        )
        name = next(one for one in chain([stem], (f"{stem} {n}" for n in count(2))) if plain_name(one) not in taken)
        return self.save(name, cure.text, parent, settings, self.rulebook_text(parent))

    def saved(self, name: str) -> SavedVersion:
        if saved := self.named(name).saved:
            return saved
        raise RefusalError(409, f"{name} comes with the game, so it cannot be changed. Save a new version.")

    def filed_name(self, name: str, settings: dict[str, Any]) -> str:
        """For a table that was started under this name, unless its settings are not that version's today."""
        try:
            ours = plain(self.settings(name))
            gaps = dict(later_settings.gaps(self.game.settings_class, settings, ours))  # it was played without them
            theirs = plain(self.offer.settings(None, later_settings.filled(settings, gaps)))
        except BadInputError:
            return f"{name} (other numbers)"
        choice = {self.design.role_setting: None}  # who plays which faction is no rule
        return name if ours | choice == theirs | choice else f"{name} (other numbers)"
