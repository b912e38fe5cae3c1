"""The board's geometry: four rings round the Nexus, of which the outermost holds only the bases.

Hexes are numbered ring by ring, clockwise from the top. A set of hexes is a number with bit n set for hex n.
"""

from collections.abc import Iterator
from string import ascii_lowercase
from typing import Final

NEXUS: Final = 0
HEXES: Final = 61
RING_STARTS: Final = (0, 1, 7, 19, 37, 61)
FIRST_OUTER: Final = 37
LONGEST_RANGE: Final = 3

Axial = tuple[int, int]
_STEPS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))


def _ring(radius: int) -> Iterator[Axial]:
    q, r = 0, -radius
    for step_q, step_r in _STEPS:
        for _ in range(radius):
            yield q, r
            q, r = q + step_q, r + step_r


AXIAL: Final = ((0, 0), *(place for radius in range(1, 5) for place in _ring(radius)))
"""For flat-topped hexes: q counts columns to the right, and r hexes down a column."""
NAMES: Final = ("nexus", *(f"{ascii_lowercase[q + 4]}{r + 5 + min(0, q)}" for q, r in AXIAL[1:]))
_NUMBERS = {place: number for number, place in enumerate(AXIAL)}


def _apart(one: Axial, other: Axial) -> int:
    q, r = one[0] - other[0], one[1] - other[1]
    return max(abs(q), abs(r), abs(q + r))


def _crossed(start: Axial, end: Axial, lean: float) -> int:
    """The hexes between two, on the line through their centres. `lean` picks a side where it runs along an edge."""
    steps, crossed = _apart(start, end), 0
    for step in range(1, steps if steps <= LONGEST_RANGE else 0):
        q, r = (a + (b - a) * step / steps + nudge * lean for a, b, nudge in zip(start, end, (1, 3), strict=True))
        nearby = [(int(q) + dq, int(r) + dr) for dq in (-1, 0, 1) for dr in (-1, 0, 1)]
        _, nearest = min(((q - a) ** 2 + (r - b) ** 2 + (q - a) * (r - b), (a, b)) for a, b in nearby)
        crossed |= 1 << _NUMBERS[nearest] if nearest in _NUMBERS else 0
    return crossed


_DISTANCES: Final = tuple(_apart(one, other) for one in AXIAL for other in AXIAL)
_WITHIN: Final = tuple(
    sum(1 << number for number, other in enumerate(AXIAL) if _apart(one, other) <= reach)
    for one in AXIAL
    for reach in range(9)
)
_LEFT: Final = tuple(_crossed(one, other, -1e-4) for one in AXIAL for other in AXIAL)
_RIGHT: Final = tuple(_crossed(one, other, 1e-4) for one in AXIAL for other in AXIAL)
# The powers of two all leave different remainders on division by 67.
_BIT_BY_REMAINDER: Final = tuple({2**bit % 67: bit for bit in range(63)}.get(left, 0) for left in range(67))


def distance(one: int, other: int) -> int:
    return _DISTANCES[one * HEXES + other]


def within(place: int, reach: int) -> int:
    return _WITHIN[place * 9 + min(reach, 8)]


def has(members: int, member: int) -> bool:
    return members >> member & 1 == 1


def each(members: int) -> Iterator[int]:
    left = members
    while left:
        lowest = left & -left
        left ^= lowest
        yield _BIT_BY_REMAINDER[lowest % 67]


def size(members: int) -> int:
    return sum(1 for _ in each(members))


def is_in_sight(one: int, other: int, obstacles: int) -> bool:
    """A shot along the edge between two hexes is blocked only if both block."""
    return _LEFT[one * HEXES + other] & obstacles == 0 or _RIGHT[one * HEXES + other] & obstacles == 0


def base_centre(seat: int, players: int) -> int:
    """One step from a corner, which gives every base the same shape at any number of players."""
    return FIRST_OUTER + 1 + seat * (HEXES - FIRST_OUTER) // players
