"""Finds cells of the data tables that are sound alone, but do not fit the rest."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Final

from playbench.kit import BadCell, plain_name, suggestion

from .effects import ONLY_FOR_BUILDINGS, ONLY_FOR_UNITS, Trait, parse_effects
from .hexes import LONGEST_RANGE
from .tables import MOST_FIGURES_A_FACTION, Building, Faction, Mission, Technology, Terrain, Tile, Token, Unit

ANY: Final = "any"
LETTERS: Final = {"P": Terrain.PLAINS, "F": Terrain.FOREST, "R": Terrain.RIVER}
_EVERY: Final = {"all units": True, "all buildings": False}

Card = Building | Technology


def plain(name: str) -> str:
    return plain_name(name).replace("_", " ").strip()


def _names_in(cell: str) -> list[str]:
    return list(filter(None, map(plain, re.split(r"[;,\n]", cell))))


def targets_of(technology: Technology, figures: Sequence[Building]) -> list[Building]:
    names = _names_in(technology.applies_to)
    return [
        figure
        for figure in figures
        if plain(figure.faction) == plain(technology.faction)
        and (plain(figure.name) in names or any(_EVERY.get(name) is isinstance(figure, Unit) for name in names))
    ]


def _unknown(what: str, name: str, known: Sequence[str]) -> str:
    return f"{name[:40]!r} is not {what}. {suggestion(plain(name), known)}"


def check_board(tiles: Sequence[Tile], tokens: Sequence[Token]) -> Iterator[BadCell]:
    for row, tile in enumerate(tiles):
        if not re.fullmatch("[PFR]{1,3}", tile.name.upper()):
            yield BadCell("tiles", row, "name", "a tile's name is one to three of the letters P, F and R.")
    for ring in (1, 2, 3) if tiles else ():
        rows = [row for row, tile in enumerate(tiles) if len(tile.name) == ring]
        if (total := sum(tiles[row].count for row in rows)) != 6:
            yield BadCell("tiles", max(rows, default=0), "count", f"ring {ring} takes 6 tiles, but there are {total}.")
    if tokens and (total := sum(token.count for token in tokens)) != 36:
        yield BadCell("tokens", len(tokens) - 1, "count", f"the board takes 36 tokens, but there are {total}.")


def check_factions(
    factions: Sequence[Faction],
    units: Sequence[Unit],
    buildings: Sequence[Building],
    technologies: Sequence[Technology],
    missions: Sequence[Mission],
) -> Iterator[BadCell]:
    """Stop at the first, since each check relies on those before it."""
    known = [plain(faction.name) for faction in factions]
    tables: dict[str, Sequence[Card]] = {"buildings": buildings, "units": units, "technologies": technologies}
    cards = [(table, row, card) for table, rows in tables.items() for row, card in enumerate(rows)]
    owned: list[tuple[str, int, Card | Mission]] = [*cards, *(("missions", *row) for row in enumerate(missions))]
    for table, row, entry in owned:
        if plain(entry.faction) not in known:
            yield BadCell(table, row, "faction", _unknown("a faction", entry.faction, known))
    for row, name in enumerate(known):
        if name == ANY or " " in factions[row].name:
            yield BadCell("factions", row, "name", f"a faction's short name is one word, and not {ANY!r}.")
        for what, rows in (("building", buildings), ("unit", units)):
            if not any(plain(figure.faction) == name and figure.count for figure in rows):
                yield BadCell("factions", row, "name", f"{factions[row].name} has no {what}.")
    by_name: dict[str, Card] = {}
    figures: Counter[str] = Counter()
    for table, row, card in cards:
        if by_name.setdefault(plain(card.name), card) is not card:
            yield BadCell(table, row, "name", f"another unit, building or technology is called {card.name!r}.")
        if isinstance(card, Building):
            if card.count == 0 and plain(card.faction) not in figures:
                yield BadCell(table, row, "count", "a faction starts with its first building, so it needs one.")
            figures[plain(card.faction)] += card.count
            if figures[plain(card.faction)] > MOST_FIGURES_A_FACTION:
                words = f"{card.faction} now has more than the {MOST_FIGURES_A_FACTION} figures that the game can hold."
                yield BadCell(table, row, "count", words)
    for check in (_check_needs, _check_cycle, _check_effects, _check_range):
        for table, row, card in cards:
            yield from (BadCell(table, row, column, words) for column, words in check(card, by_name))


def _check_needs(card: Card, by_name: dict[str, Card]) -> Iterator[tuple[str, str]]:
    own = {name: other for name, other in by_name.items() if plain(other.faction) == plain(card.faction)}
    needable = [name for name, other in own.items() if not isinstance(other, Unit)]
    if plain(card.needs) and plain(card.needs) not in needable:
        yield "needs", _unknown(f"a building or technology of {card.faction}", card.needs, needable)
    if isinstance(card, Technology):
        figures = [*(name for name, other in own.items() if isinstance(other, Building)), *_EVERY]
        for name in _names_in(card.applies_to) or [""]:
            if name not in figures:
                yield "applies_to", _unknown(f"a unit or building of {card.faction}", name, figures)


def _check_cycle(card: Card, by_name: dict[str, Card]) -> Iterator[tuple[str, str]]:
    chain = [card]
    while plain(chain[-1].needs) and chain[-1] not in chain[:-1]:
        chain.append(by_name[plain(chain[-1].needs)])
    if len(chain) > 1 and chain[-1] is card:
        yield "needs", f"this is a cycle: {' needs '.join(link.name for link in chain)}."


def _check_effects(card: Card, by_name: dict[str, Card]) -> Iterator[tuple[str, str]]:
    figures = [other for other in by_name.values() if isinstance(other, Building)]
    if isinstance(card, Technology):
        column, effects, targets = "effects", parse_effects(card.effects), targets_of(card, figures)
    else:
        column, effects, targets = "specials", parse_effects(card.specials), [card]
    for target in targets:
        barred, only = (ONLY_FOR_BUILDINGS, "buildings") if isinstance(target, Unit) else (ONLY_FOR_UNITS, "units")
        for trait in barred & effects.keys():
            yield column, f"{trait.name.lower()!r} works only for {only}, and {target.name} is not one."


def _check_range(card: Card, by_name: dict[str, Card]) -> Iterator[tuple[str, str]]:
    """Lines of sight are known only so far. The card to blame is the one that takes a figure past that."""
    column, cell = ("effects", card.effects) if isinstance(card, Technology) else ("specials", card.specials)
    if Trait.RANGE not in parse_effects(cell):
        return
    cards = list(by_name.values())
    technologies = [other for other in cards[: cards.index(card) + 1] if isinstance(other, Technology)]
    figures = [other for other in cards if isinstance(other, Building)]
    for target in targets_of(card, figures) if isinstance(card, Technology) else [card]:
        cells = [target.specials, *(other.effects for other in technologies if targets_of(other, [target]))]
        total = target.range + sum(parse_effects(one).get(Trait.RANGE, 0) for one in cells)
        if total > LONGEST_RANGE:
            yield column, f"this gives {target.name} a Range of {total}, and the longest is {LONGEST_RANGE}."
