"""Hunt or Gather at the table."""

from collections.abc import Sequence
from typing import ClassVar

from playbench.games.hunt_or_gather import art_prompts, art_village, events
from playbench.games.hunt_or_gather.art_board import BoardArt
from playbench.games.hunt_or_gather.art_components import PAPER, Components, icon
from playbench.games.hunt_or_gather.art_focus import Focus
from playbench.games.hunt_or_gather.settings import HuntSettings
from playbench.games.hunt_or_gather.state import Phase, Table
from playbench.kit import NOTHING, Art, Choice, Event, Move, Scene, Tabletop, draw
from playbench.kit.draw import Shape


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
        movement, ending = self.settings.movement, self.settings.ending
        return (
            "Each turn, play your hunter or your gatherer: "
            f"up to {movement.steps} steps, and {movement.looks} looks at tiles.",
            "Hunters roll dice to kill animals. Gatherers collect plants. Either claims the space"
            + (", which you then cross for free." if movement.own_claims_free else "."),
            "Walk back to the village to sell for points. Selling pushes the price down.",
            "You have a Hunt score and a Gather score, and only the lower one counts.",
            f"When the tiles run out, the largest territory of claims gains {ending.territory_bonus} points, "
            f"and a right prediction {ending.prediction_bonus}.",
        )

    def draw(self, scene: Scene[Table]) -> Tabletop:
        components, seats = self._components, range(scene.view.seat_count)
        first = max(scene.seat, 0)
        panels = [
            self._board.panel(scene),
            Focus(scene, components).panel(),
            art_village.mat(scene, components, first),
            art_village.market(scene, components),
            *([art_village.cards_for_sale(scene, components)] if self.settings.equipment.for_sale else []),
            *(art_village.mat(scene, components, seat) for seat in (*seats[first + 1 :], *seats[:first])),
        ]
        return Tabletop(panels, art_prompts.prompt(scene), _pause(scene))

    def choice(self, scene: Scene[Table], move: Move) -> Choice:
        return art_prompts.choice(scene, move, super().choice(scene, move).label)

    def is_logged(self, event: Event, has_memory_aid: bool) -> bool:
        is_a_reminder = isinstance(event, events.Saw | events.Swapped)
        return not isinstance(event, events.Priced) and (has_memory_aid or not is_a_reminder)

    def forget(self, view: Table, seat: int) -> None:
        memory = view.players[seat].memory
        memory[:] = [NOTHING] * len(memory)


def _pause(scene: Scene[Table]) -> float:
    if scene.view.phase == Phase.OPENING:
        return 0.1
    rolls = sum(isinstance(event, events.Attacked | events.Struck) for event in scene.latest)
    is_sale = any(isinstance(event, events.Sold | events.Bought) for event in scene.latest)
    return 1.2 + 0.9 * rolls if rolls or is_sale else 0.65
