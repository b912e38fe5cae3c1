"""Hunt or Gather at the table."""

from collections.abc import Sequence
from typing import ClassVar, Final

from playbench.kit import NOTHING, Art, Choice, Event, Move, Scene, Tabletop, draw
from playbench.kit.draw import Shape, icon

from ..rules import events
from ..rules.settings import HuntSettings
from ..rules.state import Phase, Table
from . import closeup, history, how_to_play, mats, outcomes, prompts, village
from .board import BoardArt
from .colours import PAPER
from .components import Components

_Deal = events.Bought | events.Bartered | events.SoldCard
_DEALS_TO_FOLLOW: Final = 3


class HuntArt(Art[Table]):
    backdrop: ClassVar[str] = "#26321f"
    accent: ClassVar[str] = "#6e4c2d"
    memory_aid: ClassVar[str] = "Mark the tiles that I have seen"

    def __init__(self, settings: HuntSettings) -> None:
        super().__init__(settings)
        self._components = Components(settings)
        self._board = BoardArt(settings, self._components)

    def cover(self) -> Shape:
        far, near = "#5f7a3c", "#2b3a21"
        return draw.group(
            draw.rect(0, 0, 480, 270, fill="#f3cf87"),
            draw.circle(330, 118, 92, fill="#f7dfa6"),
            draw.circle(330, 118, 62, fill="#e8893a"),
            draw.path("M0 160L70 92L122 138L178 104L262 170L400 150L480 118V270H0Z", fill="#c08b57"),
            draw.path("M0 178Q110 140 240 178T480 168V270H0Z", fill=far),
            *(icon("pine-tree", x, y, size, far) for x, y, size in ((24, 146, 62), (58, 144, 46), (456, 148, 66))),
            icon("deer", 342, 150, 92, near),
            icon("tipi", 222, 164, 48, PAPER),
            draw.path("M0 214Q150 196 270 220T480 204V270H0Z", fill=near),
            icon("caveman", 104, 160, 108, near),
            *(icon("high-grass", x, 206, 26, near) for x in (18, 196, 420, 452)),
            draw.text("HUNT or GATHER", 240, 244, 30, weight=900, fill=PAPER),
        )

    def primer(self) -> Sequence[str]:
        return how_to_play.primer(self.settings)

    def draw(self, scene: Scene[Table]) -> Tabletop:
        components, seats = self._components, range(scene.view.seat_count)
        first, equipment = max(scene.seat, 0), self.settings.equipment
        panels = [
            self._board.panel(scene),
            closeup.panel(scene, components),
            mats.mat(scene, components, first),
            village.market(scene, components),
            *([village.cards_for_sale(scene, components)] if equipment.for_sale or equipment.blind_buys else []),
            *(mats.mat(scene, components, seat) for seat in (*seats[first + 1 :], *seats[:first])),
        ]
        return Tabletop(panels, prompts.prompt(scene), _pause(scene))

    def choice(self, scene: Scene[Table], move: Move) -> Choice:
        return prompts.choice(scene, move, super().choice(scene, move).label)

    def is_logged(self, event: Event, has_memory_aid: bool) -> bool:
        match event:
            case events.Saw() | events.Swapped():
                return has_memory_aid
            case events.Shown(tile=tile):  # a deadly animal stays face up, and an attack names its own
                return has_memory_aid or self.settings.tile_kinds[tile].deadly
            case events.Claimed():
                return not self.settings.movement.shared_claims
        return not isinstance(event, events.Priced)

    def forget(self, view: Table, seat: int) -> None:
        memory = view.players[seat].memory
        memory[:] = [NOTHING] * len(memory)


def _pause(scene: Scene[Table]) -> float:
    if scene.view.phase == Phase.OPENING:
        return 0.1
    rolls = sum(isinstance(event, outcomes.Roll) for event in scene.latest)
    if history.glimpses(scene.view, scene.latest):
        return 1.8 + 0.9 * rolls
    if rolls:
        return 1.2 + 0.9 * rolls
    if sum(isinstance(event, _Deal) for event in scene.events_since(events.TurnBegan)) > _DEALS_TO_FOLLOW:
        return 0.15  # with no limit on cards, a turn can buy or sell dozens
    is_deal = scene.view.phase != Phase.PAYING and any(isinstance(event, _Deal | events.Sold) for event in scene.latest)
    return 1.2 if is_deal else 0.65
