"""Lists the places of an interpreted state that a seat cannot see."""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from playbench.engine.state.declarations import Spot, spots_in
from playbench.engine.state.source_writing import define, nest
from playbench.kit.parts.zones.pieces import onlooker
from playbench.kit.state.records import NOTHING, Record, cached
from playbench.kit.state.secrets import Sight


class SecretPlace(NamedTuple):
    spot: Spot
    rows: tuple[int, ...]
    """The positions of the records around it in their lists."""
    holder: Record
    position: int | None
    """None for a field that is no list, and for a sealed list, whose very length is secret."""

    def whole(self) -> Any:
        """The field, past any guard."""
        return object.__getattribute__(self.holder, self.spot.field.name)

    def read(self) -> Any:
        held = self.whole()
        return held if self.position is None else list.__getitem__(held, self.position)

    def write(self, value: object) -> None:
        if self.position is None:
            object.__setattr__(self.holder, self.spot.field.name, value)
        else:
            self.whole()[self.position] = value


def secret_places(state: Record, seat: int) -> list[SecretPlace]:
    """A face-down piece's place is no secret while it is empty."""
    places = _finder(type(state))(state, seat)
    return [one for one in places if not (one.spot.box and type(held := one.read()) is int and held == NOTHING)]


def _is_unseen(pieces: list[Any], position: int, seat: int) -> bool:
    piece = list.__getitem__(pieces, position)
    return not isinstance(piece, int) or not piece & onlooker(seat)


@cached
def _finder(rules: type) -> Callable[[Record, int], Iterator[SecretPlace]]:
    spots, lines = spots_in(rules), ["yield from ()"]
    wholes = [spot for spot in spots if spot.sight is Sight.SEALED and spot.is_growing_list]
    for number, spot in enumerate(spots):
        if any(f"enumerate({whole.path})" in loop for whole in wholes for loop in spot.loops):
            continue
        is_whole = spot in wholes
        if is_whole or (
            not spot.field.holds_records and (spot.is_secret or spot.is_tracked or spot.sight is Sight.SEALED)
        ):
            rows = "".join(f"{row}, " for row in re.findall(r"for (\w+),", " ".join(spot.loops)))
            loops, position = (spot.item_loops, "index") if spot.field.is_list and not is_whole else (spot.loops, None)
            place = f"yield SecretPlace(spots[{number}], ({rows}), {spot.holder}, {position})"
            lines += nest([*loops, f"if {spot.unseen}:"], place)
    title = f"secrets of {rules.__module__}.{rules.__qualname__}"
    names = {"SecretPlace": SecretPlace, "spots": spots, "is_unseen": _is_unseen}
    finder: Callable[[Record, int], Iterator[SecretPlace]] = define({"find(self, seat)": lines}, title, names)["find"]
    return finder
