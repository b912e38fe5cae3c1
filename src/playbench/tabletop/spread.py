"""What the page is sent of such a table. It arranges these to suit its screen."""

from typing import Literal

from typing_extensions import TypedDict  # pydantic needs this before Python 3.12


class Item(TypedDict):
    """A card, a die, a counter or a whole board."""

    svg: str
    across: float
    down: float
    title: str
    """All that it shows, in words."""
    words: str
    """Shown with it."""
    kind: str
    """The same for pieces that look alike, so that one can be seen to travel. Empty if it is face down."""
    names: list[str]
    """By which a move's steps refer to it."""
    is_set_aside: bool


class Spot(TypedDict):
    id: str
    label: str
    style: Literal["row", "fan", "pile", "dice", "board", "track", "counters", "key"]
    family: str
    """Pieces travel only within one."""
    count: int | None
    items: list[Item]


class Mat(TypedDict):
    """One seat's things, or the shared ones."""

    seat: int
    area: Literal["top", "middle", "bottom"]
    title: str
    note: str
    spots: list[Spot]
