from playbench.kit import *


class Card(Row):
    type: str
    supply: int
    cost: int
    start: int = 0
    coins: int = 0
    draw: int = 0
    actions: int = 0
    buys: int = 0
    points: int = 0
    effect: str = ""


class Lord(Player):
    deck: Deck[Card] = zone(copies="start", refilled_from="discards")
    hand: Hand[Card] = zone(dealt=5)
    in_play: Pile[Card]
    discards: Pile[Card]


class Fiefdom(BoardGame):
    players: list[Lord]
    supply: Supply[Card] = zone(copies="supply")
    actions: Public[int] = 1
    buys: Public[int] = 1
    coins: Public[int]

    @move("play {card}", ends_turn=False)
    def play(self, me: Lord, card: Card) -> None:
        require(self.actions and card in me.hand and card.type == "Action")
        me.hand.move(card, me.in_play)
        self.actions += card.actions - 1
        self.buys, self.coins = self.buys + card.buys, self.coins + card.coins
        me.deck.deal(me.hand, card.draw)
        if card.effect == "peek":
            me.deck.show(me, top=1)
        for rival in self.rivals(me) if card.effect == "attack" else ():
            self.ask(rival, self.discard, times=len(rival.hand) - 3)

    @answer("discard {card}")
    def discard(self, me: Lord, card: Card) -> None:
        require(card in me.hand)
        me.hand.move(card, me.discards)

    @move("buy {card}", ends_turn=False)
    def buy(self, me: Lord, card: Card) -> None:
        money = self.coins + sum(held.coins for held in me.hand if held.type == "Treasure")
        require(card in self.supply and card.cost <= money)
        self.supply.move(card, me.discards)
        self.actions, self.buys, self.coins = 0, self.buys - 1, self.coins - card.cost
        if self.buys == 0:
            self.clean_up(me)

    @move("end turn")
    def clean_up(self, me: Lord) -> None:
        me.hand.move_all(me.discards)
        me.in_play.move_all(me.discards)
        me.deck.deal(me.hand, 5)
        self.actions, self.buys, self.coins = 1, 1, 0
        self.over = "County" not in self.supply or self.supply.empty_heaps >= 3
        self.end_turn()

    def score(self, me: Lord) -> int:
        return sum(card.points for card in me.pieces())


design = Design(name="fiefdom", title="Fiefdom", rules=Fiefdom, players=(2, 4))
