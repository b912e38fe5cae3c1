"""Scrapyard: a deck-builder. Your hand plays itself, and you spend its coins in a market that moves."""

from collections.abc import Iterator

from playbench.kit import *


class Card(Row):
    type: str = ""
    start: int = setting(0, "Copies in each starting deck.", 0, 10)
    count: int = setting(4, "Copies in the market's deck.", 0, 20)
    cost: int = setting(0, "Its price.", 0, 20)
    coins: int = setting(0, "Coins when played.", 0, 9)
    points: int = setting(0, "Points at the end.", 0, 20)
    effect: Words = ""
    text: str = ""
    image: str = ""


class Rules(Settings):
    hand: int = setting(4, "Cards in a hand.", 2, 8)
    market: int = setting(5, "Cards for sale.", 2, 8)
    fixed_market: bool = setting(False, "Every card is for sale all the time.")
    rounds: int = setting(12, "Rounds in a game.", 4, 30)
    goal: int = setting(0, "Points that make this the last round, or 0 for none.", 0, 200)
    cards: tuple[Card, ...] = table("The cards.", 256)

    def problems(self, players: int) -> Iterator[str]:
        if not any(card.start for card in self.cards):
            yield "the starting deck is empty. Put a number in the start column of some cards."


class Purse(Resources):
    coins: int


class Dealer(Player):
    deck: Deck[Card] = zone(copies="start", refilled_from="discards")
    hand: Hand[Card] = zone(dealt="hand")
    played: Pile[Card]
    discards: Pile[Card]
    purse: Purse


class Scrapyard(BoardGame[Rules]):
    players: list[Dealer]
    stock: Deck[Card] = zone(copies="count")
    market: Pile[Card] = zone(dealt="market")

    def setup(self) -> None:
        if self.settings.fixed_market:
            self.stock.move_all(self.market)

    def start_turn(self, me: Dealer) -> None:
        while me.hand:
            card = me.hand.top
            me.hand.move(card, me.played)
            me.purse.gain(card)
            self.carry_out(card, me)

    @word("draw {n}")
    def draw(self, me: Dealer, n: int) -> None:
        me.deck.deal(me.hand, n)

    @word("gain {n} coins")
    def earn(self, me: Dealer, n: int) -> None:
        me.purse.gain(coins=n)

    @word("you may scrap {n}")
    def tidy(self, me: Dealer, n: int) -> None:
        self.ask(me, self.scrap, times=n)

    @word("each rival discards {n}")
    def raid(self, me: Dealer, n: int) -> None:
        for rival in self.rivals(me):
            self.ask(rival, self.discard, times=min(n, len(rival.hand) - 2))

    @answer("scrap {card}", optional=True)
    def scrap(self, me: Dealer, card: Card) -> None:
        require(card in me.discards)
        me.discards.remove(card)

    @answer("discard {card}", routine=True)
    def discard(self, me: Dealer, card: Card) -> None:
        require(card in me.hand)
        me.hand.move(card, me.discards)

    @move("buy {card}", ends_turn=False)
    def buy(self, me: Dealer, card: Card) -> None:
        require(card in self.market)
        me.purse.pay(coins=card.cost)
        self.market.move(card, me.discards)
        self.stock.top_up(self.market, self.settings.market)

    @move("end turn", routine=True)
    def stop(self, me: Dealer) -> None:
        pass

    def finish_turn(self, me: Dealer) -> None:
        me.purse.reset()
        me.played.move_all(me.discards)
        me.deck.top_up(me.hand, self.settings.hand)
        if self.stock:
            self.market.move_at(0, self.stock, bottom=True)
            self.stock.top_up(self.market, self.settings.market)
        if self.round == self.settings.rounds or 0 < self.settings.goal <= self.score(me):
            self.make_last_round()

    def score(self, me: Dealer) -> int:
        return sum(card.points + self.points_of(card, me) for card in me.pieces())

    def tiebreak(self, me: Dealer) -> int:
        return me.seat


design = Design(
    name="scrapyard",
    title="Scrapyard",
    pitch="Buy cards from a market, and they make your later hands better.",
    rules=Scrapyard,
    players=(2, 4),
)
