"""A bid dial: a cover with a window for each wheel that turns behind it."""

from collections.abc import Iterator
from math import tau
from typing import Final

from playbench.kit import draw, listed, paper, player_name
from playbench.kit.draw import Shape, around, circle, group, icon, labelled_circle, line, path, rect, text
from playbench.kit.layout import spaced
from playbench.kit.paper import Component, Side

from ..art.components import CREAM, DARK_GOLD, GOLD, NAVY

_WHEEL: Final = 44
_RING: Final = 14.5
"""From the fastener to the numbers."""
_MOST_NUMBERS: Final = 13
"""With more on a wheel, its neighbours would show in the window."""
_PITCH: Final = _WHEEL + 1.5
_COVER_DOWN: Final = 45
_PIVOT: Final = 4.5
"""Below the cover's middle, so that a thumb can reach the wheel's blank rim."""
_PIN: Final = paper.disc(3)
_WINDOW: Final = paper.rectangle(7, 6.4)
_PLACES: Final = ("ones", "tens", "hundreds")


def wheels_for(purse: int) -> list[int]:
    """The highest number on each wheel, from the left. The first goes past 9 if that saves a wheel."""
    return [purse] if purse < _MOST_NUMBERS else [*wheels_for(purse // 10), 9]


def dials(purse: int, players: int) -> Iterator[Component]:
    wheels = wheels_for(purse)
    for seat in range(players):
        yield _cover(seat, len(wheels))
    for highest in dict.fromkeys(wheels):
        places = [_PLACES[place] for place, other in enumerate(reversed(wheels)) if other == highest]
        name = f"0 to {highest}" + f" ({listed(places)})" * (len(wheels) > 1)
        outline = paper.disc(_WHEEL).with_hole(_PIN)
        yield Component("dial wheels", name, outline, Side(_wheel(highest), CREAM), count=players * len(places))


def _wheel(highest: int) -> Shape:
    """Only the numbers show which way it is turned, and the cover hides those."""
    size, shapes = min(5, 0.6 * tau * _RING / (highest + 1)), []
    for number in range(highest + 1):
        mark = text(number, 0, -_RING, size, weight=900, fill=NAVY)
        underline = line(-1.1, 2.4 - _RING, 1.1, 2.4 - _RING, stroke=NAVY, width=0.3) if number in (6, 9) else Shape()
        shapes.append(group(mark, underline))
    rim = circle(0, 0, _WHEEL / 2, fill="none", stroke=GOLD, width=7)
    return group(rim, circle(0, 0, 7, fill="none", stroke=DARK_GOLD, width=0.3), around(shapes))


def _cover(seat: int, wheels: int) -> Component:
    outline, y = paper.rectangle(_PITCH * wheels, _COVER_DOWN), _PIVOT - _RING
    shapes = [text("OUTBID", 0, 16.5, 6, weight=900, fill="#fff")]
    for x, wheel in spaced(range(wheels), _PITCH):
        outline = outline.with_hole(_PIN, x, _PIVOT).with_hole(_WINDOW, x, y)
        shapes += [
            text(_PLACES[wheels - 1 - wheel] if wheels > 1 else "my bid", x, y - 7.6, 3.2, fill="#fff"),
            rect(x - 5, y - 4.7, 10, 9.4, 1.5, fill=GOLD),
            rect(x - _WINDOW.across / 2, y - _WINDOW.down / 2, _WINDOW.across, _WINDOW.down, fill="#fff"),
            *(path(f"M{x + side * 6:g} {y:g}l{side * 2.4:g} -1.6v3.2Z", fill=GOLD) for side in (-1, 1)),
            circle(x, _PIVOT, 4.5, fill="none", stroke="#fff", width=0.3),
            circle(x, _PIVOT, _PIN.across / 2, fill="#fff"),
        ]
    edge = outline.across / 2 - 9
    shapes.append(labelled_circle(seat + 1, -edge, _PIVOT, 5, size=6, ink=NAVY, fill="#fff"))
    shapes.append(icon("two-coins", edge, _PIVOT, 10, "#fff"))
    note = (
        "cut out the holes, and pin a wheel behind each window with a paper fastener. Set your bid, lay the dial "
        "face down, and turn it up when all have bid."
    )
    return Component("dial covers", player_name(seat), outline, Side(group(*shapes), draw.seat_colour(seat)), note=note)
