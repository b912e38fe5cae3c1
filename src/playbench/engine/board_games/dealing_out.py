"""Writes the part of set-up that a game's zones declare: shuffling, and the first deal."""

from collections.abc import Iterator, Sequence
from typing import Any

from playbench.engine.state.declarations import Spot
from playbench.engine.state.source_writing import nest
from playbench.kit.names import suggestion
from playbench.kit.parts.with_state import row_class_in
from playbench.kit.parts.zones.kinds import Deck
from playbench.kit.state.settings import Settings


def first_deal(zones: Sequence[Spot], settings: type[Settings]) -> Iterator[str]:
    decks = [zone for zone in zones if issubclass(zone.field.type, Deck)]
    for deck in (deck for deck in decks if deck.options.get("copies")):
        yield from nest(deck.item_loops, f"{deck.item}.shuffle()")
    for zone in zones:
        if count := zone.options.get("dealt"):
            source = _source_for(zone, decks)
            yield from nest(zone.item_loops, f"{source.path}.deal({zone.item}, {_amount(zone, count, settings)})")


def _source_for(zone: Spot, decks: Sequence[Spot]) -> Spot:
    """Its own player's deck, or else a shared one."""
    row_class = row_class_in(zone.field.type.item_class)
    full = [one for one in decks if one.field.type.item_class is row_class and one.options.get("copies")]
    for holds in (lambda one: one.holder == zone.holder, lambda one: not one.loops):
        if found := [one for one in full if one is not zone and not one.field.is_list and holds(one)]:
            return found[0]
    raise TypeError(
        f"{zone.label} has nothing to be dealt from: add `deck: Deck[{row_class.__name__}] = zone(copies=...)`"
    )


def _amount(zone: Spot, given: Any, settings: type[Settings]) -> str:
    numbers = [name for name, field in settings.model_fields.items() if field.annotation is int]
    if not isinstance(given, int) and given not in numbers:
        hint = suggestion(str(given), numbers)
        raise TypeError(f"{zone.label} names {given!r}, which is no number in the settings. {hint}")
    return str(given) if isinstance(given, int) else f"self.settings.{given}"
