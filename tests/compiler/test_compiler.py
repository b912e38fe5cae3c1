"""Python itself is the oracle: each function must give the same answer, or fail, in both backends."""

import gc
from collections.abc import Iterator
from enum import IntEnum
from functools import cache
from math import sqrt
from random import Random

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from playbench.compiler.runtime import native
from playbench.compiler.types.layout import Layout
from playbench.compiler.types.move_numbering import MoveNumbering
from playbench.engine.play.backends import CompiledMachine, InterpretedMachine
from playbench.errors import RulesError
from playbench.kit import Dice, Move, Record, Seat, exp, filled, log, up_to
from playbench.kit.maths import mix
from playbench.kit.state.copying import copy_record


class Colour(IntEnum):
    RED = 0
    BLUE = 2


class Paint(Move):
    seat: Seat
    colour: Colour
    twice: bool


class Wait(Move):
    pass


class Cell(Record):
    value: int = 7
    notes: list[int] = up_to(60)


class Bench(Record):
    items: list[int] = up_to(6)
    cells: list[Cell] = up_to(3)
    others: list[Cell] = up_to(1)
    spare: Cell
    dice: Dice

    @property
    def size(self) -> int:
        return len(self.items)


LAYOUT = Layout(2, MoveNumbering([Wait, Paint]), {})
PRIMES = (2, 3, 5, 7)


def division(bench, a, b):
    return mix(a // b, a % b)


def bits(bench, a, b):
    return mix(mix(a >> b, ~a ^ b), (a & b) - (a | 3) + (-a << (b & 7)))


def logic(bench, a, b):
    chained = -3 <= a < b != 4
    both = a > 0 and (b > 0 or not a % 2)
    return (
        chained + 2 * both + 4 * (a in PRIMES) + 8 * (b not in (a, 1)) + 16 * (a if b else True) + abs(a) * min(a, b, 3)
    )


def floats(bench, a, b):
    total: float = 0
    total += exp(a / 7) + log(abs(b) + 0.5) + sqrt(a + 5) - max(a, 0.5) / b
    return int(-total * 1e9)


def ranges(bench, a, b):
    digest = 0
    for position, number in enumerate(range(a, -a, b)):
        if number == 2:
            continue
        if position > 4:
            break
        digest = mix(digest, number)
    return digest


def lists(bench, a, b):
    items = bench.items
    items.clear()
    items.extend(PRIMES)
    items.insert(a, b)
    items[0], items[-1] = items[-1], items[0]
    digest = mix(items.pop(b), items.count(a))
    items.reverse()
    items[a // 3] += bench.size
    for item in reversed(items):
        digest = mix(digest, item)
    items.sort()
    items.remove(3)
    return mix(digest, items[0] + items.index(5))


def overfill(bench, a, b):
    scratch: list[int] = filled(3, a)
    bench.items.clear()
    while b > 0:
        bench.items.append(sum(scratch))
        b -= 1
    return max(bench.items)


def evens(limit: int, stop: int = 9) -> Iterator[int]:
    for number in range(limit):
        if number == stop:
            return
        if number % 2 == 0:
            yield number
    yield from PRIMES


def pair(a: int, b: int) -> tuple[int, bool]:
    return a + b, a > b


def generators(bench, a, b):
    total, is_larger = pair(b=b, a=a)
    for outer in evens(a):
        total += sum(a * outer + inner for inner in evens(b, stop=4) for a in range(2) if inner != 3)
        total += sum(inner for inner in range(4) if inner and (a or b > inner))
    return total + is_larger + a + any(n > 7 for n in evens(a)) + all(evens(b)) + min((n for n in range(b)), default=-9)


def matching(bench, a, b):
    move = Paint(a, Colour(b % 3), b > 3) if a else Wait()
    match move:
        case Paint(1 | 2, Colour.BLUE):
            return 1
        case Paint(seat, twice=twice) if seat > 4:
            return 10 * seat + twice
        case Wait():
            return sum(colour for colour in Colour)
        case _:
            return -1 - (move == Paint(3, Colour.RED, False))


def records(bench, a, b):
    bench.cells.clear()
    for number in range(a):
        bench.cells.append(Cell(value=number + b))
        bench.cells[-1].notes.append(number)
    copy_record(bench.spare, bench.cells[b])
    bench.cells[b].notes.append(1)
    return bench.spare.value + 100 * sum(bench.spare.notes) + 1000 * len(bench.cells[0].notes)


def dice(bench, a, b):
    bench.dice.seed(a, b, 3)
    return bench.dice.roll(3) + 100 * bench.dice.below(b)


def fill_cell(cell, number):
    cell.value += number


def scratch_records(bench, a, b):
    one, other = Cell(value=a), Cell()
    fill_cell(one, b)
    fill_cell(other, 3)
    return one.value - other.value


def failed_cases(bench, a, b):
    seat = 99
    match Paint(abs(a) % 4, Colour.RED, a > b) if b else Wait():
        case Paint(seat, Colour.BLUE):
            return -1
        case Paint(b, twice=1) if b > 1:
            return -2
    return 100 * seat + b


def shrinking(bench, a, b):
    bench.items.clear()
    bench.items.extend(PRIMES)
    bench.items[a] += bench.items.pop() * b
    return sum(position * item for position, item in enumerate(bench.items))


def after_clearing(bench, a, b):
    """Its numbers last until the next append, and another list is another matter."""
    bench.cells.clear()
    for value in range(2):
        bench.cells.append(Cell(value=a + value))
        cell = bench.cells[0]
        bench.cells.clear()
        b += cell.value
    bench.others.clear()
    bench.others.append(Cell(value=b))
    other = bench.others[0]
    refill(bench)
    b += other.value
    return b


SAMPLES = (
    *(scratch_records, division, bits, logic, floats, ranges, lists, overfill, generators, matching, records, dice),
    *(failed_cases, shrinking, after_clearing),
)


@cache
def machines():
    return InterpretedMachine(Bench(), LAYOUT), CompiledMachine(Bench(), LAYOUT, SAMPLES)


def answer(machine, function, *numbers):
    try:
        return machine.call(function, *numbers)
    except RulesError:
        return "fails"


@pytest.mark.parametrize("function", SAMPLES)
def test_compiled_code_does_what_python_does(function):
    answers = set()
    for a in range(-9, 14):
        for b in range(-9, 14):
            interpreted, compiled = (answer(machine, function, a, b) for machine in machines())
            assert compiled == interpreted, (a, b)
            answers.add(compiled)
    assert len(answers) > 3


@given(st.integers(-(2**62), 2**62), st.integers(-(2**62), 2**62))
@example(-7, 2)
def test_large_numbers_divide_as_in_python(a, b):
    interpreted, compiled = (answer(machine, division, a, b) for machine in machines())
    assert compiled == interpreted


def exact_comparison(bench, a, b):
    return (a == b + 0.0) + 2 * (a < b + 0.0) + 4 * (a * 1.0 >= b)


def exact_quotient(bench, a, b):
    quotient = a / b
    return int(quotient * 1e30) if abs(quotient) < 1e-12 else int(quotient * 4096 if abs(quotient) < 1e15 else quotient)


def on_the_way(bench, a, b):
    return a * a // b


def least(bench, a, b):
    return mix(mix(a // b, a % b), abs(a)) if b % 2 else -a


def shifted(bench, a, b):
    return a << b % 70


def summed(bench, a, b):
    return sum(number for number in (a, a, b))


def in_place(bench, a, b):
    bench.spare.value = a
    bench.spare.value -= b
    a += b
    return bench.spare.value % 7 + a % 5


def long_steps(bench, a, b):
    steps = 0
    for _ in range(a - 1, a, b):
        steps += 1
        if steps > 5:
            break
    return steps


AT_THE_EDGE = (exact_comparison, exact_quotient, on_the_way, least, shifted, summed, in_place, long_steps)


@pytest.mark.parametrize("function", AT_THE_EDGE)
def test_both_backends_give_pythons_answer_or_stop_on_the_same_overflow(function):
    edges = [sign * 2**bits + off for bits in (0, 31, 40, 53, 62, 63) for sign in (1, -1) for off in (-1, 0, 1, 3)]
    numbers = [number for number in edges if -(2**63) <= number < 2**63] + [Random(0).getrandbits(63), 63, 64]
    compiled, answers = CompiledMachine(Bench(), LAYOUT, AT_THE_EDGE), set()
    for a in numbers:
        for b in numbers:
            answers.add(found := answer(machines()[0], function, a, b))
            assert answer(compiled, function, a, b) == found, (a, b)
    assert len(answers) > 2


def product(bench, a, b):
    return a * b


def shift(bench, a, b):
    return a << b


def spin(bench, a, b):
    while a != b:
        a = a * 7 % 5
    return a


@pytest.mark.parametrize(
    ("function", "numbers", "cause"),
    [
        (product, (2**32, 2**31), "64 bits"),
        (shift, (3, 62), "64 bits"),
        (shift, (-1, 70), "64 bits"),
        (spin, (1, 9), "never ends"),
    ],
)
def test_a_run_time_fault_names_its_line(function, numbers, cause):
    for machine in (CompiledMachine(Bench(), LAYOUT, [function]), InterpretedMachine(Bench(), LAYOUT)):
        with pytest.raises(RulesError, match=cause) as caught:
            machine.call(function, *numbers)
        assert caught.value.place == (__file__, function.__code__.co_firstlineno + 1)


def refill(bench):
    bench.cells.clear()
    bench.cells.append(Cell(value=1))


def stock(bench):
    bench.cells.clear()
    bench.cells.append(Cell(value=5))
    bench.cells[0].notes.append(9)


def keeps_a_record(bench):
    stock(bench)
    old = bench.cells[0]
    bench.cells.clear()
    bench.cells.append(Cell())
    return old.value


def keeps_its_list(bench):
    stock(bench)
    notes = bench.cells[0].notes
    refill(bench)
    return len(notes)


def keeps_it_for_the_next_pass(bench):
    stock(bench)
    old, total = bench.cells[0], 0
    for _ in range(2):
        total += old.value
        refill(bench)
    return total


def count_after_refilling(bench, notes):
    refill(bench)
    return len(notes)


def passes_its_list_on(bench):
    stock(bench)
    return count_after_refilling(bench, bench.cells[0].notes)


def take_first(bench):
    first = bench.cells[0]
    bench.cells.clear()
    return first


def is_handed_a_cleared_record(bench):
    stock(bench)
    old = take_first(bench)
    bench.cells.append(Cell())
    return old.value


def new_cell(value):
    cell = Cell(value=value)
    yield cell


def keeps_a_generators_scratch(bench):
    stock(bench)
    kept = bench.spare
    for value in range(2):
        for cell in new_cell(value):
            kept = kept if value else cell
    return kept.value


def keeps_it_in_a_list(bench):
    stock(bench)
    kept = list(bench.cells)
    refill(bench)
    return kept[0].value


@pytest.mark.parametrize(
    ("function", "expected"),
    [
        (keeps_a_record, 5),
        (keeps_its_list, 1),
        (passes_its_list_on, 1),
        (keeps_it_for_the_next_pass, 10),
        (is_handed_a_cleared_record, 5),
        (keeps_a_generators_scratch, 0),
        (keeps_it_in_a_list, 5),
    ],
)
def test_a_record_outlives_its_place_in_a_list(function, expected):
    assert function(Bench()) == CompiledMachine(Bench(), LAYOUT, [function]).call(function) == expected


class PaintAgain(Paint):
    pass


def derived_kind(bench, a):
    match PaintAgain(a, Colour.RED, False) if a else Wait():
        case Paint(seat):
            return seat
    return -1


def test_a_kind_of_move_that_derives_from_another_matches_it_too():
    machine = CompiledMachine(Bench(), Layout(2, MoveNumbering([Wait, Paint, PaintAgain]), {}), [derived_kind])
    assert [machine.call(derived_kind, a) for a in (0, 3)] == [-1, 3]


def test_a_move_rebuilt_from_its_number_has_its_enums_and_bools():
    move = LAYOUT.numbering.move(LAYOUT.numbering.number(Paint(3, Colour.BLUE, True)))
    assert (move.seat, move.colour is Colour.BLUE, move.twice is True) == (3, True, True)


def test_a_machine_keeps_its_code_alive():
    machine = CompiledMachine(Bench(), LAYOUT, [product])
    native.load.cache_clear()
    gc.collect()
    assert machine.call(product, 6, 7) == 42
