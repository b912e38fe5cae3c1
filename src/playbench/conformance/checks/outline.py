"""Mistakes in the outline of a game's classes, which would otherwise surface deep in the engine."""

import ast
import inspect
import sys
from collections.abc import Iterator
from string import Formatter
from typing import Any, Final

from playbench.compiler.frontend.advice import did_you_mean
from playbench.conformance.problems import Problem
from playbench.conformance.source import Source, method_place
from playbench.engine.state.derived_methods import cannot_guess, score_parts
from playbench.engine.state.field_use import unguessed
from playbench.kit.flow.board_game import BoardGame
from playbench.kit.flow.game import Game
from playbench.kit.messages import Event, Move, argument_in, arguments_of

_METHODS: Final = ("setup", "may_move", "legal_moves", "apply", "score", "tiebreak")
_OF_BOARD_GAMES: Final = ("start_turn", "finish_turn", "team")
_OTHER_NAMES: Final = {
    "start_turn": ("begin_turn", "turn_start", "start_of_turn", "before_turn"),
    "finish_turn": ("turn_end", "end_of_turn", "after_turn"),
}
_NEEDED: Final = ("legal_moves", "apply", "score")


def faulty_methods(rules: type, source: Source) -> Iterator[Problem]:
    if place := method_place(rules, "__init__"):
        yield Problem.at(place, "declaration", "a game has no __init__: declare fields in the class, and use setup")
    yield from _tuple_results(source)
    base = BoardGame if issubclass(rules, BoardGame) else Game
    own = [name for name in dir(rules) if not hasattr(base, name) and method_place(rules, name)]
    if base is BoardGame:
        own = [name for name in own if name not in _used(source) and "declared" not in vars(getattr(rules, name))]
    for name in (*_METHODS, *_OF_BOARD_GAMES) if base is BoardGame else _METHODS:
        parameters = list(inspect.signature(getattr(base, name)).parameters)
        header = f"`def {name}({', '.join(parameters)})`"
        if place := method_place(rules, name):
            try:
                inspect.signature(getattr(rules, name)).bind(*parameters)
            except TypeError:
                yield Problem.at(place, "declaration", f"{name} has the wrong parameters: write {header}")
        elif slips := [other for other in own if _is_slip(other, name)]:
            yield Problem.at(
                method_place(rules, slips[0]), "name", f"{slips[0]} is never called. Did you mean {name!r}?"
            )
        elif message := _lack(rules, name, header, source):
            yield Problem.at(source.declaration(rules.__name__), "declaration", f"{rules.__name__} has no {message}")


def _used(source: Source) -> set[str]:
    return {node.attr for _, node in source.nodes(ast.Attribute)} | {node.id for _, node in source.nodes(ast.Name)}


def _lack(rules: Any, name: str, header: str, source: Source) -> str:
    if not issubclass(rules, BoardGame):
        return f"{name} method: add {header}" * (name in _NEEDED)
    if name == "score" and not score_parts(rules) and _used(source).isdisjoint({"win", "eliminate"}):
        return (
            "way to win: call self.win()" if rules.is_cooperative else f"way to win: add {header}, or call self.win(me)"
        )
    return 'moves: mark a method with @move("its text")' * (name in ("legal_moves", "apply") and not rules.moves)


def _is_slip(written: str, name: str) -> bool:
    if name in _NEEDED:
        return bool(did_you_mean(written, [name]))
    if name in _OTHER_NAMES and written.removeprefix("on_") in _OTHER_NAMES[name]:
        return True
    return written.replace("_", "").lower() == name.replace("_", "")


def faulty_texts(rules: type, source: Source) -> Iterator[Problem]:
    package = rules.__module__.rpartition(".")[0] or rules.__module__
    for kind in (*Move.__subclasses__(), *Event.__subclasses__()):
        # Classes of other games, and of this one before an edit, are subclasses too.
        is_current = getattr(sys.modules.get(kind.__module__), kind.__name__, None) is kind
        is_ours = is_current and f"{kind.__module__}.".startswith(f"{package}.")
        place = source.declaration(kind.__name__) if is_ours else None
        if place:
            known = [argument.name for argument in arguments_of(kind)]
            for _, name, _, _ in Formatter().parse(kind.template):
                if name and argument_in(name) not in known:
                    hint = did_you_mean(name, known) or ": declare it in the class"
                    yield Problem.at(place, "name", f"{kind.__name__} has no argument {name!r} for its text{hint}")


def _tuple_results(source: Source) -> Iterator[Problem]:
    for place, function in source.nodes(ast.FunctionDef):
        returns = (
            one for one in ast.walk(function) if isinstance(one, ast.Return) and isinstance(one.value, ast.Tuple)
        )
        for one in returns if function.name in ("score", "tiebreak") else ():
            message = f"{function.name} must be one whole number: combine them, as in `100 * first + second`"
            yield Problem.at(place._replace(line=one.lineno), "fault", message)


def idle_lines(source: Source) -> Iterator[Problem]:
    """Python and the compiler both accept these, and the game then plays wrongly without a word."""
    for place, statement in source.nodes(ast.Expr):
        match statement.value:
            case ast.Attribute(ast.Name("self"), name):
                yield Problem.at(place, "idle", f"this line does nothing: to call a method, write self.{name}()")
            case ast.Compare(ops=[ast.Eq()]):
                yield Problem.at(place, "idle", "this line does nothing: to assign, write = and not ==")


def unguessed_fields(rules: type, source: Source) -> Iterator[Problem]:
    """Lists that grow, and values that are no numbers, are named in what `check` says of secrets."""
    for spot in (spot for spot in unguessed(rules) if not (spot.field.grows or spot.field.is_value)):
        place = source.declaration(*spot.label.split("."))
        yield Problem.at(place, "redeal", cannot_guess(spot.label))
