"""Gives a call's arguments to a function's parameters."""

from collections.abc import Callable, Mapping, Sequence
from typing import NoReturn

from playbench.compiler.frontend.functions import Function
from playbench.compiler.inference.frame import Frame
from playbench.compiler.inference.variables import is_library
from playbench.compiler.types.steps import Value

Default = Callable[[], Value] | None


def _wrong(frame: Frame, function: Function | None, cause: str) -> NoReturn:
    """The library's functions lack a few of the options that Python's own have."""
    if function and is_library(function):
        frame.refuse("this is not compiled with these arguments: check them, or write it out with a loop")
    frame.mistake(cause)


def matched(
    frame: Frame,
    name: str,
    parameters: Mapping[str, Default],
    given: Sequence[Value],
    named: Mapping[str, Value],
    function: Function | None = None,
) -> list[Value]:
    """A value for each parameter, in their order."""
    values = dict(zip(parameters, given, strict=False))
    wrong = [f"it has no parameter {one!r}" for one in named if one not in parameters]
    wrong += [f"{one!r} is given twice" for one in named if one in values]
    wrong += ["there are too many"] * (len(given) > len(parameters))
    values |= named
    wrong += [f"{one!r} is missing" for one, default in parameters.items() if one not in values and not default]
    if wrong:
        _wrong(frame, function, f"{name}() is given the wrong arguments: {wrong[0]}")
    return [values[one] if one in values or not default else default() for one, default in parameters.items()]


def for_function(
    frame: Frame,
    function: Function,
    defaults: Sequence[Value] | None,
    given: Sequence[Value],
    named: Mapping[str, Value],
) -> list[Value]:
    """`defaults` are those that an inner function was made with."""
    arguments, origin, name = function.arguments, function.origin, function.name.rpartition(".")[2]
    if arguments.kwarg:
        frame.refuse(f"{name}() takes **{arguments.kwarg.arg}, which is not compiled: name its parameters")
    if len(given) == len(function.parameters) and not (named or arguments.vararg or arguments.kwonlyargs):
        return list(given)
    positional = [one.arg for one in (*arguments.posonlyargs, *arguments.args)]
    optional = positional[len(positional) - len(arguments.defaults) :]
    optional += [one.arg for one, default in zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True) if default]
    pythons = [*(origin.__defaults__ or ()), *(origin.__kwdefaults__ or {}).values()]

    def default_for(parameter: str) -> Default:
        if parameter not in optional:
            return None
        at = optional.index(parameter)
        return lambda: frame.constant(pythons[at]) if defaults is None else defaults[at]

    if arguments.vararg:
        named = {**named, arguments.vararg.arg: frame.pack(given[len(positional) :])}
        given = given[: len(positional)]
    elif len(given) > len(positional):
        _wrong(frame, function, f"{name}() is given the wrong arguments: there are too many")
    return matched(frame, name, {one: default_for(one) for one in function.parameters}, given, named, function)
