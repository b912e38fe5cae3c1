"""The player aid: the numbers on one side, and the rules in brief on the other."""

from collections.abc import Iterator, Sequence
from typing import Final

from playbench.kit import paper, per_cent, player_aid
from playbench.kit.paper import Component

from ..art.colours import BARK
from ..art.symbols import icon_for
from ..rules.settings import HuntSettings
from ..rules.tables import HIDE, MEAT
from .rule_summary import in_brief

_OUTLINE: Final = paper.rectangle(3.5 * paper.INCH, 5 * paper.INCH)


def aid(settings: HuntSettings, players: int) -> Component:
    key = "On a tile: {crosshair} to hit, {hearts} life, {death-skull} deadly"
    key += ", {basket} to gatherers too" * settings.danger.gatherers_die
    tables = [table for table in _tables(settings) if table[1:]]
    rules = (f"{{{picture}}} **{title}.** {words}" for picture, title, words in in_brief(settings))
    face = player_aid("Hunt or Gather", *tables, key, outline=_OUTLINE, colour=BARK, note="the numbers")
    back = player_aid("Hunt or Gather", *rules, outline=_OUTLINE, colour=BARK, note="how to play")
    note = "keep your hunter's cards and tiles to the left of yours, and your gatherer's to the right."
    return Component("player aids", "player aid", _OUTLINE, face, back, players, note=note)


def _named(name: str, otherwise: str) -> str:
    return f"{{{icon_for(name, otherwise)}}} {name}"


def _tables(settings: HuntSettings) -> Iterator[list[Sequence[object]]]:
    meat, hide = (settings.goods[good].removesuffix(" game") for good in (MEAT, HIDE))
    animals: list[Sequence[object]] = [("Animals", "tiles", "to hit", "life", meat, hide, "attacks")]
    for kind in (kind for kind in settings.tile_kinds if kind.is_animal and kind.count):
        danger = ("both" if kind.attacks_gatherers and settings.danger.gatherers_die else "hunter") * kind.deadly
        animals.append(
            (_named(kind.name, "paw-print"), kind.count, kind.to_hit, kind.life, kind.meat, kind.hide, danger)
        )
    yield animals
    missing = {card.name.casefold() for card in settings.cards if not card.count}
    weapons: list[Sequence[object]] = [("Weapons", "cards", "to hit", "damage", "range")]
    for row in (row for row in settings.weapons if (row.launcher or row.card).casefold() not in missing):
        cards = " + ".join(filter(None, (row.card, row.launcher)))
        weapons.append((_named(row.name, "stone-axe"), cards, f"{row.bonus:+d}", row.damage, row.range or ""))
    yield weapons
    plants = ((_named(plant.name, "oak-leaf"), plant.ones, plant.twos, plant.threes) for plant in settings.plants)
    yield [("Plants", "tiles of 1", "tiles of 2", "tiles of 3"), *plants]
    chances = {f"{roll}+": per_cent(settings.chance_of_rolling(roll)) for roll in range(8, 15)}
    yield [("3 dice", *chances), ("chance", *chances.values())]
