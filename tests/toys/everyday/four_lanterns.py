"""Four Lanterns: make the best four from three in hand and three on the table.

As each table card is lit, everyone still in names a stake or bows out. The best
hand takes the pot, but each winner's share is capped by their own stake.
"""

from collections import Counter, namedtuple
from functools import partial, reduce
from itertools import chain, combinations, product
from operator import attrgetter

from playbench.kit import Design, Game, Hidden, Move, Private, Public, Settings, setting

Card = namedtuple("Card", "rank colour")
DECK = tuple(Card(*pair) for pair in product(range(1, 10), ("red", "jade", "gold", "blue")))

ranks = lambda cards: sorted(map(attrgetter("rank"), cards), reverse=True)
shape = lambda cards: tuple(sorted(Counter(ranks(cards)).values(), reverse=True))


def has_shape(wanted, cards):
    return shape(cards) == wanted


def is_ladder(cards):
    values = ranks(cards)
    return all(a - b == 1 for a, b in zip(values, values[1:]))


def colours(count):
    return lambda cards: len({card.colour for card in cards}) == count


def both(*tests):
    return lambda cards: all(test(cards) for test in tests)


HANDS = (
    ("embers", lambda cards: True),
    ("twins", partial(has_shape, (2, 1, 1))),
    ("double twins", partial(has_shape, (2, 2))),
    ("ladder", is_ladder),
    ("triplets", partial(has_shape, (3, 1))),
    ("glow", colours(1)),
    ("rainbow ladder", both(is_ladder, colours(4))),
    ("beacon", both(is_ladder, colours(1))),
    ("festival", partial(has_shape, (4,))),
)


def strength(cards):
    level = max(i for i, (_, test) in enumerate(HANDS) if test(cards))
    groups = sorted(Counter(ranks(cards)).items(), key=lambda kv: (-kv[1], -kv[0]))
    return (level, *(rank for rank, _ in groups))


def best(cards):
    return max(map(strength, combinations(cards, 4)))


def cut(cards, sizes):
    def step(acc, size):
        heaps, rest = acc
        return heaps + [rest[:size]], rest[size:]

    return reduce(step, sizes, ([], list(cards)))


def settle(stakes, winners):
    cap = max(stakes[w] for w in winners)
    lost = [0 if s in winners else min(stake, cap) for s, stake in enumerate(stakes)]
    share, odd = divmod(sum(lost), len(winners))
    return [share + (odd if s == winners[0] else 0) if s in winners else -loss for s, loss in enumerate(lost)]


class Rules(Settings):
    deals: int = setting(6, "Deals in a game.", 1, 12)
    chips: int = setting(60, "Starting chips. You may go into debt.", 10, 200)


class Stake(Move, text="stake {chips}"):
    chips: int


class BowOut(Move, text="bow out"):
    pass


class FourLanterns(Game[Rules]):
    moves = (Stake, BowOut)

    hands: Private[list[list[Card]]]
    deck: Hidden[list[Card]]
    lit: Public[list[Card]]
    chips: Public[list[int]]
    stakes: Public[list[int]]
    folded: Public[set[int]]
    queue: Public[list[int]]
    dealt: Public[int]

    def setup(self):
        self.chips = [self.settings.chips] * self.seat_count
        self.deal()

    def still_in(self):
        order = sorted(range(self.seat_count), key=lambda s: (s - self.dealt) % self.seat_count)
        return list(filter(lambda s: s not in self.folded, order))

    def deal(self):
        cards = list(DECK)
        self.shuffler.shuffle(cards)
        self.hands, self.deck = cut(cards, [3] * self.seat_count)
        self.lit, self.folded, self.stakes = [], set(), [1] * self.seat_count
        self.light()

    def light(self):
        self.lit = [*self.lit, self.deck.pop()]
        self.active, *self.queue = self.still_in()

    def legal_moves(self, seat):
        behind = max(self.stakes) - self.stakes[seat]
        return [BowOut(), *map(Stake, range(min(behind, 3), 4))]

    def apply(self, seat, move):
        if isinstance(move, BowOut):
            self.folded |= {seat}
        else:
            self.stakes[seat] += move.chips
        self.turns += 1
        if len(self.still_in()) == 1:
            self.pay(self.still_in())
        elif self.queue:
            self.active, *self.queue = self.queue
        elif len(self.lit) < 3:
            self.light()
        else:
            shown = {s: best(self.hands[s] + self.lit) for s in self.still_in()}
            top = max(shown.values())
            self.announce(", ".join(f"seat {s} has {HANDS[v[0]][0]}" for s, v in shown.items()))
            self.pay([s for s, value in shown.items() if value == top])

    def pay(self, winners):
        self.chips = list(map(sum, zip(self.chips, settle(self.stakes, winners))))
        self.dealt += 1
        self.over = self.dealt == self.settings.deals
        if not self.over:
            self.round += 1
            self.deal()

    def guess(self, seat, dice):
        unseen = sorted(set(DECK) - set(chain(self.hands[seat], self.lit)))
        dice.shuffle(unseen)
        others, self.deck = cut(unseen, [3] * (self.seat_count - 1))
        self.hands = others[:seat] + [self.hands[seat]] + others[seat:]

    def score(self, seat):
        return self.chips[seat]


design = Design(name="four-lanterns", title="Four Lanterns", rules=FourLanterns, players=(2, 5))
