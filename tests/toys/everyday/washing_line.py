# Washing Line - get all your laundry hung up before the rain comes!
# Match the colour or the face of the last card. You can also hang a number that
# is exactly one higher, in any colour. Can't or won't? Take a card.
#   tangle = skip, gust = reverse, puddle = draw two (these stack), bleach = wild
# When the basket runs out it gets refilled and a cloud turns up. Enough clouds
# and it rains: everybody is stuck with what they are holding.

from playbench.kit import Design, Game, Hidden, Move, Private, Public, Settings, setting

COLOURS = "red blue green yellow".split()
FACES = list("1234567") + ["tangle", "gust", "puddle"]
PENALTY = dict(tangle=10, gust=10, puddle=12, bleach=15)
MAX_MOVES = 300  # it gets dark eventually


def face(card):
    return card.split()[-1]


def cost(card):
    return int(face(card)) if face(card).isdigit() else PENALTY[face(card)]


class Rules(Settings):
    hand: int = setting(6, "Cards dealt to each player.", 3, 8)
    clouds: int = setting(2, "Clouds it takes to rain.", 1, 3)


class Hang(Move, text="hang {card}"):
    card: str


class Bleach(Move, text="bleach and call {colour}"):
    colour: str


class Take(Move, text="take {count} from the basket"):
    count: int = 1


class WashingLine(Game[Rules]):
    moves = (Hang, Bleach, Take)
    hands: Private[list[list[str]]]
    basket: Hidden[list[str]]
    line: Public[list[str]]
    colour: Public[str]
    wind: Public[int]
    owed: Public[int]
    clouds: Public[int]
    made: Public[int]

    def setup(self):
        cards = 2 * ["{} {}".format(c, f) for c in COLOURS for f in FACES] + 4 * ["bleach"]
        self.shuffler.shuffle(cards)
        first = next(c for c in cards if face(c).isdigit())
        cards.remove(first)
        n = self.settings.hand
        self.hands = [cards[i * n : (i + 1) * n] for i in range(self.seat_count)]
        self.basket = cards[n * self.seat_count :]
        self.line = [first]
        self.colour, _ = first.split()
        self.wind = 1
        self.owed = self.clouds = self.made = 0

    def fits(self, card):
        mine, top = face(card), face(self.line[-1])
        if self.owed:
            return mine == "puddle"
        if mine.isdigit() and top.isdigit() and int(mine) == int(top) + 1:
            return True
        return mine in (top, "bleach") or card.startswith(self.colour)

    def legal_moves(self, seat):
        out = []
        for card in filter(self.fits, sorted(set(self.hands[seat]))):
            out += [Bleach(c) for c in COLOURS] if card == "bleach" else [Hang(card)]
        return out + [Take(count=self.owed or 1)]

    def take(self, hand, count):
        for _ in range(count):
            if not self.basket:
                self.clouds += 1
                self.announce("A cloud rolls in" + "!" * self.clouds)
                *self.basket, top = self.line
                self.line = [top]
                self.shuffler.shuffle(self.basket)
                if self.clouds >= self.settings.clouds or not self.basket:
                    self.over = True
                    return
            hand.append(self.basket.pop())

    def apply(self, seat, move):
        hand = self.hands[seat]
        steps = 1
        if type(move) is Take:
            self.take(hand, move.count)
            self.owed = 0
        else:
            card = getattr(move, "card", "bleach")
            hand.remove(card)
            self.line.append(card)
            self.colour = move.colour if card == "bleach" else card.split()[0]
            if card.endswith("tangle"):
                steps = 2
            elif card.endswith("gust"):
                self.wind *= -1
            elif card.endswith("puddle"):
                self.owed += 2
            if len(hand) == 1:
                self.announce(f"Player {seat + 1} is down to one sock!")

        self.made += 1
        if not hand or self.made >= MAX_MOVES:
            self.over = True
        self.active = (seat + steps * self.wind) % self.seat_count

    def score(self, seat):
        return -sum(cost(c) for c in self.hands[seat])


design = Design(name="washing_line", title="Washing Line", rules=WashingLine, players=(2, 6))
