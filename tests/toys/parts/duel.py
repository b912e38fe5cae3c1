"""Creatures that keep their wounds, a block that is asked for in mid-turn, and a step that waits for it."""

from playbench.kit import *


class Card(Row):
    count: int
    attack: int
    life: int


@with_state
class Creature(Card):
    damage: int = 0
    is_tired: bool = True

    def is_dead(self):
        return self.damage >= self.life


class Rules(Settings):
    cards: tuple[Card, ...] = (
        Card(name="Wolf", count=4, attack=2, life=2),
        Card(name="Ox", count=2, attack=1, life=5),
        Card(name="Drake", count=1, attack=4, life=3),
    )


class Mage(Player):
    deck: Deck[Card] = zone(copies="count", refilled_from="graves")
    hand: Hand[Card] = zone(dealt=2)
    army: Pile[Creature]
    graves: Pile[Card]
    life: Public[int] = 10


class Duel(BoardGame[Rules]):
    players: list[Mage]
    blow: Public[int]
    target: Public[Seat]

    def start_turn(self, me):
        me.deck.deal(me.hand)
        me.life -= self.round // 10
        for creature in me.army:
            creature.is_tired = False

    @move("summon {card}")
    def summon(self, me, card: Card):
        require(card in me.hand)
        me.hand.move(card, me.army)

    @move("attack {them} with {creature}", ends_turn=False)
    def attack(self, me, them: Mage, creature: Creature):
        require(creature in me.army and not creature.is_tired and them is not me)
        creature.is_tired, self.blow, self.target = True, creature.attack, them.seat
        self.ask(them, self.block)
        self.then(self.strike)

    @answer("block with {creature}", optional=True)
    def block(self, me, creature: Creature):
        require(creature in me.army)
        creature.damage, self.blow = creature.damage + self.blow, 0
        if creature.is_dead():
            me.army.move(creature, me.graves)

    @step
    def strike(self):
        self.players[self.target].life -= self.blow
        if self.players[self.target].life <= 0:
            self.eliminate(self.players[self.target])

    @move("rest")
    def rest(self, me):
        pass

    def finish_turn(self, me):
        if me.life <= 0:
            self.eliminate(me)

    def score(self, me):
        return me.life


design = Design(name="duel", title="Duel", rules=Duel, players=(2, 3))
