"""Outbid's colours, icons and coins, on the screen and on paper."""

from typing import Final

from playbench.kit.draw import Shape, circle, group, text
from playbench.kit.layout import PanelStyle

NAVY: Final = "#12293a"
FELT: Final = "#17566b"
GOLD: Final = "#edbb3f"
DARK_GOLD: Final = "#a9780f"
CREAM: Final = "#fbf5e6"
FAINT: Final = "#5d6b75"
WAX: Final = "#b5323a"

PANELS: Final = PanelStyle(CREAM, NAVY, FAINT)


def coin(label: int, radius: float, fill: str = GOLD) -> Shape:
    return group(
        circle(0, radius / 9, radius, fill=DARK_GOLD if fill == GOLD else NAVY),
        circle(0, 0, radius, fill=fill),
        *coin_face(label, radius),
    )


def coin_face(label: int, radius: float) -> tuple[Shape, Shape]:
    return (
        circle(0, 0, 0.8 * radius, fill="none", stroke=NAVY, width=radius / 16, opacity=0.25),
        text(label, 0, 0, 1.05 * radius, weight=900, fit=1.4 * radius, fill=NAVY),
    )
