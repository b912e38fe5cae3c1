# GOAT COUNTRY
#
# Take a hex from the face-up row and lay it next to the map. You get a point
# for each neighbour of the same kind. Then you may put a goat on the new hex,
# if no goat lives in that region yet. Regions can join up later on.
# At the end, whoever has the most goats in a region scores its size, plus 2
# for every spring that touches it. Tied herds split the points.

from collections import deque

from playbench.kit import Design, Game, Hidden, Move, Public, Settings, setting

DIRECTIONS = [(1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1), (0, 1)]
TILE_MIX = {"meadow": 16, "scree": 14, "heather": 12, "pines": 10, "spring": 6}


def neighbours(pos):
    q, r = pos
    return [(q + dq, r + dr) for dq, dr in DIRECTIONS]


def region_at(land, start):
    seen = {start}
    todo = deque([start])
    while todo:
        here = todo.popleft()
        for there in neighbours(here):
            if there not in seen and land.get(there) == land[start]:
                seen.add(there)
                todo.append(there)
    return frozenset(seen)


class Rules(Settings):
    tiles: int = setting(10, "Tiles that each player lays.", 6, 13)
    goats: int = setting(4, "Goats for each player.", 2, 6)


class Lay(Move, text="lay {kind} at {pos}"):
    kind: str
    pos: tuple[int, int]


class Graze(Move, text="put a goat on it"):
    pass


class WalkOn(Move, text="walk on"):
    pass


class GoatCountry(Game[Rules]):
    moves = (Lay, Graze, WalkOn)

    land: Public[dict[tuple[int, int], str]]
    edge: Public[set[tuple[int, int]]]
    goats: Public[dict[tuple[int, int], int]]
    just_laid: Public[tuple[int, int] | None]
    row: Public[list[str]]
    points: Public[list[int]]
    bag: Hidden[list[str]]

    def setup(self):
        self.bag = []
        for kind, count in TILE_MIX.items():
            self.bag.extend([kind] * count)
        self.shuffler.shuffle(self.bag)
        self.row = self.bag[:3]
        del self.bag[:3]
        self.land = {(0, 0): "spring"}
        self.edge = set(neighbours((0, 0)))
        self.goats = {}
        self.just_laid = None
        self.points = [0] * self.seat_count

    def legal_moves(self, seat):
        if self.just_laid is not None:
            return [Graze(), WalkOn()]
        options = []
        for kind in sorted(set(self.row)):
            for pos in sorted(self.edge):
                options.append(Lay(kind, pos))
        return options

    def may_graze(self, seat, pos):
        if self.land[pos] == "spring":
            return False
        if list(self.goats.values()).count(seat) >= self.settings.goats:
            return False
        return region_at(self.land, pos).isdisjoint(self.goats)

    def apply(self, seat, move):
        if isinstance(move, Lay):
            self.row.remove(move.kind)
            if self.bag:
                self.row.append(self.bag.pop())
            self.land[move.pos] = move.kind
            self.edge.discard(move.pos)
            for pos in neighbours(move.pos):
                if pos not in self.land:
                    self.edge.add(pos)
                elif self.land[pos] == move.kind:
                    self.points[seat] += 1
            if self.may_graze(seat, move.pos):
                self.just_laid = move.pos
                return  # same player decides about the goat
        elif isinstance(move, Graze):
            self.goats[self.just_laid] = seat
            self.announce("A goat moves into the %s." % self.land[self.just_laid])

        self.just_laid = None
        if len(self.land) - 1 >= self.settings.tiles * self.seat_count:
            self.over = True
        else:
            self.end_turn()

    def score(self, seat):
        total = self.points[seat]
        for region in {region_at(self.land, pos) for pos in self.goats}:
            herds = [0] * self.seat_count
            for pos in region:
                if pos in self.goats:
                    herds[self.goats[pos]] += 1
            if herds[seat] == max(herds):
                springs = {n for p in region for n in neighbours(p) if self.land.get(n) == "spring"}
                total += (len(region) + 2 * len(springs)) // herds.count(herds[seat])
        return total


design = Design(name="goat_country", title="Goat Country", rules=GoatCountry, players=(2, 4))
