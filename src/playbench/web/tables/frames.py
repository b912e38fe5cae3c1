"""Turns what a seat knows into pictures and log lines, through the game's art."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, cast

from playbench.engine.loading.watchdog import TooSlowError
from playbench.engine.play.match import rules_running
from playbench.engine.play.view_labels import ENGINE_FIELDS, facts_of, key_to
from playbench.engine.state.runnable import Runnable
from playbench.engine.version import Version
from playbench.kit.drawing.art import Art, Scene, Tabletop
from playbench.kit.messages import Event, arguments_of
from playbench.kit.state.copying import clone_record
from playbench.kit.state.records import NOBODY
from playbench.kit.wording import listed
from playbench.web.document_types import Choice, Facts, Line, Picture
from playbench.web.tables.art_faults import forgiving, worded
from playbench.web.tables.live_game import LiveGame


class FrameMaker:
    """Where the game's art fails, the generic table stands in."""

    def __init__(self, version: Version, has_memory_aid: bool) -> None:
        self._version, self._has_memory_aid = version, has_memory_aid
        self.art: Art[Any] = Art(version.settings)
        self.primer: list[str] = []
        with forgiving():
            self.art = version.game.design.art(version.settings)
            self.primer = list(self.art.primer())
        self._is_too_slow = False
        self._names: Sequence[str] = ()
        self._logs: dict[int, tuple[list[Event], int, list[Line]]] = {}

    def view(self, play: LiveGame, seat: int) -> Runnable:
        """What the seat is shown: at a table with no memory aid, less than it knows."""
        if self._has_memory_aid or seat == NOBODY or not self.art.memory_aid:
            return play.view(seat)
        view = clone_record(play.view(seat))
        with forgiving():
            self.art.forget(view, seat)
        return view

    def log(self, play: LiveGame, seat: int, names: Sequence[str]) -> list[Line]:
        if names != self._names:
            self._names, self._logs = names, {}
        events = play.heard[seat]
        earlier, done, lines = self._logs.get(seat, (events, 0, []))
        if earlier is not events:  # an undo has rebuilt the game
            done, lines = 0, []
        news = filter(self._is_logged, events[done:])
        lines = lines + [(worded(event, self._version.settings, names), _subject(event)) for event in news]
        self._logs[seat] = (events, len(events), lines)
        return lines

    def _is_logged(self, event: Event) -> bool:
        with forgiving():
            return self.art.is_logged(event, self._has_memory_aid)
        return True

    def picture(
        self, play: LiveGame, seat: int, names: Sequence[str], bots: Sequence[str | None] = (), *, may_move: bool = True
    ) -> Picture:
        moves = play.legal_moves(seat) if may_move else []
        view, heard, latest = self.view(play, seat), play.heard[seat], play.latest[seat]
        aid, earlier = self._has_memory_aid, play.memory.recalled_by(seat)
        scene: Scene[Any] = Scene(view, seat, names, play.waiting, moves, heard, latest, aid, bots, earlier)
        if not self._is_too_slow:
            with forgiving() as faults:
                return self._drawn(self.art, scene, self._version.game.design.describe)
            self._is_too_slow = isinstance(faults[0], TooSlowError)
        with rules_running():
            plain = self._drawn(Art(self._version.settings), replace(scene, touched=set(), pickers={}), None)
        return plain | {"prompt": f"{plain['prompt']} (The game's own picture failed, so this is a plain one.)"}

    def _drawn(self, art: Art[Any], scene: Scene[Any], describe: Callable[[Any, int], str] | None) -> Picture:
        tabletop = art.draw(scene)
        choices = [cast(Choice, dict(vars(art.choice(scene, move)))) for move in scene.moves]
        for position, (choice, move) in enumerate(zip(choices, scene.moves, strict=True)):
            choice["move"], choice["kind"] = self._version.move_text(move), type(move).__name__
            choice["is_button"] |= position not in scene.touched
        return {
            "panels": [
                {"area": p.area, "label": p.label, "across": p.across, "down": p.down, "svg": p.shape.markup}
                for p in tabletop.panels
            ],
            "stamps": dict(sorted({stamp for panel in tabletop.panels for stamp in panel.shape.stamps})),
            "facts": None if tabletop.panels else _facts(scene, describe),
            "choices": choices,
            "pickers": {key: picker.options for key, picker in scene.pickers.items() if picker.options},
            "prompt": _prompt(tabletop, scene),
            "pause": tabletop.pause,
            "waiting": list(scene.waiting),
        }


def _facts(scene: Scene[Any], describe: Callable[[Any, int], str] | None) -> Facts:
    if describe and scene.seat != NOBODY:
        return {"text": describe(scene.view, scene.seat)}
    return {"fields": facts_of(scene.view, scene.names), "key": key_to(type(scene.view), scene.view.settings)}


def own_fields(view: dict[str, Any]) -> dict[str, Any]:
    """A view without the fields that every game has."""
    return {name: value for name, value in view.items() if name not in ENGINE_FIELDS}


def _subject(event: Event) -> int:
    return next((int(getattr(event, found.name)) for found in arguments_of(type(event)) if found.is_seat), NOBODY)


def _prompt(tabletop: Tabletop, scene: Scene[Any]) -> str:
    if not scene.waiting:
        return "The game is over."
    if tabletop.prompt or scene.moves:
        return tabletop.prompt or "Your move."
    return f"Waiting for {listed([scene.names[seat] for seat in scene.waiting])}."
