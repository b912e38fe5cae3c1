"""Ferrymen: promise how many crossings you will make, then make them.

Everybody bids once. The first player to make the highest bid is the pilot,
names trumps and leads. Follow suit if you can. An exact bid scores 5 plus 2 a
trick (the pilot gets 3 more); a miss costs 1 for each trick you were out
(the pilot pays double). Each deal is one card shorter than the last.
"""

from playbench.kit import Design, Game, Hidden, Move, Private, Public, Settings, setting

SUITS = ("oars", "ropes", "lamps", "bells")
RANKS = range(1, 11)


class Rules(Settings):
    hand: int = setting(7, "Cards in the first deal.", 5, 8)
    deals: int = setting(3, "Deals in a game.", 1, 4)


class Bid(Move, text="promise {tricks}"):
    tricks: int


class NameTrumps(Move, text="make {suit} trumps"):
    suit: str


class Play(Move, text="play the {rank} of {suit}"):
    suit: str
    rank: int


class Ferrymen(Game[Rules]):
    moves = (Bid, NameTrumps, Play)

    hands: Private[list[list[tuple[str, int]]]]
    undealt: Hidden[list[tuple[str, int]]]
    phase: Public[str]
    deal_number: Public[int]
    bids: Public[dict[int, int]]
    pilot: Public[int | None]
    trumps: Public[str | None]
    trick: Public[list[tuple[int, tuple[str, int]]]]
    won: Public[list[int]]
    points: Public[list[int]]

    def setup(self):
        self.points = [0] * self.seat_count
        self.deal_number = 0
        self.deal()

    def deal(self):
        deck = [(suit, rank) for suit in SUITS for rank in RANKS]
        self.shuffler.shuffle(deck)
        size = self.settings.hand - self.deal_number
        self.hands = [sorted(deck[i * size : (i + 1) * size]) for i in range(self.seat_count)]
        self.undealt = deck[size * self.seat_count :]
        self.bids = {}
        self.pilot = self.trumps = None
        self.trick = []
        self.won = [0] * self.seat_count
        self.phase = "bidding"
        self.active = self.deal_number % self.seat_count

    def legal_moves(self, seat):
        hand = self.hands[seat]
        if self.phase == "bidding":
            return [Bid(n) for n in range(len(hand) + 1)]
        if self.phase == "trumps":
            return [NameTrumps(suit) for suit in SUITS]
        if self.trick:
            _, (led, _) = self.trick[0]
            hand = [card for card in hand if card[0] == led] or hand
        return [Play(*card) for card in hand]

    def apply(self, seat, move):
        if isinstance(move, Bid):
            self.bids[seat] = move.tricks
            if len(self.bids) < self.seat_count:
                self.end_turn()
            else:
                # bids are kept in the order made, so the earlier bidder wins a tie
                self.pilot = max(self.bids, key=self.bids.get)
                self.active = self.pilot
                self.phase = "trumps"
        elif isinstance(move, NameTrumps):
            self.trumps = move.suit
            self.phase = "playing"
        else:
            card = (move.suit, move.rank)
            self.hands[seat].remove(card)
            self.trick.append((seat, card))
            if len(self.trick) == self.seat_count:
                self.finish_trick()
            else:
                self.end_turn()

    def finish_trick(self):
        led = self.trick[0][1][0]

        def strength(entry):
            suit, rank = entry[1]
            return (suit == self.trumps, suit == led, rank)

        winner, (suit, rank) = max(self.trick, key=strength)
        self.announce(f"Seat {winner} crosses with the {rank} of {suit}.")
        self.won[winner] += 1
        self.trick = []
        self.active = winner
        if not any(self.hands):
            self.finish_deal()

    def finish_deal(self):
        for seat, bid in self.bids.items():
            miss = abs(bid - self.won[seat])
            if miss == 0:
                change = 5 + 2 * bid + (3 if seat == self.pilot else 0)
            else:
                change = -miss * (2 if seat == self.pilot else 1)
            self.points[seat] += change
            self.announce(f"Seat {seat} promised {bid} and made {self.won[seat]}: {change:+d}.")
        self.deal_number += 1
        if self.deal_number == self.settings.deals:
            self.over = True
        else:
            self.deal()

    def score(self, seat):
        return self.points[seat]


design = Design(name="ferrymen", title="Ferrymen", rules=Ferrymen, players=(3, 5))
