"""High Tide: trick-taking for two pairs. Partners swap a card unseen, and each trick scores with its pearls."""

from collections.abc import Iterator

from playbench.kit import *


class Card(Row):
    suit: str
    rank: int = setting(..., "The highest of the led suit wins.", 1, 20)
    pearls: int = setting(0, "Points for whoever takes it.", 0, 5)
    effect: Words = ""
    text: str = ""
    image: str = ""


class Rules(Settings):
    trumps: str = setting("Waves", "The suit that beats the others, or blank for none.")
    must_follow: bool = setting(True, "Players must follow suit if they can.")
    gifts: bool = setting(True, "Partners swap a card after the deal.")
    deals: int = setting(4, "Deals in a game.", 1, 12)
    spring_tide: int = setting(2, "The last deal scores this many times.", 1, 5)
    cards: tuple[Card, ...] = table("The deck.", 120)

    def problems(self, players: int) -> Iterator[str]:
        suits = [card.suit for card in self.cards]
        if self.trumps and self.trumps not in suits:
            yield f"no card is of the trumps' suit, {self.trumps}. {suggestion(self.trumps, suits)}"
        if len(self.cards) < players:
            yield "there are fewer cards than players."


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
        require(card in me.hand and self.settings.gifts)
        me.hand.move(card, me.gift)

    def take_gifts(self) -> None:
        for sailor in self.players:
            sailor.gift.move_all(self.players[(sailor.seat + 2) % 4].hand)

    @move("play {card}")
    def play(self, me: Sailor, card: Card) -> None:
        require(card in me.hand)
        if self.settings.must_follow and self.trick and card.suit != self.trick[0].suit:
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
        self.announce(f"{winner} takes the trick.")
        self.pass_turn_to(winner)
        worth = 1 + sum(card.pearls + self.points_of(card, winner) for card in self.trick)
        winner.points += worth * (self.settings.spring_tide if self.round == self.settings.deals else 1)
        for card in self.trick:
            self.carry_out(card, winner)
        self.trick.move_all(self.taken)

    def counted_pieces(self, me: Sailor) -> Iterator[Card]:
        yield from self.trick

    @word("your partner leads next")
    def hand_over(self, me: Sailor) -> None:
        self.pass_turn_to(self.players[(me.seat + 2) % 4])

    def pass_the_lead(self) -> None:
        self.starter = (self.starter + 1) % self.seat_count
        self.over = self.round == self.settings.deals

    phases = (deal, Phase(give, once=True), take_gifts, Phase(play), pass_the_lead)

    def score(self, me: Sailor) -> int:
        return me.points


design = Design(
    name="high-tide",
    title="High Tide",
    pitch="Trick-taking for two pairs, with trumps and cards that score.",
    rules=HighTide,
    players=(4, 4),
)
