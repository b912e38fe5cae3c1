"""Hedge Witches: a duel of spells and familiars, drawn from one shared deck."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated

from playbench.kit import (
    Design,
    Event,
    Game,
    Hidden,
    Move,
    Named,
    Piece,
    Private,
    Public,
    Record,
    Row,
    Seat,
    Settings,
    per_seat,
    piles,
    setting,
    table,
    up_to,
)

HAND_LIMIT = 8
Spell = Annotated[int, Piece("deck"), Named("spells", 14)]


class SpellCard(Row):
    count: int = setting(..., "Copies in the deck.", 0, 8)
    mana: int = setting(..., "Mana to cast it.", 0, 50)
    blast: int = setting(0, "Damage at once.", 0, 60)
    mend: int = setting(0, "Life gained at once.", 0, 60)
    sting: int = setting(0, "Damage at the start of each of your later turns.", 0, 15)
    balm: int = setting(0, "Life gained at the start of each of your later turns.", 0, 15)
    cards: int = setting(0, "Cards drawn.", 0, 8)


class Duel(Settings):
    life: int = setting(40, "Starting life, which mending may exceed.", 10, 99)
    nights: int = setting(9, "Turns each before dawn, when the most life wins.", 3, 15)
    mana_per_turn: int = setting(4, "Mana gained each turn. It may be saved.", 1, 10)
    opening_hand: int = setting(4, "Cards dealt to each witch.", 1, 7)
    spells: tuple[SpellCard, ...] = table("The spells.", 14)

    @cached_property
    def deck(self) -> tuple[int, ...]:
        return piles.copies(self.spells)


class Cast(Move, text="cast {spell}"):
    spell: Spell


class Rest(Move, text="rest"):
    pass


class WasCast(Event, text="{seat} casts {spell}."):
    seat: Seat
    spell: Spell


class Witch(Record):
    hand: Private[list[Spell]] = up_to(HAND_LIMIT)
    circle: Public[list[Spell]] = up_to(112)
    life: Public[int]
    mana: Public[int]


class HedgeWitches(Game[Duel]):
    moves = (Cast, Rest)

    witches: list[Witch] = per_seat()
    deck: Hidden[list[Spell]] = up_to(112)

    def setup(self) -> None:
        self.deck.extend(self.settings.deck)
        self.shuffler.shuffle(self.deck)
        for seat in range(2):
            self.witches[seat].life = self.settings.life
            self.draw(seat, self.settings.opening_hand)
        self.wake(0)

    def draw(self, seat: int, count: int) -> None:
        hand = self.witches[seat].hand
        piles.deal(self.deck, hand, min(count, len(self.deck), HAND_LIMIT - len(hand)))

    def wake(self, seat: int) -> None:
        witch = self.witches[seat]
        witch.mana += self.settings.mana_per_turn
        for spell in witch.circle:
            witch.life += self.settings.spells[spell].balm
            self.witches[1 - seat].life -= self.settings.spells[spell].sting
        self.draw(seat, 1)

    def legal_moves(self, seat: int) -> Iterator[Move]:
        for spell in piles.kinds_in(self.witches[seat].hand):
            if self.settings.spells[spell].mana <= self.witches[seat].mana:
                yield Cast(spell)
        yield Rest()

    def apply(self, seat: int, move: Move) -> None:
        witch = self.witches[seat]
        match move:
            case Cast(spell):
                card = self.settings.spells[spell]
                piles.move(spell, witch.hand, witch.circle)
                witch.mana -= card.mana
                witch.life += card.mend
                self.witches[1 - seat].life -= card.blast
                self.draw(seat, card.cards)
                self.announce(WasCast(seat, spell))
            case Rest():
                self.over = self.turns + 1 == 2 * self.settings.nights
                self.end_turn()
                if not self.over:
                    self.wake(self.active)
        if any(each.life <= 0 for each in self.witches):
            self.over = True

    def score(self, seat: int) -> int:
        return max(0, self.witches[seat].life)


design = Design(name="hedge-witches", title="Hedge Witches", rules=HedgeWitches, players=(2, 2))
