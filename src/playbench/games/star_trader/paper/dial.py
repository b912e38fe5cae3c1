"""The dial counter: a wheel for each digit of a bid, in a folded cover."""

from collections.abc import Iterator
from typing import Final

from playbench.kit import paper
from playbench.kit.draw import around, group, line, rect, text
from playbench.kit.layout import spaced
from playbench.kit.paper import Component, Side

from ..art.colours import GOLD, HULL, INK, STARLIGHT
from ..art.tray_and_dial import WHEEL_PLACES, wheel

WHEELS: Final = len(WHEEL_PLACES)

_RADIUS: Final = 18
_STEP: Final = 2 * _RADIUS + 1.5
_WHEEL_SCALE: Final = 0.57
_DIGITS_AT: Final = 19 * _WHEEL_SCALE
_AXLE_AT: Final = _RADIUS + 2
"""From the fold."""
_COVER: Final = _AXLE_AT + 14
"""From the fold to the open edge. It hides the digits, and leaves a wheel's rim to turn it by."""
_WINDOW: Final = (5.4, 6.2)
_AXLE: Final = paper.disc(3)
_NOTE: Final = (
    "Cut out the windows and holes, and fold it with the print outside. Put a wheel behind each window, and a paper "
    "fastener through all three layers."
)


def dial_parts(players: int) -> Iterator[Component]:
    across = WHEELS * _STEP + 2
    outline = paper.rectangle(across, 2 * _COVER).with_folds((-across / 2, 0, across / 2, 0))
    shapes, y = [], _DIGITS_AT - _AXLE_AT
    for x, unit in spaced(list(WHEEL_PLACES), _STEP):
        outline = outline.with_hole(_AXLE, x, -_AXLE_AT).with_hole(_AXLE, x, _AXLE_AT)
        outline = outline.with_hole(paper.rectangle(*_WINDOW), x, y)
        shapes += [
            rect(x - 3.7, y - 4.1, 7.4, 8.2, 1.2, fill="#fff"),
            text(f"\u00d7{unit}", x + 5, y, 3.4, anchor="start", weight=900, fill=GOLD),
        ]
    shapes += [
        text("YOUR BID", -_STEP / 2, -28.5, 4, weight=900, fill="#fff"),
        text(f"{'0' * WHEELS} is a pass", _STEP / 2, -28.5, 3.4, fill=STARLIGHT),
        group(text("STAR TRADER", 0, 0, 7, weight=900, fill=GOLD), y=8.5, turn=180),
    ]
    yield Component("dial covers", "Cover", outline, Side(group(*shapes), HULL), count=players, note=_NOTE)
    # The grip repeats with every digit, so that the rim tells a rival nothing.
    grip = around([line(0, 16, 0, _RADIUS + 1)] * 30)
    face = Side(group(group(wheel(), scale=_WHEEL_SCALE), group(grip, stroke=INK, width=0.3)), GOLD)
    yield Component("dial wheels", "Wheel", paper.disc(2 * _RADIUS).with_hole(_AXLE), face, count=WHEELS * players)
