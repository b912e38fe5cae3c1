"""The trade box and the dial counter, drawn from the settings alone."""

from typing import Final

from playbench.kit.draw import Shape, around, circle, group, rect, stamp, text

from ..rules.tables import Side
from .colours import GOLD, HULL, INK, PAPER, SHADE, SIDE_TINTS, WOOD
from .components import Components

TRAY: Final = (284, 60)
"""The compartment for one order, across and down."""
RIM: Final = 14
DIE: Final = 44
SIDE_PLACES: Final = (30, 84)
"""The middles of the planet die's two places in a tray, by side."""
GOODS_PLACE: Final = 142
PRICE_PLACES: Final = (200, 254)
WHEEL_PLACES: Final = {100: 30, 10: 86, 1: 142}
"""The middle of the counter's window for each digit."""
COUNTER: Final = (172, 40)


def split(price: int) -> tuple[int, int]:
    """The most even pair of dice."""
    return (price + 1) // 2, price // 2


def tray() -> Shape:
    fills = {SIDE_PLACES[side]: SIDE_TINTS[side] for side in Side} | dict.fromkeys((GOODS_PLACE, *PRICE_PLACES), SHADE)
    return group(
        rect(0, 0, *TRAY, 12, fill=WOOD), *(rect(x - 25, 5, 50, 50, 10, fill=fill) for x, fill in fills.items())
    )


def rim() -> Shape:
    """It goes under a tray, and names its places along the top."""
    names = {SIDE_PLACES[side]: side.name for side in Side} | {GOODS_PLACE: "GOOD", sum(PRICE_PLACES) // 2: "PRICE"}
    return group(
        rect(0, -RIM, TRAY[0], TRAY[1], 12, fill=WOOD),
        *(text(name, x, 9.5 - RIM, 12, weight=900, fill="#fff") for x, name in names.items()),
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
    digits = around([text(digit, 0, 19, 10, weight=900, fill=INK) for digit in range(10)])
    return stamp(group(circle(0, 0, 26, fill=GOLD, stroke=INK, width=1), digits, circle(0, 0, 3, fill=INK)))


def counter() -> Shape:
    """The sleeve, with a window for each digit. The wheels stick out below it."""
    return group(
        rect(0, 0, *COUNTER, 12, fill=HULL),
        *(rect(x - 19, 4, 38, 32, 6, fill=PAPER) for x in WHEEL_PLACES.values()),
    )
