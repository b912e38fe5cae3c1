# Barn Sale - my first game!
# Everybody writes a secret bid for the thing on the table. Highest bid gets it.
# If it's a tie, the person with the least stuff gets it. Still a tie? Nobody does.

from playbench.kit import Commitment, Design, Game, Hidden, Move, Public, Record
from playbench.kit import Sealed, Settings, per_seat

START_MONEY = 20
BIGGEST_BID = 10

things = [
    "old clock",
    "cuckoo clock",
    "tiny clock",
    "rocking chair",
    "broken chair",
    "fancy chair",
    "oil lamp",
    "brass lamp",
    "ugly lamp",
    "fiddle",
    "mystery box",
]
worth = [4, 6, 3, 5, 1, 7, 3, 5, 2, 9, 0]


class Bid(Move, text="bid {amount}"):
    amount: int


class Player(Record):
    bid: Sealed[int]
    done: Commitment
    money: Public[int]
    stuff: Public[list]
    points: Public[int]


class BarnSale(Game[Settings]):
    moves = (Bid,)

    players: list[Player] = per_seat()
    barn: Hidden[list]
    for_sale: Public[str]
    already_seen: Public[list]

    def setup(self):
        self.barn = things.copy()
        self.shuffler.shuffle(self.barn)
        for i in range(len(self.players)):
            self.players[i].money = START_MONEY
        self.next_thing()

    def next_thing(self):
        self.for_sale = self.barn.pop(0)
        self.already_seen.append(self.for_sale)
        self.announce("Next up is the " + self.for_sale + "!")

    def may_move(self, seat):
        if self.players[seat].done == True:
            return False
        else:
            return True

    def legal_moves(self, seat):
        choices = []
        n = 0
        while n <= self.players[seat].money and n <= BIGGEST_BID:
            choices.append(Bid(n))
            n = n + 1
        return choices

    def apply(self, seat, move):
        self.players[seat].bid = move.amount
        self.players[seat].done = True
        for p in self.players:
            if not p.done:
                return

        bids = []
        for p in self.players:
            bids.append(p.bid)
        self.announce("The bids were " + str(bids))

        winner = None
        tie = False
        for i in range(len(bids)):
            if bids[i] == max(bids):
                if winner == None or len(self.players[i].stuff) < len(self.players[winner].stuff):
                    winner = i
                    tie = False
                elif len(self.players[i].stuff) == len(self.players[winner].stuff):
                    tie = True

        if tie or max(bids) == 0:
            self.announce("Nobody gets it.")
        else:
            value = worth[things.index(self.for_sale)]
            if self.for_sale == "mystery box":
                value = self.dice.roll(1, 10)
            self.players[winner].money -= bids[winner]
            self.players[winner].stuff.append(self.for_sale)
            self.players[winner].points += value
            self.announce("Player %d wins it, and it is worth %d." % (winner + 1, value))

        for p in self.players:
            p.bid = 0
            p.done = False
        self.turns += 1
        if self.barn == []:
            self.over = True
        else:
            self.round += 1
            self.next_thing()

    def guess(self, seat, dice):
        self.barn = [t for t in things if t not in self.already_seen]
        dice.shuffle(self.barn)

    def score(self, seat):
        me = self.players[seat]
        total = me.points + int(me.money / 3)
        # bonus for matching things
        for word in ["clock", "chair", "lamp"]:
            count = 0
            for thing in me.stuff:
                if word in thing:
                    count += 1
            if count == 2:
                total += 3
            if count == 3:
                total += 8
        return total


design = Design(name="barn-sale", title="Barn Sale", rules=BarnSale, players=(2, 5))
