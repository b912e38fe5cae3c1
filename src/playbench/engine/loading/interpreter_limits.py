"""Makes the interpreter stop where compiled code does: at an overflow, and in a `while` that never ends.

A function keeps its name and its lines, and is given code that is compiled from its syntax tree with checks added.
"""

import ast
import threading
from collections.abc import Iterable, Iterator
from copy import deepcopy
from types import CodeType, FunctionType
from typing import Any, Final, NoReturn, TypeVar

from playbench.engine.loading.sorted_sets import SortedSetDisplays, give_sorted_sets
from playbench.engine.loading.used_code import File, Statement, reach, statements_of
from playbench.errors import ENDLESS_WHILE, MOST_REPEATS
from playbench.kit.maths import TOO_LARGE
from playbench.kit.state.records import cached, is_subclass
from playbench.kit.state.settings import Settings
from playbench.kit.state.values import attributes_of, is_whole_value

NodeT = TypeVar("NodeT", bound=ast.AST)

_CAN_OVERFLOW: Final = (ast.Add, ast.Sub, ast.Mult, ast.FloorDiv, ast.LShift, ast.Pow)
_MAY_OVERFLOW: Final = ("sum", "abs", "int", "round", "pow", "prod", "comb", "factorial", "lcm", "floor", "ceil")
_ONE_AT_A_TIME: Final = threading.RLock()
_LIMITED: Final[set[Statement]] = set()


def _fits(value: Any) -> Any:
    if type(value) is int and not -0x8000_0000_0000_0000 <= value <= 0x7FFF_FFFF_FFFF_FFFF:
        raise OverflowError(TOO_LARGE)
    return value


def _endless() -> NoReturn:
    raise RuntimeError(ENDLESS_WHILE)


@cached
def impose_limits(owner: Any) -> None:
    """On a class or a function of a game's, and all that it uses. Settings may use any Python, so they are left."""
    with _ONE_AT_A_TIME:
        fresh = [
            one for one in reach(statements_of(owner), _is_settings) if one not in _LIMITED and not _is_settings(one)
        ]
        for file in dict.fromkeys(one.file for one in fresh):
            _rewrite(file, [one for one in fresh if one.file is file])
            _rewrite_lambdas(file, [one for one in fresh if one.file is file])
        _LIMITED.update(fresh)


def with_limits(node: ast.FunctionDef, names: dict[str, Any]) -> ast.stmt:
    """For a function that is made from a part of another, in the module with these names."""
    names.update(__fits__=_fits, __endless__=_endless)
    give_sorted_sets(names)
    checked: ast.stmt = _Checks().visit(node)
    return checked


def _is_settings(statement: Statement) -> bool:
    node = statement.node
    return isinstance(node, ast.ClassDef) and is_subclass(vars(statement.file.module).get(node.name), Settings)


def _rewrite(file: File, statements: Iterable[Statement]) -> None:
    """It is compiled as a module, and never run, so that `super()` and private names keep their meaning."""
    wanted = [one for one in statements if any(isinstance(node, ast.FunctionDef) for node in one.nodes)]
    if not wanted:
        return
    own_copy = ast.parse("".join(file.lines)).body
    body = [_Checks().visit(own_copy[file.statements.index(one)]) for one in wanted]
    future = [node for node in own_copy if isinstance(node, ast.ImportFrom) and node.module == "__future__"]
    module = compile(ast.Module([*future, *body], []), file.name, "exec", dont_inherit=True)
    checked = {(code.co_qualname, code.co_firstlineno): code for code in _codes_in(module)}
    names = vars(file.module)
    names.update(__fits__=_fits, __endless__=_endless)
    give_sorted_sets(names)
    for function in _functions_in([names.get(name) for one in wanted for name in one.names_bound], file):
        old = function.__code__
        new = checked.get((old.co_qualname, old.co_firstlineno))
        if new and new.co_freevars == old.co_freevars:
            function.__code__ = new


def _rewrite_lambdas(file: File, statements: Iterable[Statement]) -> None:
    """Those in a module's tables. They have no names, so each is known by its line and its own code."""
    names = vars(file.module)
    for one in statements:
        if isinstance(one.node, ast.Assign) and any(isinstance(node, ast.Lambda) for node in one.nodes):
            names.update(__fits__=_fits)
            give_sorted_sets(names)
            checked = {}
            for node in (node for node in one.nodes if isinstance(node, ast.Lambda)):
                old, new = (_lambda_code(made, file) for made in (node, _Checks().visit(deepcopy(node))))
                checked[_identity(old)] = new
            for function in _lambdas_in([names.get(name) for name in one.names_bound], set()):
                function.__code__ = checked.get(_identity(function.__code__), function.__code__)


def _lambda_code(node: ast.Lambda, file: File) -> CodeType:
    return next(_codes_in(compile(ast.Expression(node), file.name, "eval", dont_inherit=True)))


def _identity(code: CodeType) -> object:
    return code.co_filename, code.co_code, code.co_freevars, tuple(code.co_positions())


def _lambdas_in(values: Iterable[Any], seen: set[int]) -> Iterator[FunctionType]:
    for value in values:
        if isinstance(value, FunctionType):
            yield value
        elif not is_whole_value(value) and id(value) not in seen:
            seen.add(id(value))
            inner = value if isinstance(value, list | tuple | dict) else attributes_of(value)
            yield from _lambdas_in(inner.values() if isinstance(inner, dict) else inner, seen)


def _codes_in(code: CodeType) -> Iterator[CodeType]:
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield inner
            yield from _codes_in(inner)


def _functions_in(values: Iterable[object], file: File) -> Iterator[FunctionType]:
    for value in values:
        if isinstance(value, FunctionType) and value.__code__.co_filename == file.name:
            yield value
        if isinstance(value, type) and value.__module__ == file.module.__name__:
            members = (member for member in vars(value).values() if member is not value)
            yield from _functions_in(members, file)
        elif isinstance(value, property):
            yield from _functions_in([value.fget, value.fset], file)
        elif callable(value) and "__wrapped__" in dir(value):
            yield from _functions_in([value.__wrapped__], file)  # type: ignore[attr-defined]


class _Checks(SortedSetDisplays):
    """What it adds has the place of what it checks, so that a fault names that line."""

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        made = super().visit_BinOp(node)
        return _checked(made) if isinstance(node.op, _CAN_OVERFLOW) else made

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.expr:
        self.generic_visit(node)
        return _checked(node) if isinstance(node.op, ast.USub) and not isinstance(node.operand, ast.Constant) else node

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        return _checked(node) if getattr(node.func, "id", getattr(node.func, "attr", "")) in _MAY_OVERFLOW else node

    def visit_MatchValue(self, node: ast.MatchValue) -> ast.pattern:
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> list[ast.stmt]:
        self.generic_visit(node)
        if not isinstance(node.op, _CAN_OVERFLOW):
            return [node]
        match node.target:
            case ast.Name(name):
                parts, target = {}, name
            case ast.Attribute(owner, name):
                parts, target = {"__owner__": owner}, f"__owner__.{name}"
            case ast.Subscript(owner, index) if not isinstance(index, ast.Slice | ast.Tuple):
                parts, target = {"__owner__": owner, "__index__": index}, "__owner__[__index__]"
            case _:
                return [node]
        read, update, write = _placed(f"__value__ = {target}; __value__ += 0; {target} = __fits__(__value__)", node)
        assert isinstance(update, ast.AugAssign)
        update.op, update.value = node.op, node.value
        held = (ast.Assign([_at(ast.Name(name, ast.Store()), node)], part) for name, part in parts.items())
        return [*(_at(statement, node) for statement in held), read, update, write]

    def visit_While(self, node: ast.While) -> list[ast.stmt]:
        self.generic_visit(node)
        count = f"__repeats_{node.lineno}__"
        node.body[:0] = _placed(f"{count} += 1\nif {count} > {MOST_REPEATS}: __endless__()", node)
        return [*_placed(f"{count} = 0", node), node]


def _at(new: NodeT, old: ast.expr | ast.stmt) -> NodeT:
    vars(new).update(lineno=old.lineno, end_lineno=old.lineno, col_offset=old.col_offset, end_col_offset=old.col_offset)
    return new


def _placed(source: str, old: ast.stmt) -> list[ast.stmt]:
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if hasattr(node, "lineno"):
            _at(node, old)
    return tree.body


def _checked(node: ast.expr) -> ast.expr:
    return _at(ast.Call(_at(ast.Name("__fits__", ast.Load()), node), [node], []), node)
