"""Moon Grove: a duel with creatures. Your mana grows each round, and wounds last."""

from collections.abc import Iterator

from playbench.kit import *


class Card(Row):
    type: str = ""
    count: int = setting(2, "Copies in each player's deck.", 0, 10)
    cost: int = setting(..., "Mana to play it.", 0, 12)
    attack: int = setting(0, "Damage that it deals.", 0, 20)
    life: int = setting(0, "Damage that destroys it, or 0 for a spell.", 0, 20)
    effect: Words = ""
    text: str = ""
    image: str = ""


@with_state
class Creature(Card):
    damage: int = 0
    is_tired: bool = True


class Rules(Settings):
    life: int = setting(18, "Life at the start.", 1, 60)
    first_life: int = setting(2, "More life for the first player.", 0, 10)
    hand: int = setting(3, "Cards at the start.", 1, 8)
    second_cards: int = setting(1, "More cards for the second player.", 0, 4)
    second_mana: int = setting(1, "More mana in the second player's first turns.", 0, 4)
    most_mana: int = setting(6, "The most mana that a turn gives.", 1, 12)
    room: int = setting(4, "Creatures that a player may have.", 1, 8)
    guards: str = setting("Guard", "The type of creature that must be attacked first, or blank for none.")
    rounds: int = setting(15, "After this many rounds, more life wins.", 2, 40)


class Druid(Player):
    deck: Deck[Card] = zone(copies="count", refilled_from="graves")
    hand: Hand[Card] = zone(dealt="hand")
    grove: Pile[Creature]
    graves: Pile[Card]
    life: Public[int]
    mana: Public[int]


class MoonGrove(BoardGame[Rules]):
    players: list[Druid]

    def setup(self) -> None:
        for druid in self.players:
            druid.life = self.settings.life + (druid.seat == 0) * self.settings.first_life
            druid.deck.deal(druid.hand, druid.seat * self.settings.second_cards)

    def rival_of(self, me: Druid) -> Druid:
        return self.players[1 - me.seat]

    def start_turn(self, me: Druid) -> None:
        me.mana = min(self.round, self.settings.most_mana) + me.seat * self.settings.second_mana * (self.round <= 2)
        me.deck.deal(me.hand)
        for creature in me.grove:
            creature.is_tired = False

    @move("play {card}", ends_turn=False)
    def play(self, me: Druid, card: Card) -> None:
        require(card in me.hand and card.cost <= me.mana and (card.life == 0 or len(me.grove) < self.settings.room))
        me.mana -= card.cost
        if card.life > 0:
            me.hand.move(card, me.grove)
        else:
            me.hand.move(card, me.graves)
        self.carry_out(card, me)

    def is_guarded(self, druid: Druid) -> bool:
        return any(is_a(creature, self.settings.guards) for creature in druid.grove)

    @move("send {creature} at {target}", ends_turn=False)
    def fight(self, me: Druid, creature: Creature, target: Creature) -> None:
        rival = self.rival_of(me)
        require(creature in me.grove and not creature.is_tired and creature.attack > 0 and target in rival.grove)
        require(is_a(target, self.settings.guards) or not self.is_guarded(rival))
        creature.is_tired = True
        creature.damage += target.attack
        target.damage += creature.attack
        self.bury_the_dead()

    @move("send {creature} at {rival}", ends_turn=False)
    def strike(self, me: Druid, creature: Creature, rival: Druid) -> None:
        require(creature in me.grove and not creature.is_tired and creature.attack > 0)
        require(rival is not me and not self.is_guarded(rival))
        creature.is_tired = True
        self.hurt(me, creature.attack)

    @move("end turn", routine=True)
    def rest(self, me: Druid) -> None:
        if self.round == self.settings.rounds:
            self.make_last_round()

    def bury_the_dead(self) -> None:
        for druid in self.players:
            for at in reversed(range(len(druid.grove))):
                if druid.grove[at].damage >= druid.grove[at].life:
                    druid.grove.move_at(at, druid.graves)

    @word("deal {n} damage to your rival")
    def hurt(self, me: Druid, n: int) -> None:
        rival = self.rival_of(me)
        rival.life -= n
        self.announce(f"{rival} takes {n} damage.")
        if rival.life <= 0:
            self.eliminate(rival)

    @word("deal {n} damage to each enemy creature")
    def sweep(self, me: Druid, n: int) -> None:
        for creature in self.rival_of(me).grove:
            creature.damage += n
        self.bury_the_dead()

    @word("gain {n} life")
    def heal(self, me: Druid, n: int) -> None:
        me.life += n

    @word("gain {n} mana")
    def charge(self, me: Druid, n: int) -> None:
        me.mana += n

    @word("draw {n}")
    def draw(self, me: Druid, n: int) -> None:
        me.deck.deal(me.hand, n)

    @word("each {kind} of yours may attack")
    def rouse(self, me: Druid, kind: str) -> None:
        for creature in me.grove:
            creature.is_tired = creature.is_tired and not is_a(creature, kind)

    def counted_pieces(self, me: Druid) -> Iterator[Creature]:
        yield from me.grove

    def score(self, me: Druid) -> int:
        return me.life


design = Design(
    name="moon-grove",
    title="Moon Grove",
    pitch="Spend mana on creatures and spells, and bring your rival's life to nothing.",
    rules=MoonGrove,
    players=(2, 2),
)
