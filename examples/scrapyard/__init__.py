"""Scrapyard: a deck-builder. Your hand plays itself, and you spend its coins in a market that moves."""

from playbench.kit import (
    BoardGame,
    Deck,
    Design,
    Hand,
    Pile,
    Player,
    Resources,
    Row,
    Settings,
    answer,
    move,
    require,
    setting,
    zone,
)


class Card(Row):
    start: int = setting(0, "Copies in each starting deck.", 0, 10)
    count: int = setting(0, "Copies in the market's deck.", 0, 20)
    cost: int = setting(0, "Its price.", 0, 20)
    coins: int = setting(0, "Coins when played.", 0, 9)
    draw: int = setting(0, "Cards drawn and played with it.", 0, 3)
    points: int = setting(0, "Points at the end.", 0, 20)
    effect: str = ""
    text: str = ""


class Rules(Settings):
    hand: int = setting(4, "Cards in a hand.", 2, 8)
    market: int = setting(5, "Cards for sale.", 2, 8)
    rounds: int = setting(12, "Rounds in a game.", 4, 30)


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

    def start_turn(self, me: Dealer) -> None:
        while me.hand:
            card = me.hand.top
            me.hand.move(card, me.played)
            me.purse.gain(card)
            me.deck.deal(me.hand, card.draw)
            self.resolve(card, me)

    def on_scrap(self, me: Dealer) -> None:
        self.ask(me, self.scrap)

    def on_raid(self, me: Dealer) -> None:
        self.ask([rival for rival in self.rivals(me) if len(rival.hand) >= 4], self.discard)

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
        if self.round == self.settings.rounds:
            self.make_last_round()

    def score(self, me: Dealer) -> int:
        return sum(card.points for card in me.pieces())

    def tiebreak(self, me: Dealer) -> int:
        return sum(card.cost for card in me.pieces())


design = Design(name="scrapyard", title="Scrapyard", rules=Scrapyard, players=(2, 4), seconds_per_turn=20)
