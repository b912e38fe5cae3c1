"""Co-operation with cards that only the others can see."""

from playbench.kit import *


class Card(Row):
    count: int
    rank: int


class Rules(Settings):
    cards: tuple[Card, ...] = tuple(Card(name=f"Rocket {rank}", count=3, rank=rank) for rank in range(1, 5))


class Helper(Player):
    rack: Pile[Card] = zone(dealt=2, seen_by="others")


class Fireworks(BoardGame[Rules]):
    is_cooperative = True

    players: list[Helper]
    deck: Deck[Card] = zone(copies="count")
    fired: Pile[Card]
    height: Public[int]
    hints: Public[int] = 4

    @move("fire card {slot}")
    def fire(self, me, slot: int):
        require(slot in range(len(me.rack)))
        me.rack.move_at(slot, self.fired)
        self.height += self.fired.top.rank == self.height + 1
        self.deck.deal(me.rack)
        if self.height == 4:
            self.win()
        elif len(self.fired) - self.height == 5:
            self.lose()

    @move("show {them} card {slot}")
    def hint(self, me, them: Helper, slot: int):
        require(self.hints > 0 and them is not me and slot in range(len(them.rack)))
        self.hints -= 1
        them.rack.show_one(slot, them)

    def score(self, me):
        return self.height


design = Design(name="fireworks", title="Fireworks", rules=Fireworks, players=(2, 3))
