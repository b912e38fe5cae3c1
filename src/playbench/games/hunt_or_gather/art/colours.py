"""Hunt or Gather's colours, on the screen and on paper."""

from typing import Final

from playbench.kit.layout import PanelStyle

from ..rules.tables import Role

INK: Final = "#33261a"
FAINT_INK: Final = "#6d5c46"
PAPER: Final = "#f6edd8"
IVORY: Final = "#fffaf0"
SHADE: Final = "#e7dabb"
BARK: Final = "#6e4c2d"
GOLD: Final = "#e9b53c"
DANGER: Final = "#b3261e"
POISON: Final = "#6a2fa0"
FLINT: Final = "#4b5560"
ROLE_COLOURS: Final = ("#a23c25", "#37712f")
GOOD: Final = ROLE_COLOURS[Role.GATHERER]

PANELS: Final = PanelStyle(PAPER, INK, FAINT_INK)
