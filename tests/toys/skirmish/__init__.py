"""Skirmish: a duel in which each side summons creatures from its own copy of the deck."""

from collections.abc import Iterator
from enum import IntEnum
from typing import Annotated

from playbench import kit
from playbench.kit import Hidden, Move, Private, Public, Record, UpTo, filled, piles, setting, up_to

SLOTS = 4
Card = Annotated[int, kit.Named("cards", 12)]
Slot = Annotated[int, UpTo(SLOTS - 1)]
Trait = IntEnum("Trait", "NONE SWIFT GUARD DRAWS SPELL", start=0)


class CardRow(kit.Row):
    count: int = setting(..., "Copies in each deck.", 0, 3)
    cost: int = setting(..., "Mana.", 0, 9)
    attack: int = setting(..., "Damage that it deals.", 0, 9)
    health: int = setting(..., "Damage that kills it.", 0, 9)
    trait: Trait = setting(Trait.NONE, "Swift ones attack at once, and guards must be attacked first.")


class Rules(kit.Settings):
    life: int = setting(20, "Each hero's life.", 1, 50)
    most_mana: int = setting(7, "Mana grows by one a turn up to this.", 1, 10)
    cards: tuple[CardRow, ...] = kit.table("The cards.", 12)


class Summon(Move, text="summon {card}"):
    card: Card


class Cast(Move, text="cast {card} at {target}"):
    card: Card
    target: Slot


class Attack(Move, text="attack {target} with {attacker}"):
    attacker: Slot
    target: Slot


class Charge(Move, text="attack the hero with {attacker}"):
    attacker: Slot


class Done(Move):
    pass


class Creature(Record):
    card: Card
    attack: int
    health: int  # at 0 or less its slot is free
    is_ready: bool


class Side(Record):
    deck: Hidden[list[Card]] = up_to(36)
    hand: Private[list[Card]] = up_to(36)
    played: Public[list[int]] = filled(12, 0)
    creatures: Public[list[Creature]] = up_to(SLOTS)
    life: Public[int]
    mana: Public[int]


class Skirmish(kit.Game[Rules]):
    moves = (Summon, Cast, Attack, Charge, Done)

    sides: list[Side] = kit.per_seat()

    def setup(self) -> None:
        for seat, side in enumerate(self.sides):
            side.life = self.settings.life
            self.stack(side, self.shuffler)
            piles.deal(side.deck, side.hand, 3 + 2 * seat)
            for _ in range(SLOTS):
                side.creatures.append(Creature())
        self.sides[0].mana = 1

    def stack(self, side: Side, dice: kit.Dice) -> None:
        """Shuffle all that is neither played nor in hand into a deck."""
        side.deck.clear()
        for card, row in enumerate(self.settings.cards):
            for _ in range(row.count - side.played[card] - side.hand.count(card)):
                side.deck.append(card)
        dice.shuffle(side.deck)

    def guess(self, seat: int, dice: kit.Dice) -> None:
        for owner, side in enumerate(self.sides):
            unseen = 0 if owner == seat else len(side.hand)
            if unseen:
                side.hand.clear()
            self.stack(side, dice)
            piles.deal(side.deck, side.hand, unseen)

    def is_guard(self, creature: Creature) -> bool:
        return creature.health > 0 and self.settings.cards[creature.card].trait == Trait.GUARD

    def legal_moves(self, seat: int) -> Iterator[Move]:
        me, foes = self.sides[seat], self.sides[1 - seat].creatures
        for card in piles.kinds_in(me.hand):
            row = self.settings.cards[card]
            if row.cost <= me.mana and row.trait == Trait.SPELL:
                for target, foe in enumerate(foes):
                    if foe.health > 0:
                        yield Cast(card, target)
            elif row.cost <= me.mana and any(creature.health <= 0 for creature in me.creatures):
                yield Summon(card)
        is_guarded = any(self.is_guard(foe) for foe in foes)
        for attacker, creature in enumerate(me.creatures):
            if creature.health > 0 and creature.is_ready:
                for target, foe in enumerate(foes):
                    if foe.health > 0 and self.is_guard(foe) == is_guarded:
                        yield Attack(attacker, target)
                if not is_guarded:
                    yield Charge(attacker)
        yield Done()

    def pay(self, side: Side, card: int) -> None:
        side.hand.remove(card)
        side.played[card] += 1
        side.mana -= self.settings.cards[card].cost

    def apply(self, seat: int, move: Move) -> None:
        me, rival = self.sides[seat], self.sides[1 - seat]
        match move:
            case Summon(card):
                self.pay(me, card)
                row = self.settings.cards[card]
                new = me.creatures[min(slot for slot in range(SLOTS) if me.creatures[slot].health <= 0)]
                new.card, new.attack, new.health, new.is_ready = card, row.attack, row.health, row.trait == Trait.SWIFT
                piles.deal(me.deck, me.hand, int(row.trait == Trait.DRAWS))
            case Cast(card, target):
                self.pay(me, card)
                rival.creatures[target].health -= self.settings.cards[card].attack
            case Attack(attacker, target):
                rival.creatures[target].health -= me.creatures[attacker].attack
                me.creatures[attacker].health -= rival.creatures[target].attack
                me.creatures[attacker].is_ready = False
            case Charge(attacker):
                rival.life -= me.creatures[attacker].attack
                me.creatures[attacker].is_ready = False
            case Done():
                self.end_turn()
                rival.mana = min(self.round, self.settings.most_mana)
                rival.life -= 0 if rival.deck else 3  # an empty deck hurts, so every duel ends
                piles.deal(rival.deck, rival.hand)
                for creature in rival.creatures:
                    creature.is_ready = True
        self.over = rival.life <= 0

    def score(self, seat: int) -> int:
        return max(0, self.sides[seat].life)


class RuleOfThumb(kit.Bot[Skirmish]):
    """Play the dearest card, kill what can be killed at a profit, and send the rest at the hero."""

    def choose(self, known, moves, dice):
        cards, me, rival = known.view.settings.cards, known.view.sides[known.seat], known.view.sides[1 - known.seat]

        def appeal(move):
            match move:
                case Summon(card):
                    return 20 + cards[card].cost
                case Cast(card, target) if rival.creatures[target].health <= cards[card].attack:
                    return 20 + cards[rival.creatures[target].card].cost
                case Attack(attacker, target):
                    mine, foe = me.creatures[attacker], rival.creatures[target]
                    pays = foe.attack < mine.health or foe.attack > mine.attack
                    return 10 + foe.attack if foe.health <= mine.attack and pays else 1
            return {Charge: 5, Done: 0, Cast: -1}[type(move)]

        return max(moves, key=appeal)


design = kit.Design(
    name="skirmish", title="Skirmish", rules=Skirmish, players=(2, 2), bots={"rule-of-thumb": RuleOfThumb()}
)
