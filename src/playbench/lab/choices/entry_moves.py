"""Of the kinds of move that name a row, the one that brings it into play: buying a card, and not discarding it."""

from collections import Counter
from collections.abc import Sequence
from statistics import median
from typing import Final

import numpy as np

from playbench.bots.core.choice_counter import FIRST_OFFER, FORCED, OFFERED
from playbench.lab.choices.naming import Subject
from playbench.lab.choices.trials import Numbers

_DISPOSALS: Final = ("bank", "burn", "discard", "dump", "pass", "scrap", "sell", "trash")
_PURCHASES: Final = ("buy", "hire", "purchase", "recruit")
_OFTEN_TOGETHER: Final = 0.1


def gateways_among(subjects: Sequence[Subject], figures: Numbers) -> set[Subject]:
    """A row's is the move that pays its price, or else the one that first offers it in the most games.

    One that is never offered has its table's usual.
    """
    by_row: dict[object, list[Subject]] = {}
    for subject in (one for one in subjects if one.row and not one.row.is_left_out):
        by_row.setdefault(subject.row, []).append(subject)
    totals = figures.sum(axis=0)
    offered = [own for own in by_row.values() if any(totals[one.number, OFFERED] for one in own)]
    earliest = [_earliest(own, figures) for own in offered]
    in_earnest = {family: _in_earnest(family, offered, figures) for family in {one.family for one in earliest}}
    gateways = {
        _purchase(own, totals) or next((one for one in own if one.family == in_earnest[first.family]), first)
        for own, first in zip(offered, earliest, strict=True)
    }
    votes = Counter(one.family for one in gateways)
    for own in (own for own in by_row.values() if not any(totals[one.number, [OFFERED, FORCED]].any() for one in own)):
        gateways |= {one for one in [max(own, key=lambda one: votes[one.family])] if votes[one.family]}
    return gateways


def _purchase(own: Sequence[Subject], totals: Numbers) -> Subject | None:
    """A card may also come free, as in an opening hand, but that says nothing of its price."""
    priced = (one for one in own if one.row and one.row.cost and totals[one.number, OFFERED])
    return next((one for one in priced if one.move in _PURCHASES), None)


def _earliest(own: Sequence[Subject], figures: Numbers) -> Subject:
    firsts = figures[:, [one.number for one in own], FIRST_OFFER].T
    firsts[firsts == 0] = np.inf
    return own[int(np.argmax(np.sum(np.isfinite(firsts) & (firsts == firsts.min(axis=0)), axis=1)))]


def _in_earnest(family: int, rows: Sequence[Sequence[Subject]], figures: Numbers) -> int:
    """Where a card may be played or thrown in for coins, it is the move that is less often allowed that uses it."""
    ties: dict[int, list[float]] = {}
    offers, kinds = Counter[int](), dict[int, str]()
    for own in rows:
        for first in (figures[:, one.number, FIRST_OFFER] for one in own if one.family == family):
            for other in own if first.any() else ():
                ties.setdefault(other.family, []).append(
                    float(np.mean((figures[:, other.number, FIRST_OFFER] == first)[first > 0]))
                )
                offers[other.family] += int(figures[:, other.number, OFFERED].sum())
                kinds[other.family] = other.move or ""
    together = [one for one, shares in ties.items() if median(shares) > _OFTEN_TOGETHER]
    return min(together, key=lambda one: (kinds[one].startswith(_DISPOSALS), offers[one]), default=family)
