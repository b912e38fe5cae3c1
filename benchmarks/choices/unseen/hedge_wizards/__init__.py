"""Hedge Wizards: two neighbours settle a quarrel with spells from one shared deck."""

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

Spell = Annotated[int, Piece("deck"), Named("spells", 14)]


class SpellRow(Row):
    count: int = setting(..., "Copies in the deck.", 0, 8)
    mana: int = setting(..., "Mana to cast it.", 0, 99)
    damage: int = setting(0, "Damage, which a ward soaks up first.", 0, 60)
    pierce: int = setting(0, "Damage that ignores a ward.", 0, 60)
    poison: int = setting(0, "Life that the rival loses after each of their next three turns.", 0, 20)
    ward: int = setting(0, "Ward gained. It halves before each of your turns.", 0, 60)
    heal: int = setting(0, "Life regained, up to the starting life.", 0, 60)
    steal: int = setting(0, "Mana taken from the rival.", 0, 20)


class Rules(Settings):
    life: int = setting(70, "Life at the start.", 10, 99)
    hand: int = setting(4, "Cards in a hand.", 2, 6)
    income: int = setting(2, "Mana gained after each of your turns.", 1, 6)
    start_mana: int = setting(2, "The first wizard's mana at the start.", 0, 10)
    second_mana: int = setting(4, "The second wizard's mana at the start.", 0, 10)
    focus: int = setting(2, "Mana for discarding a card instead of casting.", 0, 6)
    rounds: int = setting(25, "Rounds until dawn, when the healthier wizard wins.", 5, 50)
    spells: tuple[SpellRow, ...] = table("The spells.", 14)

    @cached_property
    def deck(self) -> tuple[int, ...]:
        return piles.copies(self.spells)

    def problems(self, players: int) -> Iterator[str]:
        if len(self.deck) <= players * self.hand:
            yield "There are too few spells to deal the hands."


class Cast(Move, text="cast {spell}"):
    spell: Spell


class Focus(Move, text="discard {spell} for mana"):
    spell: Spell


class WasCast(Event, text="{seat} casts {spell}."):
    seat: Seat
    spell: Spell


class Wizard(Record):
    hand: Private[list[Spell]] = up_to(6)
    life: Public[int]
    mana: Public[int]
    ward: Public[int]
    doses: Public[list[int]] = up_to(3)


class HedgeWizards(Game[Rules]):
    moves = (Cast, Focus)

    wizards: list[Wizard] = per_seat()
    deck: Hidden[list[Spell]] = up_to(112)
    discards: Public[list[Spell]] = up_to(112)

    def setup(self) -> None:
        self.deck.extend(self.settings.deck)
        self.shuffler.shuffle(self.deck)
        for seat, wizard in enumerate(self.wizards):
            wizard.life = self.settings.life
            wizard.mana = self.settings.start_mana if seat == 0 else self.settings.second_mana
            for _ in range(3):
                wizard.doses.append(0)
            piles.deal(self.deck, wizard.hand, self.settings.hand)

    def legal_moves(self, seat: int) -> Iterator[Move]:
        wizard = self.wizards[seat]
        for spell in piles.kinds_in(wizard.hand):
            if self.settings.spells[spell].mana <= wizard.mana:
                yield Cast(spell)
            yield Focus(spell)

    def apply(self, seat: int, move: Move) -> None:
        wizard, rival = self.wizards[seat], self.wizards[1 - seat]
        match move:
            case Cast(spell):
                piles.move(spell, wizard.hand, self.discards)
                self.cast(wizard, rival, spell)
                self.announce(WasCast(seat, spell))
            case Focus(spell):
                piles.move(spell, wizard.hand, self.discards)
                wizard.mana += self.settings.focus
        if rival.life > 0:
            wizard.life -= wizard.doses.pop(0)
            wizard.doses.append(0)
        wizard.mana += self.settings.income
        wizard.hand.append(piles.draw(self.deck, self.discards, self.shuffler))
        rival.ward //= 2
        self.over = wizard.life <= 0 or rival.life <= 0 or self.turns + 1 == 2 * self.settings.rounds
        self.end_turn()

    def cast(self, wizard: Wizard, rival: Wizard, spell: int) -> None:
        row = self.settings.spells[spell]
        soaked = min(rival.ward, row.damage)
        stolen = min(rival.mana, row.steal)
        rival.ward -= soaked
        rival.life -= row.damage - soaked + row.pierce
        rival.mana -= stolen
        for turn in range(3):
            rival.doses[turn] += row.poison
        wizard.mana += stolen - row.mana
        wizard.ward += row.ward
        wizard.life = min(self.settings.life, wizard.life + row.heal)

    def score(self, seat: int) -> int:
        return max(0, self.wizards[seat].life)


design = Design(name="hedge-wizards", title="Hedge Wizards", rules=HedgeWizards, players=(2, 2))
