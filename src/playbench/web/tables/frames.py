"""Turns what a seat knows into pictures and log lines, through the game's art."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any, Final, cast

from playbench.engine.loading.watchdog import TooSlowError
from playbench.engine.play.match import rules_running
from playbench.engine.play.view_labels import ENGINE_FIELDS, facts_of, key_to
from playbench.engine.state.runnable import Runnable
from playbench.engine.version import Version
from playbench.kit.drawing.art import Art, Scene
from playbench.kit.messages import Event, arguments_of
from playbench.kit.state.copying import clone_record
from playbench.kit.state.records import NOBODY
from playbench.kit.wording import listed
from playbench.tabletop.table import DerivedTable
from playbench.web.document_types import Choice, Facts, Line, Picture
from playbench.web.tables.art_faults import forgiving, report_once, worded
from playbench.web.tables.live_game import LiveGame
from playbench.web.tables.screen_pictures import ScreenPictures

_TO_READ: Final = 1.0


class FrameMaker:
    """Where the game's art fails, a plain list of its view stands in."""

    def __init__(self, version: Version, has_memory_aid: bool) -> None:
        self._version, self._has_memory_aid = version, has_memory_aid
        self.art: Art[Any] = Art(version.settings)
        self.primer: list[str] = []
        with forgiving():
            self.art = version.game.design.art(version.settings)
            self.primer = list(self.art.primer())
        self._derived = cache(lambda: DerivedTable(version, self.art, ScreenPictures(), report_once))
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
        lines = lines + [(self._line(event, names), _subject(event)) for event in news]
        self._logs[seat] = (events, len(events), lines)
        return lines

    def _line(self, event: Event, names: Sequence[str]) -> str:
        with forgiving():
            return self.art.log_line(event, names)
        return worded(event, self._version.settings, names)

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
                return self._drawn(self.art, scene)
            self._is_too_slow = isinstance(faults[0], TooSlowError)
        with rules_running():
            plain = self._drawn(Art(self._version.settings), replace(scene, touched=set(), pickers={}), is_plain=True)
        return plain | {"prompt": f"{plain['prompt']} (The game's own picture failed, so this is a plain one.)"}

    def _drawn(self, art: Art[Any], scene: Scene[Any], *, is_plain: bool = False) -> Picture:
        tabletop = art.draw(scene)
        laid = None if tabletop.panels or is_plain else self._derived().lay(scene)
        describe = None if is_plain or scene.seat == NOBODY else self._version.game.design.describe
        choices = [cast(Choice, dict(vars(art.choice(scene, move)))) for move in scene.moves]
        for position, (choice, move) in enumerate(zip(choices, scene.moves, strict=True)):
            choice["move"], choice["kind"] = self._version.move_text(move), type(move).__name__
            if laid and laid.steps[move]:
                choice["steps"] = laid.steps[move]
            choice["is_button"] |= position not in scene.touched and "steps" not in choice
        stamps = {stamp for panel in tabletop.panels for stamp in panel.shape.stamps} | (laid.stamps if laid else set())
        return {
            "panels": [
                {"area": p.area, "label": p.label, "across": p.across, "down": p.down, "svg": p.shape.markup}
                for p in tabletop.panels
            ],
            "stamps": dict(sorted(stamps)),
            "mats": laid.mats if laid else [],
            "facts": _facts(scene)
            if is_plain
            else {"text": describe(scene.view, scene.seat)}
            if laid and describe
            else None,
            "choices": choices,
            "pickers": {key: picker.options for key, picker in scene.pickers.items() if picker.options},
            "prompt": _prompt(tabletop.prompt or (laid.prompt if laid else ""), scene),
            "pause": max(tabletop.pause, _TO_READ * bool(laid)),
            "is_selecting": tabletop.is_selecting,
            "waiting": list(scene.waiting),
        }


def _facts(scene: Scene[Any]) -> Facts:
    return {"fields": facts_of(scene.view, scene.names), "key": key_to(type(scene.view), scene.view.settings)}


def own_fields(view: dict[str, Any]) -> dict[str, Any]:
    """A view without the fields that every game has."""
    return {name: value for name, value in view.items() if name not in ENGINE_FIELDS}


def _subject(event: Event) -> int:
    return next((int(getattr(event, found.name)) for found in arguments_of(type(event)) if found.is_seat), NOBODY)


def _prompt(own: str, scene: Scene[Any]) -> str:
    if not scene.waiting:
        return "The game is over."
    if own or scene.moves:
        return own or "Your move."
    return f"Waiting for {listed([scene.names[seat] for seat in scene.waiting])}."
