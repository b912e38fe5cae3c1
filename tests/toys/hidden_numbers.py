"""Drawing always wins and staying ties, but nothing says what the deck may hold."""

from playbench.kit import Design, Game, Hidden, Move, Public, Settings, per_seat, up_to


class Pick(Move, text="{draws:draw|stay}"):
    draws: bool


class G(Game[Settings]):
    moves = (Pick,)
    deck: Hidden[list[int]] = up_to(3)
    points: Public[list[int]] = per_seat()

    def setup(self):
        for n in (7, 8, 9):
            self.deck.append(n)
        self.shuffler.shuffle(self.deck)
        self.points[1] = 5

    def legal_moves(self, seat):
        yield Pick(True)
        yield Pick(False)

    def apply(self, seat, move):
        match move:
            case Pick(draws):
                self.points[0] = self.deck.pop() if draws else 5
        self.over = True

    def score(self, seat):
        return self.points[seat]


design = Design(name="nopiece", title="No piece", rules=G, players=(2, 2))
