"""Gives a game's code the kit's sorted sets, in place of Python's own."""

import ast
from typing import Any, Final

from playbench.kit.state.sorted_sets import SortedFrozenset, SortedSet, sorted_class

_MAKER: Final = "__sorted_set__"


def _as_sorted(node: ast.expr) -> ast.expr:
    return ast.fix_missing_locations(ast.copy_location(ast.Call(ast.Name(_MAKER, ast.Load()), [node], []), node))


class SortedSetDisplays(ast.NodeTransformer):
    def visit_Set(self, node: ast.Set | ast.SetComp) -> ast.expr:
        self.generic_visit(node)
        return _as_sorted(node)

    visit_SetComp = visit_Set

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        """A dict's keys and items can be combined like sets, and give one of Python's own."""
        self.generic_visit(node)
        called = [getattr(side.func, "attr", "") for side in (node.left, node.right) if isinstance(side, ast.Call)]
        return _as_sorted(node) if {"keys", "items"} & {*called} else node


def give_sorted_sets(names: dict[str, Any]) -> None:
    """To a module, before its code is run or after."""
    for name, value in list(names.items()):
        if type(value) in (set, frozenset):
            names[name] = sorted_class(type(value))(value)
    names |= {"set": SortedSet, "frozenset": SortedFrozenset, _MAKER: SortedSet} | names
