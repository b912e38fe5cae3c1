"""Rebuilds a stored table's game, under the rules that it began with."""

from collections.abc import Iterator
from typing import Any

from playbench.engine.play.game_records import result_of
from playbench.engine.play.match import Gift
from playbench.engine.play.views import snapshot
from playbench.errors import BadInputError, RulesError
from playbench.kit.parts.dice import GENERATOR
from playbench.web.games.served_game import ServedGame
from playbench.web.storage.game_copies import GameCopies, has_rules_of
from playbench.web.storage.models import StoredTable
from playbench.web.tables.live_game import LiveGame


def replayed(stored: StoredTable, today: ServedGame | None, game_copies: GameCopies) -> LiveGame | None:
    """None if no code that is at hand leads to what was stored."""
    setup = stored.setup
    for offer in _to_try(stored.edition or "", today, game_copies):
        try:
            version = offer.version(setup.players, None, setup.settings)
            play = LiveGame(version, int(setup.seed), Gift(*setup.gift) if setup.gift else None, stored.steps)
            if _is_the_same_game(stored, play):
                return play
        except (BadInputError, RulesError):
            continue
    return None


def _to_try(edition: str, today: ServedGame | None, game_copies: GameCopies) -> Iterator[ServedGame]:
    """Today's comes first while its rules are the same, so that new art and new bots reach the table."""
    is_unchanged = today is not None and has_rules_of(edition, today.game)
    if today and is_unchanged:
        yield today
    if kept := game_copies.offer(edition):
        yield kept
    if today and not is_unchanged:
        yield today


def _is_the_same_game(stored: StoredTable, play: LiveGame) -> bool:
    setup, standing, ending = stored.setup, stored.standing, stored.ending
    if (
        setup.generator != GENERATOR
        or [told.facts for told in play.opening] != [told.facts for told in setup.events]
        or not (play.fault or play.waiting == standing.waiting)
        or (ending and ending.result.finished and ending.result != result_of(play.match))
    ):
        return False
    if play.version.game.has_fingerprint(setup.fingerprint):
        return True
    if standing.checksum:
        return standing.checksum == play.match.checksum()
    return not ending or all(_agrees(ending.views[seat], snapshot(play.view(seat))) for seat in range(setup.players))


def _agrees(stored: Any, now: Any) -> bool:
    """A field that was added since does not count."""
    if isinstance(stored, dict) and isinstance(now, dict):
        return all(_agrees(value, now[name]) for name, value in stored.items() if name in now)
    if isinstance(stored, list) and isinstance(now, list):
        return len(stored) == len(now) and all(map(_agrees, stored, now))
    return bool(stored == now)
