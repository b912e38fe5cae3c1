"""A function as inference reads it: its simplified body, and where each of its names lives."""

import ast
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cache, cached_property
from types import FunctionType
from typing import Any, NamedTuple

from playbench.compiler.frontend.definitions import definition_of
from playbench.compiler.frontend.simplify import Inner, simplified


class _Spot(NamedTuple):
    """Where a name is met: how far into the function, and inside which loops."""

    order: int
    loops: tuple[ast.AST, ...]


@dataclass(eq=False)
class Function:
    name: str
    arguments: ast.arguments
    body: list[ast.stmt]
    line: int
    origin: FunctionType
    """The function of a module or a class that it is, or that it lies inside."""
    is_inner: bool = False
    is_generator: bool = False
    promises_a_value: bool = False
    """Whether it is annotated to return something other than None."""
    own: set[str] = field(default_factory=set)
    """Its local names."""
    unchanging: set[str] = field(default_factory=set)
    """Parameters and captures that it never assigns."""
    read_once: set[str] = field(default_factory=set)
    """Only these may hold a generator, which is used up by reading."""
    boxed: set[str] = field(default_factory=set)
    """Variables that an inner function shares, and that may change while it lives. The rest are copied into it."""
    captures: list[str] = field(default_factory=list)
    inners: dict[ast.AST, "Function"] = field(default_factory=dict)
    calls_itself: bool = False
    """For an inner function, by the name that it alone is given."""

    @cached_property
    def parameters(self) -> list[str]:
        arguments = self.arguments
        rest = [arguments.vararg] if arguments.vararg else []
        return [one.arg for one in (*arguments.posonlyargs, *arguments.args, *rest, *arguments.kwonlyargs)]

    @property
    def file(self) -> str:
        return self.origin.__code__.co_filename

    @cached_property
    def enclosed(self) -> dict[str, Any]:
        """What a function that was made by another holds from there."""
        cells = zip(self.origin.__code__.co_freevars, self.origin.__closure__ or (), strict=True)
        return {name: cell.cell_contents for name, cell in cells}


@cache
def function_of(origin: FunctionType) -> Function:
    """It raises `OSError` if there is no source."""
    node = definition_of(origin)
    body = node.body if isinstance(node, ast.FunctionDef) else [ast.copy_location(ast.Return(node.body), node.body)]
    function = Function(origin.__qualname__, node.args, simplified(body), node.lineno, origin)
    returns = getattr(node, "returns", None)
    function.promises_a_value = isinstance(returns, ast.Name) and returns.id not in ("Any", "object")
    _Scope(function).settle(set(), set())
    return function


class _Scope:
    def __init__(self, function: Function, *, is_comprehension: bool = False) -> None:
        self.function, self._is_comprehension = function, is_comprehension
        self.stores: dict[str, list[_Spot]] = defaultdict(list)
        self.loads: dict[str, list[_Spot]] = defaultdict(list)
        self.outer_stores: set[str] = set()
        self.children: list[tuple[_Scope, Inner, _Spot]] = []
        self._order = 0
        self._meet_all(function.body, ())
        if is_comprehension:  # `:=` assigns in the function around it
            self.outer_stores |= {name for child, _, _ in self.children for name in child.outer_stores}
        for child, inner, _ in self.children:
            for name in child.outer_stores if inner.is_comprehension else ():
                self.stores.setdefault(name, [])
        function.own = ({*self.stores} | {*function.parameters}) - self.outer_stores
        wanted = {name for child, _, _ in self.children for name in child.wanted}
        self.wanted: set[str] = ({*self.loads} | wanted | self.outer_stores) - function.own
        self.changes: set[str] = self.outer_stores | {
            name for child, _, _ in self.children for name in child.changes - function.own
        }

    def _meet_all(self, nodes: Any, loops: tuple[ast.AST, ...]) -> None:
        for node in nodes:
            self._meet(node, loops)

    def _meet(self, node: ast.AST, loops: tuple[ast.AST, ...]) -> None:
        self._order += 1
        spot, kind = _Spot(self._order, loops), type(node)
        if isinstance(node, ast.Name):
            (self.loads if isinstance(node.ctx, ast.Load) else self.stores)[node.id].append(spot)
            if node.id == "super" and self.function.parameters:
                self.loads[self.function.parameters[0]].append(spot)
        elif isinstance(node, Inner):
            self._meet_all([*node.args.defaults, *filter(None, node.args.kw_defaults)], loops)
            inner = Function(node.name, node.args, node.body, node.lineno, self.function.origin, is_inner=True)
            self.function.inners[node] = inner
            self.children.append((_Scope(inner, is_comprehension=node.is_comprehension), node, spot))
        elif isinstance(node, ast.For):
            self._meet(node.iter, loops)
            self._meet_all([node.target, *node.body], (*loops, node))
            self._meet_all(node.orelse, loops)
        elif isinstance(node, ast.While):
            self._meet_all([node.test, *node.body], (*loops, node))
            self._meet_all(node.orelse, loops)
        elif isinstance(node, ast.Assign):
            self._meet_all([node.value, *node.targets], loops)
        elif isinstance(node, ast.AugAssign | ast.NamedExpr | ast.AnnAssign):
            self._meet_all(filter(None, [node.value, node.target]), loops)
            if isinstance(node.target, ast.Name) and kind is ast.AugAssign:
                self.loads[node.target.id].append(spot)
            if isinstance(node.target, ast.Name) and kind is ast.NamedExpr and self._is_comprehension:
                self.outer_stores.add(node.target.id)
        elif isinstance(node, ast.Nonlocal):
            self.outer_stores.update(node.names)
        elif kind is not ast.Constant and node._fields != ("python",):
            if kind in (ast.Yield, ast.YieldFrom):
                self.function.is_generator = True
            if isinstance(node, ast.MatchAs | ast.MatchStar) and node.name:
                self.stores[node.name].append(spot)
            self._meet_all(ast.iter_child_nodes(node), loops)

    def settle(self, visible: set[str], boxed_outside: set[str]) -> None:
        function = self.function
        function.captures = sorted(self.wanted & visible - ({function.name} if function.calls_itself else set()))
        function.boxed = boxed_outside & {*function.captures}
        for child, inner, spot in self.children:
            is_named = len(self.stores.get(inner.name, ())) == 1 and inner.name not in function.parameters
            has_defaults = bool(inner.args.defaults or inner.args.kw_defaults)
            child.function.calls_itself = is_named and inner.name in child.wanted - child.changes and not has_defaults
            for name in (child.wanted & function.own) - ({inner.name} if child.function.calls_itself else set()):
                if name in child.changes or (not inner.is_used_at_once and self._may_change(name, spot)):
                    function.boxed.add(name)
        function.unchanging = {*function.parameters, *function.captures} - {*self.stores} - function.boxed
        captured = Counter(name for child, _, _ in self.children for name in child.wanted)
        function.read_once = {name for name in function.own if not captured[name] and self._is_read_once(name)}
        for child, _, _ in self.children:
            child.settle(visible | function.own, function.boxed)

    def _may_change(self, name: str, made: _Spot) -> bool:
        return any(one.order > made.order or one.loops[:1] == made.loops[:1] != () for one in self.stores.get(name, ()))

    def _is_read_once(self, name: str) -> bool:
        loads, homes = self.loads.get(name, []), [one.loops for one in self.stores.get(name, ())] or [()]
        return len(loads) <= 1 and all(load.loops == home for load in loads for home in homes)
