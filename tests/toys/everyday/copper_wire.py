"""Copper Wire: rival telegraph firms string lines between ten cities.

On your turn, raise money or string a line. A line costs its length, plus one
if it does not touch your own network. Lines score their length, your secret
contract pays if you join its two cities, and the longest route earns a bonus.
"""

from __future__ import annotations

import itertools
from collections import defaultdict

from playbench.kit import Design, Game, Move, Private, Public, Settings, setting

MAP = """
Ashby Brill 2;  Ashby Corve 3;  Ashby Dunmow 4;  Brill Corve 2;  Brill Elsing 3
Corve Dunmow 2; Corve Frome 3;  Corve Elsing 4;  Dunmow Garth 3; Dunmow Frome 2
Elsing Frome 1; Elsing Holt 3;  Frome Garth 2;   Frome Holt 4;   Frome Irby 3
Garth Irby 2;   Garth Jarrow 5; Holt Irby 1;     Holt Jarrow 3;  Irby Jarrow 2
"""

LINES: dict[frozenset[str], int] = {
    frozenset((a, b)): int(length)
    for row in MAP.strip().splitlines()
    for a, b, length in (entry.split() for entry in row.split(";"))
}
CITIES = sorted(set().union(*LINES))


class Network:
    """Some lines, seen as a graph."""

    def __init__(self, lines):
        self.links = defaultdict(list)
        for a, b in map(sorted, lines):
            self.links[a].append(b)
            self.links[b].append(a)

    def __contains__(self, city: str) -> bool:
        return bool(self.links.get(city))

    def joins(self, start: str, goal: str) -> bool:
        seen, stack = set(), [start]
        while stack:
            city = stack.pop()
            if city not in seen:
                seen.add(city)
                stack += self.links.get(city, [])
        return goal in seen

    @property
    def longest(self) -> int:
        """The longest route that visits no city twice."""

        def walk(city, visited):
            best = 0
            for other in self.links[city]:
                if other not in visited:
                    step = LINES[frozenset((city, other))]
                    best = max(best, step + walk(other, visited | {other}))
            return best

        return max((walk(city, {city}) for city in self.links), default=0)


class Firm:
    cash: Public[int]
    lines: Public[list[frozenset[str]]]
    contract: Private[tuple[str, str]]

    def __init__(self, cash, contract):
        self.cash = cash
        self.lines = []
        self.contract = contract

    def price(self, line) -> int:
        network = Network(self.lines)
        attached = not self.lines or any(city in network for city in line)
        return LINES[line] + (0 if attached else 1)


class Rules(Settings):
    weeks: int = setting(16, "The most turns each firm gets.", 8, 30)
    bonus: int = setting(7, "Points for the longest route.", 0, 15)
    fee: int = setting(6, "Points for a finished contract.", 2, 12)


class Raise(Move, text="raise money"):
    pass


class Wire(Move, text="string a line from {a} to {b}"):
    a: str
    b: str


class CopperWire(Game[Rules]):
    moves = (Raise, Wire)
    firms: list[Firm]
    turns_left: Public[int]

    def setup(self) -> None:
        pairs = [p for p in itertools.combinations(CITIES, 2) if frozenset(p) not in LINES]
        self.shuffler.shuffle(pairs)
        self.firms = [Firm(4 + seat, pairs.pop()) for seat in range(self.seat_count)]
        self.turns_left = self.settings.weeks * self.seat_count

    def free_lines(self) -> list[frozenset[str]]:
        taken = set(itertools.chain.from_iterable(f.lines for f in self.firms))
        return [line for line in LINES if line not in taken]

    def legal_moves(self, seat: int):
        firm = self.firms[seat]
        yield Raise()
        yield from (Wire(*sorted(ln)) for ln in self.free_lines() if firm.price(ln) <= firm.cash)

    def apply(self, seat: int, move) -> None:
        firm = self.firms[seat]
        if isinstance(move, Raise):
            takings = self.dice.roll(2, 3)
            firm.cash += takings
            self.announce(f"Firm {seat + 1} raises {takings} crowns.")
        else:
            line = frozenset({move.a, move.b})
            firm.cash -= firm.price(line)
            firm.lines.append(line)
        self.turns_left -= 1
        self.over = self.turns_left == 0 or not self.free_lines()
        self.end_turn()

    def score(self, seat: int) -> int:
        firm = self.firms[seat]
        networks = [Network(f.lines) for f in self.firms]
        points = sum(map(LINES.get, firm.lines))
        if networks[seat].joins(*firm.contract):
            points += self.settings.fee
        if 0 < networks[seat].longest == max(n.longest for n in networks):
            points += self.settings.bonus
        return points


design = Design(name="copper_wire", title="Copper Wire", rules=CopperWire, players=(2, 4))
