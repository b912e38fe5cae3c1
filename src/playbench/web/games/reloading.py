"""Watches the files of a designer's own games, and serves each save that loads."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Final

from playbench.engine.loaded_game import load_game
from playbench.engine.loading.sources import Sources
from playbench.engine.play.match import rules_running
from playbench.engine.settings.rulebook import rulebook
from playbench.errors import BadInputError, RulesError
from playbench.web.games.served_game import ServedGame
from playbench.web.tables.registry import TableRegistry

_SECONDS_BETWEEN_LOOKS: Final = 0.3

_logger = logging.getLogger("playbench")


class Reloader:
    def __init__(self, registry: TableRegistry, after_each: Callable[[], Awaitable[None]]) -> None:
        self._registry, self._after_each = registry, after_each
        self._tried: dict[str, str | None] = {}
        self._last_seen: dict[str, str | None] = {}

    async def keep_watch(self) -> None:
        while True:
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
            await self.look()

    async def look(self) -> None:
        """A save is taken once two looks agree, since it may be half written, or one of several."""
        for path, offer in self._registry.catalogue.own.items():
            if path not in self._tried:
                self._tried[path] = self._last_seen[path] = offer.game.sources.digest
            before, now = self._last_seen[path], await asyncio.to_thread(_edition_on_disk, path)
            self._last_seen[path] = now
            if before == now != self._tried[path]:
                self._tried[path] = now
                if now != self._registry.catalogue.own[path].game.sources.digest:  # else the workbench saved it
                    await self._reload(path)

    async def _reload(self, path: str) -> None:
        try:
            offer = await asyncio.to_thread(_checked_offer, path)
            self._registry.catalogue.put(offer)
        except Exception as error:
            cause = error if isinstance(error, BadInputError) else RulesError.from_exception(error)
            _logger.error("Not reloaded, so the last good version stays: %s", cause)
            return
        await self._after_each()
        _logger.warning("Reloaded %s.", offer.game.design.title)
        await self._registry.refresh()
        await asyncio.to_thread(_report_lesser_faults, offer)


def _edition_on_disk(path: str) -> str | None:
    try:
        return Sources.read(Path(path)).digest
    except OSError:
        return None


def _checked_offer(path: str) -> ServedGame:
    offer = ServedGame(load_game(path))
    _ = offer.cover  # drawn here, since the home page is made on the event loop
    return offer


def _report_lesser_faults(offer: ServedGame) -> None:
    """These spoil one preset or the rulebook, and need not hold up the rest."""
    faults: set[str] = set()
    for preset in (None, *offer.notes):
        try:
            with rules_running():
                rulebook(offer.game, offer.settings(preset, {}))
        except (BadInputError, RulesError) as error:
            faults.add(str(error))
    for fault in sorted(faults):
        _logger.error("%s", fault)
