"""The built-in functions of the subset.

To add one, write it in the subset in `library`, or as steps here, and list it in a table at the end.
"""

import ast
import copy
import dataclasses
import functools
import inspect
import itertools
import math
import operator
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Mapping, Sequence
from enum import Enum
from functools import partial, reduce
from typing import Any, Final

from playbench.compiler.frontend import advice
from playbench.compiler.inference import moves, primitives, reflection, sequences
from playbench.compiler.inference.attributes import attribute, special_method
from playbench.compiler.inference.comparisons import as_text, equal, ordered, truth
from playbench.compiler.inference.conditions import is_instance_of
from playbench.compiler.inference.frame import NONE_VALUE, Frame, boolean, is_view, whole
from playbench.compiler.inference.operators import NAMES, arithmetic, unary
from playbench.compiler.inference.records import construct, new_dict, set_fields
from playbench.compiler.inference.texts import ask, shown
from playbench.compiler.library import counters, dicts, iterators, lists, numbers, sets
from playbench.compiler.types.joining import join
from playbench.compiler.types.model import FLOAT, INT, MOVE, RANGE, TEXT, Kind
from playbench.compiler.types.steps import Op, Value
from playbench.kit.state.records import Record, cached, filled, is_subclass, up_to
from playbench.kit.state.sorted_sets import plain_class
from playbench.kit.state.values import part_names

_signature_of: Final = cached(inspect.signature)


def is_builtin(function: Any) -> bool:
    return plain_class(function) in _AS_STEPS or function in _IN_THE_LIBRARY


def call_builtin(frame: Frame, function: Any, given: Sequence[Value], named: Mapping[str, Value]) -> Value:
    if function in _IN_THE_LIBRARY:
        return frame.apply(frame.constant(_IN_THE_LIBRARY[function]), given, named)
    steps = _AS_STEPS[plain_class(function)]
    try:
        _signature_of(steps).bind(frame, *given, **named)
    except TypeError:
        frame.refuse(f"{function.__name__}() is not compiled with these arguments: check them")
    if function in _ON_ANY_TYPE:
        return steps(frame, *given, **named) or NONE_VALUE
    return frame.all_cases(given, lambda *members: steps(frame, *members, **named))


def _len(frame: Frame, items: Value) -> Value:
    held = as_text(frame, items).type
    if method := special_method(items, "__len__"):
        return frame.call(method, items)
    if held.is_sequence or sequences.is_indexed(held):
        return sequences.length(frame, items)
    if held == TEXT or (held.kind is Kind.STATIC and is_subclass(held.of, Enum)):
        return ask(frame, INT, len, items)
    if is_view(held):
        return _len(frame, frame.parts(items)[0])
    if held.kind not in (Kind.DICT, Kind.RANGE):
        frame.mistake(f"a {held} has no length", items)
    return frame.call(dicts.size if held.kind is Kind.DICT else lists.size_of_range, items)


def _range(frame: Frame, first: Value, second: Value | None = None, step: Value | None = None, /) -> Value:
    bounds = [frame.as_int(one) for one in (first if second else whole(0), second or first, step or whole(1))]
    frame.fail_if(equal(frame, bounds[2], whole(0)), "a range's step must not be zero")
    return frame.pack(bounds, RANGE.kind)


def _number(frame: Frame, value: Value) -> Value:
    return value if value.type.is_number else frame.mistake(advice.for_mismatch("a number", value.type), value)


def _int(frame: Frame, value: Value | None = None, base: Value | None = None) -> Value:
    if value is None or value.type.is_whole:
        return frame.as_int(value or whole(0))
    if as_text(frame, value).type == TEXT:
        return ask(frame, INT, int, value, *([base] if base else []))
    return frame.emit(Op.NUMERIC, INT, _number(frame, value), detail="truncated")


def _float(frame: Frame, value: Value) -> Value:
    if value.type == TEXT:
        return (
            frame.constant(float(value.python)) if value.python in ("inf", "-inf") else ask(frame, FLOAT, float, value)
        )
    return frame.emit(Op.NUMERIC, FLOAT, _number(frame, value), detail="rounded_to_float")


def _to_whole(name: str, frame: Frame, value: Value) -> Value:
    if value.type.is_whole:
        return frame.as_int(value)
    return _int(frame, frame.emit(Op.NUMERIC, FLOAT, _number(frame, value), detail=name))


def _round(frame: Frame, number: Value, ndigits: Value = NONE_VALUE) -> Value:
    if ndigits.type == NONE_VALUE.type:
        return _to_whole("nearest", frame, number)
    return ask(frame, INT if _number(frame, number).type.is_whole else number.type, round, number, ndigits)


def _abs(frame: Frame, value: Value) -> Value:
    if _number(frame, value).type.is_whole:
        return _extreme(ast.Gt, frame, frame.as_int(value), unary(frame, ast.USub(), value))
    return frame.emit(Op.NUMERIC, value.type, value, detail="magnitude")


def _extreme(beats: type[ast.cmpop], frame: Frame, first: Value, /, *others: Value, **options: Value) -> Value:
    def better(best: Value, other: Value) -> Value:
        held, wins = join(best.type, other.type), ordered(frame, beats, other, best)
        return frame.emit(Op.SELECT, held, wins, frame.convert(other, held), frame.convert(best, held))

    if others and not options and all(value.type.is_number for value in (first, *others)):
        return reduce(better, others, first)
    items = frame.pack([first, *others]) if others else first
    return frame.call(
        numbers.extreme, items, frame.constant(operator.gt if beats is ast.Gt else operator.lt), **options
    )


def _isinstance(frame: Frame, value: Value, classes: Value) -> Value:
    if not classes.is_constant:
        frame.refuse("isinstance() needs its classes written out")
    if value.type == MOVE:
        return moves.is_of_kind(frame, value, classes.python)
    if (answer := is_instance_of(value.type, classes.python)) is None:
        frame.refuse(f"this may be one of two kinds of number: put {value.type}() around it where it is made")
    return boolean(answer)


def _text(function: Callable[..., str], frame: Frame, value: Value | None = None, /, *style: Value) -> Value:
    if value is None or (value.type == TEXT and not style and function in (str, format)):
        return value or frame.constant("")
    method = special_method(value, "__repr__")
    method = method if function is repr else special_method(value, "__str__") or method
    if method and value.type.kind is Kind.RECORD and not style:
        return frame.call(method, value)
    return shown(frame, function, value, *style)


def _list(python_class: type, frame: Frame, items: Value | None = None, /) -> Value:
    if items is None:
        return sequences.new_list(frame, (), python_class)
    made = frame.call(sets.gathered if python_class in (set, frozenset) else lists.gathered, items)
    return frame.cases(made, lambda one: sequences.as_class(frame, one, python_class))


def _tuple(frame: Frame, items: Value | None = None, /) -> Value:
    if items is None or (items.type.kind is Kind.TUPLE and sequences.is_indexed(items.type)):
        return frame.pack(frame.parts(items) if items else [])
    return frame.cases(
        items if items.type.is_sequence else frame.call(list, items), partial(sequences.as_series, frame)
    )


def _dict(flavour: object, frame: Frame, source: Value | None = None, /, **named: Value) -> Value:
    made, library = new_dict(frame, flavour), counters if flavour is Counter else dicts
    if source:
        frame.call(library.update, made, source)
    for name, value in named.items():
        frame.call(dicts.put, made, frame.constant(name), value)
    return made


def _defaultdict(frame: Frame, factory: Value, source: Value | None = None, /) -> Value:
    if factory.type.kind not in (Kind.STATIC, Kind.CLOSURE) or factory.type.parts:
        frame.refuse("a defaultdict's factory cannot use the function's variables: use get() or setdefault()")
    return _dict((factory.type,), frame, source)


def _zip(frame: Frame, *sources: Value, strict: Value | None = None) -> Value:
    others = [frame.call(iterators.indexable, source) for source in sources[1:]]
    if not sources:
        return frame.pack([])
    return frame.call(iterators.zipped, sources[0], frame.pack(others), strict or boolean(False))


def _product(frame: Frame, *sources: Value, repeat: Value | None = None) -> Value:
    pools = [frame.call(list, source) for source in sources]
    if repeat and not repeat.is_constant:
        return frame.call(iterators.product_of_list, sequences.new_list(frame, pools), repeat)
    return frame.call(iterators.product, frame.pack(pools * (repeat.python if repeat else 1)))


def _next(frame: Frame, source: Value, *default: Value) -> Value:
    if source.type.kind is not Kind.GENERATOR:
        frame.mistake(f"next() cannot take a {source.type}: put iter() around it", source)
    return frame.call(iterators.first, source, *default)


def replaced(frame: Frame, original: Value, /, **changes: Value) -> Value:
    names = part_names(original.type.of)
    return construct(frame, original.type.of, [], {name: attribute(frame, original, name) for name in names} | changes)


def _copy(frame: Frame, value: Value) -> Value:
    if value.type.kind is Kind.RECORD:
        return reflection.shallow_copy(frame, value)
    return frame.apply(attribute(frame, value, "copy"), []) if value.type.kind >= Kind.BOUNDED else value


@cached
def _getter_of(kind: Any, *keys: object) -> object:
    return kind(*keys)


def _getter(kind: type, frame: Frame, *keys: Value) -> Value:
    if not all(key.is_constant and not key.type.is_pointer for key in keys):
        frame.refuse(f"{kind.__name__}() is compiled only with constants: use a lambda")
    return frame.constant(_getter_of(kind, *(key.python for key in keys)))


def _asked(result: Any, function: Callable[..., object]) -> Callable[..., Value]:
    return lambda frame, *arguments: ask(frame, result, function, *arguments)


_AS_STEPS: Final[dict[object, Callable[..., Value | None]]] = {
    len: _len,
    range: _range,
    int: _int,
    float: _float,
    bool: lambda frame, value=NONE_VALUE: truth(frame, value),
    abs: _abs,
    round: _round,
    pow: lambda frame, base, exponent: arithmetic(frame, ast.Pow, base, exponent),
    min: partial(_extreme, ast.Lt),
    max: partial(_extreme, ast.Gt),
    isinstance: _isinstance,
    type: reflection.class_of,
    getattr: reflection.get_by_name,
    setattr: reflection.set_by_name,
    hasattr: reflection.has_by_name,
    **{function: partial(_text, function) for function in (str, format, repr, ascii)},
    **{python_class: partial(_list, python_class) for python_class in (list, deque, set, frozenset)},
    tuple: _tuple,
    dict: partial(_dict, dict),
    Counter: partial(_dict, Counter),
    defaultdict: _defaultdict,
    zip: _zip,
    next: _next,
    ord: _asked(INT, ord),
    chr: _asked(TEXT, chr),
    bin: _asked(TEXT, bin),
    itertools.product: _product,
    **{kind: partial(_getter, kind) for kind in (operator.attrgetter, operator.itemgetter)},
    dataclasses.replace: replaced,
    copy.copy: _copy,
    object.__init__: lambda frame, record: None,
    Record.__init__: set_fields,
    math.sqrt: lambda frame, value: frame.emit(Op.NUMERIC, FLOAT, _number(frame, value), detail="square_root"),
    math.floor: partial(_to_whole, "floor"),
    math.ceil: partial(_to_whole, "ceiling"),
    math.trunc: _int,
    **{function: _asked(INT, function) for function in (math.comb, math.factorial, math.gcd, math.isqrt, math.lcm)},
    **{function: _asked(FLOAT, function) for function in (math.exp, math.hypot, math.log, math.log2, math.pow)},
    **{
        getattr(operator, f"__{name}__"): partial(lambda op, f, a, b: arithmetic(f, op, a, b), op)
        for op, name in NAMES.items()
    },
    operator.lt: lambda frame, left, right: ordered(frame, ast.Lt, left, right),
    operator.le: lambda frame, left, right: ordered(frame, ast.LtE, left, right),
    operator.gt: lambda frame, left, right: ordered(frame, ast.Gt, left, right),
    operator.ge: lambda frame, left, right: ordered(frame, ast.GtE, left, right),
    **primitives.STEPS,
}
"""Each is given the frame, and then one member of each argument's type."""

_ON_ANY_TYPE: Final = {Record.__init__, setattr, next, *primitives.ON_ANY_TYPE}

_IN_THE_LIBRARY: Final[dict[object, Callable[..., object]]] = {
    sum: numbers.total,
    divmod: numbers.quotient_and_remainder,
    math.prod: numbers.product,
    any: iterators.is_any,
    all: iterators.are_all,
    enumerate: iterators.numbered,
    reversed: iterators.backwards,
    iter: iterators.each,
    map: iterators.mapped,
    filter: iterators.filtered,
    sorted: lists.in_order,
    up_to: lists.with_room,
    filled: lists.full_of,
    dict.fromkeys: dicts.from_keys,
    functools.reduce: iterators.reduced,
    partial: iterators.partly_applied,
    itertools.accumulate: iterators.accumulated,
    itertools.chain: iterators.chained,
    itertools.chain.from_iterable: iterators.flattened,
    itertools.combinations: iterators.combinations,
    itertools.combinations_with_replacement: iterators.combinations_with_replacement,
    itertools.groupby: iterators.grouped,
    itertools.pairwise: iterators.pairwise,
    itertools.permutations: iterators.permutations,
}
