"""Turns entry functions, and all that they call, into the text of one LLVM module.

A function is compiled once for each combination of argument types, so shared code such as the
search is specialised to each game.
"""

import ast
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from types import FunctionType
from typing import Final, NamedTuple, get_type_hints

from playbench.compiler.codegen import expressions, statements
from playbench.compiler.codegen.emitter import NONE, Emitter, Value
from playbench.compiler.codegen.frame import CALLEE_FAILED, EachItem, Frame, Module
from playbench.compiler.codegen.iteration import tuple_of
from playbench.compiler.codegen.names import signature_of
from playbench.compiler.codegen.numbers import EXACT_QUOTIENT, converted
from playbench.compiler.codegen.storage import bind
from playbench.compiler.frontend.definitions import definition_of
from playbench.compiler.frontend.stale_records import Reuse
from playbench.compiler.types.layout import BOOL, INT, STATIC, Kind, Layout, Type
from playbench.errors import OutsideSubsetError, Place, place_to_blame

TRACE_DEPTH: Final = 64

_PRELUDE = f"""
@trace = global [{TRACE_DEPTH + 1} x i64] zeroinitializer, align 8
define internal void @note_failure(i64 %site) cold noinline nounwind {{
  %depth = load i64, ptr @trace
  %deeper = add i64 %depth, 1
  %kept = call i64 @llvm.smin.i64(i64 %deeper, i64 {TRACE_DEPTH})
  store i64 %kept, ptr @trace
  %cell = getelementptr i64, ptr @trace, i64 %kept
  store i64 %site, ptr %cell
  ret void
}}
"""


class _Compiled(NamedTuple):
    name: str
    result: Type
    lines_in_caller: int
    reuse: Reuse


def _words(value: Value) -> Iterator[Value]:
    if value.type.is_single:
        yield value
    for item in value.items:
        yield from _words(item)


def _records(values: Sequence[Value]) -> dict[str, Type]:
    return {value.ref: value.type for value in values if value.type.kind is Kind.RECORD}


@dataclass(kw_only=True)
class _FunctionFrame(Frame):
    program: "Program"

    def evaluate(self, node: ast.expr) -> Value:
        outer, self.line = self.line, node.lineno
        value = expressions.evaluate(self, node)
        self.line = outer
        return value

    def call(self, function: Callable[..., object], arguments: Sequence[Value]) -> Value:
        assert isinstance(function, FunctionType)
        code = self.code
        with self._blaming_the_game():
            arguments = self._as_declared(function, arguments)
            name, result, lines, reuse = self.program.specialise(function, arguments)
        code.inlined_lines += lines
        parts = result.of if result.kind is Kind.TUPLE else [result]
        out = code.reserve(len(parts))
        passed = "".join(f", {word}" for argument in arguments for word in _words(argument))
        self.note_reuse(appended=reuse.appended)  # it may append before it reads its arguments
        self.fail_if(code.compute(BOOL, f"call i1 {name}(ptr {out}{passed})"), CALLEE_FAILED)
        lists = (word.ref for argument in arguments for word in _words(argument) if word.type.kind is Kind.LIST)
        self.note_reuse(reuse.cleared, reuse.appended, lists)
        if result == STATIC:
            return NONE
        values = [code.load(part, code.offset(out, position)) for position, part in enumerate(parts)]
        code.reuse.strangers |= _records(values)
        return tuple_of(*values) if result.kind is Kind.TUPLE else values[0]

    def generate(self, function: FunctionType, arguments: Sequence[Value], each: EachItem) -> None:
        program = self.program
        with self._blaming_the_game(), program.entering(function):
            inner = program.new_frame(self.code, function, self._as_declared(function, arguments))

            def on_yield(item: Value) -> None:
                # The loop's body runs outside the generator, so it may use the generator again.
                inside, program.running = program.running, outside
                each(item)
                program.running = inside

            outside = program.running - {function}
            inner.on_yield, inner.generator_end = on_yield, self.code.new_label()
            statements.run_block(inner, definition_of(function).body)
            self.code.place(inner.generator_end)

    def _as_declared(self, function: FunctionType, arguments: Sequence[Value]) -> list[Value]:
        definition_of(function)
        declared = self.program.number_types(function)
        return [
            converted(self, argument, declared[name]) if name in declared and argument.type.is_number else argument
            for name, argument in zip(signature_of(function).parameters, arguments, strict=True)
        ]

    @contextmanager
    def _blaming_the_game(self) -> Iterator[None]:
        """Move the blame for an error inside the kit or a library to the line that called it."""
        try:
            yield
        except OSError as error:
            self.refuse(str(error))
        except OutsideSubsetError as error:
            if error.place and place_to_blame([error.place, self.place]) != self.place:
                raise
            self.refuse(error.cause)


class Program:
    def __init__(self, layout: Layout) -> None:
        self.module = Module(layout)
        self.running: frozenset[FunctionType] = frozenset()
        self._texts: list[str] = []
        self._number_types: dict[FunctionType, dict[str, Type]] = {}
        self._compiled: dict[tuple[object, ...], _Compiled] = {}

    def add_entry(self, function: Callable[..., int], root: type) -> None:
        """Export `function(root, *numbers)`, as `name(root, numbers, out)` returning 1 on failure."""
        assert isinstance(function, FunctionType)
        code = Emitter()
        count = len(signature_of(function).parameters) - 1
        arguments = [Value(Type(Kind.RECORD, root), "%root")]
        arguments += [code.load(INT, code.offset("%numbers", position)) for position in range(count)]
        name = self.specialise(function, arguments).name
        failed = code.compute(BOOL, f"call i1 {name}(ptr %out, {', '.join(map(str, arguments))})")
        code.do(f"ret {code.widened(failed)}")
        self._texts.append(code.text(f"define i64 @{function.__name__}(ptr %root, ptr %numbers, ptr %out)"))

    def text(self) -> str:
        return "\n".join([_PRELUDE, EXACT_QUOTIENT, *self._texts, self.module.text()])

    def sites(self) -> list[tuple[Place, str]]:
        return list(self.module.sites)

    def number_types(self, function: FunctionType) -> dict[str, Type]:
        """The parameters, and the result, that are annotated as numbers."""
        if function.__module__.endswith(".list_methods"):
            return {}  # these serve lists of floats and moves too
        if function not in self._number_types:
            types = ((name, self.module.layout.type_of(hint)) for name, hint in get_type_hints(function).items())
            self._number_types[function] = {name: found for name, found in types if found and found.is_number}
        return self._number_types[function]

    @contextmanager
    def entering(self, function: FunctionType) -> Iterator[None]:
        if function in self.running:
            raise OutsideSubsetError(f"{function.__name__}() calls itself: use a loop and a list of work to do")
        outside, self.running = self.running, self.running | {function}
        yield
        self.running = outside

    def new_frame(self, code: Emitter, function: FunctionType, arguments: Sequence[Value]) -> Frame:
        local_names = frozenset(function.__code__.co_varnames + function.__code__.co_cellvars)
        frame = _FunctionFrame(self.module, code, function, local_names, definition_of(function).lineno, program=self)
        for name, argument in zip(signature_of(function).parameters, arguments, strict=True):
            if argument.type.is_single:
                bind(frame, name, argument)
            else:
                frame.fixed[name] = argument
        return frame

    def specialise(self, function: FunctionType, arguments: Sequence[Value]) -> _Compiled:
        key = (function, *((argument.type, argument.static) for argument in arguments))
        if key not in self._compiled:
            parameters: list[Value] = []

            def as_parameter(value: Value) -> Value:
                if not value.type.is_single:
                    return Value(value.type, items=tuple(map(as_parameter, value.items)), static=value.static)
                parameters.append(Value(value.type, f"%p{len(parameters)}"))
                return parameters[-1]

            with self.entering(function):
                frame = self.new_frame(Emitter(), function, [as_parameter(value) for value in arguments])
                frame.code.reuse.strangers |= _records(parameters)
                frame.result = self.number_types(function).get("return")
                statements.run_block(frame, definition_of(function).body)
                statements.end_function(frame)
                frame.code.reuse.refuse_stale_records(frame.code.lines, self.module.layout)
            name = f'@"{function.__qualname__}.{len(self._compiled)}"'
            signature = ", ".join(["ptr noalias %out", *map(str, parameters)])
            lines = frame.code.lines_in_caller
            inlining = "alwaysinline" if lines else "noinline"
            self._texts.append(frame.code.text(f"define internal i1 {name}({signature}) nounwind {inlining}"))
            self._compiled[key] = _Compiled(name, frame.result or STATIC, lines, frame.code.reuse)
        return self._compiled[key]
