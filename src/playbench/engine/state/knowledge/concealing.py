"""Hides the pieces that a seat has not seen, and notes what it can still tell of them. This is in the subset."""

from typing import Any, Final

from playbench.kit.parts.part import EVERYBODY
from playbench.kit.parts.zones.pieces import UNKNOWN, is_open, kind_of, lot_of, next_lot_of, onlooker, packed
from playbench.kit.parts.zones.stack import Stack
from playbench.kit.state.records import filled, up_to

HELD: Final = 0
OWED: Final = 1
"""An entry of `Trail.unseen` is a kind, a lot and one of these. What is owed has left the lot, so it must have come."""
_GAPS: Final = (132, 57, 13, 4, 1)
_MOST_DEALT: Final = 512
_MOST_KINDS: Final = 64


def conceal_pieces(game: Any, seat: int) -> None:
    trail, eyes = game.trail, onlooker(seat)
    for stack in game.engine_stacks():
        if stack.viewers != EVERYBODY:
            _conceal_stack(stack, trail.unseen, eyes)
    if trail.crossings:
        _conceal_crossings(trail.crossings, trail.unseen, eyes)
    _sort_by_kind(trail.unseen)
    if trail.crossings:
        _cancel_out(trail.unseen)


def _conceal_stack(stack: Stack, unseen: list[int], eyes: int) -> None:
    """What its rivals have seen is theirs to know."""
    pieces = stack.pieces
    for at, piece in enumerate(pieces):
        if not is_open(piece):
            kind = kind_of(piece)
            if not piece & eyes and kind != UNKNOWN:
                unseen.append(packed(kind, lot_of(piece), 0, HELD))
            pieces[at] = packed(kind if piece & eyes else UNKNOWN, lot_of(piece), 0, piece & eyes | stack.viewers)
    if stack.is_hand:
        _sort_between(pieces, 0, len(pieces))


def _conceal_crossings(crossings: list[int], unseen: list[int], eyes: int) -> None:
    first = 0
    for at, piece in enumerate(crossings):
        kind = kind_of(piece)
        if not piece & eyes and kind != UNKNOWN:
            unseen.append(packed(kind, lot_of(piece), 0, HELD))
            unseen.append(packed(kind, next_lot_of(piece), 0, OWED))
        crossings[at] = packed(kind if piece & eyes else UNKNOWN, lot_of(piece), next_lot_of(piece), piece & eyes)
        if at + 1 == len(crossings) or next_lot_of(crossings[at + 1]) != next_lot_of(piece):
            _sort_between(crossings, first, at + 1)  # their order was that of a hand
            first = at + 1


def _sort_by_kind(entries: list[int]) -> None:
    """Dealing them out by kind leaves few out of order, and comparisons are what a processor mispredicts."""
    if not 1 < len(entries) <= _MOST_DEALT or kind_of(max(entries)) >= _MOST_KINDS:
        _sort_between(entries, 0, len(entries))
        return
    places: list[int] = filled(_MOST_KINDS, 0)
    unsorted: list[int] = up_to(_MOST_DEALT)
    unsorted.extend(entries)
    for entry in unsorted:
        places[kind_of(entry)] += 1
    before = 0
    for kind in range(kind_of(max(entries)) + 1):
        before, places[kind] = before + places[kind], before
    for entry in unsorted:
        entries[places[kind_of(entry)]] = entry
        places[kind_of(entry)] += 1
    _insert_in_order(entries, 0, len(entries), 1)


def _sort_between(items: list[int], first: int, end: int) -> None:
    """Shell's sort, since a compiled `sort` is meant for short lists."""
    for gap in _GAPS:
        if gap < end - first:
            _insert_in_order(items, first, end, gap)


def _insert_in_order(items: list[int], first: int, end: int, gap: int) -> None:
    for unsorted in range(first + gap, end):
        item, at = items[unsorted], unsorted
        while at - gap >= first and items[at - gap] > item:
            items[at] = items[at - gap]
            at -= gap
        items[at] = item


def _cancel_out(unseen: list[int]) -> None:
    kept = 0
    for entry in unseen:
        if kept > 0 and entry & OWED and unseen[kept - 1] == entry - OWED:
            kept -= 1
        else:
            unseen[kept] = entry
            kept += 1
    del unseen[kept:]
