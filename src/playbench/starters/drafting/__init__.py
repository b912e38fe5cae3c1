"""Picnic: drafting with set collection. Keep one card, pass the rest, and make your basket score."""

from collections.abc import Iterator

from playbench.kit import *


class Card(Row):
    type: str = ""
    count: int = setting(6, "Copies in the deck.", 0, 30)
    points: int = setting(0, "Points when it is scored.", -20, 20)
    effect: Words = ""
    text: str = ""
    image: str = ""


class Rules(Settings):
    hand: int = setting(7, "Cards dealt to each player in a round.", 2, 12)
    rounds: int = setting(3, "Rounds in a game.", 1, 8)
    keep_cards: bool = setting(False, "Baskets are kept from round to round, and scored again.")
    change_direction: bool = setting(True, "Hands go the other way in every second round.")


class Guest(Player):
    hand: Hand[Card]
    basket: Pile[Card]
    points: Public[int]


class Picnic(BoardGame[Rules]):
    players: list[Guest]
    deck: Deck[Card] = zone(copies="count", refilled_from="discards")
    discards: Pile[Card]

    def deal(self) -> None:
        size = min(self.settings.hand, (len(self.deck) + len(self.discards)) // self.seat_count)
        for guest in self.players:
            self.deck.deal(guest.hand, size)

    @move("keep {card}", sealed=True)
    def keep(self, me: Guest, card: Card) -> None:
        require(card in me.hand)
        me.hand.move(card, me.basket)
        self.carry_out(card, me)

    @word("add {n} from the deck")
    def add(self, me: Guest, n: int) -> None:
        self.deck.deal(me.basket, n)

    @word("each rival loses {n} points")
    def spoil(self, me: Guest, n: int) -> None:
        for rival in self.rivals(me):
            rival.points -= n

    def counted_pieces(self, me: Guest) -> Iterator[Card]:
        yield from me.basket

    def pass_hands(self) -> None:
        hands = [guest.hand for guest in self.players]
        pass_on(hands[::-1] if self.settings.change_direction and self.round % 2 == 0 else hands)

    def worth(self, me: Guest) -> int:
        return sum(card.points + self.points_of(card, me) for card in me.basket)

    def score_baskets(self) -> None:
        for guest in self.players:
            self.announce(f"{guest}'s basket scores {self.worth(guest)}.")
            guest.points += self.worth(guest)
        for guest in self.players:
            if not self.settings.keep_cards:
                guest.basket.move_all(self.discards)
        self.over = self.round == self.settings.rounds

    phases = (deal, Phase(keep, then=pass_hands), score_baskets)

    def score(self, me: Guest) -> int:
        return me.points + (0 if self.over else self.worth(me))


design = Design(
    name="picnic",
    title="Picnic",
    pitch="All keep a card at once and pass the rest, to collect sets that score.",
    rules=Picnic,
    players=(2, 5),
    usual_players=3,
)
