"""Looks for the usual mistakes in a game, and explains each in a line."""

import re
import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Final

from playbench.bots.host.runner import Backend, Runner
from playbench.compiler.passes import RefusedError, examine
from playbench.compiler.types.steps import Fault
from playbench.conformance.checks.constants import changed_constants
from playbench.conformance.checks.luck import outside_luck
from playbench.conformance.checks.outline import (
    faulty_methods,
    faulty_texts,
    idle_lines,
    unguessed_fields,
)
from playbench.conformance.checks.row_names import loose_ends
from playbench.conformance.checks.rulebooks import rulebook_problem
from playbench.conformance.error_messages import ENDLESS_LOOP, explain, explain_refusal
from playbench.conformance.hidden_summary import sight_in_words
from playbench.conformance.problems import Problem, saved_name
from playbench.conformance.source import Source
from playbench.conformance.time_limit import StuckError, run_guarded
from playbench.conformance.trial import BRIEF, GLANCE, THOROUGH, Trial
from playbench.engine.loaded_game import LoadedGame, load_game
from playbench.engine.play.match import rules_running
from playbench.engine.settings.layers import resolve_settings
from playbench.engine.state.runnable import use_every_rule
from playbench.engine.version import Version
from playbench.errors import BadInputError, Place, RulesError, place_to_blame
from playbench.services.runs.selection import players_for
from playbench.services.runs.variants import Base

__all__ = ["Problem", "check_game", "what_is_hidden"]

_MANY_VERSIONS: Final = 16


def check_game(base: Base, *, progress: Callable[[str], None] = lambda _: None) -> list[Problem]:
    """The game's mistakes, or an empty list. An unknown game, preset or setting raises `BadInputError`.

    Every number of players is tried unless one is given, and every preset unless settings are.
    """
    check = _Check(base, progress)
    try:
        run_guarded(check.run, check.is_games_file)
    except StuckError as error:
        place = check.source.loop_around(error.place) if error.place else check.source.statement("design")
        unplaced = "a loop in the game's code never ends: look for a `for` over a huge range, or a `while` in a `while`"
        check.problems.append(Problem.at(place, "ends", ENDLESS_LOOP if error.place else unplaced))
    except SystemExit as error:
        frames = reversed(traceback.extract_tb(error.__traceback__))
        place = place_to_blame([Place(frame.filename, frame.lineno or 0) for frame in frames])
        check.problems.append(Problem.at(place, "fault", "this quits Python: to end the game, set self.over = True"))
    return _one_a_line(check.problems)


def what_is_hidden(game: str) -> str:
    """A line to hold against the rulebook, since no check can tell that a hand was meant to be secret."""
    return sight_in_words(load_game(game).design.rules)


def _one_a_line(problems: Sequence[Problem]) -> list[Problem]:
    """But a line may need several changes of one kind."""
    first: dict[object, str] = {}
    kept = (one for one in problems if not one.line or first.setdefault((one.file, one.line), one.check) == one.check)
    return list(dict.fromkeys(kept))


@dataclass
class _Check:
    """It keeps what it has found, in case the game hangs."""

    base: Base
    progress: Callable[[str], None]
    problems: list[Problem] = field(default_factory=list)
    source: Source = field(default_factory=lambda: Source([]))

    def is_games_file(self, file: str) -> bool:
        return saved_name(file) in self.source.trees

    def run(self) -> None:
        self.source = Source(_python_files(self.base.name))
        try:
            with rules_running():
                self._load_and_check()
        except RulesError as error:
            self.problems.append(explain(error, self.source))

    def _load_and_check(self) -> None:
        self.progress("Reading the game")
        game = load_game(self.base.name)
        imported = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
        self.source = Source(path for path in game.files().values() if str(path) in imported)
        rules = game.design.rules
        first, *others = self._versions(game, self.base.preset, self.base.rules, self.base.assignments)
        labelled = [(first, ""), *((version, f"{version.players} players") for version in others), *self._presets(game)]
        mistakes = [*faulty_methods(rules, self.source), *faulty_texts(rules, self.source), *idle_lines(self.source)]
        luck = list(outside_luck(self.source))
        self.problems += [*mistakes, *luck, *unguessed_fields(rules, self.source), *loose_ends(first, self.source)]
        self.problems += filter(None, (rulebook_problem(version) for version, _ in labelled))
        changed = [] if mistakes or luck else list(changed_constants(first, self.source))
        self.problems += changed
        backend = None if mistakes else self._compile(first)
        if backend and not (luck or changed):
            self._play(labelled, backend)

    def _versions(
        self, game: LoadedGame, preset: str | None, file: Path | None = None, assignments: Sequence[str] = ()
    ) -> list[Version]:
        """For each number of players that the settings suit, the usual one first."""
        settings, usual = resolve_settings(game, preset, file, assignments), players_for(game, self.base.players, ())
        counts = range(game.design.players[0], game.design.players[1] + 1) if self.base.players is None else ()
        versions, refusals = [], []
        for count in dict.fromkeys([usual, *counts]):
            try:
                versions.append(Version(game, settings, count))
            except BadInputError as error:
                refusals.append(error)
        if not versions:
            raise refusals[0]
        return versions

    def _presets(self, game: LoadedGame) -> Iterator[tuple[Version, str]]:
        """Each at one number of players, in rotation."""
        if self.base.preset or self.base.rules or self.base.assignments:
            return
        for number, (name, path) in enumerate(game.presets.items()):
            try:
                versions = self._versions(game, name)
            except BadInputError as error:
                if self.base.players is None:  # otherwise it may just be for another number
                    self.problems.append(_preset_problem(path, error))
            else:
                version = versions[number % len(versions)]
                yield version, f"the preset {name} and {version.players} players"

    def _compile(self, version: Version) -> Backend | None:
        """How the game can be played, if at all."""
        game = version.game
        self.progress("Compiling it")
        refusals = examine(game.layout, game.rules, use_every_rule)
        try:
            if all(refusal.fault is Fault.TYPE for refusal in refusals):
                Runner(version, ["random"] * version.players, "compiled")
        except RefusedError as error:
            refusals += error.refusals
        except RulesError as error:
            self.problems.append(explain(error, self.source, game.design.rules))
            return "interpreted" if self.problems[-1].check == "subset" else None
        except (ImportError, OSError):
            self.progress("The compiler cannot be loaded here, so the subset is not checked")
            return "interpreted"
        found = [explain_refusal(refusal, self.source, game.design.rules) for refusal in refusals]
        self.problems += found
        if any(problem.check != "subset" for problem in found):
            return None
        return "interpreted" if refusals else "compiled"

    def _play(self, labelled: Sequence[tuple[Version, str]], backend: Backend) -> None:
        is_outside = any(problem.check == "subset" for problem in self.problems)
        ration = BRIEF if len(labelled) <= _MANY_VERSIONS else GLANCE
        for number, (version, label) in enumerate(labelled):
            self.progress(f"Playing with {label or f'{version.players} players'}")
            problem = Trial(version, self.source, backend, ration if number else THOROUGH).first_problem()
            if problem:
                if not (is_outside and _may_follow_from_the_subset(problem)):
                    self.problems.append(replace(problem, message=f"with {label}, " * bool(label) + problem.message))
                return


def _may_follow_from_the_subset(problem: Problem) -> bool:
    """A dict or a None in the state upsets the engine far from the line that has already been reported."""
    return problem.check in ("copies", "records", "backends") or problem.message.startswith("this fails")


def _python_files(reference: str) -> list[Path]:
    """Before the game has loaded."""
    try:
        path = Path(reference).resolve()
        folder = path.parent if path.name == "__init__.py" else path
        return sorted(folder.glob("*.py")) if folder.is_dir() else [path]
    except (OSError, ValueError):
        return []


def _preset_problem(path: Path, error: BadInputError) -> Problem:
    message = str(error).replace(f"{path}: ", "").replace(str(path), "this preset")
    if found := re.search(r"at line (\d+)", message):
        return Problem("preset", message, str(path), int(found[1]))
    keys = enumerate(path.read_text(encoding="utf-8-sig", errors="replace").splitlines(), start=1)
    named = (
        n for n, line in keys if (key := re.match(r"\s*([\w.-]+)\s*=", line)) and key[1] in message.split("Did")[0]
    )
    return Problem("preset", message, str(path), next(named, 1))
