"""Calls."""

import ast
from collections import Counter, deque
from collections.abc import Mapping, Sequence
from functools import partial, reduce
from operator import attrgetter, itemgetter
from types import FunctionType, MethodDescriptorType, ModuleType
from typing import Any

from playbench.compiler.frontend import advice
from playbench.compiler.frontend.functions import Function, function_of
from playbench.compiler.inference import sequences, subscripts, texts
from playbench.compiler.inference.arguments import for_function
from playbench.compiler.inference.attributes import MISSING, attribute, from_class, special_method
from playbench.compiler.inference.builtins import call_builtin, is_builtin, replaced
from playbench.compiler.inference.comparisons import as_text
from playbench.compiler.inference.frame import NONE_VALUE, Frame, NoResult, usable, whole
from playbench.compiler.inference.records import append_new, construct
from playbench.compiler.inference.variables import look_up
from playbench.compiler.library import counters, dicts, iterators, lists, sets
from playbench.compiler.types.model import TEXT, Kind
from playbench.compiler.types.steps import Fault, Value
from playbench.errors import may_be_a_games


def spread(frame: Frame, nodes: Sequence[ast.expr]) -> list[Value] | Value:
    """The values of some items or arguments. If a star makes their number vary, a list of them."""
    values: list[Value] = []
    made = None
    for node in nodes:
        value = frame.evaluate(node.value if isinstance(node, ast.Starred) else node)
        if isinstance(node, ast.Starred) and not (value.type.kind is Kind.TUPLE and sequences.is_indexed(value.type)):
            made = made or sequences.new_list(frame, values)
            frame.call(lists.extend, made, value)
            continue
        for item in frame.parts(value) if isinstance(node, ast.Starred) else [value]:
            sequences.append(frame, made, item) if made else values.append(item)
    return made or values


def call(frame: Frame, node: ast.Call) -> Value:
    callee = frame.evaluate(node.func)
    if callee.type.kind is Kind.METHOD and callee.type.of == "append" and len(node.args) == 1:  # noqa: SIM102
        if append_new(frame, frame.parts(callee)[0], node.args[0]):
            return NONE_VALUE
    given = spread(frame, node.args)
    if not all(keyword.arg for keyword in node.keywords):
        frame.refuse("passing a dict with ** is not compiled: name each argument")
    named = {str(keyword.arg): frame.evaluate(keyword.value) for keyword in node.keywords}
    if not isinstance(given, Value):
        return apply(frame, callee, given, named)
    if callee.is_constant and callee.python in iterators.ON_A_LIST:
        return frame.call(iterators.ON_A_LIST[callee.python], given, **named)
    return frame.cases(
        callee, lambda one: apply(frame, one, _as_many_as_it_takes(frame, one, given, len(named)), named)
    )


def _as_many_as_it_takes(frame: Frame, callee: Value, items: Value, named: int) -> Sequence[Value]:
    target = callee.type.of
    function = function_of(target) if isinstance(target, FunctionType) else target
    if isinstance(function, Function) and not (function.arguments.defaults or function.arguments.vararg):
        return sequences.unpack(
            frame, items, len(function.parameters) - named - (callee.type.kind is Kind.METHOD), None
        )
    if hasattr(target, "__match_args__"):
        return sequences.unpack(frame, items, len(target.__match_args__) - named, None)
    frame.refuse("passing a list with * is not compiled here: unpack it into names first")


def apply(frame: Frame, callee: Value, given: Sequence[Value], named: Mapping[str, Value]) -> Value:
    if not frame.flow.here:
        raise NoResult
    return usable(frame.cases(callee, lambda one: _apply(frame, one, given, named)))


def _apply(frame: Frame, callee: Value, given: Sequence[Value], named: Mapping[str, Value]) -> Value:
    kind, target = callee.type.kind, callee.type.of
    if kind is Kind.CLOSURE:
        parts, captures = frame.parts(callee), len(target.captures)
        return _enter(frame, target, [*parts[:captures], *for_function(frame, target, parts[captures:], given, named)])
    if kind is Kind.METHOD and isinstance(target, str):
        return _builtin_method(frame, frame.parts(callee)[0], target, given, named)
    if kind is Kind.METHOD:
        given = [frame.parts(callee)[0], *given]
    elif method := special_method(callee, "__call__"):
        return frame.apply(frame.constant(method), [callee, *given], named)
    elif kind is not Kind.STATIC or not callable(target):
        frame.mistake(f"a {callee.type} cannot be called: remove the ()", callee)
    if isinstance(target, partial):
        fixed = {name: frame.constant(value) for name, value in target.keywords.items()}
        return apply(frame, frame.constant(target.func), [*map(frame.constant, target.args), *given], fixed | {**named})
    if isinstance(target, attrgetter | itemgetter) and len(given) == 1:
        return _got(frame, target, given[0])
    if is_builtin(target):
        return call_builtin(frame, target, given, named)
    if isinstance(target, type):
        return construct(frame, target, given, named)
    if isinstance(target, MethodDescriptorType) and given:
        return frame.cases(given[0], lambda owner: _builtin_method(frame, owner, target.__name__, given[1:], named))
    if hasattr(target, "is_left_out"):
        return NONE_VALUE
    if not isinstance(target, FunctionType) or not _is_compilable(target):
        frame.refuse(advice.for_call(target))
    try:
        function = function_of(target)
    except OSError as error:
        frame.refuse(str(error))
    arguments = for_function(frame, function, None, given, named)
    if hasattr(target, "is_by_type"):
        return frame.all_cases(arguments, lambda *members: _enter(frame, function, members))
    return _enter(frame, function, arguments)


def _got(frame: Frame, getter: Any, source: Value) -> Value:
    kind, keys = getter.__reduce__()
    if kind is attrgetter:
        parts = [reduce(partial(attribute, frame), path.split("."), source) for path in keys]
    else:
        parts = [subscripts.read(frame, source, frame.constant(key)) for key in keys]
    return frame.pack(parts) if parts[1:] else parts[0]


def _is_compilable(function: FunctionType) -> bool:
    """Python's own library is full of what is not, and its name says more than its insides would."""
    file = function.__code__.co_filename
    return may_be_a_games(file) or file.startswith("<") or function.__module__.startswith("playbench")


def _enter(frame: Frame, function: Function, arguments: Sequence[Value]) -> Value:
    if function.is_generator:
        return frame.pack(arguments, Kind.GENERATOR, function)
    return frame.enter(function, arguments)


def _builtin_method(frame: Frame, owner: Value, name: str, given: Sequence[Value], named: Mapping[str, Value]) -> Value:
    owner = as_text(frame, owner)
    held = owner.type
    if held == TEXT:
        return texts.call_method(frame, owner, name, given, named)
    if name in ("add", "setdefault", "update"):
        sequences.refuse_a_constant(frame, owner)
    if held.is_list and not named:
        match name, given:
            case "append", [item]:
                return sequences.append(frame, owner, item)
            case "pop", []:
                return sequences.pop_last(frame, owner)
            case "clear", []:
                return sequences.truncate(frame, owner, whole(0))
    if name == "_replace":
        return replaced(frame, owner, **named)
    if held.is_whole and name in ("bit_count", "bit_length"):
        return texts.ask(frame, whole(0).type, getattr(int, name), frame.as_int(owner))
    if held.kind is Kind.DICT and name == "update" and named:
        if given:
            _builtin_method(frame, owner, name, given, {})
        given, named = [frame.call(dict, **named)], {}
    if held.kind is Kind.DICT and name == "get" and 1 <= len(given) <= 2:
        default = given[1].type if given[1:] else NONE_VALUE.type
        return subscripts.in_its_column(frame, owner, given[0], frame.call(dicts.get, owner, *given), default)
    libraries: list[ModuleType] = []
    if held.kind is Kind.DICT:
        libraries = [counters, dicts] if held.of is Counter else [dicts]
    elif held.is_set:
        libraries = [sets]
    elif held.kind is Kind.RANGE or sequences.is_indexed(held):
        libraries, owner = [lists], owner if held.is_list else frame.call(list, owner)
    for library in libraries:
        if name in library.METHODS and (held.of is not deque or name != "sort"):
            return frame.apply(frame.constant(getattr(library, name)), [owner, *given], named)
    frame.refuse(f"a {held.python_class.__name__}'s {name}() is not compiled: write it out with a loop")


def inherited(frame: Frame, name: str) -> Value:
    """`super().name`."""
    function = frame.function
    if function.is_inner or "__class__" not in function.enclosed:
        frame.refuse("super() is compiled only in a method itself: call it before the comprehension or the lambda")
    owner = look_up(frame, function.parameters[0])
    kinds = frame.classes.layout.numbering.kinds
    own: Any = owner.type.of or next(kind for kind in kinds if issubclass(kind, function.enclosed["__class__"]))
    later = own.__mro__[own.__mro__.index(function.enclosed["__class__"]) + 1 :]
    found = next((vars(base)[name] for base in later if name in vars(base)), MISSING)
    if found is MISSING:
        frame.refuse(advice.for_member(later[0], name), Fault.NAME)
    return frame.attempt(partial(from_class, frame, owner, own, name, found))
