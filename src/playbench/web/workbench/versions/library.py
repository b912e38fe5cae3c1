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
from playbench.web.workbench.models import Idea, SavedVersion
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


def _is_same_text(one: str | None, other: str | None) -> bool:
    return (one or "").strip().splitlines() == (other or "").strip().splitlines()


class Versions:
    """The folder of a game that `is_on_the_shelf` follows its versions, so `standard` is usually one of those."""

    def __init__(self, offer: ServedGame, store: WorkbenchStore, *, is_on_the_shelf: bool = False) -> None:
        self.offer, self.game, self._store, self.is_on_the_shelf = offer, offer.game, store, is_on_the_shelf
        self.design, self._defaults = offer.game.design, plain(offer.defaults)
        presets = (Named(name, about, STANDARD) for name, about in offer.notes.items() if name != STANDARD)
        with store.lock:
            self._kept = [self._with_later_settings(one) for one in store.all(SavedVersion, self.design.name)]
        saved = (Named(one.name, one.about, one.parent, one) for one in self._kept)
        self._standard = Named(
            STANDARD, "What the game's folder holds." if is_on_the_shelf else "The game as it comes.", None
        )
        self.in_the_folder = (
            self._saved_like(self._defaults, rulebook_source(self.game)) if is_on_the_shelf else STANDARD
        )
        listed = (*[self._standard] * (self.in_the_folder == STANDARD), *presets, *saved)
        self.by_name = {one.name: one for one in listed}

    def _saved_like(self, values: dict[str, Any], text: str | None = None) -> str:
        """The latest with these values and any such text, or else `standard`."""
        alike = (one for one in reversed(self._kept) if self.values(one) == values)
        return next((one.name for one in alike if _is_same_text(text or one.rulebook, one.rulebook or text)), STANDARD)

    def meant(self, name: str) -> str:
        return self.in_the_folder if name == STANDARD else name

    def _with_later_settings(self, saved: SavedVersion) -> SavedVersion:
        """What the game has gained since is noted at once, before its default can be edited."""
        if news := {key: value for key, value in self._gaps(saved).items() if key not in saved.added_since}:
            saved.added_since = saved.added_since | news
            self._store.update(saved)
        return saved

    def _gaps(self, saved: SavedVersion) -> dict[str, Any]:
        """The new cells of an installed game suit its own new numbers, and not those that a user saved."""
        today: dict[str, Any] = {
            key: [] if self.game.is_installed and isinstance(value, list) and key in saved.settings else value
            for key, value in self._defaults.items()
        }
        return dict(later_settings.gaps(self.game.settings_class, saved.settings, today))

    def values(self, saved: SavedVersion) -> dict[str, Any]:
        """What was added to the game and has gone again is left out."""
        return later_settings.filled(saved.settings, {key: saved.added_since[key] for key in self._gaps(saved)})

    def named(self, name: str) -> Named:
        """Presets may be joined by +."""
        if name in self.by_name:
            return self.by_name[name]
        if name == STANDARD:
            return self._standard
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

    def text_of(self, name: str) -> str:
        return self.rulebook_text(name) or rulebook_source(self.game)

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
        """None if it is the game's own, and that will stay. It is checked by filling it in."""
        own = rulebook_source(self.game)
        if not text or _is_same_text(text, own):
            return own if self.is_on_the_shelf else None
        rulebook(self.game, settings, text)
        return text

    def save(
        self, name: str, about: str, parent: str | None, settings: Settings, text: str | None, stem: str = ""
    ) -> SavedVersion:
        """With no name, it gets a free one from the `stem`. Asking again gives the same version."""
        name = name.strip() and plain_line(name, "A version's name", MOST_NAME_LETTERS)
        parent = parent and self.named(self.meant(parent)).name
        self.playable(settings)
        made = SavedVersion(game=self.design.name, name=name, about=about, parent=parent, settings=plain(settings))
        made.rulebook = self.own_text(text, settings)
        with self._store.lock:
            others = self._store.all(SavedVersion, made.game)
            for other in (one for one in others if name in ("", one.name) and one.parent == parent):
                if (self._with_later_settings(other).rulebook, self.values(other)) == (made.rulebook, made.settings):
                    return other
            taken = set(map(plain_name, (STANDARD, *self.offer.notes, *(one.name for one in others))))
            stem = stem.replace("+", " ")[: MOST_NAME_LETTERS - 5].strip()
            names = (
                chain([stem], (f"{stem} {n}" for n in count(2)))
                if stem
                else (f"version {n}" for n in count(len(others) + 1))
            )
            made.name = name or next(one for one in names if plain_name(one) not in taken)
            if "+" in name or plain_name(name) in taken:
                raise RefusalError(409, f"The name {name!r} is taken, or has a + in it. Choose another.")
            self._free_ideas_from(made.name)
            self._store.add(made)
        return made

    def save_standard(self, stem: str, about: str) -> SavedVersion:
        return self.save("", about, None, self.offer.defaults, None, stem)

    def save_changed(
        self, parent: str, players: int, changes: dict[str, Any], name: str, about: str, stem: str
    ) -> SavedVersion:
        """`changes` are by their keys in `--set`."""
        settings = with_changes(self.for_players(parent, players), changes).settings
        return self.save(name, about, parent, settings, self.rulebook_text(parent), stem)

    def remove(self, saved: SavedVersion) -> None:
        with self._store.lock:
            self._free_ideas_from(saved.name)
            self._store.remove(saved)

    def _free_ideas_from(self, name: str) -> None:
        """So that none leads to another version that takes this name."""
        for idea in self._store.all(Idea, self.design.name):
            if idea.version == name:
                self._store.update(idea.model_copy(update={"version": None}))

    def saved(self, name: str) -> SavedVersion:
        if saved := self.named(name).saved:
            return saved
        raise RefusalError(409, f"{name} comes with the game, so it cannot be changed. Save a new version.")

    def filed_name(self, name: str, settings: dict[str, Any]) -> str:
        """For a table that was started under this name, unless its settings are not that version's today."""
        if name == STANDARD and self.is_on_the_shelf:
            name = self._saved_like(settings)
        try:
            ours = plain(self.settings(name))
            gaps = dict(later_settings.gaps(self.game.settings_class, settings, ours))  # it was played without them
            theirs = plain(self.offer.settings(None, later_settings.filled(settings, gaps)))
        except BadInputError:
            return f"{name} (other numbers)"
        choice = {self.design.role_setting: None}  # who plays which faction is no rule
        return name if ours | choice == theirs | choice else f"{name} (other numbers)"
