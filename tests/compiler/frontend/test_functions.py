import ast

import pytest

from playbench.compiler.frontend.functions import function_of
from playbench.compiler.frontend.simplify import Inner, Known


def comprehends(items, least):
    return {item: f"{item:>{least}}!" for item in items if item > least}


def test_a_comprehension_becomes_a_generator_that_captures_what_it_reads():
    function = function_of(comprehends)
    ((node, inner),) = function.inners.items()
    assert (inner.is_generator, inner.captures, inner.own) == (True, ["least"], {"item", "<items>"})
    assert node.is_used_at_once
    assert function.boxed == set()
    kinds = {type(one) for statement in function.body for one in ast.walk(statement)}
    assert {Inner, Known} <= kinds
    assert not kinds & {ast.DictComp, ast.JoinedStr}


def shares(items):
    fixed, late, counted = 1, 2, 0

    def count():
        nonlocal counted
        counted += fixed + late

    late = 3
    for step in items:
        items.sort(key=lambda item: item * step)
    found = [last := item for item in items]
    return count, found, last


def test_only_a_variable_that_may_change_under_an_inner_function_is_boxed():
    assert function_of(shares).boxed == {"late", "counted", "last"}


def walks(graph):
    def visit(node):
        return 1 + sum(visit(other) for other in graph[node])

    return visit(0)


def test_an_inner_function_that_calls_itself_does_not_capture_itself():
    (inner,) = function_of(walks).inners.values()
    assert (inner.calls_itself, inner.captures, function_of(walks).boxed) == (True, ["graph"], set())


def reads(items):
    once, twice, looped = iter(items), iter(items), iter(items)
    for _ in items:
        next(looped)
    return list(once), list(twice), list(twice)


def test_a_variable_that_is_read_again_cannot_hold_a_generator():
    assert function_of(reads).read_once >= {"once"}
    assert function_of(reads).read_once.isdisjoint({"twice", "looped"})


FIRST, SECOND, MAKER = lambda n: n + 1, lambda m: m * 2, lambda a: lambda b: a - b


@pytest.mark.parametrize(("function", "parameter"), [(FIRST, "n"), (SECOND, "m"), (MAKER, "a"), (MAKER(1), "b")])
def test_lambdas_on_one_line_are_told_apart(function, parameter):
    assert function_of(function).parameters == [parameter]


def prints(deck):
    print(f"Top: {deck.pop()}", len(deck))


def test_print_keeps_only_the_working_out_of_what_it_shows():
    assert ast.unparse(function_of(prints).body[0].body[0]) == "(deck.pop(), len(deck))"
