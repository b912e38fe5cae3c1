"""The tracks for points and for rounds."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import Final

from playbench.kit import counted, paper
from playbench.kit.draw import Shape, group, labelled_rect, text_box
from playbench.kit.paper import band

from ..art.colours import GOLD, INK, PAPER, SHADE, VIOLET, WHITE
from ..rules.settings import ChaosSettings
from .lettering import title

_ACROSS: Final = 180
_SPACE: Final = 15.5
_LEFT: Final = -5.5 * _SPACE
_HEAD: Final = 12


def _space(number: int, column: int, row: int, *, is_goal: bool = False) -> Shape:
    box = _LEFT + _SPACE * column + 0.4, _SPACE * row + 0.4, _SPACE - 0.8, _SPACE - 0.8, 2
    size, weight, fill = (7, 900, GOLD) if is_goal else (5.5, 700, PAPER)
    return labelled_rect(number, *box, size=size, ink=INK, weight=weight, fill=fill, stroke=SHADE, width=0.3)


def _track(name: str, about: str, rows: int, spaces: Sequence[Shape]) -> paper.Component:
    outline = paper.rectangle(_ACROSS, _HEAD + 7 + rows * _SPACE)
    page = group(
        title(name, _LEFT, 7, 50, 5, WHITE),
        text_box(about, -35, 4.5, 35 - _LEFT, 5, 3.2, anchor="end", weight=700, fill=WHITE),
        group(*spaces, y=_HEAD + 3),
    )
    return paper.Component("tracks", name, outline, paper.Side(band(outline, _HEAD, VIOLET, page)))


def tracks(settings: ChaosSettings) -> Iterator[paper.Component]:
    goal, last = settings.victory.points, settings.last_round
    points = [_space(n + 1, n % 10 + 1, n // 10, is_goal=n + 1 == goal) for n in range(goal)]
    yield _track("Victory points", f"Reach {goal} to win", ceil(goal / 10), [_space(0, 0, 0), *points])
    # Tens and units, since a space for every round would fill a page.
    units = [_space(n, n, 0) for n in range(10)]
    tens = [_space(10 * n, n % 11, 1 + n // 11) for n in range(last // 10 + 1)]
    about = f"Add the two markers. After {counted(last, 'round')}, the most points win"
    yield _track("Rounds", about, 2 + last // 110, [*units, *tens])
