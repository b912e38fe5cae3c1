"""Star Trader's colours, on the screen and on paper."""

from typing import Final

from playbench.kit.layout import PanelStyle

SPACE: Final = "#0b1030"
HULL: Final = "#2b3270"
INK: Final = "#1a2042"
FAINT: Final = "#596180"
PAPER: Final = "#f6f4ee"
SHADE: Final = "#e4e3e6"
STARLIGHT: Final = "#c9d3f5"
GOLD: Final = "#ffc94a"
ACCENT: Final = "#4338a8"
GAIN: Final = "#14703f"
ALARM: Final = "#b3261e"
SIDE_COLOURS: Final = ("#14703f", "#1f55a8")
"""By what a player does."""
SIDE_TINTS: Final = ("#dcefdd", "#dde8f8")
CLOSED: Final = "#ff6b5e"
VIOLET: Final = "#7a4fe0"
AZURE: Final = "#1f8fd0"
WORMHOLE: Final = "#5ff0d0"
WOOD: Final = "#7a4f2c"
RULE: Final = "#b4b3c0"

PANELS: Final = PanelStyle(PAPER, INK, FAINT)
