"""Chaos Stone at the table."""

from collections.abc import Sequence
from typing import ClassVar

from playbench.kit import NOBODY, NOTHING, Art, Choice, Event, Move, Scene, Tabletop
from playbench.kit.draw import Shape

from ..rules import events
from ..rules.hexes import NEXUS
from ..rules.settings import ChaosSettings
from ..rules.state import Step, Table
from . import battle, board, closeup, history, prompts, seats, tech_and_missions, terrain
from .colours import NIGHT, VIOLET
from .stacks import squads_of
from .unit_cards import UnitCards


class ChaosArt(Art[Table]):
    backdrop: ClassVar[str] = NIGHT
    accent: ClassVar[str] = VIOLET
    quick_preset: ClassVar[str] = "intro"

    def __init__(self, settings: ChaosSettings) -> None:
        super().__init__(settings)
        self._cards = UnitCards()
        self._events_drawn: dict[int, int] = {}

    def cover(self) -> Shape:
        return terrain.cover()

    def primer(self) -> Sequence[str]:
        return (
            f"Hold the Nexus, in the middle, alone: it scores 1 point a round, and {self.settings.victory.points} win.",
            "Each turn you buy, move, fight, collect stones, and then develop your faction.",
            "Stop on a ? to explore it. A mine pays every turn, once you work it: your cards say what can.",
            "Units that share a hex with enemies must assault. Those with Range shoot from afar, unanswered.",
            "A die hits on the unit's Attack or more. Armour and forests make that harder.",
        )

    def draw(self, scene: Scene[Table]) -> Tabletop:
        view, squads, past = scene.view, squads_of(scene.view), history.recall(scene.events)
        seat = view.active if scene.seat == NOBODY else scene.seat
        tabs = [
            self._cards.units(scene, seat),
            self._cards.buildings(scene, seat),
            tech_and_missions.technologies(scene, seat),
            tech_and_missions.secret_missions(scene, seat),
            self._cards.rivals(view, seat),
        ]
        close_up = closeup.panel(scene, squads, past.place)
        dice = [battle.last_battles(scene, past.fights)] if past.fights else []
        # A phone shows first whatever the step needs.
        has_just_fought = scene.count_latest(events.BattleBegan) > 0
        if not scene.moves:
            beside = [*dice, close_up, *tabs]
        elif view.turn.step == Step.BATTLE:
            beside = [battle.coming_battles(scene), *([*dice, close_up] if has_just_fought else [close_up, *dice])]
            beside += tabs
        elif view.turn.step == Step.MOVEMENT:
            beside = [close_up, *tabs, *dice]
        elif view.turn.step == Step.DEVELOPMENT and has_just_fought:
            beside = [*dice, *tabs, close_up]
        else:
            beside = [*tabs, *dice, close_up]
        panels = [board.panel(scene, squads, past), *beside, seats.panel(scene)]
        return Tabletop(panels, prompts.prompt(scene), self._pause(scene), view.turn.selected != NOTHING)

    def _pause(self, scene: Scene[Table]) -> float:
        """A move such as Select has no event, and leaves `latest` as it was."""
        has_news = self._events_drawn.get(scene.seat) != len(scene.events)
        self._events_drawn[scene.seat] = len(scene.events)
        if not has_news:
            return 0.02
        if volleys := scene.count_latest(events.Attacked):
            return min(3.0, 1.3 + 0.3 * volleys)
        return 0.2 if all(isinstance(event, events.Bought) for event in scene.latest) else 0.5

    def choice(self, scene: Scene[Table], move: Move) -> Choice:
        return prompts.choice(scene, move, super().choice(scene, move).label)

    def log_line(self, event: Event, names: Sequence[str]) -> str:
        if isinstance(event, events.Attacked):
            return battle.attack_in_words(self.settings, event, names)
        return super().log_line(event, names)

    def is_logged(self, event: Event, has_memory_aid: bool) -> bool:
        """The map already shows the small change of a turn."""
        match event:
            case events.Bought():
                return event.is_building
            case events.Marched():
                return event.place == NEXUS
        return not isinstance(event, events.Dropped | events.Repaired | events.Changed)
