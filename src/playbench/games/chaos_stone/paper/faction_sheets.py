"""A faction's sheet: the numbers of all its figures, and the rules that are its own."""

from collections.abc import Iterator, Sequence
from typing import Final

from playbench.kit import capitalised, counted, paper
from playbench.kit.draw import Shape, group, line, rect, text, text_box
from playbench.kit.paper import band

from ..art.colours import FAINT_INK, INK, PAPER, STONE, WHITE
from ..art.components import emblem
from ..art.tech_and_missions import merit_sources
from ..rules.cards import price_text
from ..rules.effects import Trait
from ..rules.settings import ChaosSettings
from ..rules.tables import Currency
from .armies import NUMBERS, Army, Listing, portrait
from .lettering import glossary, label, title

_ACROSS: Final = 180
_LEFT: Final = -85
_HEAD: Final = 21.0
_ROW: Final = 7.6
_RULE: Final = 4.6
_USUAL_DOWN: Final = 130
"""Two fit on a page."""
_MOST_ROWS: Final = 22
_COLUMNS: Final = tuple(zip(("Box", "Cost", *NUMBERS), range(-41, 20, 9), strict=True))
_SPECIALS: Final = 19


def _own_rules(settings: ChaosSettings, army: Army) -> Iterator[tuple[str, str]]:
    faction, economy, side_games = army.faction, settings.economy, settings.side_games
    if faction.merit_tokens:
        name = capitalised(faction.merit or "merit")
        yield name, f"From {merit_sources(faction)}. You may hold {faction.merit_tokens}."
    if faction.rank_tokens and side_games.highest_rank:
        price = price_text(faction, Currency.MERIT, side_games.promotion_cost)
        yield "Promotion", f"In your last step, {price} a rank, up to {side_games.highest_rank}. Each gives +1 to hit."
    if faction.supply_tokens:
        uses = "1 removes a wound in Deployment, or rerolls your misses on a hex in your Battle step."
        yield "Supply", f"{uses} You may hold {faction.supply_tokens}."
    if army.has(Trait.BURNS):
        price = counted(side_games.overcharge_cost, "stone")
        yield "Overcharge", f"In your Battle step, pay {price} for all your figures on one hex."
    if faction.cloud_tokens:
        roll = f"{side_games.cloud_attack} plus its Armour"
        yield "Cloud", f"At the start of your next D3 Battle steps, it hits each enemy unit in it on {roll}."
    if army.has(Trait.TUNNEL):
        yield "Tunnel mouths", "For your units, all of yours are one step apart."
    if army.has(Trait.HARVESTS):
        stones = counted(economy.forest_harvest, "stone")
        yield "Harvest", f"A hex that you hold alone yields its mine's stones. A forest with no mine yields {stones}."
    if army.has(Trait.CHANNELS):
        reach = counted(economy.link_distance, "hex", "hexes")
        yield "Linked", f"Within {reach} of your main building, or of another linked building."
    if army.has(Trait.MUTATES):
        yield "Mutation", "In Deployment, other units on a mutator's hex may become dearer kinds. Pay the difference."
    if army.has(Trait.SHIFTS):
        yield "Shifting", "In Deployment, a unit may become another kind that shifts. Pay any rise in cost."


def _row(army: Army, figure: Listing, is_shaded: bool) -> Shape:
    row, values = figure.row, (str(figure.kind.count), figure.cost, *figure.numbers)
    cells = (
        label(value, x, 0, 8, 2.7 if name == "Box" else 3.5, FAINT_INK if name == "Box" else INK)
        for value, (name, x) in zip(values, _COLUMNS, strict=True)
    )
    needs = text_box(f"Needs {row.needs}", _LEFT + 8.5, 0.4, 32, 2.7, 2.1, anchor="start", weight=700, fill=STONE)
    return group(
        rect(_LEFT, -_ROW / 2, -2 * _LEFT, _ROW, fill=PAPER) if is_shaded else Shape(),
        portrait(figure, _LEFT + 4, 0, 6, army.colour),
        title(row.name, _LEFT + 8.5, -1.2 * bool(row.needs), 32, 3, INK),
        needs if row.needs else Shape(),
        *cells,
        text_box(figure.specials, _SPECIALS, -_ROW / 2, -_LEFT - _SPECIALS - 1, _ROW, 2.5, anchor="start", fill=INK),
    )


def _sheet(settings: ChaosSettings, army: Army, figures: Sequence[Listing], name: str) -> paper.Component:
    faction, rules, below = army.faction, dict(_own_rules(settings, army)), _HEAD + _ROW * len(figures) + 2
    down = max(_USUAL_DOWN, below + _RULE * len(rules) + 6)
    outline = paper.rectangle(_ACROSS, down)
    headings = (text(heading, x, 18.3, 2.4) for heading, x in _COLUMNS)
    page = group(
        emblem(faction.name, _LEFT + 4.5, 8.5, 9, WHITE),
        title(faction.title, _LEFT + 12, 8.7, 110, 6.2, WHITE),
        text_box(f"Last step: {faction.step}", 40, 6, 45, 5.6, 3.2, anchor="end", weight=700, fill=WHITE),
        group(*headings, text("Specials", _SPECIALS, 18.3, 2.4, anchor="start"), fill=FAINT_INK),
        *(group(_row(army, one, n % 2 == 0), y=_HEAD + _ROW * (n + 0.5)) for n, one in enumerate(figures)),
        line(_LEFT, below, -_LEFT, below, stroke=army.colour, width=0.4),
        glossary(rules, _LEFT, below + 3, -2 * _LEFT, _RULE, 26, army.colour),
    )
    return paper.Component("faction sheets", name, outline, paper.Side(band(outline, 15, army.colour, page)))


def sheets(settings: ChaosSettings, army: Army) -> Iterator[paper.Component]:
    for first in range(0, len(army.figures), _MOST_ROWS):
        name = army.faction.name + ", continued" * bool(first)
        yield _sheet(settings, army, army.figures[first : first + _MOST_ROWS], name)
