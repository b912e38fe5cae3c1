"""What an onlooker can know of some zones, by brute force. It uses nothing of Playbench's.

A world gives the cards in each zone, bottom first. An action lists all that could follow from a world, each with what
every onlooker then notices. An onlooker keeps the worlds in which it would have noticed just what it did.
"""

from dataclasses import dataclass
from itertools import permutations

SEATS = (0, 1, 2)
SPECTATOR = -1
ONLOOKERS = (*SEATS, SPECTATOR)


@dataclass(frozen=True)
class Place:
    name: str
    owner: int | None
    viewers: frozenset
    is_ordered: bool = True
    may_be_shown: bool = True


def _own(seat):
    only, others = frozenset([seat]), frozenset(SEATS) - {seat}
    yield Place("hand", seat, only, is_ordered=False)
    yield Place("stash", seat, only, is_ordered=False, may_be_shown=False)
    yield Place("row", seat, only)
    yield Place("rack", seat, others)


PLACES = (
    Place("deck", None, frozenset()),
    Place("reserve", None, frozenset(), may_be_shown=False),
    Place("bag", None, frozenset(), may_be_shown=False),
    Place("discards", None, frozenset(ONLOOKERS), may_be_shown=False),
    *(place for seat in SEATS for place in _own(seat)),
)
DECK, RESERVE, BAG, DISCARDS = range(4)
HANDS = [at for at, place in enumerate(PLACES) if place.name == "hand"]


def changed(world, cards_by_zone):
    cards = (cards_by_zone.get(at, old) for at, old in enumerate(world))
    return tuple(own if place.is_ordered else "".join(sorted(own)) for place, own in zip(PLACES, cards, strict=True))


def first_worlds():
    empty = ("",) * len(PLACES)
    for order in set(permutations("AABBCD")):
        yield changed(empty, {DECK: "".join(order[3:]), **dict(zip(HANDS, order, strict=False))})


def in_sight(world, onlooker):
    return tuple(cards if onlooker in place.viewers else len(cards) for place, cards in zip(PLACES, world, strict=True))


def _nothing(_onlooker):
    return None


def shuffle(world, zone):
    for order in set(permutations(world[zone])):
        yield changed(world, {zone: "".join(order)}), _nothing


def move_at(world, source, target, at, is_underneath):
    """Who sees either zone sees the card, by looking before and after."""
    card, rest = world[source][at], world[source][:at] + world[source][at + 1 :]
    world = changed(world, {source: rest})
    yield changed(world, {target: card + world[target] if is_underneath else world[target] + card}), _nothing


def move_any(world, source, target, is_underneath):
    """From a hand, or from a deck that is shuffled as it is searched."""
    for mixed, _ in shuffle(world, source) if PLACES[source].is_ordered else [(world, None)]:
        for at in range(len(mixed[source])):
            yield from move_at(mixed, source, target, at, is_underneath)


def deal(world, source, target, is_underneath):
    if source == DECK and not world[DECK]:
        world = changed(world, {DECK: world[DISCARDS], DISCARDS: ""})
        yield from move_any(world, source, target, is_underneath)
    elif source == BAG:
        yield from move_any(world, source, target, is_underneath)
    else:
        yield from move_at(world, source, target, len(world[source]) - 1, is_underneath)


def move_all(world, source, target):
    """A hand is put down in an order that its owner knows, and others only if they see it."""
    is_blind = not PLACES[source].is_ordered and PLACES[target].is_ordered
    for order in set(permutations(world[source])) if is_blind else [world[source]]:
        after = changed(world, {source: "", target: world[target] + "".join(order)})
        yield after, dict.fromkeys(PLACES[source].viewers, "".join(order)).get


def pass_on(world, zones):
    yield changed(world, {zone: world[zones[at - 1]] for at, zone in enumerate(zones)}), _nothing


def show(world, zone, onlookers, first, end):
    yield world, lambda onlooker: world[zone][first:end] if onlooker in onlookers else None


def show_any(world, zone, onlookers):
    for card in set(world[zone]):
        yield world, lambda onlooker, card=card: card if onlooker in onlookers else None


class Knowledge:
    def __init__(self, onlooker, truth):
        self.onlooker, self.history = onlooker, [in_sight(truth, onlooker)]
        self.worlds = {world for world in first_worlds() if in_sight(world, onlooker) == self.history[0]}

    def follow(self, action, truth, noticed):
        self.history.append(news := (in_sight(truth, self.onlooker), noticed))
        self.worlds = {
            after
            for world in self.worlds
            for after, notice in action(world)
            if (in_sight(after, self.onlooker), notice(self.onlooker)) == news
        }
        assert truth in self.worlds, "the zones did what the model cannot"
