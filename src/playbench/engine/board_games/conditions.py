"""Splits a move's method in two: a function that lists its legal forms, and one that carries it out.

Both are made from the method's own syntax tree, so a fault in either names the author's line.
"""

import ast
from collections.abc import Iterator, Sequence
from copy import deepcopy
from types import FunctionType
from typing import Any, NoReturn, TypeVar

from playbench.compiler.frontend.definitions import definition_of
from playbench.engine.board_games.parameters import Parameter
from playbench.engine.loading.interpreter_limits import with_limits
from playbench.errors import Place, RulesError
from playbench.kit.parts.boards.places import Places
from playbench.kit.parts.resources import Resources
from playbench.kit.parts.zones.zone import Zone
from playbench.kit.state.values import by_type

NodeT = TypeVar("NodeT", bound=ast.AST)


@by_type
def each_once(options: Any) -> Iterator[Any]:
    """This is in the subset."""
    if isinstance(options, Zone):
        yield from options.kinds()
    elif isinstance(options, range | set | frozenset | dict | Places):
        yield from options
    else:
        met = []
        for option in options:
            if option not in met:
                met.append(option)
                yield option


def _required(statement: ast.AST) -> ast.expr | None:
    match statement:
        case ast.Expr(ast.Call(ast.Name("require") | ast.Attribute(_, "require"), [condition])):
            return condition
    return None


def _payment(statement: ast.stmt) -> ast.Call | None:
    match statement:
        case ast.Expr(ast.Call(ast.Attribute(ast.Attribute() | ast.Subscript() | ast.Name(), "pay")) as call):
            return call
    return None


def _has_require(statement: ast.stmt) -> bool:
    return any(map(_required, ast.walk(statement)))


def _changes_nothing(statement: ast.stmt) -> bool:
    match statement:
        case ast.Assign(targets):
            return not any(isinstance(node, ast.Attribute | ast.Subscript) for one in targets for node in ast.walk(one))
        case ast.AnnAssign(ast.Name()) | ast.Expr(ast.Constant()) | ast.Pass():
            return True
        case ast.If(_, body, otherwise):
            return all(map(_changes_nothing, (*body, *otherwise)))
    return _required(statement) is not None


def _conjuncts(condition: ast.expr) -> list[ast.expr]:
    is_conjunction = isinstance(condition, ast.BoolOp) and isinstance(condition.op, ast.And)
    return [part for one in condition.values for part in _conjuncts(one)] if is_conjunction else [condition]  # type: ignore[attr-defined]


class _RequiresAsSkips(ast.NodeTransformer):
    def visit_Expr(self, node: ast.Expr) -> ast.stmt:
        condition = _required(node)
        return _unless(condition) if condition else node


def _unless(condition: ast.expr) -> ast.stmt:
    return _placed(ast.If(ast.UnaryOp(ast.Not(), condition), [ast.Continue()], []), condition)


def _placed(new: NodeT, old: ast.expr | ast.stmt) -> NodeT:
    for node in ast.walk(new):
        if not hasattr(node, "lineno") and "lineno" in node._attributes:
            ast.copy_location(node, old)
    return new


def _written(source: str, old: ast.expr | ast.stmt) -> Any:
    statement = ast.parse(source).body[0]
    for node in ast.walk(statement):
        if "lineno" in node._attributes:
            ast.copy_location(node, old)
    return statement


class MoveMethod:
    def __init__(self, method: FunctionType) -> None:
        node = definition_of(method)
        assert isinstance(node, ast.FunctionDef)
        self.method, self.node = method, node
        self.names = [one.arg for one in node.args.args]
        if len(self.names) < 2 or node.args.vararg or node.args.kwarg or node.args.kwonlyargs:
            self.refuse(f"a move's method takes the player and then its arguments: `def {node.name}(self, me, ...)`")
        harmless = next((at for at, one in enumerate(node.body) if not (_changes_nothing(one) or _payment(one))), None)
        for statement in filter(_has_require, node.body[harmless:] if harmless is not None else ()):
            self.refuse(
                "require() must come before the move changes anything, and outside any loop: move it up, "
                "and use all() or any()",
                statement,
            )
        leading = [at for at, one in enumerate(node.body[:harmless]) if _has_require(one) or _payment(one)]
        self._prefix = node.body[: leading[-1] + 1] if leading else []

    @property
    def has_conditions(self) -> bool:
        return bool(self._prefix)

    def memberships(self) -> Iterator[tuple[ast.expr, str, str, bool]]:
        """For each `a in b.c` that it requires: a, b and c, and whether a is a position in c rather than a piece."""
        for step in (step for statement in self._prefix if _required(statement) for step in self._steps(statement)):
            if isinstance(step, ast.Compare) and isinstance(step.ops[0], ast.In):
                is_position = ast.unparse(step.comparators[0]).startswith("range(len(")
                for node in ast.walk(step.comparators[0]):
                    match node:
                        case ast.Attribute(ast.Name(owner), field):
                            yield step.left, owner, field, is_position
                            break

    def refuse(self, cause: str, node: ast.stmt | None = None) -> NoReturn:
        raise RulesError(cause, Place(self.method.__code__.co_filename, (node or self.node).lineno))

    def effect(self) -> FunctionType:
        """The method, less the conditions that a legal move is known to meet."""

        def is_settled(statement: ast.stmt) -> bool:
            return bool(_required(statement)) and not any(isinstance(n, ast.NamedExpr) for n in ast.walk(statement))

        body = [deepcopy(statement) for statement in self.node.body if not is_settled(statement)]
        return self._function(self.names, [*body, _written("pass", self.node)], {})

    def options(self, kind: type, parameters: Sequence[Parameter]) -> FunctionType:
        """A generator `(game, me)`. Each condition is tested as soon as the arguments that it uses have values."""
        game, me = self.names[:2]
        unbound = {one.name: one for one in parameters}
        outermost = _written("for _ in range(1): pass", self.node)
        body = outermost.body

        def source(template: str, one: Parameter) -> str:
            return template.format(one.name, game=game, me=me, type=f"__type_of_{one.name}__")

        def bind(one: Parameter, at: ast.expr | ast.stmt, options: ast.expr | None = None) -> None:
            nonlocal body
            if not (options or one.options):
                self.refuse(f"say what {one.name} can be, as in `require(1 <= {one.name} <= 3)`, before any use")
            given = "__each_once__(0)" if options else source(one.options, one)
            body.append(loop := _written(f"for {one.name} in {given}: pass", at))
            if options:
                loop.iter.args = [options]
            body = loop.body
            del unbound[one.name]

        def bind_those_in(node: ast.expr | ast.stmt) -> None:
            used = {name.id for name in ast.walk(node) if isinstance(name, ast.Name)}
            for one in [one for name, one in unbound.items() if name in used]:
                bind(one, node)

        for statement in map(deepcopy, self._prefix):
            for step in self._steps(statement):
                match step:
                    case ast.Compare(ast.Name(name), [ast.In()], [options]) if name in unbound:
                        bind_those_in(options)
                        if name in unbound:
                            bind(unbound[name], step, options)
                            continue
                    case ast.Compare(low, [ast.Lt() | ast.LtE(), ast.Lt() | ast.LtE()], [ast.Name(name), high]) if (
                        name in unbound and not unbound[name].options
                    ):
                        between = _written("range(0, 0 + 1)", step).value
                        between.args[0], between.args[1].left = deepcopy(low), deepcopy(high)
                        bind_those_in(between)
                        bind(unbound[name], step, between)
                bind_those_in(step)
                body.append(_unless(step) if isinstance(step, ast.expr) else _RequiresAsSkips().visit(step))
        for one in list(unbound.values()):
            bind(one, self.node)
        numbers = ", ".join(source(template, one) for one in parameters for template in one.encoded)
        body.append(_written(f"yield __kind__({numbers})", self.node))
        names = {"__each_once__": each_once, "__kind__": kind, "__Resources__": Resources}
        return self._function(
            [game, me], [outermost], names | {f"__type_of_{one.name}__": one.type for one in parameters}
        )

    def _steps(self, statement: ast.stmt) -> Sequence[ast.expr | ast.stmt]:
        if condition := _required(statement):
            return _conjuncts(condition)
        if not (call := _payment(statement)):
            return [statement]
        assert isinstance(call.func, ast.Attribute)
        test = _written("not isinstance(0, __Resources__) or 0", statement).value
        test.values[0].operand.args[0], test.values[1], call.func.attr = deepcopy(call.func.value), call, "can_pay"
        return [test]

    def _function(self, parameters: Sequence[str], body: list[ast.stmt], names: dict[str, Any]) -> FunctionType:
        """Inside another that holds the `names`, and whatever the method itself holds, such as its class."""
        method = self.method
        cells = zip(method.__code__.co_freevars, method.__closure__ or (), strict=True)
        names = names | {name: cell.cell_contents for name, cell in cells}
        node = _written(f"def __move__({', '.join(parameters)}): pass", self.node)
        node.body = body
        maker = _written(f"def make({', '.join(names)}): return __move__", self.node)
        maker.body.insert(0, with_limits(deepcopy(node), method.__globals__))
        scope: dict[str, Any] = {}
        exec(compile(ast.Module([maker], []), method.__code__.co_filename, "exec"), method.__globals__, scope)
        function: FunctionType = scope["make"](**names)
        function.__name__, function.__qualname__ = method.__name__, method.__qualname__
        vars(function)["definition"] = node
        return function

    def kept_secret(self, secret_fields: set[str]) -> set[str]:
        """The names that it writes into a field which others cannot see."""
        found = set()
        for node in ast.walk(self.node):
            match node:
                case ast.Assign([target, *_], value) | ast.Call(ast.Attribute(target, "append" | "add"), [value]):
                    if any(isinstance(one, ast.Attribute) and one.attr in secret_fields for one in ast.walk(target)):
                        found |= {one.id for one in ast.walk(value) if isinstance(one, ast.Name)}
        return found
