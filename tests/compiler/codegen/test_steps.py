"""Code generation alone, from steps that are written by hand."""

import ast
import ctypes

from playbench.compiler.codegen.program import generate
from playbench.compiler.runtime import native
from playbench.compiler.runtime.arena import Arena
from playbench.compiler.runtime.memory import Memory
from playbench.compiler.types.classes import Classes
from playbench.compiler.types.joining import join
from playbench.compiler.types.model import BOOL, INT, NONE, Cell, Kind, Type, list_of
from playbench.compiler.types.steps import Block, Meeting, Op, Routine, Step, Value
from playbench.errors import Place
from playbench.kit import Record
from tests.compiler.snippets import NO_MOVES

HERE = Place("game.py", 7)


def step(block, op, result, *inputs, detail=None):
    block.steps.append(Step(op, result and Value(result), inputs, detail, HERE))
    return block.steps[-1].result


def routine_of(number, blocks, result):
    return Routine("made", [Value(Type(Kind.RECORD, Record)), number], Cell(result), blocks)


def run(routine, number):
    """The words of its result, or the place and the cause of its failure."""
    program = generate({"entry": routine}, Record, Classes(NO_MOVES))
    engine, arena = native.load(program.text), Arena(Memory(program.shapes), 0, [], is_used=program.allocates)
    entry = ctypes.CFUNCTYPE(ctypes.c_int64, *[ctypes.c_void_p] * 4)(engine.get_function_address("entry"))
    out = (ctypes.c_int64 * 2)()
    if entry(arena.record, None, (ctypes.c_int64 * 1)(number), out):
        trace = (ctypes.c_int64 * 2).from_address(engine.get_global_value_address("trace"))
        trace[0] = 0
        return program.sites[trace[1]]
    return out[: program.shapes.width(routine.result.content)]


def test_arithmetic_rounds_down_and_fails_at_its_place():
    number, block = Value(INT), Block()
    step(block, Op.RETURN, None, step(block, Op.ARITHMETIC, INT, Value(INT, -7), number, detail=ast.FloorDiv))
    routine = routine_of(number, [block], INT)
    assert [run(routine, 2), run(routine, 0)] == [[-4], (HERE, "division by zero")]


def test_values_that_meet_are_converted_to_their_union():
    number, optional = Value(INT), join(NONE, INT)
    start, low, high, end = blocks = [Block() for _ in range(4)]
    step(start, Op.JUMP, None, step(start, Op.COMPARE, BOOL, number, Value(INT, 0), detail=ast.Lt), detail=[low, high])
    for side in (low, high):
        step(side, Op.JUMP, None, detail=[end])
    end.meetings.append(Meeting(Value(optional), {low: Value(NONE, None), high: number}))
    step(end, Op.RETURN, None, end.meetings[0].value)
    routine = routine_of(number, blocks, optional)
    assert [run(routine, -1), run(routine, 9)] == [[0, 0], [1, 9]]


def test_a_list_keeps_its_items_as_it_grows_until_the_arena_is_full():
    room, block, zero = Value(INT), Block(), Value(INT, 0)
    items = step(block, Op.NEW, list_of(Cell(INT)), zero)
    step(block, Op.SET_LENGTH, None, items, Value(INT, 1))
    step(block, Op.SET_ITEM, None, items, zero, Value(INT, 42))
    step(block, Op.MAKE_ROOM, None, items, room)
    step(block, Op.RETURN, None, step(block, Op.GET_ITEM, INT, items, zero))
    routine = routine_of(room, [block], INT)
    assert run(routine, 100_000) == [42]
    assert "over 64 MB" in run(routine, 10**8)[1]
