"""A bot's move in an interpreted match."""

from contextlib import suppress
from functools import lru_cache

from playbench.bots.core.decision import begin_decision, decide
from playbench.bots.core.mind import BotKind
from playbench.bots.host.adviser import Adviser
from playbench.bots.host.bot_names import make_bot
from playbench.bots.host.line_up import Brains, LineUp, line_up
from playbench.bots.host.memory import Memory
from playbench.bots.host.python_bots import Onlooker
from playbench.engine.loading.interpreter_limits import impose_limits
from playbench.engine.play.match import Match, rules_running
from playbench.engine.play.seeds import halves
from playbench.engine.version import Version
from playbench.errors import OutsideSubsetError
from playbench.kit.messages import Move


def bot_move(match: Match, seat: int, name: str, memory: Memory | None = None, brains: Brains = ()) -> Move:
    """With no `memory`, the move that this bot would also make in a playtest of the same game."""
    moves, kind = match.legal_moves(seat), make_bot(match.version.game, name).kind
    if len(moves) == 1:
        return moves[0]
    if kind == BotKind.PLAIN:
        return Onlooker(match, memory).choice(seat, name, moves, match.seed)
    with rules_running():
        impose_limits(match.version.game.strategy)
        (bot,), mind, _ = _with_brains(match.version, name, brains) if brains else line_up(match.version, [name])
        mind.intuition.forget()
        begin_decision(mind, *halves(match.seed), seat, sum(mover == seat for mover, _ in match.history))
        return decide(mind, bot, match.state, seat, moves)


@lru_cache(maxsize=8)
def _with_brains(version: Version, name: str, brains: Brains) -> LineUp:
    """Setting a network up takes far longer than a move."""
    return line_up(version, [name], brains)


@lru_cache(maxsize=8)
def _adviser(version: Version, name: str, brains: Brains) -> Adviser | None:
    if make_bot(version.game, name, has_brain=bool(brains)).kind == BotKind.SEARCH:
        with suppress(OutsideSubsetError, ImportError, OSError):
            return Adviser(version, name, "compiled", brains)
    return None


def advice(match: Match, seat: int, name: str, memory: Memory | None = None, brains: Brains = ()) -> Move:
    """The same as `bot_move` gives, but thought out in compiled code where that is worth the wait."""
    numbering = match.version.game.numbering
    if match.gift is None and (adviser := _adviser(match.version, name, brains)):
        adviser.catch_up(match.seed, ((mover, numbering.number(move)) for mover, move in match.history))
        if (number := adviser.move_for(seat, match.seed)) is not None:
            return numbering.move(number)
    return bot_move(match, seat, name, memory, brains)
