"""The trade box and the dial counter, drawn from the settings alone."""

from typing import Final

from playbench.games.star_trader.art_components import (
    FAINT,
    GOLD,
    INK,
    PAPER,
    SHADE,
    SIDE_COLOURS,
    SIDE_TINTS,
    Components,
)  # fmt: skip
from playbench.games.star_trader.tables import Side
from playbench.kit.draw import Shape, circle, group, rect, stamp, text

WOOD: Final = "#7a4f2c"
TRAY: Final = (284, 60)
"""The compartment for one order, across and down."""
DIE: Final = 44
SIDE_PLACES: Final = (30, 84)
"""The middles of the planet die's two places in a tray, by side."""
GOODS_PLACE: Final = 142
PRICE_PLACES: Final = (200, 254)
WHEEL_PLACES: Final = {100: 30, 10: 86, 1: 142}
"""The middle of the counter's window for each digit."""
COUNTER: Final = (172, 50)


def split(price: int) -> tuple[int, int]:
    """The most even pair of dice."""
    return (price + 1) // 2, price // 2


def tray() -> Shape:
    def place(x: float, words: str, fill: str = SHADE, ink: str = FAINT) -> Shape:
        return group(rect(x - 25, 5, 50, 50, 10, fill=fill), text(words, x, 30, 14, weight=900, fit=46, fill=ink))

    return group(
        rect(0, 0, *TRAY, 12, fill=WOOD),
        *(place(SIDE_PLACES[side], side.name, SIDE_TINTS[side], SIDE_COLOURS[side]) for side in Side),
        place(GOODS_PLACE, "good"),
        *(place(x, "price") for x in PRICE_PLACES),
    )


def order_dice(parts: Components, side: Side, planet: int, good: int, price: int) -> Shape:
    """They lie in a tray."""
    return group(
        parts.planet_die(planet, SIDE_PLACES[side], 30, DIE),
        parts.goods_die(good, GOODS_PLACE, 30, DIE),
        *(parts.price_die(pips, x, 30, DIE) for pips, x in zip(split(price), PRICE_PLACES, strict=True)),
    )


def wheel() -> Shape:
    """A disc of the counter, centred on the origin with 0 at the foot. Turning it by -36 degrees shows the next."""
    digits = (group(text(digit, 0, 19, 10, weight=900, fill=INK), turn=36 * digit) for digit in range(10))
    return stamp(group(circle(0, 0, 26, fill=GOLD, stroke=INK, width=1), *digits, circle(0, 0, 3, fill=INK)))


def counter() -> Shape:
    """The sleeve, with a window for each digit. The wheels stick out below it."""
    return group(
        rect(0, 0, *COUNTER, 12, fill="#2b3270"),
        *(rect(x - 19, 6, 38, 37, 6, fill=PAPER) for x in WHEEL_PLACES.values()),
    )
