"""A move's number, from and to its kind and arguments."""

from playbench.compiler.codegen.emitter import Emitter, Word, Words, integer
from playbench.compiler.types.move_numbering import KIND_BITS, OPEN, MoveNumbering
from playbench.kit.messages import ARGUMENT_OUT_OF_RANGE, Move, argument_ranges


def make(code: Emitter, numbering: MoveNumbering, kind: type[Move], arguments: Words) -> Word:
    number, step = integer(numbering.blocks[kind].start), 1
    for argument, (_, choices) in zip(arguments, argument_ranges(kind), strict=True):
        code.fail_if(code.compare("uge", argument, integer(choices)), ARGUMENT_OUT_OF_RANGE)
        number = code.unchecked("add nsw", number, code.times(argument, step))
        step *= choices
    return number


def is_of_kind(code: Emitter, numbering: MoveNumbering, kind: type[Move], move: Word) -> Word:
    if kind in numbering.open_kinds:
        marks = code.unchecked("and", move, integer(OPEN | KIND_BITS))
        return code.compare("eq", marks, integer(OPEN | numbering.open_kinds[kind]))
    block = numbering.blocks[kind]
    return code.compare("ult", code.unchecked("sub", move, integer(block.start)), integer(block.stop - block.start))


def argument(code: Emitter, numbering: MoveNumbering, kind: type[Move], position: int, move: Word) -> Word:
    rest, ranges = code.unchecked("sub", move, integer(numbering.blocks[kind].start)), argument_ranges(kind)
    for _, choices in ranges[:position]:
        rest = code.unchecked("udiv", rest, integer(choices))
    return code.unchecked("urem", rest, integer(ranges[position][1]))
