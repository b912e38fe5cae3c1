"""Answers `solve`: checks what is asked, picks the solver, and words the result."""

from collections.abc import Sequence
from typing import Final

from playbench.kit import BadQuestionError, Puzzle, Solution

from ..rules.game import Outbid, OutbidSettings
from .duel import Duel
from .policies import policies
from .reply import Position, Reply

LARGEST_SOLVED_PURSE: Final = 50
_AIM: Final = "The best expected lead is not always the best chance of winning."


def solve(puzzle: Puzzle, game: Outbid) -> Solution:
    settings = game.settings
    purses = puzzle.purses or [settings.purse] * game.seat_count
    if max(purses) > LARGEST_SOLVED_PURSE:
        raise BadQuestionError(f"Outbid is solved for purses of up to {LARGEST_SOLVED_PURSE}, not {max(purses)}.")
    if settings.hidden_purses:
        raise BadQuestionError(
            "Outbid is solved only with open purses. With hidden ones, best play depends on what each player "
            "believes of the others, which backward induction over purses cannot follow."
        )
    if puzzle.against:
        return _best_reply(purses, puzzle.against, game)
    if len(purses) > 2:
        raise BadQuestionError(
            "With more than two players Outbid has no one value, since two can gang up on a third. "
            "Ask for the best reply to a bot, as with --against heuristic."
        )
    return _duel(settings, *purses)


def _duel(settings: OutbidSettings, first: int, second: int) -> Solution:
    duel = Duel(settings, max(first, second))
    return Solution(
        f"Outbid for two, with purses of {first} and {second}, under best play by both",
        duel.lead(first, second),
        "Player 1's expected final lead",
        {str(bid): chance for bid, chance in duel.opening(first, second).items()},
        note=f"Other openings may be as good. {_AIM}",
    )


def _best_reply(purses: Sequence[int], bot: str, game: Outbid) -> Solution:
    known = policies(game.settings, game)
    if bot not in known:
        raise BadQuestionError(
            f"A best reply needs a bot whose chance of each bid is known from the purses: {', '.join(known)}."
        )
    start, reply = Position.at_start(purses), Reply(game.settings, known[bot])
    lead = reply.lead(start)
    return Solution(
        f"Outbid with purses of {', '.join(map(str, purses))}: Player 1's best reply to {bot} in every other seat",
        lead,
        "Player 1's expected final lead over the average rival",
        {str(reply.best_bid(start)): 1.0},
        lead - Reply(game.settings, known[bot], imitates=True).lead(start),
        _AIM,
    )
