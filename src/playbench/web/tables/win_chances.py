"""Each player's chance of winning through a finished game, and its turning points."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from math import sqrt
from typing import Final

from playbench.bots.host.bot_names import LEARNED
from playbench.kit.draw import Shape, circle, group, line, path, rect, seat_colour, seat_token, text
from playbench.web.bots.bot_pool import BotPool
from playbench.web.bots.bot_worker import Question
from playbench.web.document_types import ChanceChart
from playbench.web.storage.models import Chances, StoredTable

MOST_MOMENTS: Final = 24
_MOVES_IMAGINED: Final = 600_000
_FEWEST_ENDINGS, _MOST_ENDINGS = 30, 300
_LEAST_SWING: Final = 0.15
_MOST_TURNING_POINTS: Final = 3
_PLAYED_BY: Final = {LEARNED: "Bots that taught themselves the game", "random": "Bots that move at random"}
_LEFT, _TOP, _ACROSS, _DOWN = 44, 26, 400, 170


async def work_out(bot_pool: BotPool, question: Question, table: StoredTable) -> Chances:
    """A task for each moment, so that a live table's bot never waits for the whole chart."""
    result, last = table.standing.result, len(question.history)
    assert result is not None
    moments = sorted({last * n // MOST_MOMENTS for n in range(MOST_MOMENTS + 1)})
    endings = max(_FEWEST_ENDINGS, min(_MOST_ENDINGS, 2 * _MOVES_IMAGINED // (len(moments) * max(1, last))))
    shares, bot = [], await bot_pool.forecaster(question.version)
    for moves in moments[:-1] if result.finished else moments:
        found, endings = await bot_pool.forecast(
            replace(question, history=question.history[:moves], most_moves=endings, bot=bot)
        )
        shares.append(found)
    if result.finished:
        shares.append([result.share(seat) for seat in range(table.setup.players)])
    return Chances(moves=moments, shares=shares, endings=endings, bot=bot)


def turning_points(chances: Chances) -> list[tuple[int, int]]:
    """The moments after the greatest rises, each with the seat that gained. A rise that luck could give is left out."""
    rises = []
    for at, (before, after) in enumerate(pairwise(chances.shares), start=1):
        rise, seat = max((new - old, seat) for seat, (old, new) in enumerate(zip(before, after, strict=True)))
        error = sqrt(sum(share * (1 - share) for share in (before[seat], after[seat])) / chances.endings)
        if rise >= max(_LEAST_SWING, 3 * error):
            rises.append((rise, at, seat))
    return sorted((at, seat) for _, at, seat in sorted(rises, reverse=True)[:_MOST_TURNING_POINTS])


def _chart(chances: Chances, turns: Sequence[tuple[int, int]]) -> Shape:
    def place(at: int, seat: int) -> tuple[float, float]:
        x = _LEFT + _ACROSS * chances.moves[at] / max(1, chances.moves[-1])
        return round(x, 1), round(_TOP + _DOWN * (1 - chances.shares[at][seat]), 1)

    shapes = [text(f"Move {chances.moves[-1]}", _LEFT + _ACROSS, _TOP + _DOWN + 18, 12, anchor="end", fill="#665c4f")]
    shapes.append(text("Start", _LEFT, _TOP + _DOWN + 18, 12, anchor="start", fill="#665c4f"))
    for number, (at, _) in enumerate(turns):
        start, end = place(at - 1, 0)[0], place(at, 0)[0]
        shapes += [
            rect(start, _TOP, end - start, _DOWN, fill="#fdeab0"),
            circle((start + end) / 2, 12, 9, fill="#ffd04d"),
        ]
        shapes.append(text(chr(ord("A") + number), (start + end) / 2, 12, 12, weight=900))
    for share in (0, 0.5, 1):
        y = _TOP + _DOWN * (1 - share)
        shapes += [
            line(_LEFT, y, _LEFT + _ACROSS, y, stroke="#ddd3c0"),
            text(f"{share:.0%}", _LEFT - 6, y, 12, anchor="end", fill="#665c4f"),
        ]
    seats = range(len(chances.shares[0]))
    for seat in seats:
        points = "L".join(f"{x} {y}" for x, y in (place(at, seat) for at in range(len(chances.moves))))
        shapes.append(path(f"M{points}", fill="none", stroke=seat_colour(seat), width=2.5))
    # Each line bears its number at a moment of its own, since the losers' all end in one place.
    shapes += (seat_token(seat, *place(len(chances.moves) * (seat + 1) // (len(seats) + 1), seat), 9) for seat in seats)
    return group(*shapes)


def shown(chances: Chances, names: Sequence[str]) -> ChanceChart:
    turns = turning_points(chances)
    return {
        "svg": _chart(chances, turns).markup,
        "across": _LEFT + _ACROSS + 14,
        "down": _TOP + _DOWN + 30,
        "method": f"{_PLAYED_BY.get(chances.bot, 'Bots')} played on {chances.endings} times from each of "
        f"{len(chances.moves)} moments, so a figure may be out by {98 / sqrt(chances.endings):.0f} points. "
        "People may play otherwise.",
        "turns": [
            {
                "move": chances.moves[at - 1],
                "text": f"From move {chances.moves[at - 1]} to {chances.moves[at]}, {names[seat]} rose from "
                f"{chances.shares[at - 1][seat]:.0%} to {chances.shares[at][seat]:.0%}.",
            }
            for at, seat in turns
        ],
    }
