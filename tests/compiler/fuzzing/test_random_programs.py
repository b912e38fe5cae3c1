import pytest

from playbench.compiler.inference import builtins
from playbench.compiler.library import lists
from playbench.compiler.runtime import native
from tests.compiler.fuzzing.comparing import compare


@pytest.mark.parametrize(("first", "is_optimised"), [(0, True), (100, False), (200, False)])
def test_random_programs_agree_on_values_errors_and_final_state(monkeypatch, first, is_optimised):
    monkeypatch.setattr(native, "OPTIMISES", is_optimised)
    counts, reports = compare(range(first, first + 100))
    assert reports == []
    assert counts["programs"] == 100
    assert counts["values"] > counts["errors"] > 20


def sorts_in_place(source, *, key=None, reverse=False):
    items = source if isinstance(source, list) else list(source)
    lists.sort(items, key=key, reverse=reverse)
    return items


def test_they_find_a_planted_fault(monkeypatch):
    monkeypatch.setattr(native, "OPTIMISES", False)
    monkeypatch.setitem(builtins._IN_THE_LIBRARY, sorted, sorts_in_place)
    assert any(report.startswith("Python gives") for report in compare(range(100))[1])
