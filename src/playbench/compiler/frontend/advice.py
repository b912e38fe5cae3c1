"""What to write instead of Python that is not compiled, and what a misspelt name may have meant."""

import ast
import builtins
from collections.abc import Iterable
from functools import cached_property
from typing import Final

from playbench import kit
from playbench.compiler.types.layout import FLOAT, INT, STATIC, Type
from playbench.kit.names import nearest
from playbench.kit.state.records import Record, fields_of, is_subclass
from playbench.kit.state.settings import Settings

NO_NONE: Final = "None is not compiled: use NOTHING or NOBODY, which are -1, and compare with =="
_SCRATCH: Final = "`name: list[int] = up_to(n)`"
_EVENT: Final = "declare an Event with the text, and pass one to self.announce()"
_NO_DICT: Final = "a dict is not compiled: use a tuple or a list indexed by a number or an IntEnum, or a Record"
_NO_SET: Final = "a set is not compiled: use a tuple, or a list and `in`"

_SYNTAX: Final[dict[type[ast.AST], str]] = {
    ast.List: f"a list in [brackets] is not compiled: use a tuple, or start one with {_SCRATCH} and append to it",
    ast.ListComp: f"a list comprehension is not compiled: use a `for` loop, and append to {_SCRATCH} if you need to",
    ast.Dict: _NO_DICT,
    ast.DictComp: _NO_DICT,
    ast.Set: _NO_SET,
    ast.SetComp: _NO_SET,
    ast.JoinedStr: f"an f-string is not compiled: {_EVENT}",
    ast.Slice: "a slice is not compiled: loop over a range of positions",
    ast.GeneratorExp: "a generator expression must go straight into for, sum, any, all, min or max",
    ast.Lambda: "a lambda is not compiled: write a method, and call it",
    ast.FunctionDef: "a function inside a function is not compiled: make it a method",
    ast.NamedExpr: "`:=` is not compiled: assign on a line of its own",
    ast.Starred: "unpacking with * is not compiled: name each item",
    ast.Try: "`try` is not compiled: test with `if` first",
    ast.Delete: "`del` is not compiled: use the list's pop(position)",
    ast.Global: "`global` is not compiled: keep all that changes in fields of the game",
    ast.Import: "an import inside a function is not compiled: move it to the top of the file",
    ast.ImportFrom: "an import inside a function is not compiled: move it to the top of the file",
    ast.For: "`else` on a loop is not compiled: set a flag before the `break`",
    ast.While: "`else` on a loop is not compiled: set a flag before the `break`",
}
_CALLS: Final = {
    "print": f"remove it, or {_EVENT}",
    "input": "yield the choices from legal_moves",
    "exit": "to end the game, set self.over = True",
    "str": _EVENT,
    "sorted": f"call the list's sort(), on a copy if need be: {_SCRATCH}, then name.extend(items)",
    "zip": "loop over range(len(items)), and index both lists",
    "list": f"write {_SCRATCH}, and append to it or extend it",
    "range": "it can only be looped over, so append its numbers in a `for` loop",
    "dict": "use a list indexed by a number or an IntEnum, or a Record",
    "set": "use a list and `in`",
    "map": "write a `for` loop",
    "filter": "write a `for` loop with an `if`",
    "next": "write a `for` loop that returns or breaks",
    "divmod": "use // and %",
    "round": "use whole numbers and //",
    "pow": "multiply, or shift with <<",
    "sum": "give it just one list or generator expression",
    "enumerate": "give it just one list, straight after `in`",
}
_LIST_METHODS: Final = "append, pop, insert, remove, clear, extend, index, count, sort and reverse"


def for_syntax(node: ast.AST) -> str:
    shown = ast.unparse(node).splitlines()[0][:40]
    return _SYNTAX.get(type(node), f"`{shown}` is not compiled: use assignments, `if`, `for`, `while` and `match`")


def for_call(name: str) -> str:
    usual = "use self.dice or self.shuffler" if "random." in name else "write it out with loops and whole numbers"
    return f"{name}() is not compiled: {_CALLS.get(name, usual)}"


def for_list_method(name: str) -> str:
    return f"a list's {name}() is not compiled: lists have {_LIST_METHODS}"


def for_value(value: object) -> str:
    if isinstance(value, str):
        return f"a string is not compiled: name things with an IntEnum; to say something, {_EVENT}"
    if isinstance(value, dict | set):
        return _NO_DICT if isinstance(value, dict) else _NO_SET
    if isinstance(value, list):
        return "a list outside the game's fields is not compiled: use a tuple of numbers, or a field if it changes"
    return "a tuple of anything but numbers is not compiled: use one tuple for each column, or a settings table"


def for_mismatch(wanted: Type, given: Type) -> str:
    if given == STATIC:
        return f"this needs {wanted}, not None or a function: use NOTHING for none, and () to call a function"
    hint = ": divide with //, or use int()" if (wanted, given) == (INT, FLOAT) else ""
    return f"this needs {wanted}, not {given}{hint}"


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A sentence to append, or nothing if no name is close."""
    meant = nearest(name, (option for option in known if not option.startswith(("_", "engine_"))), cutoff=0.7)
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
        return f"for rules to read {name}, make it a cached_property with a return type, such as `-> tuple[int, ...]`"
    if is_subclass(owner, Settings):
        hint = did_you_mean(name, [*owner.model_fields, *set(dir(owner)) - set(dir(Settings))])
        return f"{title} has no setting {name!r}{hint or f': declare it there, as in `{name}: int = 3`'}"
    if is_subclass(owner, Record):
        hint = did_you_mean(name, {*(field.name for field in fields_of(owner)), *dir(owner)} - {name})
        return f"{title} has no field {name!r}{hint or f': declare it in the class, as in `{name}: Public[int]`'}"
    return f"{title} has no {name!r}{did_you_mean(name, dir(owner)) or ': check the spelling'}"
