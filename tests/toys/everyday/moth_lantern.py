"""Moth Lantern: three nights of sketching moths. Keep one card, pass the rest.

Picks stay secret until everybody has chosen. Packs go left, right, then left.
Sketches last the whole game, and the brightest garden each night wins a prize.
"""

from collections import Counter
from itertools import groupby, product
from typing import NamedTuple

from playbench.kit import Design, Game, Hidden, Move, Private, Public, Settings, setting

FAMILIES = ("hawk", "tiger", "ermine", "plume")
NIGHTS = 3


class Card(NamedTuple):
    family: str
    size: int

    def __str__(self):
        return f"{self.family} {self.size}"


def sizes(cards, family):
    return sorted(size for fam, size in cards if fam == family)


def hawks(cards):
    """Hawks swarm: 1, 3, 6, 10, 15, 21, and no more."""
    n = min(len(sizes(cards, "hawk")), 6)
    return n * (n + 1) // 2


def tigers(cards):
    """Seven for two tigers of one size, one for a loner."""
    counts = Counter(sizes(cards, "tiger"))
    return sum(7 * (n // 2) + n % 2 for n in counts.values())


def ermines(cards):
    """Four for each card in your longest run of sizes."""
    distinct = sorted(set(sizes(cards, "ermine")))
    runs = groupby(enumerate(distinct), key=lambda pair: pair[1] - pair[0])
    return 4 * max((len(list(run)) for _, run in runs), default=0)


def plumes(cards):
    """Face value, but the biggest one flies off."""
    return sum(sizes(cards, "plume")[:-1])


def variety(cards):
    """Three for every set of all four families."""
    return 3 * min(len(sizes(cards, family)) for family in FAMILIES)


SCORERS = [hawks, tigers, ermines, plumes, variety]


class Rules(Settings):
    pack: int = setting(6, "Cards in a fresh pack.", 4, 8)
    prize: int = setting(6, "Points shared by the brightest gardens each night.", 0, 12)


class Keep(Move, text="keep {card}"):
    card: Card


class MothLantern(Game[Rules]):
    moves = (Keep,)
    deck: Hidden[list[Card]]
    packs: Private[list[list[Card]]]
    picks: Private[list[Card | None]]
    albums: Public[list[list[Card]]]
    prizes: Public[list[int]]
    night: Public[int]

    def setup(self):
        self.deck = [Card(*c) for c in product(FAMILIES, range(1, 6))] * 5
        self.deck += [Card("lantern", n) for n in (1, 2, 2, 3)] * 5
        self.shuffler.shuffle(self.deck)
        self.albums = [[] for _ in range(self.seat_count)]
        self.picks = [None] * self.seat_count
        self.prizes = [0] * self.seat_count
        self.night = 0
        self.nightfall()

    def nightfall(self):
        self.night += 1
        self.packs = [sorted(self.deck.pop() for _ in range(self.settings.pack)) for _ in range(self.seat_count)]

    def legal_moves(self, seat):
        return [Keep(card) for card in dict.fromkeys(self.packs[seat])]

    def apply(self, seat, move):
        self.packs[seat].remove(move.card)
        self.picks[seat] = move.card
        if None not in self.picks:
            self.reveal()
        self.end_turn()

    def reveal(self):
        self.announce("Kept: " + ", ".join(map(str, self.picks)))
        for album, card in zip(self.albums, self.picks):
            album.append(card)
        self.picks = [None] * self.seat_count
        cut = -1 if self.night % 2 else 1
        self.packs = self.packs[cut:] + self.packs[:cut]
        if not any(self.packs):
            self.dawn()

    def dawn(self):
        glow = [sum(sizes(album, "lantern")) for album in self.albums]
        brightest = [s for s, g in enumerate(glow) if g == max(glow) > 0]
        for s in brightest:
            self.prizes[s] += self.settings.prize // len(brightest)
        self.albums = [[c for c in album if c.family != "lantern"] for album in self.albums]
        if self.night < NIGHTS:
            self.nightfall()
        else:
            self.over = True

    def score(self, seat):
        return self.prizes[seat] + sum(rule(self.albums[seat]) for rule in SCORERS)


design = Design(name="moth_lantern", title="Moth Lantern", rules=MothLantern, players=(2, 5))
