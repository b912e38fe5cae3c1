"""The charts of Chaos Stone's part of the report."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Final

from playbench.kit import Bars, Chart, Hexagon, HexMap, Lines

from ..rules.hexes import AXIAL, FIRST_OUTER, NAMES, NEXUS, base_centre
from ..rules.settings import ChaosSettings
from ..rules.validation import plain

STAGES: Final = tuple(range(10, 101, 10))
"""Per cent of a game's rounds."""
_PLAYED: Final = "Per cent of the game played"


@cache
def key(name: str) -> str:
    """A name as part of a measure's, which has no dots."""
    return "_".join(plain(name).replace(".", " ").split())


def charts(settings: ChaosSettings, players: int) -> Iterator[Chart]:
    yield from _course_of_the_game(settings)
    yield _map_of_the_fighting(players)
    yield from _pieces(settings)


def _course_of_the_game(settings: ChaosSettings) -> Iterator[Chart]:
    factions = [faction.name for faction in settings.factions]

    def lines(measure: str, stages: Sequence[int]) -> dict[str, dict[float, str]]:
        return {name: {float(stage): f"{measure}/{key(name)}/{stage}" for stage in stages} for name in factions}

    endings = {
        f"Someone has {settings.victory.points} points": "won_on_points",
        "One faction is left": "last_one_left",
        f"Round {settings.last_round}, the limit": "round_limit",
    }
    yield Bars("How games end", "Share of games", endings, "At the limit the most points win, as in any other game.")
    wiped_out = {name: f"eliminated/{key(name)}" for name in factions}
    yield Bars("How often each faction is wiped out", "Share of its games", wiped_out)
    note = "A faction that is out counts as 0."
    yield Lines("Income through the game", _PLAYED, "Stones collected a turn", lines("income", (0, *STAGES)), note)
    yield Lines("Armies through the game", _PLAYED, "Cost of its units, in stones", lines("army", (0, *STAGES)), note)
    nexus = lines("nexus_held", STAGES) | {"No one": {float(stage): f"nexus_idle/{stage}" for stage in STAGES}}
    note = "Each point covers the tenth of the game that ends there. Several factions can score in one round."
    yield Lines("Who holds the Nexus, and when", _PLAYED, "Share of rounds in which it scores", nexus, note)


def _map_of_the_fighting(players: int) -> HexMap:
    centres = [base_centre(seat, players) for seat in range(players)]
    labels = {NEXUS: "Nexus"} | {centre: f"Base {seat + 1}" for seat, centre in enumerate(centres)}
    places = [*range(FIRST_OUTER), *(centre + step for centre in centres for step in (-1, 0, 1))]
    hexes = [Hexagon(*AXIAL[at], NAMES[at], f"destroyed_on/{NAMES[at]}", labels.get(at, "")) for at in places]
    note = "By the hex on which the figure stood. Each game has other terrain, and the seats keep their bases."
    return HexMap("Where the fighting is", "Figures destroyed a game", hexes, note)


def _pieces(settings: ChaosSettings) -> Iterator[Chart]:
    units: dict[str, str] = {}
    buildings: dict[str, str] = {}
    technologies: dict[str, str] = {}
    for faction, roster in zip(settings.factions, settings.rosters, strict=True):
        units |= {settings.kinds[kind].name: faction.name for kind in roster.units}
        buildings |= {settings.kinds[kind].name: faction.name for kind in roster.buildings}
        technologies |= {settings.technologies[row].name: faction.name for row in roster.technologies}

    def bars(title: str, axis: str, measure: str, owners: dict[str, str], note: str = "") -> Bars:
        return Bars(title, axis, {name: f"{measure}/{key(name)}" for name in owners}, note, groups=owners)

    of_games, a_game = "Share of its faction's games", "Figures in a game of its faction"
    per_stone = "Stones destroyed per stone spent"
    caveat = "Its victims' cost, over all that was paid for it. Mining, healing and holding ground do not show here."
    for what, owners, note in (("unit", units, "A change of shape counts as buying."), ("building", buildings, "")):
        yield bars(f"How often each {what} is used", of_games, "used", owners)
        yield bars(f"What each {what} destroys for its price", per_stone, "destroyed_per_stone", owners, caveat)
        yield bars(f"How many of each {what} are bought", a_game, "bought", owners, note)
        yield bars(f"How many of each {what} are lost", a_game, "lost", owners)
    yield bars("How often each technology is gained", of_games, "used", technologies)
    yield bars("When each technology is gained", "Round, in the games that gain it", "gained_in_round", technologies)
