"""Reads zones: the pieces that a seat has seen, and what it can tell of the rest. This is in the subset."""

from typing import Final

from playbench.bots.learning.inputs.encoder import FEW_ROWS, Encoder
from playbench.bots.learning.inputs.glossary import key_of
from playbench.engine.state.knowledge.concealing import OWED
from playbench.kit.maths import mix
from playbench.kit.parts.zones.pieces import UNKNOWN, kind_of, lot_of, next_lot_of
from playbench.kit.parts.zones.stack import Stack
from playbench.kit.parts.zones.trail import Trail
from playbench.kit.state.records import NOBODY
from playbench.kit.state.secrets import HIDDEN

_SHORT: Final = 16
_UNCLAIMED: Final = -2
_TOP, _BOTTOM, _CELLS = (key_of("zone", number) for number in range(3))


def read_zone(encoder: Encoder, key: int, sort: int, table: int, stack: Stack) -> None:
    kinds = encoder.kinds
    kinds.clear()
    for piece in stack.pieces:
        kinds.append(HIDDEN if kind_of(piece) == UNKNOWN else kind_of(piece))
    encoder.pile(key, sort, table, kinds)
    is_by_cells = len(kinds) <= _SHORT and encoder.glossary.size(table) > FEW_ROWS
    for kind in kinds:
        if is_by_cells and kind != HIDDEN:
            encoder.cells(mix(key, _CELLS), table, kind, 0.4)
    if kinds and not stack.is_hand:
        if kinds[-1] != HIDDEN:
            encoder.row(mix(key, _TOP), table, kinds[-1])
        if is_by_cells and kinds[0] != HIDDEN:
            encoder.row(mix(key, _BOTTOM), table, kinds[0])


def flag_seen(encoder: Encoder, key: int, stack: Stack) -> None:
    for piece in stack.pieces:
        if kind_of(piece) != UNKNOWN:
            encoder.flag(key, kind_of(piece))


def read_stock(encoder: Encoder, key: int, sort: int, table: int, stock: list[int]) -> None:
    for kind, left in enumerate(stock):
        encoder.number(mix(key, encoder.glossary.name(table, kind)), left + 1)
        encoder.mention(mix(key, min(left, 8)), sort, kind)


def read_workers(encoder: Encoder, key: int, sort: int, table: int, taken: list[int], takers: list[int]) -> None:
    for at, kind in enumerate(taken):
        encoder.flag(mix(key, encoder.relative(takers[at])), encoder.glossary.name(table, kind))
        encoder.mention(key, sort, kind)
    for seat in range(encoder.seats):
        encoder.number(mix(key, -1 - encoder.relative(seat)), takers.count(seat))


def begin_claims(owners: list[int], trail: Trail) -> None:
    """`owners` will say whose each lot of one table is: a seat's, if nobody else can have any of it."""
    owners.clear()
    for _ in trail.sizes:
        owners.append(_UNCLAIMED)


def claim(owners: list[int], stack: Stack, owner: int) -> None:
    for piece in stack.pieces:
        if kind_of(piece) == UNKNOWN:
            _claim(owners, lot_of(piece), owner)


def finish_claims(owners: list[int], trail: Trail) -> None:
    for crossing in reversed(trail.crossings):
        if kind_of(crossing) == UNKNOWN and owners[next_lot_of(crossing)] != _UNCLAIMED:
            _claim(owners, lot_of(crossing), owners[next_lot_of(crossing)])


def _claim(owners: list[int], lot: int, owner: int) -> None:
    owners[lot] = owner if owners[lot] in (_UNCLAIMED, owner) else NOBODY


def add_unseen(kinds: list[int], owners: list[int], trail: Trail, owner: int) -> None:
    """For NOBODY, those that could be anywhere."""
    for entry in trail.unseen:
        if owners[lot_of(entry)] == owner and not entry & OWED:
            kinds.append(kind_of(entry))
    for entry in trail.unseen:
        if entry & OWED and owners[lot_of(entry)] != _UNCLAIMED and owner == NOBODY and kind_of(entry) in kinds:
            kinds.remove(kind_of(entry))


def add_seen(kinds: list[int], stack: Stack) -> None:
    for piece in stack.pieces:
        if kind_of(piece) != UNKNOWN:
            kinds.append(kind_of(piece))
