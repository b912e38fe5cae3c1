"""Finds a module's list, dict or object that playing changes, as `self.deck = DECK` and a shuffle do."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import Final

from playbench.conformance.problems import Problem
from playbench.conformance.source import Source
from playbench.engine.play.match import Match
from playbench.engine.version import Version
from playbench.errors import RulesError
from playbench.kit.state.records import CONSTANTS
from playbench.kit.state.values import stir

_MOVES: Final = 30


def changed_constants(version: Version, source: Source) -> Iterator[Problem]:
    """One that starts empty may be a cache, which does no harm."""
    named = (pair for module in version.game.modules() for pair in vars(module).items() if not pair[0].startswith("__"))
    held = {name: one for name, one in named if (isinstance(one, list | dict | set) and one) or id(one) in CONSTANTS}
    with suppress(RecursionError):  # something that holds itself
        before = {name: stir(0, value) for name, value in held.items()}
        with suppress(RulesError):  # other checks are for that
            match, random = Match(version, 0), Random(0)
            while before and len(match.history) < _MOVES and (waiting := match.waiting()):
                match.apply(waiting[0], random.choice(match.legal_moves(waiting[0])))
        for name in (name for name, value in held.items() if stir(0, value) != before[name]):
            message = f"playing changes {name}, which all games share: give each game a copy, as with list({name})"
            yield Problem.at(source.statement(name), "copies", message)
