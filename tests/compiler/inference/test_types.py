"""Inference alone: no code is generated here."""

import pytest

from playbench.compiler.inference.program import Program
from playbench.compiler.inference.verdict import refusals_of
from playbench.compiler.passes import examine
from playbench.compiler.types.model import INT, Kind, Type
from playbench.compiler.types.steps import Fault
from tests.compiler.snippets import NO_MOVES, line_of, module_of


def inferred(module):
    program = Program(NO_MOVES)
    routine = program.add_entry(module.run, [Type(Kind.RECORD, module.Root), INT])
    assert refusals_of(program, module.Root) == []
    return routine.result.content, program.classes


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("return [x for x in range(n)]", "list[int]"),
        ("made = []\n    alias = made\n    alias.append('a')\n    return made", "list[str]"),
        ("best = None\n    for x in range(n): best = (x, 'a')\n    return best", "tuple[int, str] | None"),
        ("best = n or None\n    return 0 if best is None else best", "int"),
        ("x = 'a'\n    x = len(x)\n    return x", "int"),
        ("return (1, 2) if n else (1, 2, 3)", "tuple[int, ...]"),
        ("return {str(x): {x} for x in range(n)}", "dict[str, set[int]]"),
        ("return [n] if n < 1 else run(root, n - 1) + [0.5]", "list[float]"),
        ("return ROWS[n]['cost'], ROWS[n].get('name')", "tuple[int, str | None]"),
        ("return [pair for _ in 'a' for pair in itertools.combinations('abc', 2)]", "list[tuple[str, str]]"),
    ],
)
def test_the_type_of_a_result(tmp_path, body, expected):
    rows = "ROWS = [{'cost': 1, 'name': 'a'}, {'cost': 2, 'name': 'b', 'rate': 0.5}]\n"
    assert str(inferred(module_of(tmp_path, f"{rows}def run(root, n):\n    {body}\n"))[0]) == expected


RECORDS = """
class Unit(Record):
    health: int

class Root(Record):
    units: list[Unit] = up_to(4)
    loose: list

def run(root, n):
    root.loose.append('name')
    root.units.append(Unit(health=n))
    {}
"""


@pytest.mark.parametrize(
    ("line", "is_in_place"),
    [
        ("root.units.clear()", True),
        ("root.units[0].health = root.units[1].health", True),
        ("root.units.reverse()", False),
        ("return root.units.pop().health", False),
        ("root.loose.append(root.units[0])", False),
    ],
)
def test_records_lie_in_place_unless_they_are_moved_or_kept(tmp_path, line, is_in_place):
    module = module_of(tmp_path, RECORDS.format(line))
    classes = inferred(module)[1]
    assert classes.shape(module.Unit).is_in_place is is_in_place
    assert str(classes.shape(module.Root).members["loose"].type).startswith("list[str")


MANY = """
class Root(Record):
    count: int

def helper(items):
    return sum(item / 2 for item in items)

def run(root, n):
    try:
        first = random.choice([1, 2])
    except IndexError:
        first = 0
    pairs = zip([first], [n])
    again = list(pairs), list(pairs)
    root.count = None
    root.extra = [n]
    return helper([n]) + root.cuont + len(f"{(lambda: 1)}")
"""


def test_all_that_is_refused_is_listed_in_one_run(tmp_path):
    module = module_of(tmp_path, MANY)
    found = {(one.place.line, one.fault, one.cause) for one in examine(NO_MOVES, module.Root, module.run)}
    expected = [
        ("sum(item", Fault.OUTSIDE, "add them in a loop"),
        ("try:", Fault.OUTSIDE, "test with `if` first"),
        ("random.choice", Fault.OUTSIDE, "use self.dice"),
        ("pairs = zip", Fault.OUTSIDE, "put list() around it"),
        ("count = None", Fault.OUTSIDE, "declare it as `int | None`"),
        ("root.extra", Fault.UNDECLARED, "`extra: list[int]`"),
        ("cuont", Fault.NAME, "Did you mean 'count'"),
        ("cuont", Fault.OUTSIDE, "as text is not compiled"),
    ]
    for words, fault, advice in expected:
        assert any(
            (line, kind) == (line_of(module, words), fault) and advice in cause for line, kind, cause in found
        ), words
    assert len(found) == len(expected)


@pytest.mark.parametrize(
    ("body", "advice"),
    [
        ("return str(n if n else 0.5)", "read differently"),
        ("return n is 1000", "compare with =="),
        ("return {Root(): 1}", "as a key"),
        ("return list(zip([1], (x for x in [n])))", "only the first"),
        ("path = ()\n    for x in range(n): path = (path, x)", "nested more than 8"),
        ("def walk(k):\n        yield from walk(k)\n    return list(walk(n))", "return a list"),
        ("return run(**{'root': root})", "name each argument"),
        ("CACHE[n] = 1", "all games share"),
        ("return Sides.LEFT", "make it an Enum"),
        ("return n.real", "real is not compiled"),
        ("global SEEN", "fields of the game"),
    ],
)
@pytest.mark.filterwarnings("ignore::SyntaxWarning")
def test_what_would_differ_from_python_is_refused(tmp_path, body, advice):
    module = module_of(
        tmp_path, f"import enum\nSides, CACHE = enum.Flag('Sides', 'LEFT RIGHT'), {{}}\ndef run(root, n):\n    {body}\n"
    )
    assert [advice in one.cause for one in examine(NO_MOVES, module.Root, module.run)] == [True]
