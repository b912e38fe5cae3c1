"""The patterns of `match`."""

import ast
from functools import partial

from playbench.compiler.frontend import advice
from playbench.compiler.inference import moves
from playbench.compiler.inference.attributes import attribute
from playbench.compiler.inference.comparisons import equal, identical, ordered, truth
from playbench.compiler.inference.conditions import is_instance_of
from playbench.compiler.inference.flow import Label, is_void
from playbench.compiler.inference.frame import FALSE, Frame, whole
from playbench.compiler.inference.sequences import is_indexed, length, unpack
from playbench.compiler.inference.variables import bind, is_variable
from playbench.compiler.types.model import BOOL, MOVE, Kind, Type
from playbench.compiler.types.steps import Op, Value
from playbench.kit.messages import arguments_of


def only_if_it_fits(frame: Frame, pattern: ast.pattern, subject: Value, otherwise: Label) -> None:
    """Its names are bound only once the whole pattern fits."""
    _test(frame, pattern, subject, otherwise)
    for node in ast.walk(pattern):
        if isinstance(node, ast.MatchAs | ast.MatchStar) and node.name:
            bind(frame, node.name, frame.flow.read((frame.key, "<caught>", node.name)))


def narrow_subject(frame: Frame, node: ast.Match, pattern: ast.pattern) -> None:
    """After a pattern has fitted, as after isinstance(). No pattern or guard may assign its name."""
    name = node.subject.id if isinstance(node.subject, ast.Name) else ""
    if not (frame.flow.here and is_variable(frame, name)) or name in frame.fixed:
        return
    value = frame.flow.read((frame.key, name))
    heads = (one for case in node.cases for head in (case.pattern, case.guard) if head for one in ast.walk(head))
    if value.type.kind is not Kind.UNION or any(
        isinstance(one, ast.NamedExpr) or getattr(one, "name", "") == name for one in heads
    ):
        return
    if 0 < len(members := could_fit(frame, pattern, value.type)) < len(value.type.parts):
        frame.flow.write((frame.key, name), frame.narrowed(value, members))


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
            test = partial(_test_class, frame, pattern, otherwise=otherwise)
            frame.attempt(lambda: frame.cases(_if_it_could_fit(frame, pattern, subject, otherwise), test))
        case ast.MatchSequence(patterns):
            frame.attempt(lambda: frame.cases(subject, lambda one: _test_items(frame, patterns, one, otherwise)))
        case _:
            frame.refuse(advice.for_syntax(pattern))


def could_fit(frame: Frame, pattern: ast.pattern, held: Type) -> list[Type]:
    """The members of a union that are not of another class than the pattern names."""
    options = pattern.patterns if isinstance(pattern, ast.MatchOr) else [pattern]
    wanted = [frame.evaluate(one.cls).python for one in options if isinstance(one, ast.MatchClass)]
    if len(wanted) < len(options) or not all(isinstance(one, type) for one in wanted):
        return list(held.parts)
    return [member for member in held.parts if is_instance_of(member, tuple(wanted)) is not False]


def _if_it_could_fit(frame: Frame, pattern: ast.MatchClass, subject: Value, otherwise: Label) -> Value:
    """A game's events are a union of dozens, and trying each in each case would take long to compile."""
    members = could_fit(frame, pattern, subject.type) if subject.type.kind is Kind.UNION else []
    if len(members) != 1:
        return subject
    frame.flow.only_if(frame.emit(Op.IS_MEMBER, BOOL, subject, detail=subject.type.parts.index(members[0])), otherwise)
    return frame.narrowed(subject, members)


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
