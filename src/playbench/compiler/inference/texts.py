"""Strings. Each is the number of its name, and whatever is done to one is asked of Python once and remembered."""

import operator
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, Final

from playbench.compiler.inference.frame import Frame, NoResult, whole
from playbench.compiler.inference.sequences import as_series
from playbench.compiler.types.model import BOOL, INT, MIXED, TEXT, UNKNOWN, Kind, Type, series_of
from playbench.compiler.types.steps import Fault, Op, Value
from playbench.kit.state.values import stir

TEXTS: Final = series_of(TEXT, is_lasting=True)

_RESULTS: Final = {
    TEXT: "capitalize casefold center format join ljust lower lstrip removeprefix removesuffix replace rjust rstrip "
    "strip swapcase title upper zfill",
    BOOL: "endswith isalnum isalpha isdecimal isdigit islower isnumeric isspace istitle isupper startswith",
    INT: "count find index rfind rindex",
    TEXTS: "partition rpartition rsplit split splitlines",
}
_METHODS: Final = {name: held for held, names in _RESULTS.items() for name in names.split()}
_ASKABLE: Final = frozenset(Kind) - {Kind.UNSET, Kind.METHOD, Kind.CLOSURE, Kind.GENERATOR, Kind.BOX, Kind.RECORD}


def within(held: Type) -> list[Type]:
    return [held, *(inner for part in held.parts for inner in within(part))]


def ask(frame: Frame, result: Type, function: Callable[..., object], *arguments: Value) -> Value:
    """The function's answer depends on its arguments alone."""
    packed = frame.pack(arguments)
    inside = _mentioned(frame, packed.type)
    for held in inside:
        if held.kind not in _ASKABLE or held.python_class is defaultdict:
            frame.refuse(f"a {held} as text is not compiled: put its parts in the text, or give its class a __str__")
    if packed.is_constant and result in (TEXT, INT, BOOL):
        try:
            return frame.constant(function(*packed.python))
        except (ArithmeticError, LookupError, TypeError, ValueError) as error:
            frame.fail(f"{type(error).__name__}: {error}")
    digest = frame.call(stir, whole(0), packed) if any(held.is_container for held in inside) else whole(0)
    return frame.emit(Op.ASK, result, digest, packed, detail=function)


def _mentioned(frame: Frame, held: Type) -> list[Type]:
    inside = held.mentioned()
    for cell in (cell for one in inside for cell in one.cells):
        frame.read(cell)
    if UNKNOWN in inside:
        raise NoResult
    return inside


def shown(frame: Frame, function: Callable[..., object], *arguments: Value) -> Value:
    """Text that is made from values, for which 1, 1.0 and True differ."""
    for held in (inner for argument in arguments for inner in _mentioned(frame, argument.type)):
        if held.of is MIXED:
            other = "int" if held.kind is Kind.FLOAT else "bool"
            frame.refuse(f"this may be {held} or {other}, which read differently: put {held}() around it")
    return ask(frame, TEXT, function, *arguments)


@cache
def _method(name: str, keywords: tuple[str, ...]) -> Callable[..., object]:
    def answer(text: str, *arguments: Any) -> object:
        given = len(arguments) - len(keywords)
        return getattr(text, name)(*arguments[:given], **dict(zip(keywords, arguments[given:], strict=True)))

    return answer


def call_method(frame: Frame, text: Value, name: str, given: Sequence[Value], named: Mapping[str, Value]) -> Value:
    if name not in _METHODS:
        if hasattr(str, name):
            frame.refuse(f"a string's {name}() is not compiled: work it out when the game is loaded")
        frame.mistake(f"a string has no {name}()", fault=Fault.NAME)
    if name == "join" and len(given) == 1:
        given = [frame.cases(frame.call(tuple, given[0]), lambda items: as_series(frame, items))]
    function, arguments = _method(name, tuple(named)), (text, *given, *named.values())
    answer = (
        shown(frame, function, *arguments) if name == "format" else ask(frame, _METHODS[name], function, *arguments)
    )
    return frame.call(list, answer) if "split" in name else answer


def _cut(text: str, start: int | None, stop: int | None, step: int | None) -> str:
    return text[start:stop:step]


def sliced(frame: Frame, text: Value, bounds: Sequence[Value]) -> Value:
    return ask(frame, TEXT, _cut, text, *bounds)


def letter(frame: Frame, text: Value, index: Value) -> Value:
    return ask(frame, TEXT, operator.getitem, text, frame.as_int(index))


def letters(frame: Frame, text: Value) -> Value:
    return Value(TEXTS, tuple(text.python)) if text.is_constant else ask(frame, TEXTS, tuple, text)
