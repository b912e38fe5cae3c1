"""What to write instead of Python that is not compiled, and what a misspelt name may have meant."""

import ast
import builtins
from collections.abc import Iterable
from functools import cached_property
from typing import Final

from playbench import kit
from playbench.compiler.types.model import Kind, Type
from playbench.kit.names import nearest
from playbench.kit.state.records import Record, fields_of, is_subclass
from playbench.kit.state.settings import Settings

_IMPORT: Final = "an import inside a function is not compiled: move it to the top of the file"
_SYNTAX: Final[dict[type[ast.AST], str]] = {
    ast.Try: "`try` is not compiled: test with `if` first",
    ast.With: "`with` is not compiled: read files when the game is loaded, outside its rules",
    ast.Global: "`global` is not compiled: keep all that changes in fields of the game",
    ast.Import: _IMPORT,
    ast.ImportFrom: _IMPORT,
    ast.ClassDef: "a class inside a function is not compiled: move it to the top of the file",
    ast.FunctionDef: "a decorator on an inner function is not compiled: remove it",
    ast.Yield: "the value of a `yield` is not compiled: put the `yield` on a line of its own",
    ast.MatchMapping: "a pattern of a dict is not compiled: test its keys with `if`",
}
_CALLS: Final = {
    "input": "offer the choices in legal_moves",
    "exit": "to end the game, set self.over = True",
    "open": "read the file when the game is loaded, outside its rules",
    "hash": "compare the values themselves",
    "id": "compare with `is`",
    "print": "put it on a line of its own",
}


def for_syntax(node: ast.AST) -> str:
    return _SYNTAX.get(type(node), "this is not compiled: use assignments, `if`, `for`, `while` and `match`")


def for_call(function: object) -> str:
    name = getattr(function, "__name__", type(function).__name__)
    is_luck = getattr(function, "__module__", None) in ("random", "secrets") or "Random" in repr(function)
    usual = "use self.dice or self.shuffler" if is_luck else "write it out with a loop"
    return f"{name}() is not compiled: {_CALLS.get(name, usual)}"


def for_mismatch(wanted: Type | str, given: Type) -> str:
    hint = ""
    if given.kind is Kind.FLOAT:
        hint = ": divide with //, or use int()"
    elif given.kind in (Kind.METHOD, Kind.CLOSURE) or (given.kind is Kind.STATIC and given.of is not None):
        hint = ": write () to call it"
    return f"this needs {wanted}, not {given}{hint}"


def did_you_mean(name: str, known: Iterable[str], cutoff: float = 0.7) -> str:
    """A sentence to append, or nothing if no name is close."""
    meant = nearest(name, (option for option in known if not option.startswith(("_", "engine_"))), cutoff=cutoff)
    return f". Did you mean {meant!r}?" if meant else ""


def for_name(name: str, known: Iterable[str], fields: Iterable[str] = ()) -> str:
    if name in fields:
        return f"{name} is not defined. Did you mean 'self.{name}'?"
    if name in kit.__all__:
        return f"{name} is not defined: import it from playbench.kit"
    return f"{name} is not defined{did_you_mean(name, [*known, *dir(builtins)]) or ': define it, or import it'}"


def for_member(owner: object, name: str) -> str:
    """`owner` is a class or a module."""
    title = getattr(owner, "__name__", type(owner).__name__)
    if owner is Settings:
        return f"there is no setting {name!r}: name your settings in the game's class, as in `Game[Rules]`"
    if is_subclass(owner, Settings) and name in owner.model_fields:
        return f"a setting is not read from its class: write self.settings.{name}"
    if is_subclass(owner, Settings) and isinstance(getattr(owner, name, None), cached_property | property):
        return f"for rules to read {name}, make it a cached_property with a return type, such as `-> dict[str, int]`"
    if is_subclass(owner, Settings):
        hint = did_you_mean(name, [*owner.model_fields, *set(dir(owner)) - set(dir(Settings))])
        return f"{title} has no setting {name!r}{hint or f': declare it there, as in `{name}: int = 3`'}"
    if owner is int and not did_you_mean(name, dir(int)):
        return f"a number has no {name!r}: for the player in a seat, write self.players[seat].{name}"
    if owner is kit.Dice:
        return f"the dice have no {name}(): use roll(count, sides), below(limit) or shuffle(items)"
    if is_subclass(owner, Record):
        hint = did_you_mean(name, {*(field.name for field in fields_of(owner)), *dir(owner)} - {name})
        return f"{title} has no field {name!r}{hint or f': declare it in the class, as in `{name}: Public[int]`'}"
    return f"{title} has no {name!r}{did_you_mean(name, dir(owner)) or ': check the spelling'}"


def for_mark(method: str, name: str) -> str:
    """For a method that lacks what a decorator would have given it."""
    decorator = {"kinds": '@answer("...")', "step_number": "@step"}.get(name)
    return (
        f"{method} needs {decorator} above it" if decorator else f"the method {method} has no {name!r}: call it first"
    )
