"""A bot's move in an interpreted match, thought out in compiled code where that is worth the wait."""

from contextlib import suppress
from functools import lru_cache

from playbench.bots.adviser import Adviser
from playbench.bots.mind import BotKind
from playbench.bots.roster import bot_move, make_bot
from playbench.engine.errors import OutsideSubsetError
from playbench.engine.match import Match
from playbench.engine.version import Version
from playbench.kit.messages import Move


@lru_cache(maxsize=8)
def _adviser(version: Version, name: str) -> Adviser | None:
    bot = make_bot(version.game, name)
    if bot.kind == BotKind.SEARCH:
        with suppress(OutsideSubsetError, ImportError, OSError):
            return Adviser(version, bot, "compiled")
    return None


def advice(match: Match, seat: int, name: str) -> Move:
    """The same as `bot_move` gives."""
    numbering = match.version.game.numbering
    if match.gift is None and (adviser := _adviser(match.version, name)):
        adviser.catch_up(match.seed, ((mover, numbering.number(move)) for mover, move in match.history))
        if (number := adviser.move_for(seat, match.seed)) is not None:
            return numbering.move(number)
    return bot_move(match, seat, name)
