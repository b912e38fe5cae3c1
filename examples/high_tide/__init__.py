"""High Tide: trick-taking for two pairs. Partners swap a card unseen, and each trick scores with its pearls."""

from playbench.kit import (
    BoardGame,
    Deck,
    Design,
    Hand,
    Phase,
    Pile,
    Player,
    Public,
    Row,
    Seat,
    Settings,
    move,
    require,
    setting,
    zone,
)


class Card(Row):
    suit: str
    rank: int = setting(..., "The highest of the led suit wins.", 1, 20)
    pearls: int = setting(0, "Points for whoever takes it.", 0, 5)


class Rules(Settings):
    trumps: str = setting("Waves", "The suit that beats the others.")
    deals: int = setting(4, "Deals in a game.", 1, 12)


class Sailor(Player):
    hand: Hand[Card]
    gift: Hand[Card]
    points: Public[int]


class HighTide(BoardGame[Rules]):
    teams = ("North and South", "East and West")

    players: list[Sailor]
    deck: Deck[Card] = zone(copies=1, refilled_from="taken")
    trick: Pile[Card]
    taken: Pile[Card]
    best: Public[Seat]

    def deal(self) -> None:
        size = (len(self.deck) + len(self.taken)) // self.seat_count
        for sailor in self.players:
            self.deck.deal(sailor.hand, size)

    @move("give {card}", sealed=True)
    def give(self, me: Sailor, card: Card) -> None:
        require(card in me.hand)
        me.hand.move(card, me.gift)

    def take_gifts(self) -> None:
        for sailor in self.players:
            sailor.gift.move_all(self.players[(sailor.seat + 2) % 4].hand)

    @move("play {card}")
    def play(self, me: Sailor, card: Card) -> None:
        require(card in me.hand)
        if self.trick and card.suit != self.trick[0].suit:
            require(all(held.suit != self.trick[0].suit for held in me.hand))
        if all(self.strength(card) > self.strength(other) for other in self.trick):
            self.best = me.seat
        me.hand.move(card, self.trick)
        if len(self.trick) == self.seat_count:
            self.take_trick(self.players[self.best])

    def strength(self, card: Card) -> int:
        if card.suit == self.settings.trumps:
            return 100 + card.rank
        return card.rank if card.suit == self.trick[0].suit else 0

    def take_trick(self, winner: Sailor) -> None:
        winner.points += 1 + sum(card.pearls for card in self.trick)
        self.announce(f"{winner} takes the trick.")
        self.trick.move_all(self.taken)
        self.pass_turn_to(winner)

    def pass_the_lead(self) -> None:
        self.starter = (self.starter + 1) % self.seat_count
        self.over = self.round == self.settings.deals

    phases = (deal, Phase(give, once=True), take_gifts, Phase(play), pass_the_lead)

    def score(self, me: Sailor) -> int:
        return me.points


design = Design(name="high-tide", title="High Tide", rules=HighTide, players=(4, 4), seconds_per_turn=6)
