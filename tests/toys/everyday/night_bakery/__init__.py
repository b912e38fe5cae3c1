"""Night Bakery. All the numbers live in data/cards.csv, so balance it there.

The effect column is "verb argument", with semicolons between several effects.
"""

from functools import cached_property

from playbench.kit import Design, Game, Hidden, Move, Private, Public, Record, Row, Settings
from playbench.kit import per_seat, setting, table


class CardRow(Row):
    type: str = setting(..., "Bread, Cake, Staff, Tool or Waste.")
    cost: int = setting(..., "Price in coins.", 0, 12)
    start: int = setting(0, "Copies in each starting deck.", 0, 10)
    supply: int = setting(..., "Copies in the market.", 0, 20)
    coins: int = setting(0, "Coins when played.", 0, 9)
    stars: int = setting(0, "Points at the end.", -5, 12)
    effect: str = setting("", "What it does.")


class Rules(Settings):
    hand_size: int = setting(5, "Cards drawn each night.", 3, 7)
    nights: int = setting(12, "Rounds in a game.", 5, 20)
    coin_rate: float = setting(0.25, "Share of unspent coins that you keep.", 0.0, 1.0)
    cards: tuple[CardRow, ...] = table("The card sheet.", 30)

    @cached_property
    def lookup(self) -> dict[str, CardRow]:
        return {row.name: row for row in self.cards}


class Play(Move, text="play {card}"):
    card: str


class Buy(Move, text="buy {card}"):
    card: str


class CloseShop(Move, text="close the shop"):
    pass


class Baker(Record):
    deck: Hidden[list[str]]
    hand: Private[list[str]]
    counter: Public[list[str]]
    discards: Public[list[str]]
    owned: Public[dict[str, int]]
    coins: Public[int]


def parse(cell):
    steps = []
    for part in cell.split(";"):
        if part.strip():
            verb, argument = part.strip().split(" ", 1)
            steps.append((verb.lower(), argument))
    return steps


class NightBakery(Game[Rules]):
    moves = (Play, Buy, CloseShop)

    players: list[Baker] = per_seat()
    market: Public[dict[str, int]]
    buys: Public[int]

    def setup(self):
        self.market = {row.name: row.supply for row in self.settings.cards}
        self.buys = 1
        for baker in self.players:
            baker.owned = {row.name: row.start for row in self.settings.cards}
            for row in self.settings.cards:
                baker.discards += [row.name] * row.start
            self.draw(baker, self.settings.hand_size)

    def draw(self, baker, count):
        for _ in range(count):
            if not baker.deck:
                baker.deck, baker.discards = baker.discards, []
                self.shuffler.shuffle(baker.deck)
            if baker.deck:
                baker.hand.append(baker.deck.pop())

    def gain(self, baker, name):
        if self.market.get(name, 0) > 0:
            self.market[name] -= 1
            baker.owned[name] += 1
            baker.discards.append(name)

    def countif(self, names, card_type):
        return sum(1 for name in names if self.settings.lookup[name].type == card_type)

    def legal_moves(self, seat):
        baker, sheet = self.players[seat], self.settings.lookup
        options = [Play(n) for n in sorted(set(baker.hand)) if sheet[n].type not in ("Cake", "Waste")]
        if self.buys:
            options += [Buy(n) for n, left in self.market.items() if left and 0 < sheet[n].cost <= baker.coins]
        return options + [CloseShop()]

    def apply(self, seat, move):
        baker, sheet = self.players[seat], self.settings.lookup
        if isinstance(move, Play):
            baker.hand.remove(move.card)
            baker.counter.append(move.card)
            baker.coins += sheet[move.card].coins
            for verb, argument in parse(sheet[move.card].effect):
                if verb == "draw":
                    self.draw(baker, int(argument))
                elif verb == "buy":
                    self.buys += int(argument)
                elif verb == "bonus":
                    baker.coins += self.countif(baker.counter, argument)
                elif verb == "give":
                    self.gain(self.players[(seat + 1) % self.seat_count], argument)
                elif verb == "scrap":
                    junk = next((n for n in baker.hand if sheet[n].type == argument), None)
                    if junk is not None:
                        baker.hand.remove(junk)
                        baker.owned[junk] -= 1
        elif isinstance(move, Buy):
            baker.coins -= sheet[move.card].cost
            self.buys -= 1
            self.gain(baker, move.card)
            self.announce(f"Baker {seat + 1} buys {move.card} ({sheet[move.card].type.lower()}).")
        else:
            baker.discards.extend(baker.counter + baker.hand)
            baker.counter, baker.hand = [], []
            baker.coins = round(baker.coins * self.settings.coin_rate)
            self.buys = 1
            self.draw(baker, self.settings.hand_size)
            self.over = self.turns + 1 >= self.settings.nights * self.seat_count
            self.end_turn()

    def guess(self, seat, dice):
        for owner, baker in enumerate(self.players):
            held = len(baker.hand)
            seen = baker.counter + baker.discards + (baker.hand if owner == seat else [])
            rest = [n for n, copies in baker.owned.items() for _ in range(copies - seen.count(n))]
            dice.shuffle(rest)
            if owner != seat:
                baker.hand, rest = rest[:held], rest[held:]
            baker.deck = rest

    def score(self, seat):
        names = [n for n, copies in self.players[seat].owned.items() for _ in range(copies)]
        rows = [self.settings.lookup[n] for n in names]
        extra = [self.countif(names, arg) for row in rows for verb, arg in parse(row.effect) if verb == "showcase"]
        return sum(row.stars for row in rows) + sum(extra)


design = Design(name="night-bakery", title="Night Bakery", rules=NightBakery, players=(2, 4))
