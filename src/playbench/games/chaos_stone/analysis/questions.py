"""Reads a fight from words such as "3 riflemen, 1 sniper vs 6 scavengers on forest"."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Final

from playbench.kit import BadQuestionError

from ..rules.settings import ChaosSettings
from ..rules.tables import Terrain
from ..rules.validation import plain

EXAMPLE: Final = "3 rifleman, 1 sniper vs 6 scavenger on forest"
MOST_FIGURES_A_SIDE: Final = 40

_TERRAINS: Final = {"plains": Terrain.PLAINS, "plain": Terrain.PLAINS, "forest": Terrain.FOREST}
_TERRAINS.update(river=Terrain.RIVER, nexus=Terrain.NEXUS, base=Terrain.BASE)
_PLURALS: Final = (("", "s"), ("", "es"), ("man", "men"), ("f", "ves"), ("fe", "ves"), ("y", "ies"))
_VERSUS = re.compile(r"(?<!\S)(?:vs?\.?|versus|against)(?!\S)")
_PLACE = re.compile(r"(.*) (?:on|in|at) (?:the |an? )?(\S+)")
_COUNTED = re.compile(r"(?:(-?[0-9]+) ?(?:[x\u00d7*] )?|an? |the )?(.*)")


@dataclass(frozen=True)
class Stack:
    faction: int
    figures: Counter[int]
    """How many of each kind."""
    technologies: frozenset[int]


@dataclass(frozen=True)
class Fight:
    attacker: Stack
    defender: Stack
    terrain: Terrain


def read_fight(question: str, settings: ChaosSettings) -> Fight:
    if re.search(r"(?<![^\s,])-[0-9]", question):  # `plain` would drop the sign
        raise BadQuestionError("A stack needs at least 1 of each figure that it names.")
    # Technologies are numbered on from the kinds.
    names = {plain(name): number for number, name in enumerate(_titles(settings))}
    words, terrain = plain(question).rstrip(".?! "), Terrain.PLAINS
    if (place := _PLACE.fullmatch(words)) and not any(words.endswith(name) and place[2] != name for name in names):
        words, terrain = place[1], _TERRAINS[_known(place[2], _TERRAINS, "terrain")]
    sides = _VERSUS.split(words)
    if len(sides) != 2:
        raise BadQuestionError(f'Write two stacks with "vs" between them, such as "{EXAMPLE}".')
    attacker, defender = (_read_stack(side, names, settings) for side in sides)
    fight = Fight(attacker, defender, terrain)
    _check(fight, settings)
    return fight


def _titles(settings: ChaosSettings) -> list[str]:
    return [*(kind.name for kind in settings.kinds), *(row.name for row in settings.technologies)]


def _singular(word: str, names: Iterable[str]) -> str | None:
    forms = (word.removesuffix(many) + one for one, many in (("", ""), *_PLURALS) if word.endswith(many))
    return next((form for form in forms if form in names), None)


def _known(word: str, names: Iterable[str], what: str) -> str:
    if name := _singular(word, names):
        return name
    close = get_close_matches(word, list(names), 1) or [name for name in names if _singular(word, name.split())]
    hint = f"Did you mean {close[0]!r}?" if close else f"Choose from: {', '.join(names)}."
    raise BadQuestionError(f"Unknown {what} {word[:60]!r}. {hint}")


def _counted(part: str, names: dict[str, int]) -> tuple[int, str]:
    found = None if _singular(part, names) else _COUNTED.fullmatch(part)
    return (int(found[1] or 1), found[2]) if found else (1, part)


def _entries(side: str, names: dict[str, int]) -> Iterator[tuple[int, int]]:
    """How many of what. "And" and "with" divide a list only where they are no part of a name."""
    for part in map(str.strip, re.split("[,;+]", side)):
        is_whole = _singular(_counted(part, names)[1], names)
        for piece in filter(None, map(str.strip, [part] if is_whole else re.split(r"\b(?:and|with)\b|&", part))):
            count, word = _counted(piece, names)
            yield count, names[_known(word, names, "unit, building or technology")]


def _read_stack(side: str, names: dict[str, int], settings: ChaosSettings) -> Stack:
    kinds, titles = settings.kinds, _titles(settings)
    owners = [*(kind.faction for kind in kinds), *(advance.faction for advance in settings.advances)]
    named: Counter[int] = Counter()
    for count, number in _entries(side, names):
        if count < 1:
            raise BadQuestionError("A stack needs at least 1 of each figure that it names.")
        named[number] += count
    figures = Counter({kind: count for kind, count in named.items() if kind < len(kinds)})
    if not figures:
        raise BadQuestionError(f'Each side needs a figure, as in "{EXAMPLE}".')
    first = next(iter(figures))
    for number in named:
        if owners[number] != owners[first]:
            one, other = (f"{titles[at]} belongs to {settings.factions[owners[at]].name}" for at in (first, number))
            raise BadQuestionError(f"A stack is of one faction, but {one} and {other}.")
    for kind, count in figures.items():
        if count > kinds[kind].count:
            table = "buildings" if kinds[kind].is_building else "units"
            change = f"--set {table}.{plain(titles[kind]).replace(' ', '-')}.count=N"
            raise BadQuestionError(f"The box has only {kinds[kind].count} of {titles[kind]}. {change} changes that.")
    if figures.total() > MOST_FIGURES_A_SIDE:
        raise BadQuestionError(f"A side may have up to {MOST_FIGURES_A_SIDE} figures, not {figures.total()}.")
    return Stack(owners[first], figures, frozenset(number - len(kinds) for number in named if number >= len(kinds)))


def _check(fight: Fight, settings: ChaosSettings) -> None:
    attacker, defender = fight.attacker, fight.defender
    if attacker.faction == defender.faction:
        name = settings.factions[attacker.faction].name
        raise BadQuestionError(f"Both sides are {name}, and a faction never fights itself.")
    if any(settings.kinds[kind].is_building for kind in attacker.figures):
        raise BadQuestionError("The first side attacks, so only the second can have a building.")
    buildings = sum(count for kind, count in defender.figures.items() if settings.kinds[kind].is_building)
    if buildings > 1:
        raise BadQuestionError("A hex holds only one building.")
    if buildings and fight.terrain == Terrain.NEXUS:
        raise BadQuestionError("No building can stand on the Nexus.")
