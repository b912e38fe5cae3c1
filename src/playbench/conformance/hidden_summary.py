"""Says in a line what a seat cannot see."""

from typing import Final

from playbench.engine.board_games.turns import SealedChoice
from playbench.engine.state.declarations import Spot, parts_in, spots_in
from playbench.engine.state.field_use import unguessed
from playbench.kit.parts.dice_pool import DicePool
from playbench.kit.parts.zones.zone import Zone
from playbench.kit.state.records import is_subclass
from playbench.kit.state.secrets import Sight

_HEADINGS: Final = {
    Sight.PRIVATE: "its rivals' {}",
    Sight.SEALED: "its rivals' sealed {}",
    Sight.GUARDED: "{} unless is_seen_by allows it",
    Sight.HIDDEN: "{} (hidden from all)",
}
_OF_ZONES: Final = {"owner": "its rivals' {}", "others": "its own {}", "nobody": "the face-down {}"}


def _name(spot: Spot) -> str:
    is_dice = spot.part and is_subclass(spot.part.field.type, DicePool) and spot.field.name == "faces"
    return spot.part.field.name if spot.part and is_dice else spot.field.name


def sight_in_words(rules: type) -> str:
    """The lists that each seat has in the open are named too, since a hand would be among them."""
    spots = [spot for spot in spots_in(rules) if not (spot.field.holds_records or spot.is_in_stream)]
    zones = [spot.part for spot in spots if spot.is_tracked and spot.part]
    open_zones = [spot.part for spot in spots if spot.part and spot.field.name == "pieces" and not spot.is_tracked]
    spots = [spot for spot in spots if not (spot.part and spot.label.endswith(".kept"))]
    spots = [spot for spot in spots if not (spot.part and is_subclass(spot.part.field.type, Zone | SealedChoice))]
    parts = []
    for seen_by, heading in _OF_ZONES.items():
        alike = (one for one in zones if (one.options.get("seen_by") or one.field.type.usual_sight) == seen_by)
        if names := dict.fromkeys(one.field.name for one in alike):
            parts.append(heading.format(", ".join(names)))
    parts += ["its rivals' sealed moves"] * any(one.field.type is SealedChoice for one in parts_in(rules))
    for sight, heading in _HEADINGS.items():
        if names := dict.fromkeys(_name(spot) for spot in spots if spot.sight is sight):
            parts.append(heading.format(", ".join(names)))
    hidden = f"A seat cannot see: {'; '.join(parts)}." if parts else "Nothing is hidden from any seat."
    piles = (spot for spot in spots if spot.sight is Sight.PUBLIC and spot.owner and spot.is_growing_list)
    shown = ", ".join(dict.fromkeys(_name(spot) for spot in (*piles, *(one for one in open_zones if one.owner))))
    hidden = f"{hidden} It can see its rivals' {shown}." if shown else hidden
    blind = ", ".join(dict.fromkeys(spot.field.name for spot in unguessed(rules)))
    return f"{hidden} No bot searches ahead until a guess(seat, dice) method fills in {blind}." if blind else hidden
