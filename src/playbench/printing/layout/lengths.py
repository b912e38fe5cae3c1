"""Lengths as people type them, and the sizes of cards and coins. All are in millimetres."""

import re
from fractions import Fraction
from typing import Final

from playbench.errors import BadInputError
from playbench.kit.names import plain_name, suggestion
from playbench.kit.paper import INCH

SMALLEST, LARGEST = 4, 1200
COINS: Final = {
    "cent": 19.05, "nickel": 21.21, "dime": 17.91, "quarter": 24.26,
    "1c": 16.25, "2c": 18.75, "5c": 21.25, "10c": 19.75, "20c": 22.25, "50c": 24.25, "1euro": 23.25, "2euro": 25.75,
    "1p": 20.3, "2p": 25.9, "5p": 18.0, "10p": 24.5,
}  # fmt: skip
CARDS: Final = {
    "poker": (2.5, 3.5), "bridge": (2.25, 3.5), "mini": (1.75, 2.5), "tarot": (2.75, 4.75), "square": (2.5, 2.5),
}  # fmt: skip
"""In inches."""

_UNITS: Final = {"": 1.0, "mm": 1.0, "cm": 10.0, "in": INCH, '"': INCH}
_NUMBER: Final = r"\d{1,4}/[1-9]\d?|\d{1,4}(?:[.,]\d{1,6})?|\.\d{1,6}"
_LENGTH: Final = re.compile(rf'({_NUMBER})(mm|cm|in|"|)', re.ASCII)


def _lengths(typed: str, option: str, forms: str) -> list[float]:
    found = [_LENGTH.fullmatch(part) for part in re.split("[x\u00d7]", "".join(typed.lower().split()))]
    parts = [part for part in found if part]
    if len(parts) != len(found) or len(parts) > 2:
        raise BadInputError(f"{option} {typed[:40]}: {forms}")
    lengths = [float(Fraction(part[1].replace(",", "."))) * _UNITS[part[2] or parts[-1][2]] for part in parts]
    if not all(SMALLEST <= length <= LARGEST for length in lengths):
        raise BadInputError(
            f"{option} {typed}: a length must be from {SMALLEST} to {LARGEST} mm. For inches, add `in`."
        )
    return lengths


def size(typed: str) -> tuple[float, float]:
    """Across and down."""
    if plain_name(typed) in CARDS:
        across, down = CARDS[plain_name(typed)]
        return across * INCH, down * INCH
    lengths = _lengths(typed, "--size", f"write 25, 63x88, 5/8in, or one of {', '.join(CARDS)}.")
    return lengths[0], lengths[-1]


def coin_diameter(coin: str) -> float:
    name = plain_name(coin).replace("_", "").removeprefix("us").removeprefix("uk").replace("penny", "cent")
    forms = f"give a coin's diameter in mm, or its name. {suggestion(name, COINS)}"
    return COINS.get(name) or _lengths(coin, "--coin", forms)[0]


def die_side(die: str) -> float:
    return _lengths(die, "--dice", "give the side of a die in mm, such as 8 or 10.")[0]


def offset(typed: str) -> tuple[float, float]:
    number = r"\s*([+-]?(?:\d(?:\.\d{1,3})?|\.\d{1,3}))\s*"
    if not (found := re.fullmatch(f"{number},{number}", typed, re.ASCII)):
        raise BadInputError(f"--back-offset {typed[:40]}: write RIGHT,DOWN in mm, each under 10, as in 1.5,-0.5.")
    return float(found[1]), float(found[2])
