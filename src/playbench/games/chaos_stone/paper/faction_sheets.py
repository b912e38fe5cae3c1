"""A faction's sheet: the numbers of all its figures, and the rules that are its own."""

from collections.abc import Iterator, Sequence
from typing import Final

from playbench.kit import capitalised, counted, paper, player_aid

from ..art.components import emblem
from ..art.tech_and_missions import merit_sources
from ..rules.cards import price_text
from ..rules.effects import Trait
from ..rules.settings import ChaosSettings
from ..rules.tables import Currency
from .armies import NUMBERS, Army, Listing

_MOST_ROWS: Final = 22


def _own_rules(settings: ChaosSettings, army: Army) -> Iterator[tuple[str, str]]:
    faction, economy, side_games = army.faction, settings.economy, settings.side_games
    if any(hoards := [faction.hoard(players) for players in (2, 3, 4)]):
        yield "Hoard", "Start with {} more stones among two players, {} among three, and {} among four.".format(*hoards)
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


def _sheet(settings: ChaosSettings, army: Army, figures: Sequence[Listing], name: str) -> paper.Component:
    """Two of the usual length fit on a page."""
    table: list[Sequence[object]] = [("", "Box", "Cost", *NUMBERS, "Specials")]
    for one in figures:
        specials = f"**Needs {one.row.needs}.** " * bool(one.row.needs) + one.specials
        table.append((f"{{{one.row.name}}} {one.row.name}", one.kind.count, one.cost, *one.numbers, specials))
    rules = [f"**{term}.** {words}" for term, words in _own_rules(settings, army)]
    faction, outline = army.faction, paper.rectangle(180, max(130, 30 + 7.6 * len(figures) + 4.6 * len(rules)))
    title, note = f"{{{faction.name}}} {faction.title}", f"Last step: {faction.step}"
    face = player_aid(title, table, *rules, outline=outline, colour=army.colour, note=note, icons=emblem)
    return paper.Component("faction sheets", name, outline, face)


def sheets(settings: ChaosSettings, army: Army) -> Iterator[paper.Component]:
    for first in range(0, len(army.figures), _MOST_ROWS):
        name = army.faction.name + ", continued" * bool(first)
        yield _sheet(settings, army, army.figures[first : first + _MOST_ROWS], name)
