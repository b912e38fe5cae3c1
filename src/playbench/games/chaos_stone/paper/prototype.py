"""The paper prototype: all that goes in the box."""

from collections.abc import Iterator
from dataclasses import replace

from playbench.kit import NOTHING, counted, paper, printed_track

from ..art.colours import VIOLET
from ..rules.settings import ChaosSettings
from . import cards, faction_sheets, player_aids, standees, tiles, tokens
from .armies import Army, army_of


class ChaosPrototype(paper.Prototype):
    settings: ChaosSettings

    def _armies(self) -> list[Army]:
        """If any seat is dealt its faction, it may get any of them."""
        named = sorted(set(self.settings.seated) - {NOTHING})
        needed = named if len(named) >= self.order.players else range(len(self.settings.factions))
        return [army_of(self.settings, faction) for faction in needed]

    def components(self) -> Iterator[paper.Component]:
        settings, armies = self.settings, self._armies()
        yield from tiles.terrain(settings)
        yield from (tiles.base(army) for army in armies)
        goal, last = settings.victory.points, settings.last_round
        yield printed_track("Victory points", range(goal + 1), VIOLET, note=f"Reach {goal} to win", marked=[goal])
        # Tens and units, since a space for every round would fill a page.
        about = f"Add the two markers. After {counted(last, 'round')}, the most points win"
        yield printed_track("Rounds", [*range(10), *range(0, last + 1, 10)], VIOLET, note=about)
        yield from player_aids.aids(settings, self.order.players)
        yield from tokens.shared(settings)
        for army in armies:
            own = (
                *faction_sheets.sheets(settings, army),
                *cards.cards(settings, army),
                *standees.standees(army),
                *tokens.own(settings, army),
            )
            yield from (replace(piece, group=army.faction.name) for piece in own)
        yield from standees.dials([figure for army in armies for figure in army.figures])

    def extras(self) -> Iterator[str]:
        figures = sum(figure.kind.count for army in self._armies() for figure in army.figures)
        yield "About 10 six-sided dice"
        yield f"{counted(figures, 'mini split pin')} (paper fasteners), one for each standee"
