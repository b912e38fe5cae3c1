"""The patterns of `match`."""

import ast

from playbench.compiler.frontend import advice
from playbench.compiler.inference import moves
from playbench.compiler.inference.attributes import attribute
from playbench.compiler.inference.comparisons import equal, identical, ordered, truth
from playbench.compiler.inference.flow import Label, is_void
from playbench.compiler.inference.frame import FALSE, Frame, whole
from playbench.compiler.inference.sequences import is_indexed, length, unpack
from playbench.compiler.inference.variables import bind
from playbench.compiler.types.model import MOVE, Kind
from playbench.compiler.types.steps import Value
from playbench.kit.messages import arguments_of


def only_if_it_fits(frame: Frame, pattern: ast.pattern, subject: Value, otherwise: Label) -> None:
    """Its names are bound only once the whole pattern fits."""
    _test(frame, pattern, subject, otherwise)
    for node in ast.walk(pattern):
        if isinstance(node, ast.MatchAs | ast.MatchStar) and node.name:
            bind(frame, node.name, frame.flow.read((frame.key, "<caught>", node.name)))


def _test(frame: Frame, pattern: ast.pattern, subject: Value, otherwise: Label) -> None:
    flow = frame.flow
    if not flow.here:
        return
    match pattern:
        case ast.MatchValue(value):
            flow.only_if(frame.attempt(lambda: truth(frame, equal(frame, subject, frame.evaluate(value)))), otherwise)
        case ast.MatchSingleton(python):
            flow.only_if(frame.attempt(lambda: identical(frame, subject, frame.constant(python))), otherwise)
        case ast.MatchAs(name=name) | ast.MatchStar(name):
            if inner := getattr(pattern, "pattern", None):
                _test(frame, inner, subject, otherwise)
            flow.write((frame.key, "<caught>", name), subject)
        case ast.MatchOr(options):
            fitted: Label = []
            for option in options:
                others: Label = []
                _test(frame, option, subject, others)
                flow.jump(fitted)
                flow.place(others)
            flow.jump(otherwise)
            flow.place(fitted)
        case ast.MatchClass() | ast.MatchSequence() if is_void(subject):
            flow.only_if(subject, otherwise)
            for node in ast.walk(pattern):
                flow.write((frame.key, "<caught>", getattr(node, "name", None)), subject)
        case ast.MatchClass():
            frame.attempt(lambda: frame.cases(subject, lambda one: _test_class(frame, pattern, one, otherwise)))
        case ast.MatchSequence(patterns):
            frame.attempt(lambda: frame.cases(subject, lambda one: _test_items(frame, patterns, one, otherwise)))
        case _:
            frame.refuse(advice.for_syntax(pattern))


def _test_class(frame: Frame, pattern: ast.MatchClass, subject: Value, otherwise: Label) -> None:
    wanted = frame.evaluate(pattern.cls)
    frame.flow.only_if(frame.call(isinstance, subject, wanted), otherwise)
    if not frame.flow.here or not wanted.is_constant:
        return
    owner, kinds = wanted.python, frame.classes.layout.numbering.kinds
    if owner.__module__ == "builtins" and len(pattern.patterns) == 1:
        _test(frame, pattern.patterns[0], subject, otherwise)
        return
    known = getattr(owner, "__match_args__", ())
    if len(pattern.patterns) > len(known) or (subject.type == MOVE and not {*pattern.kwd_attrs} <= {*known}):
        frame.refuse(f"{owner.__name__} has only these arguments: {', '.join(known) or 'none'}")
    is_one_kind = subject.type == MOVE and [kind for kind in kinds if issubclass(kind, owner)] == [owner]
    names = [*known[: len(pattern.patterns)], *pattern.kwd_attrs]
    for name, inner in zip(names, [*pattern.patterns, *pattern.kwd_patterns], strict=True):
        if is_one_kind:
            part = moves.argument(frame, subject, owner, [one.name for one in arguments_of(owner)].index(name))
        else:
            part = attribute(frame, subject, name)
        _test(frame, inner, part, otherwise)


def _test_items(frame: Frame, patterns: list[ast.pattern], subject: Value, otherwise: Label) -> None:
    if subject.type.kind is Kind.RANGE:
        subject = frame.call(list, subject)
    star = next((at for at, one in enumerate(patterns) if isinstance(one, ast.MatchStar)), None)
    if not is_indexed(subject.type):
        fits = FALSE
    elif star is None:
        fits = equal(frame, length(frame, subject), whole(len(patterns)))
    else:
        fits = ordered(frame, ast.GtE, length(frame, subject), whole(len(patterns) - 1))
    frame.flow.only_if(fits, otherwise)
    if frame.flow.here:
        for inner, part in zip(patterns, unpack(frame, subject, len(patterns), star), strict=True):
            _test(frame, inner, part, otherwise)
