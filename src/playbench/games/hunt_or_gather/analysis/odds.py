"""Each weapon against each animal, exactly: the check that the designer asked for."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from playbench.kit import NOTHING, OddsTable, counted

from ..rules.settings import HuntSettings
from ..rules.tables import Animal


class Hunt(NamedTuple):
    hit: Fraction
    """Of each attack."""
    kill: Fraction
    death: Fraction


def _chance_of(settings: HuntSettings, needed: int) -> Fraction:
    return Fraction(settings.ways_to_roll[max(0, min(19, needed))], 216)


def _shots(settings: HuntSettings, weapon: int) -> int:
    """That one fresh card of each kind allows in a turn."""
    needs, looks = settings.weapon_cards[weapon], settings.movement.looks
    if needs.card == NOTHING or not settings.cards[needs.card].uses:
        return looks
    own_shots = 0 if needs.launcher == NOTHING else settings.cards[needs.launcher].own_shots
    return min(looks, settings.cards[needs.card].uses + own_shots)


def hunt(settings: HuntSettings, weapon: int, animal: Animal, attacks: int, *, is_ranged: bool) -> Hunt:
    row = settings.weapons[weapon]
    hit = _chance_of(settings, animal.to_hit - row.bonus)
    is_deadly = animal.deadly and not is_ranged
    strike = 1 - _chance_of(settings, settings.danger.survive_on) if is_deadly else Fraction()
    after_a_miss = Fraction(1) if is_deadly and settings.danger.any_miss_kills else strike

    def from_here(life: int, left: int) -> tuple[Fraction, Fraction]:
        kill = death = Fraction()
        for chance, damage, risk in ((hit, row.damage, strike), (1 - hit, 0, after_a_miss)) if left else ():
            if damage >= life:
                kill += chance
            else:
                later_kill, later_death = from_here(life - damage, left - 1)
                kill += chance * (1 - risk) * later_kill
                death += chance * (risk + (1 - risk) * later_death)
        return kill, death

    return Hunt(hit, *from_here(animal.life, attacks))


def odds_tables(settings: HuntSettings) -> Iterator[OddsTable]:
    animals = [animal for animal in settings.animals if animal.count]
    ways = [
        (row.name + " at range" * is_ranged, weapon, is_ranged)
        for weapon, row in enumerate(settings.weapons)
        for is_ranged in (False, True)[: 1 + (row.range > 0)]
    ]
    once, chase = (
        {
            (name, animal.name): hunt(
                settings, weapon, animal, min(most, _shots(settings, weapon)), is_ranged=is_ranged
            )
            for name, weapon, is_ranged in ways
            for animal in animals
        }
        for most in (1, settings.movement.looks)
    )
    deadly = {animal.name for animal in animals if animal.deadly}
    chasing = f"Up to {counted(settings.movement.looks, 'attack')} with fresh cards, following the animal as it flees."
    tables = [
        OddsTable("The chance of a hit", {cell: odds.hit for cell, odds in once.items()}),
        OddsTable("The chance of a kill with one attack", {cell: odds.kill for cell, odds in once.items()}),
        OddsTable(
            "The chance that the hunter dies in one attack",
            {cell: odds.death for cell, odds in once.items() if cell[1] in deadly},
        ),
        OddsTable("The chance of a kill in a whole turn", {cell: odds.kill for cell, odds in chase.items()}, chasing),
        OddsTable(
            "The chance that the hunter dies in a whole turn",
            {cell: odds.death for cell, odds in chase.items() if cell[1] in deadly},
            chasing,
        ),
        OddsTable("The chance that a gatherer dies of a find", _gatherers_risks(settings)),
    ]
    return (table for table in tables if table.cells)


def _gatherers_risks(settings: HuntSettings) -> dict[tuple[str, str], Fraction]:
    return {
        ("gatherer", kind.name): 1 - _chance_of(settings, settings.danger.survive_on)
        for kind in settings.tile_kinds
        if kind.count and (kind.poisonous or (kind.attacks_gatherers and settings.danger.gatherers_die))
    }
