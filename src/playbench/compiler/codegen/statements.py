"""Statements."""

import ast
from collections.abc import Sequence
from functools import partial
from typing import Any, Final, get_args, get_origin

from playbench.compiler.codegen import numbers, storage
from playbench.compiler.codegen.emitter import NONE, Value, boolean, integer
from playbench.compiler.codegen.expressions import condition
from playbench.compiler.codegen.frame import Frame
from playbench.compiler.codegen.iteration import count, iterate
from playbench.compiler.codegen.moves import is_of_kind, move_arguments
from playbench.compiler.frontend import advice
from playbench.compiler.types.layout import LIST_HEADER, STATIC, Kind, Type
from playbench.errors import ENDLESS_WHILE, MOST_REPEATS
from playbench.kit.state.records import filled, up_to

LARGEST_SCRATCH_LIST: Final = 4096


def run_block(frame: Frame, block: Sequence[ast.stmt]) -> None:
    for statement in block:
        if frame.code.reachable:
            frame.line = statement.lineno
            _run(frame, statement)


def _run(frame: Frame, node: ast.stmt) -> None:
    code = frame.code
    match node:
        case ast.Pass() | ast.Expr(ast.Constant()):
            pass
        case ast.Expr(ast.Yield(value)) if value and frame.on_yield:
            _yield(frame, frame.evaluate(value))
        case ast.Expr(ast.YieldFrom(source)) if frame.on_yield:
            iterate(frame, source, partial(_yield, frame))
        case ast.Expr(value):
            frame.evaluate(value)
        case ast.Assign(targets, value):
            result = frame.evaluate(value)
            for target in targets:
                storage.assign(frame, target, result)
        case ast.AnnAssign(ast.Name(name), annotation, value) if value:
            storage.bind(frame, name, _declared_value(frame, _as_python(frame, annotation), value))
        case ast.AugAssign(ast.Name(name) as target, operator, value):
            updated = numbers.arithmetic(frame, operator, frame.evaluate(target), frame.evaluate(value))
            storage.bind(frame, name, updated)
        case ast.AugAssign(ast.Subscript(container, position), operator, value):
            items, index = frame.evaluate(container), frame.evaluate(position)
            before = storage.item_cell(frame, items, index).read(frame)
            updated = numbers.arithmetic(frame, operator, before, frame.evaluate(value))
            storage.item_cell(frame, items, index).write(frame, updated)  # the value may have changed the list's length
        case ast.AugAssign(target, operator, value):
            cell = storage.target_cell(frame, target)
            cell.write(frame, numbers.arithmetic(frame, operator, cell.read(frame), frame.evaluate(value)))
        case ast.If(test, body, orelse):
            branches = _Branches(frame)
            branches.add(condition(frame, test), body)
            branches.finish(orelse)
        case ast.Match():
            _match(frame, node)
        case ast.For(orelse=[]):
            _for(frame, node)
        case ast.While(orelse=[]):
            _while(frame, node)
        case ast.Continue():
            code.jump(frame.loops[-1][0])
        case ast.Break():
            code.jump(frame.loops[-1][1])
        case ast.Return() if frame.on_yield:
            code.jump(frame.generator_end)
        case ast.Return(value):
            _return(frame, frame.evaluate(value) if value else NONE)
        case ast.Assert(test, message):
            frame.fail_if(code.negated(condition(frame, test)), _message(message, f"{ast.unparse(test)} is false"))
        case ast.Raise(ast.Call(error, arguments)):
            frame.fail(_message(arguments[0] if arguments else None, ast.unparse(error)))
        case _:
            frame.refuse(advice.for_syntax(node))


def _yield(frame: Frame, value: Value) -> None:
    """Each run of a generator in a loop has the same scratch space, so what lies there must not get out."""
    for part in value.items or [value]:
        if any(frame.module.layout.lies_within(part.type, scratch) for scratch in frame.reused_scratch):
            frame.refuse(f"a generator that makes a scratch {part.type} cannot yield it: yield its numbers")
    assert frame.on_yield
    frame.on_yield(value)


def _message(node: ast.expr | None, otherwise: str) -> str:
    return str(node.value) if isinstance(node, ast.Constant) and node.value else otherwise


def _as_python(frame: Frame, node: ast.expr) -> Any:
    """The value of an annotation or a capacity, which may use only the module's own names."""
    try:
        return eval(ast.unparse(node), frame.function.__globals__)
    except NameError:
        frame.refuse(f"`{ast.unparse(node)}` must be a constant")


def _declared_value(frame: Frame, annotation: Any, node: ast.expr) -> Value:
    layout = frame.module.layout
    if get_origin(annotation) is list and isinstance(node, ast.Call):
        maker = frame.evaluate(node.func).static
        if (maker, len(node.args)) in ((up_to, 1), (filled, 2)):
            return _scratch_list(frame, layout.type_of(get_args(annotation)[0]), node.args)
    value, declared = frame.evaluate(node), layout.type_of(annotation)
    return numbers.converted(frame, value, declared) if declared and declared.is_number else value


def _scratch_list(frame: Frame, item: Type | None, arguments: list[ast.expr]) -> Value:
    code, capacity = frame.code, _as_python(frame, arguments[0])
    if item is None or not item.is_plain or frame.loops or not 0 <= capacity <= LARGEST_SCRATCH_LIST:
        frame.refuse(f"a scratch list holds up to {LARGEST_SCRATCH_LIST} numbers, and is made outside loops")
    items = Value(Type(Kind.LIST, item), code.reserve(LIST_HEADER + capacity))
    frame.note_scratch(items.type)
    code.store(integer(capacity), code.offset(items.ref, 1), frame.module.tag("[capacity]"))
    storage.length_cell(frame, items).write(frame, integer(capacity if len(arguments) == 2 else 0))
    if len(arguments) == 2:
        value = frame.evaluate(arguments[1])
        count(
            frame,
            integer(0),
            integer(1),
            lambda index: code.compare("slt", index, integer(capacity)),
            lambda index: storage.unchecked_item_cell(frame, items, index).write(frame, value),
        )
    return items


class _Branches:
    """A chain of alternatives. After it, a variable has a value only if every surviving branch gave one."""

    def __init__(self, frame: Frame) -> None:
        self.frame = frame
        self.before = set(frame.assigned)
        self.survivors: list[set[str]] = []
        self.next, self.done = frame.code.new_label(), frame.code.new_label()

    def add(self, test: Value | None, body: Sequence[ast.stmt]) -> None:
        code = self.frame.code
        if test:
            code.only_if(test, self.next)
        self._run(body)
        code.place(self.next)
        self.next = code.new_label()

    def finish(self, otherwise: Sequence[ast.stmt]) -> None:
        self._run(otherwise)
        self.frame.code.place(self.done)
        self.frame.assigned = set.intersection(*self.survivors or [self.before])

    def _run(self, body: Sequence[ast.stmt]) -> None:
        run_block(self.frame, body)
        if self.frame.code.reachable:
            self.survivors.append(self.frame.assigned)
        self.frame.code.jump(self.done)
        self.frame.assigned = set(self.before)


def _match(frame: Frame, node: ast.Match) -> None:
    subject, branches = frame.evaluate(node.subject), _Branches(frame)
    for case in node.cases:
        frame.line = case.pattern.lineno
        captures: dict[str, Value] = {}
        test = _matches(frame, case.pattern, subject, captures)
        is_last = isinstance(case.pattern, ast.MatchAs) and not case.guard
        if not is_last:
            frame.code.only_if(test, branches.next)
        for name, value in captures.items():  # only once the whole pattern fits, and even if the guard then fails
            storage.bind(frame, name, value)
        if is_last:
            branches.finish(case.body)
            return
        branches.add(condition(frame, case.guard) if case.guard else None, case.body)
    branches.finish([])


def _matches(frame: Frame, pattern: ast.pattern, subject: Value, captures: dict[str, Value]) -> Value:
    code = frame.code
    match pattern:
        case ast.MatchValue(value):
            return numbers.compare(frame, ast.Eq(), subject, frame.evaluate(value))
        case ast.MatchAs(None, name):
            if name:
                captures[name] = subject
            return boolean(True)
        case ast.MatchOr(options) if not any(isinstance(n, ast.MatchAs) and n.name for n in ast.walk(pattern)):
            test = boolean(False)
            for option in options:
                test = code.unchecked("or", test, _matches(frame, option, subject, captures))
            return test
        case ast.MatchClass(kind_name, positional, keywords, by_keyword):
            kind = frame.evaluate(kind_name).static
            test, arguments = is_of_kind(frame, subject, kind), move_arguments(frame, subject, kind)
            if len(positional) > len(arguments) or not arguments.keys() >= set(keywords):
                frame.refuse(f"{kind.__name__} has only these arguments: {', '.join(arguments) or 'none'}")
            for name, inner in (*zip(arguments, positional, strict=False), *zip(keywords, by_keyword, strict=True)):
                test = code.unchecked("and", test, _matches(frame, inner, arguments[name], captures))
            return test
    frame.refuse("this pattern is not compiled: match numbers, enum members and kinds of move")
    return None


def _loop_body(frame: Frame, body: Sequence[ast.stmt], done: str) -> None:
    again = frame.code.new_label()
    frame.loops.append((again, done))
    run_block(frame, body)
    frame.loops.pop()
    frame.code.place(again)


def _for(frame: Frame, node: ast.For) -> None:
    before, done = set(frame.assigned), frame.code.new_label()

    def body(item: Value) -> None:
        frame.line = node.lineno
        storage.assign(frame, node.target, item)
        _loop_body(frame, node.body, done)
        frame.assigned = set(before)

    iterate(frame, node.iter, body)
    frame.code.place(done)


def _while(frame: Frame, node: ast.While) -> None:
    code, before, done = frame.code, set(frame.assigned), frame.code.new_label()

    def body(repeats: Value) -> None:
        code.only_if(condition(frame, node.test), done)
        frame.fail_if(code.compare("sge", repeats, integer(MOST_REPEATS)), ENDLESS_WHILE)
        _loop_body(frame, node.body, done)

    count(frame, integer(0), integer(1), lambda _: boolean(True), body)
    code.place(done)
    frame.assigned = before


def _return(frame: Frame, value: Value) -> None:
    frame.result = frame.result or value.type
    if frame.result != STATIC or value is not NONE:
        value = numbers.converted(frame, value, frame.result)
        for position, part in enumerate(value.items or [value]):
            if not part.type.is_single or (part.type.kind is Kind.LIST and not part.type.read_only):
                frame.refuse(f"a function cannot return this {part.type}: fill a list that is passed in")
            if part.type.kind is Kind.RECORD and frame.code.has_scratch_record:
                frame.refuse("a function that makes a record cannot return one: fill one that is passed in")
            frame.code.store(part, frame.code.offset("%out", position))
    frame.code.finish()


def end_function(frame: Frame) -> None:
    if frame.result in (None, STATIC):
        frame.code.finish()
    else:
        frame.fail("the function ended without returning a value")
