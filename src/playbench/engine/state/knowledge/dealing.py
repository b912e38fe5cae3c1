"""Gives every unknown piece of a view a kind, so that all that the seat has seen could have happened.

Each lot holds some spare kinds, and may owe others, which were seen to leave it. A debt is passed back along unknown
crossings to a lot that can pay. If none can, it takes another debt's way, and that one looks again. The pieces that
are left are then dealt forward at random. This is in the subset.
"""

from typing import Any, Final

from playbench.engine.state.knowledge.concealing import OWED
from playbench.kit.parts.dice import Dice
from playbench.kit.parts.zones.pieces import UNKNOWN, kind_of, lot_of, next_lot_of, packed, with_kind
from playbench.kit.parts.zones.stack import Stack
from playbench.kit.state.records import NOTHING

_MOST_STEPS: Final = 20_000
_CUT_OFF, _BLOCKED, _CLEAR = range(3)
"""How a kind could reach a lot."""


def deal_pieces(game: Any, dice: Dice) -> None:
    trail = game.trail
    spare: list[list[int]] = [[] for _ in trail.sizes]
    carried = [NOTHING] * len(trail.crossings)
    while not _pay_debts(trail.crossings, trail.unseen, carried, spare, dice):
        trail.forget_oldest()  # the puzzle is too hard, so make it easier
        carried = [NOTHING] * len(trail.crossings)
    for at, crossing in enumerate(trail.crossings):
        if kind_of(crossing) == UNKNOWN:
            if carried[at] == NOTHING:
                carried[at] = _any_of(spare[lot_of(crossing)], dice)
                spare[next_lot_of(crossing)].append(carried[at])
            trail.crossings[at] = with_kind(crossing, carried[at])
    for stack in game.engine_stacks():
        _deal_to(stack, spare, dice)
    trail.unseen.clear()


def _deal_to(stack: Stack, spare: list[list[int]], dice: Dice) -> None:
    for at, piece in enumerate(stack.pieces):
        if kind_of(piece) == UNKNOWN:
            stack.pieces[at] = with_kind(piece, _any_of(spare[lot_of(piece)], dice))
    if stack.is_hand:
        stack.pieces.sort()


def _any_of(kinds: list[int], dice: Dice) -> int:
    at = dice.below(len(kinds))
    kinds[at], kinds[-1] = kinds[-1], kinds[at]
    return kinds.pop()


def _pay_debts(crossings: list[int], unseen: list[int], carried: list[int], spare: list[list[int]], dice: Dice) -> bool:
    """It notes what each unknown crossing has `carried` for that, and leaves what is `spare`."""
    debts: list[int] = []
    for kinds in spare:
        kinds.clear()
    for entry in unseen:
        if entry & OWED:
            debts.append(entry)
        else:
            spare[lot_of(entry)].append(kind_of(entry))
    ways = [_CUT_OFF] * len(spare)
    for _ in range(_MOST_STEPS):
        if not debts:
            return True
        debt = _any_of(debts, dice)
        kind, lot = kind_of(debt), lot_of(debt)
        _find_ways(crossings, carried, spare, kind, ways)
        while lot != NOTHING and kind not in spare[lot]:
            at = _next_crossing(crossings, carried, ways, kind, lot, dice)
            source, target = lot_of(crossings[at]), next_lot_of(crossings[at])
            if carried[at] != NOTHING:
                debts.append(packed(carried[at], target, 0, OWED))
                if source != lot:
                    spare[source].append(carried[at])
            carried[at], lot = (NOTHING, NOTHING) if source == lot else (kind, source)
        if lot != NOTHING:
            spare[lot].remove(kind)
    return False


def _find_ways(crossings: list[int], carried: list[int], spare: list[list[int]], kind: int, ways: list[int]) -> None:
    for lot, kinds in enumerate(spare):
        ways[lot] = _CLEAR if kind in kinds else _CUT_OFF
    for at, crossing in enumerate(crossings):
        if carried[at] == kind:
            ways[lot_of(crossing)] = max(ways[lot_of(crossing)], _BLOCKED)
    for at, crossing in enumerate(crossings):
        ways[next_lot_of(crossing)] = max(ways[next_lot_of(crossing)], _way_by(crossing, carried[at], ways, kind))


def _way_by(crossing: int, load: int, ways: list[int], kind: int) -> int:
    if kind_of(crossing) != UNKNOWN or load == kind:
        return _CUT_OFF
    return min(ways[lot_of(crossing)], _CLEAR if load == NOTHING else _BLOCKED)


def _next_crossing(crossings: list[int], carried: list[int], ways: list[int], kind: int, lot: int, dice: Dice) -> int:
    """One that could bring the kind to this lot, or that takes it away. Now and then it passes over a clear way."""
    best_way, chosen, options = _BLOCKED, NOTHING, 0
    ceiling = _BLOCKED if dice.below(64) == 0 else _CLEAR
    for at, crossing in enumerate(crossings):
        way = _BLOCKED if lot_of(crossing) == lot and carried[at] == kind else _CUT_OFF
        if next_lot_of(crossing) == lot:
            way = min(ceiling, _way_by(crossing, carried[at], ways, kind))
        if way >= best_way:
            best_way, options = way, 1 if way > best_way else options + 1
            if options == 1 or dice.below(options) == 0:
                chosen = at
    assert chosen != NOTHING, "no deal fits this view"
    return chosen
