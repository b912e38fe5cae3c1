"""Chaos Stone's colours, on the screen and on paper."""

from typing import Final

from playbench.kit.layout import PanelStyle

NIGHT: Final = "#1c1a29"
INK: Final = "#221e33"
FAINT_INK: Final = "#5f5975"
PAPER: Final = "#f3f0f7"
SHADE: Final = "#ddd7e8"
VIOLET: Final = "#4b3690"
STONE: Final = "#c8213f"
GOLD: Final = "#f2c14e"
GOOD: Final = "#23703a"
WHITE: Final = "#fff"
_FACTION_COLOURS: Final = {"humanity": "#2563b0", "rhuds": "#62656c", "bionids": "#2f7d32", "coven": "#b3262d"}

PANELS: Final = PanelStyle(PAPER, INK, FAINT_INK)


def faction_colour(name: str) -> str:
    return _FACTION_COLOURS.get(name.casefold(), VIOLET)
