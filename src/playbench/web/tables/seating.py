"""Who sits where: tokens, names and bots."""

import hashlib
import secrets
from collections.abc import Sequence
from typing import Final

from playbench.bots.host.bot_names import LEARNED_SEARCH, bot_names, make_bot
from playbench.engine.loaded_game import LoadedGame
from playbench.engine.play.match import rules_running
from playbench.errors import BadInputError, unknown
from playbench.kit.messages import player_name
from playbench.services.runs.selection import HUMAN
from playbench.web.http import limits
from playbench.web.http.typed_text import plain_line
from playbench.web.storage.models import Occupant

OPEN: Final = "open"


def new_secret() -> str:
    return secrets.token_urlsafe(16)


def key_of(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def seat_with(token: str, chairs: Sequence[Occupant]) -> int | None:
    key = key_of(token)
    return next((seat for seat, occupant in enumerate(chairs) if secrets.compare_digest(occupant.key or "", key)), None)


def checked_name(name: str, others: Sequence[str]) -> str:
    name = plain_line(name, "A name", limits.MOST_NAME_LETTERS)
    if name.casefold() in (other.casefold() for other in others):
        raise BadInputError(f"Someone at this table is already called {name}.")
    return name


def check_bot(game: LoadedGame, name: str) -> None:
    if not name.startswith(("search", f"{LEARNED_SEARCH}:")) and name not in bot_names(game):
        raise unknown("kind of seat", name, [HUMAN, OPEN, *bot_names(game)])
    with rules_running():
        if make_bot(game, name).simulations > limits.MOST_SIMULATIONS:
            raise BadInputError(f"At a table, a bot may have up to {limits.MOST_SIMULATIONS} simulations.")


def set_out(
    game: LoadedGame, kinds: Sequence[str], names: Sequence[str | None]
) -> tuple[list[Occupant], list[str | None]]:
    """An occupant for each kind of seat, and a token for each that is a person's."""
    if names and len(names) != len(kinds):
        raise BadInputError(f"There are {len(names)} names for {len(kinds)} seats.")
    chairs: list[Occupant] = []
    tokens = [new_secret() if kind == HUMAN else None for kind in kinds]
    for seat, (kind, token) in enumerate(zip(kinds, tokens, strict=True)):
        bot = None if kind in (HUMAN, OPEN) else kind
        if bot is not None:
            check_bot(game, bot)
        name = (names[seat] if names else None) or (f"Bot {seat + 1}" if bot else player_name(seat))
        name = checked_name(name, [occupant.name for occupant in chairs])
        chairs.append(Occupant(name=name, key=key_of(token) if token else None, bot=bot))
    return chairs, tokens
