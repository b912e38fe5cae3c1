"""The tracks along the foot of the board: the two scores, and the rounds with their prices."""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil
from typing import Final

from playbench.kit import Scene, counted, draw
from playbench.kit.draw import Shape, group, rect, text
from playbench.kit.layout import Block

from ..rules.state import Table
from .colours import GOLD, INK, PAPER, ROLE_COLOURS
from .map import MARGIN
from .symbols import TRACK_NAMES
from .wording import PRICED_BY_ROUND

_TRACK_DOWN: Final = 32
_PRICES_DOWN: Final = 20
_START: Final = 102
_MARKERS_APART: Final = 11


def tracks(scene: Scene[Table], across: float) -> Block:
    view, settings = scene.view, scene.view.settings
    scores = _score_tracks(across, tuple(tuple(player.tracks) for player in view.players), tuple(scene.names))
    if not settings.ending.round_track:
        return scores, 2 * _TRACK_DOWN
    rounds = range(1, settings.last_round(view.seat_count) + 1)
    is_priced = settings.equipment.pricing in PRICED_BY_ROUND
    prices = tuple(settings.price_in_round(number, view.seat_count) for number in rounds if is_priced)
    round_track = _round_track(across, min(view.round, len(rounds)), len(rounds), prices)
    return group(scores, group(round_track, y=2 * _TRACK_DOWN)), 3 * _TRACK_DOWN + _PRICES_DOWN * is_priced


@lru_cache(maxsize=1024)
def _score_tracks(across: float, standings: tuple[tuple[int, ...], ...], names: tuple[str, ...]) -> Shape:
    """They grow with the highest score, so that no marker ever laps."""
    length = 40 * max(1, ceil(max(map(max, standings)) / 40))
    step, shapes = (across - _START - 30) / length, []
    for track, title in enumerate(TRACK_NAMES):
        y, marks = (track + 0.5) * _TRACK_DOWN, range(0, length + 1, length // 8)
        shapes += [
            rect(MARGIN, y - 14, across - 2 * MARGIN + 8, 28, 14, fill=ROLE_COLOURS[track]),
            text(title, MARGIN + 10, y, 15, anchor="start", weight=900, fill="#fff"),
            group(*(text(mark, _START + step * mark, y, 14) for mark in marks), fill="#fff", opacity=0.8),
        ]
        scores = [tracks[track] for tracks in standings]
        for seat, x in _spread([_START + step * points for points in scores], across - 26):
            marker = draw.titled(f"{names[seat]}: {title} {scores[seat]}", draw.seat_token(seat, 0, 0, 11))
            shapes.append(draw.piece(f"marker {seat} {track}", x, y, marker))
    return group(*shapes)


def _spread(places: list[float], end: float) -> Iterator[tuple[int, float]]:
    """Each seat and its place, from the left, nudged so that no marker hides another."""
    x = 0.0
    for passed, seat in enumerate(sorted(range(len(places)), key=places.__getitem__), 1):
        x = min(max(places[seat], x + _MARKERS_APART), end - _MARKERS_APART * (len(places) - passed))
        yield seat, x


@lru_cache(maxsize=256)
def _round_track(across: float, now: int, last: int, prices: tuple[int, ...]) -> Shape:
    down, left = 28 + _PRICES_DOWN * bool(prices), _START - 12
    step = min(40, (across - left - 20) / last)
    size = min(14, 0.72 * step)
    shapes = [
        rect(MARGIN, 2, across - 2 * MARGIN + 8, down, 14, fill="#4a311a"),
        text("Round", MARGIN + 10, 16, 15, anchor="start", weight=900, fill="#fff"),
        text("A card", MARGIN + 10, 37, 14, anchor="start", fill=GOLD) if prices else Shape(),
        draw.piece("round", left + step * (now - 0.5), 4, rect(-step / 2, 0, step, down - 4, 7, fill=GOLD)),
    ]
    for number in range(1, last + 1):
        x, title = left + step * (number - 0.5), f"Round {number} of {last}"
        marks = [text(number, x, 16, size, fill=INK if number == now else PAPER)]
        if prices:
            title += f": a card costs {counted(prices[number - 1], 'point')}"
            marks.append(text(prices[number - 1], x, 37, size + 1, weight=900, fill=INK if number == now else GOLD))
        shapes.append(draw.titled(title, group(*marks, opacity=0.35 if number < now else 1)))
    return group(*shapes)
