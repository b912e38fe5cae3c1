"""Runs a game's analysis on many games: compiled if it can be, and otherwise as plain Python. The two agree."""

from array import array
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any, Final

import numpy as np

from playbench.compiler.types.layout import LIST_HEADER, Layout
from playbench.engine.loaded_game import LoadedGame
from playbench.engine.play.backends import CompiledMachine
from playbench.engine.play.match import as_points, rules_running
from playbench.engine.state.source_writing import define, nest
from playbench.engine.version import Version
from playbench.errors import RulesError
from playbench.kit import Analysis, PlayedGame, Settings
from playbench.kit.messages import Argument, arguments_of, event_classes, read_events
from playbench.kit.state.records import cached, up_to
from playbench.kit.state.values import text_of
from playbench.lab.playtest.outcomes import Outcomes
from playbench.lab.playtest.own_measures.compiled import COUNT, MOST_NOTES, Notes, Reading, read_games
from playbench.lab.statistics.columns import Columns, GameMeasures
from playbench.lab.statistics.estimates import Scale

_SCALES: Final = (Scale.COUNT, Scale.AVERAGE, Scale.SHARE)
_NOTE_WORDS: Final = 5
_MOST_WORDS: Final = 1 << 24


class EventReader:
    def __init__(self, version: Version) -> None:
        self._version, self._unit = version, version.game.rules.score_unit
        with rules_running():
            self._analysis = version.game.design.analysis(version.settings, version.players)
        self.has_measures = type(self._analysis).measure is not Analysis.measure

    def measure(self, games: Outcomes, columns: Columns, *, may_compile: bool) -> None:
        if not (may_compile and self._measure_compiled(games, columns)):
            with rules_running():
                columns.note_games([self._measure_one(games, at) for at in range(games.count)])

    def _measure_one(self, games: Outcomes, at: int) -> GameMeasures:
        measures = GameMeasures()
        if games.is_finished[at]:
            scores = [as_points(score, self._unit) for score in games.scores[:, at].tolist()]
            length, (events, _) = (int(games.rounds[at]), int(games.turns[at])), read_events(games.log_of(at))
            played = PlayedGame(events, scores, games.wins[:, at].tolist(), *length, games.roles[:, at].tolist())
            self._analysis.measure(played, measures)
        return measures

    @cached_property
    def _machine(self) -> CompiledMachine | None:
        with suppress(RulesError):
            return _machine_for(self._version)
        return None

    def _measure_compiled(self, games: Outcomes, columns: Columns) -> bool:
        """Whether it could. Whatever stops it, Python either manages or reports."""
        if not self._machine or len(games.series.logs) > _MOST_WORDS:
            return False
        sharers = np.divide(1, games.wins, np.zeros(games.wins.shape), where=games.wins > 0).round().astype(np.int64)
        whole = np.arange(games.count), games.log_starts[:-1], games.log_starts[1:], games.rounds, games.turns
        facts = np.vstack([*whole, games.scores, games.roles, sharers]).T[games.is_finished]
        self._machine.fill("log", games.series.logs)
        self._machine.fill("facts", array("q", facts.tobytes()))
        try:
            count = self._machine.call(read_games)
        except RulesError:
            return False
        words = np.frombuffer(self._machine.list_at("notes.taken", _NOTE_WORDS), np.int64)
        _add_up(words[LIST_HEADER : LIST_HEADER + count * _NOTE_WORDS].reshape(-1, _NOTE_WORDS).T, columns)
        return True


def _add_up(notes: Any, columns: Columns) -> None:
    names, games = np.unique(notes[1]), len(columns.is_finished)
    rows, kinds = np.searchsorted(names, notes[1]), np.zeros(len(names), np.int64)
    kinds[rows] = notes[2]
    totals, cases = (
        np.bincount(rows * games + notes[0], amounts.view(np.float64), len(names) * games).reshape(-1, games)
        for amounts in notes[3:]
    )
    for at, (name, kind) in enumerate(zip(names.tolist(), kinds.tolist(), strict=True)):
        columns.note(text_of(name), _SCALES[kind], totals[at], cases[at] > 0 if kind == COUNT else cases[at])


def _machine_for(version: Version) -> CompiledMachine:
    reading = _reading_class(version.game)(
        settings=version.settings,
        log=up_to(_MOST_WORDS),
        facts=up_to(_MOST_WORDS),
        notes=Notes(taken=up_to(MOST_NOTES)),
        players=version.players,
        score_unit=version.game.rules.score_unit,
    )
    return CompiledMachine(reading, _layout(version.game), [read_games])


@cached
def _layout(game: LoadedGame) -> Layout:
    """Without the rules, which need no compiling for this."""
    return Layout(game.layout.most_seats, game.numbering, {Settings: game.settings_class})


@cached
def _reading_class(game: LoadedGame) -> Any:
    packages = (game.package, "playbench.kit", "playbench.engine")
    events = sorted((one for one in event_classes() if one.__module__.startswith(packages)), key=lambda one: one.code)
    names: dict[str, object] = {"text_of": text_of, "Analysis": game.design.analysis}
    cases = [line for at, event in enumerate(events) for line in _case(f"event{at}", event, names)]
    body = [
        "events, log, at = [], self.log, start",
        *nest(["while at < end:"], *cases, "assert False"),
        "return events",
    ]
    methods = {"events(self, start, end)": body, "new_analysis(self)": ["return Analysis(self.settings, self.players)"]}
    return type("Reading", (Reading,), define(methods, f"events of {game.package}", names))


def _case(name: str, event: Any, names: dict[str, object]) -> Iterator[str]:
    def read(position: int, argument: Argument) -> str:
        word, names[f"{name}_{position}"] = f"log[at + {2 + position}]", argument.type
        if argument.type is bool:
            return f"(False, True)[abs({word})]"
        return (
            word if argument.type is int else f"{name}_{position}({word})" if argument.is_number else f"text_of({word})"
        )

    names[name], values = event, [read(*pair) for pair in enumerate(arguments_of(event))]
    made = f"events.append({name}({', '.join(values)}))"
    yield from nest([f"if log[at] == {event.code}:"], made, f"at += {2 + len(values)}", "continue")
