"""The vocabulary from which specials and technologies are made, and the words for each.

A cell such as "armour 1; stealth" adds to some traits of a kind of figure. A word with no number adds 1.
"""

import re
from collections.abc import Mapping
from enum import IntEnum, auto
from typing import Final

from playbench.kit import suggestion


class Trait(IntEnum):
    COST = 0
    RANGE = auto()
    MOVEMENT = auto()
    INITIATIVE = auto()
    DEFENCE = auto()
    AIM = auto()
    ARMOUR = auto()
    VOLLEYS = auto()
    AREA = auto()
    PIERCE = auto()
    ASSAULT = auto()
    SIEGE = auto()
    BURNS = auto()
    CLOUDS = auto()
    STEALTH = auto()
    DETECTS = auto()
    UNHINDERED = auto()
    WADES = auto()
    PLAINS = auto()
    MENDS = auto()
    REGROWS = auto()
    MUTATES = auto()
    SHIFTS = auto()
    MINES = auto()
    HARVESTS = auto()
    CHANNELS = auto()
    INCOME = auto()
    SUPPLY = auto()
    DEPLOYS = auto()
    RESEARCH = auto()
    TUNNEL = auto()
    DEFENSIVE = auto()


WORDS: Final = {
    Trait.COST: "{n:+d} Cost",
    Trait.RANGE: "{n:+d} Range",
    Trait.MOVEMENT: "{n:+d} Movement",
    Trait.INITIATIVE: "{n:+d} Initiative",
    Trait.DEFENCE: "{n:+d} Defence",
    Trait.AIM: "{n:+d} to hit",
    Trait.ARMOUR: "{n:+d} Armour",
    Trait.VOLLEYS: "{n} extra attack{s}",
    Trait.AREA: "area effect: also attacks {n} more figure{s}, ignoring Cover and Stealth",
    Trait.PIERCE: "ignores {n} Armour",
    Trait.ASSAULT: "{n:+d} to hit in assault",
    Trait.SIEGE: "{n:+d} to hit buildings",
    Trait.BURNS: "{n:+d} to hit when overcharged",
    Trait.CLOUDS: "its shots leave a cloud",
    Trait.STEALTH: "Stealth",
    Trait.DETECTS: "always detects Stealth",
    Trait.UNHINDERED: "rivers and enemies do not hinder its move",
    Trait.WADES: "rivers do not slow it",
    Trait.PLAINS: "{n:+d} Movement if it enters only plains",
    Trait.MENDS: "mends {n} wound{s} on its hex a round",
    Trait.REGROWS: "heals {n} of its own wounds a round",
    Trait.MUTATES: "mutates other units on its hex into dearer ones",
    Trait.SHIFTS: "shifts shape",
    Trait.MINES: "works a mine",
    Trait.HARVESTS: "harvests a mine or a forest",
    Trait.CHANNELS: "when linked, works the mines on and next to it",
    Trait.INCOME: "yields {n} stone{s} a round",
    Trait.SUPPLY: "yields {n} supply a round",
    Trait.DEPLOYS: "units deploy here",
    Trait.RESEARCH: "allows {n} more advance{s} a round",
    Trait.TUNNEL: "a tunnel mouth",
    Trait.DEFENSIVE: "defensive",
}
ONLY_FOR_UNITS: Final = frozenset(
    {Trait.MOVEMENT, Trait.UNHINDERED, Trait.WADES, Trait.PLAINS, Trait.SHIFTS, Trait.HARVESTS}
)
ONLY_FOR_BUILDINGS: Final = frozenset({Trait.CHANNELS, Trait.DEPLOYS, Trait.TUNNEL, Trait.DEFENSIVE})
_LARGEST: Final = 9
_MAY_BE_NEGATIVE: Final = frozenset({Trait.COST, Trait.INITIATIVE, Trait.AIM, Trait.ASSAULT, Trait.SIEGE})
_EFFECT = re.compile(r"([a-z]+)\s*([+-]?\s*\d{1,4})?")


def parse_effects(cell: str) -> dict[Trait, int]:
    effects: dict[Trait, int] = {}
    for part in filter(None, map(str.strip, re.split(r"[;,\n]", cell.casefold().replace("\u2212", "-")))):
        found = _EFFECT.fullmatch(part)
        if not found or found[1].upper() not in Trait.__members__:
            hint = suggestion(part.split()[0], (trait.name.lower() for trait in Trait))
            raise ValueError(f"Unknown effect {part[:40]!r}. {hint}")
        trait, amount = Trait[found[1].upper()], int("".join((found[2] or "1").split()))
        lowest = -_LARGEST if trait in _MAY_BE_NEGATIVE else 1
        if "{n" not in WORDS[trait] and amount != 1:
            raise ValueError(f"{found[1]!r} takes no number.")
        if not lowest <= amount <= _LARGEST:
            raise ValueError(f"{found[1]!r} takes a number from {lowest} to {_LARGEST}.")
        if trait in effects:
            raise ValueError(f"{found[1]!r} is given twice.")
        effects[trait] = amount
    return effects


def checked_effects(cell: str) -> str:
    parse_effects(cell)
    return cell


def effects_in_words(effects: Mapping[Trait, int]) -> str:
    return "; ".join(WORDS[trait].format(n=n, s="s" * (n != 1)) for trait, n in effects.items() if n)
