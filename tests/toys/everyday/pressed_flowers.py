"""Pressed Flowers.

On your turn pick a card from the meadow or the basket, press as many pages as
you like, then toss a card in the basket. A page is three or four cards: all of
one month, or one flower in consecutive months. The game stops when a hand or
the meadow is empty, or after twenty turns each. Unpressed cards cost a point.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import combinations, product

from playbench.kit import Design, Game, Hidden, Move, Private, Public, Settings, setting

FLOWERS = ["aster", "clover", "iris", "poppy", "tansy"]
TURNS_EACH = 20


@dataclass(frozen=True, order=True)
class Card:
    flower: str
    month: int

    def __str__(self):
        return f"{self.flower}-{self.month}"


@dataclass
class Collector:
    hand: Private[list[Card]] = field(default_factory=list)
    album: Public[list[tuple[Card, ...]]] = field(default_factory=list)


class Rules(Settings):
    hand: int = setting(8, "Cards dealt to each collector.", 6, 9)


class Pick(Move, text="pick from the {source}"):
    source: str


class Press(Move, text="press {cards}"):
    cards: tuple[Card, ...]


class Toss(Move, text="toss {card}"):
    card: Card


def possible_pages(hand):
    """Yield every page that can be made out of these cards."""
    by_month = defaultdict(list)
    for card in sorted(hand):
        by_month[card.month].append(card)
    held = set(hand)
    for size in (3, 4):
        for group in by_month.values():
            yield from combinations(group, size)
        for first in sorted(hand):
            run = tuple(Card(first.flower, first.month + step) for step in range(size))
            if held.issuperset(run):
                yield run


def page_value(page):
    is_run = len({card.flower for card in page}) == 1
    return len(page) ** 2 + (2 if is_run else 0)


class PressedFlowers(Game[Rules]):
    moves = (Pick, Press, Toss)

    players: list[Collector]
    meadow: Hidden[list[Card]]
    basket: Public[list[Card]]
    has_picked: Public[bool]
    turns_left: Public[int]

    def setup(self):
        self.meadow = [Card(f, m) for f, m in product(FLOWERS, range(1, 13))]
        self.shuffler.shuffle(self.meadow)
        self.players = [
            Collector(hand=sorted(self.meadow.pop() for _ in range(self.settings.hand))) for _ in range(self.seat_count)
        ]
        self.basket = [self.meadow.pop()]
        self.has_picked = False
        self.turns_left = TURNS_EACH * self.seat_count

    def legal_moves(self, seat):
        if not self.has_picked:
            yield Pick("meadow")  # never empty when a turn starts
            if self.basket:
                yield Pick("basket")
            return
        hand = self.players[seat].hand
        for page in possible_pages(hand):
            yield Press(page)
        for card in hand:
            yield Toss(card)

    def apply(self, seat, move):
        me = self.players[seat]
        match move:
            case Pick(source=source):
                pile = self.meadow if source == "meadow" else self.basket
                me.hand.append(pile.pop())
                me.hand.sort()
                self.has_picked = True
            case Press(cards=cards):
                me.hand = [card for card in me.hand if card not in cards]
                me.album.append(cards)
                self.announce(f"A new page: {', '.join(map(str, cards))}.")
            case Toss(card=card):
                me.hand.remove(card)
                self.basket.append(card)
                self.has_picked = False
                self.turns_left -= 1
                self.over = not self.meadow or self.turns_left == 0
                self.end_turn()
        if not me.hand:
            self.announce(f"Seat {seat} has no flowers left and closes the album.")
            self.over = True

    def score(self, seat):
        me = self.players[seat]
        return sum(map(page_value, me.album)) - len(me.hand)


design = Design(name="pressed_flowers", title="Pressed Flowers", rules=PressedFlowers, players=(2, 4))
