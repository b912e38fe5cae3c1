from playbench.kit import *


class Card(Row):
    count: int
    rank: int


class Courtier(Player):
    hand: Hand[Card] = zone(dealt=1)
    discards: Pile[Card]
    is_safe: Public[bool]


class Intrigue(BoardGame):
    players: list[Courtier]
    deck: Deck[Card] = zone(copies="count")

    def start_turn(self, me: Courtier) -> None:
        me.is_safe, self.over = False, len(self.deck) <= 1
        self.deck.deal(me.hand, not self.over)

    @move("play {card} on {them}")
    def play(self, me: Courtier, card: Card, them: Courtier) -> None:
        rivals = [rival for rival in self.rivals(me) if not rival.is_safe]
        is_forced = "Widow" in me.hand and ("Envoy" in me.hand or "Herald" in me.hand)
        require(card in me.hand and (card.name == "Widow" or not is_forced))
        aimed = rivals if card.name in ("Spy", "Duellist", "Herald", "Envoy") else []
        require(them in aimed + [me] * (card.name in ("Hermit", "Herald", "Widow", "Heir") or not rivals))
        me.hand.move(card, me.discards)
        me.is_safe = card.name == "Hermit"
        if card.name == "Spy":
            them.hand.show(me)
        elif card.name == "Envoy":
            me.hand.swap(them.hand)
        elif card.name == "Duellist" and me.hand.top != them.hand.top:
            self.knock_out(min(me, them, key=self.score))
        elif card.name == "Heir" or (card.name == "Herald" and "Heir" in them.hand):
            self.knock_out(them)
        elif card.name == "Herald":
            them.hand.move_all(them.discards)
            self.deck.deal(them.hand)

    @move("accuse {them} of holding {guess}")
    def accuse(self, me: Courtier, them: Courtier, guess: Card) -> None:
        require("Sentry" in me.hand and them in self.rivals(me) and not them.is_safe and guess.name != "Sentry")
        me.hand.move("Sentry", me.discards)
        if guess in them.hand:
            self.knock_out(them)

    def knock_out(self, player: Courtier) -> None:
        player.hand.move_all(player.discards)
        self.eliminate(player)

    def score(self, me: Courtier) -> int:
        return sum(card.rank for card in me.hand)


design = Design(name="intrigue", title="Intrigue", rules=Intrigue, players=(2, 4))
