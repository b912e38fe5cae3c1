"""Says in a line what a seat cannot see."""

from typing import Final

from playbench.engine.state.declarations import spots_in
from playbench.engine.state.field_use import unguessed
from playbench.kit.state.secrets import Sight

_HEADINGS: Final = {
    Sight.PRIVATE: "its rivals' {}",
    Sight.SEALED: "its rivals' sealed {}",
    Sight.GUARDED: "{} unless is_seen_by allows it",
    Sight.HIDDEN: "{} (hidden from all)",
}


def sight_in_words(rules: type) -> str:
    """The lists that each seat has in the open are named too, since a hand would be among them."""
    spots = [spot for spot in spots_in(rules) if not (spot.field.holds_records or spot.is_in_stream)]
    parts = []
    for sight, heading in _HEADINGS.items():
        if names := dict.fromkeys(spot.field.name for spot in spots if spot.sight is sight):
            parts.append(heading.format(", ".join(names)))
    hidden = f"A seat cannot see: {'; '.join(parts)}." if parts else "Nothing is hidden from any seat."
    piles = (spot for spot in spots if spot.sight is Sight.PUBLIC and spot.owner and spot.is_growing_list)
    shown = ", ".join(dict.fromkeys(spot.field.name for spot in piles))
    hidden = f"{hidden} It can see its rivals' {shown}." if shown else hidden
    blind = ", ".join(dict.fromkeys(spot.field.name for spot in unguessed(rules)))
    return f"{hidden} No bot searches ahead until a guess(seat, dice) method fills in {blind}." if blind else hidden
