"""Chaos Stone's own figures: what is bought and what it achieves, the economy, the Nexus, and how games end."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Final

from playbench.kit import Analysis, Chart, Concern, Measures, Odds, OddsTable, PlayedGame

from ..rules.attacks import pool_for
from ..rules.events import Advanced, Collected, Eliminated, Scored, TimeRanOut
from ..rules.settings import ChaosSettings
from ..rules.state import Table
from ..rules.validation import plain
from .charts import STAGES, charts, key
from .fights import fight_odds
from .figure_totals import FigureTotals
from .questions import EXAMPLE, read_fight

TOO_MANY_AT_THE_LIMIT: Final = 0.05
HARDLY_USED: Final = 0.05


class ChaosAnalysis(Analysis[ChaosSettings]):
    odds_example = EXAMPLE

    def measure(self, game: PlayedGame, measures: Measures) -> None:
        collected: list[dict[int, Collected]] = [{} for _ in game.roles]
        scored: list[set[int]] = [set() for _ in game.roles]
        gained: dict[int, int] = {}
        out, ran_out = set(), False
        for event in game.events:
            match event:
                case Collected():
                    collected[event.seat][event.round] = event
                case Scored():
                    scored[event.seat].add(event.round)
                case Advanced():
                    gained[event.technology] = event.round
                case Eliminated():
                    out.add(event.seat)
                case TimeRanOut():
                    ran_out = True
        on_points = max(game.scores) >= self.settings.victory.points
        measures.share("round_limit", ran_out)
        measures.share("won_on_points", on_points)
        measures.share("last_one_left", not (ran_out or on_points))
        totals = FigureTotals(self.settings, game.events)
        for place, figures in totals.destroyed_on.items():
            measures.count(f"destroyed_on/{self.settings.hex_names[place]}", figures)
        for seat, faction in enumerate(game.roles):
            name = key(self.settings.factions[faction].name)
            measures.share(f"eliminated/{name}", seat in out)
            self._measure_pieces(faction, totals, gained, measures)
            _measure_economy(name, collected[seat], game.rounds, measures, is_out=seat in out)
            _measure_rounds(f"nexus_held/{name}", scored[seat], game.rounds, measures)
        anyone = set().union(*scored)
        _measure_rounds("nexus_idle", set(range(1, game.rounds + 1)) - anyone, game.rounds, measures)
        if anyone:
            measures.average("first_point_in_round", min(anyone))

    def _measure_pieces(self, faction: int, totals: FigureTotals, gained: dict[int, int], measures: Measures) -> None:
        roster = self.settings.rosters[faction]
        for kind in (*roster.units, *roster.buildings):
            row = self.settings.kinds[kind]
            name = key(row.name)
            measures.share(f"used/{name}", totals.fielded[kind] > 0)
            measures.average(f"bought/{name}", totals.fielded[kind])
            measures.average(f"lost/{name}", totals.lost[kind])
            if row.attack and totals.spent[kind]:
                measures.average(f"destroyed_per_stone/{name}", totals.cost_destroyed[kind], totals.spent[kind])
        for technology in roster.technologies:
            name = key(self.settings.technologies[technology].name)
            measures.share(f"used/{name}", technology in gained)
            if technology in gained:
                measures.average(f"gained_in_round/{name}", gained[technology])

    def charts(self) -> Iterator[Chart]:
        return charts(self.settings, self.players)

    def concerns(self) -> Iterator[Concern]:
        settings = self.settings
        text = f"{{value}} of games reach round {settings.last_round}, the limit, before anyone has "
        text += f"{settings.victory.points} points. Try more ways to clear the Nexus, or a lower target."
        yield Concern("round_limit", "round limit", "round_limit", text, 0.05, above=TOO_MANY_AT_THE_LIMIT)
        pieces = [
            ("building" if kind.is_building else "unit", kind.name, kind.faction)
            for kind in settings.kinds
            if kind.count and not kind.is_main
        ]
        for row, advance in zip(settings.technologies, settings.advances, strict=True):
            pieces.append(("technology", row.name, advance.faction))
        for what, name, faction in pieces:
            text = f"The {what} {name} is hardly ever used: in {{value}} of the games that "
            text += f"{settings.factions[faction].name} plays. Make it cheaper, stronger or easier to reach."
            yield Concern(f"unused_{what}", name, f"used/{key(name)}", text, 0.1, below=HARDLY_USED)

    def odds_tables(self) -> Iterator[OddsTable]:
        def hits(needed: int) -> Fraction:
            return Fraction(7 - min(6, max(2, needed)), 6) / pool_for(needed)

        note = "With no bonus to hit. Where units must pool their attacks, the chance is shared between them."
        for faction in self.settings.factions:
            units = [unit for unit in self.settings.units if plain(unit.faction) == plain(faction.name) and unit.attack]
            cells = {(unit.name, f"+{extra}"): hits(unit.attack + extra) for unit in units for extra in range(5)}
            if cells:
                yield OddsTable(f"{faction.name}: the chance of a hit, by the target's Armour and Cover", cells, note)

    def odds(self, question: str, new_game: Callable[[], Table]) -> Odds:
        return fight_odds(read_fight(question, self.settings), new_game())


def _measure_economy(
    faction: str, collected: dict[int, Collected], rounds: int, measures: Measures, *, is_out: bool
) -> None:
    last = max(collected, default=0)
    for stage in (0, *STAGES):
        now = 1 + (rounds - 1) * stage // 100
        # The game may end before this seat's turn in the last round.
        turn = None if is_out and now > last else collected.get(min(now, last))
        measures.average(f"income/{faction}/{stage}", turn.stones if turn else 0)
        measures.average(f"army/{faction}/{stage}", turn.army if turn else 0)


def _measure_rounds(name: str, hits: set[int], rounds: int, measures: Measures) -> None:
    """The share of the rounds in each tenth of the game that are among `hits`."""
    for number in range(1, rounds + 1):
        measures.share(f"{name}/{STAGES[(number * len(STAGES) - 1) // rounds]}", number in hits)
