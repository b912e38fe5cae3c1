# Drystone Moor
#
# Each turn, build a wall on an open square or put one of your sheep on it.
# Walls cut the moor into fields. As soon as a field is small enough it is
# settled: whoever has the most sheep there owns it (nobody, on a tie), and it
# is closed to further play. Squares are worth 1, and squares with a spring 3.
# The game ends when there is no open square left.

from collections import Counter, deque

from playbench.kit import Design, Game, Move, Public, Settings, setting

Square = tuple[int, int]
NOBODY = -1


class Rules(Settings):
    size: int = setting(7, "Squares along a side of the moor.", 5, 9)
    flock: int = setting(5, "Sheep for each farmer.", 3, 8)
    small: int = setting(8, "Largest field that gets settled.", 4, 12)


class Wall(Move, text="wall at {x},{y}"):
    x: int
    y: int


class Graze(Move, text="sheep at {x},{y}"):
    x: int
    y: int


def neighbours(square):
    x, y = square
    return [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]


def flood(start, land):
    found = {start}
    queue = deque([start])
    while queue:
        for other in neighbours(queue.popleft()):
            if other in land and other not in found:
                found.add(other)
                queue.append(other)
    return found


def split_into_fields(land):
    remaining = set(land)
    fields = []
    while remaining:
        region = flood(min(remaining), remaining)
        fields.append(region)
        remaining -= region
    return fields


class Drystone(Game[Rules]):
    moves = (Wall, Graze)

    moor: Public[set[Square]]  # neither walled nor settled
    walls: Public[set[Square]]
    springs: Public[set[Square]]
    sheep: Public[dict[Square, int]]
    owner: Public[dict[Square, int]]

    def setup(self):
        n = self.settings.size
        squares = [(x, y) for x in range(n) for y in range(n)]
        self.moor = set(squares)
        self.shuffler.shuffle(squares)
        self.springs = set(squares[: n - 2])
        self.walls = set()
        self.sheep = {}
        self.owner = {}

    def open_squares(self):
        return sorted(self.moor - self.sheep.keys())

    def legal_moves(self, seat):
        squares = self.open_squares()
        options = [Wall(x, y) for x, y in squares]
        if list(self.sheep.values()).count(seat) < self.settings.flock:
            options += [Graze(x, y) for x, y in squares]
        return options

    def apply(self, seat, move):
        square = move.x, move.y
        if isinstance(move, Wall):
            self.moor.discard(square)
            self.walls.add(square)
        else:
            self.sheep[square] = seat

        for region in split_into_fields(self.moor):
            full = all(sq in self.sheep for sq in region)
            if full or len(region) <= self.settings.small:
                self.settle(region)

        self.over = not self.open_squares()
        self.end_turn()

    def settle(self, region):
        ranking = Counter(self.sheep[sq] for sq in region if sq in self.sheep).most_common(2)
        if not ranking or (len(ranking) == 2 and ranking[0][1] == ranking[1][1]):
            winner = NOBODY
            self.announce("A field of %d goes to the thistles." % len(region))
        else:
            winner = ranking[0][0]
            self.announce("Seat %d settles a field of %d." % (winner, len(region)))
        self.owner.update({sq: winner for sq in sorted(region)})
        self.moor -= region

    def score(self, seat):
        return sum(3 if sq in self.springs else 1 for sq, who in self.owner.items() if who == seat)


design = Design(name="drystone", title="Drystone Moor", rules=Drystone, players=(2, 4))
