"""A zone of each kind, and so few cards that every possible deal can be listed."""

from playbench.kit import *


class Card(Row):
    count: int


class Rules(Settings):
    cards: tuple[Card, ...] = (
        Card(name="A", count=2),
        Card(name="B", count=2),
        Card(name="C", count=1),
        Card(name="D", count=1),
    )


class Holder(Player):
    hand: Hand[Card] = zone(dealt=1)
    stash: Hand[Card]
    row: Pile[Card] = zone(seen_by="owner")
    rack: Pile[Card] = zone(seen_by="others")


class EveryZone(BoardGame[Rules]):
    players: list[Holder]
    deck: Deck[Card] = zone(copies="count", refilled_from="discards")
    reserve: Deck[Card]
    bag: Bag[Card]
    discards: Pile[Card]

    @move("look")
    def look(self, me):
        self.deck.show()
        me.hand.show()
        me.row.show()
        me.rack.show()
        self.win(me)


design = Design(name="every-zone", title="Every Zone", rules=EveryZone, players=(3, 3))
