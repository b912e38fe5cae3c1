"""Rewrites syntax in fewer forms. It gives a new tree, since the file's own is shared.

Comprehensions become generators that are called at once, lambdas become functions, and f-strings become calls.
"""

import ast
from typing import Any, Final, TypeVar

NodeT = TypeVar("NodeT", bound=ast.AST)

FIRST_ITERABLE: Final = "<items>"
_COLLECTORS: Final = {ast.ListComp: list, ast.SetComp: set, ast.DictComp: dict}
_CONVERSIONS: Final = {ord("s"): str, ord("r"): repr, ord("a"): ascii}
_LEAVES: Final = (ast.Constant, ast.Name, ast.expr_context, ast.operator, ast.cmpop, ast.unaryop, ast.boolop)
_EAGER: Final = frozenset(
    "list tuple set frozenset dict sorted sum min max any all next Counter deque sort extend update join".split()  # noqa: SIM905
)


class Known(ast.expr):
    """A Python object, whatever the author's own names may mean."""

    _fields = ("python",)
    __match_args__ = ("python",)
    python: Any

    def __init__(self, python: object) -> None:
        self.python = python


class Inner(ast.expr):
    """A function inside another."""

    _fields = ("args", "body")
    args: ast.arguments
    body: list[ast.stmt]
    name: str = "<lambda>"
    is_used_at_once: bool = False
    """Whether it has run before the function around it goes on."""
    is_comprehension: bool = False

    def __init__(self, args: ast.arguments, body: list[ast.stmt]) -> None:
        self.args, self.body = args, body


def _at(new: NodeT, old: Any) -> NodeT:
    vars(new).update(lineno=old.lineno, col_offset=old.col_offset)
    return new


def _call(function: object, old: ast.AST, *arguments: ast.expr) -> ast.Call:
    return _at(ast.Call(_at(Known(function), old), list(arguments), []), old)


def simplified(node: Any) -> Any:
    if isinstance(node, list):
        return [simplified(item) for item in node]
    if not isinstance(node, ast.AST) or isinstance(node, _LEAVES):
        return node
    match node:
        case ast.ListComp() | ast.SetComp() | ast.DictComp():
            return _call(_COLLECTORS[type(node)], node, _used_at_once(_generator(node)))
        case ast.GeneratorExp():
            return _generator(node)
        case ast.Lambda(arguments, body):
            return _at(Inner(simplified(arguments), [_at(ast.Return(simplified(body)), body)]), node)
        case ast.FunctionDef(name, arguments, body, []):
            inner = _at(Inner(simplified(arguments), simplified(body)), node)
            inner.name = name
            return _at(ast.Assign([_at(ast.Name(name, ast.Store()), node)], inner), node)
        case ast.JoinedStr(parts):
            return _joined([simplified(part) for part in parts], node)
        case ast.FormattedValue(value, conversion, style):
            shown = _call(_CONVERSIONS[conversion], node, simplified(value)) if conversion > 0 else simplified(value)
            return _call(format, node, shown, *([simplified(style)] if style else []))
        case ast.Expr(ast.Call(ast.Name("print") as name, arguments) as call):
            # Nothing is printed, but what it would show is still worked out, since that may change the game.
            shown = _at(ast.Tuple(simplified(_shown_by(arguments)), ast.Load()), node)
            is_pythons = _at(ast.Compare(name, [ast.Is()], [_at(Known(print), node)]), node)
            return _at(ast.If(is_pythons, [_at(ast.Expr(shown), node)], [_at(ast.Expr(simplified(call)), node)]), node)
        case ast.Assert(test, message):
            return _at(ast.Assert(simplified(test), _message(message, f"{ast.unparse(test)} is false")), node)
        case ast.Raise(error):
            given = error.args[0] if isinstance(error, ast.Call) and error.args else None
            name = ast.unparse(error.func if isinstance(error, ast.Call) else error or ast.Name("an error"))
            return _at(ast.Raise(_message(given, name), None), node)
    copy = type(node)(**{name: simplified(getattr(node, name, None)) for name in node._fields})
    if isinstance(copy, ast.Call) and getattr(copy.func, "id", getattr(copy.func, "attr", "")) in _EAGER:
        for argument in (*copy.args, *(keyword.value for keyword in copy.keywords if keyword.arg == "key")):
            _used_at_once(argument)
    return _at(copy, node) if hasattr(node, "lineno") else copy


def _used_at_once(node: NodeT) -> NodeT:
    inner = node.func if isinstance(node, ast.Call) else node
    if isinstance(inner, Inner):
        inner.is_used_at_once = True
    return node


def _generator(node: ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp) -> ast.Call:
    item = _at(ast.Tuple([node.key, node.value], ast.Load()), node) if isinstance(node, ast.DictComp) else node.elt
    body: ast.stmt = _at(ast.Expr(_at(ast.Yield(simplified(item)), item)), item)
    for depth, clause in reversed(list(enumerate(node.generators))):
        for condition in reversed(clause.ifs):
            body = _at(ast.If(simplified(condition), [body], []), condition)
        source = simplified(clause.iter) if depth else _at(ast.Name(FIRST_ITERABLE, ast.Load()), clause.iter)
        body = _at(ast.For(simplified(clause.target), source, [body], []), clause.iter)
    inner = _at(Inner(ast.arguments([], [ast.arg(FIRST_ITERABLE)], None, [], [], None, []), [body]), node)
    inner.name, inner.is_comprehension = "<comprehension>", True
    first = simplified(node.generators[0].iter)
    return _at(ast.Call(inner, [first], []), node)


def _joined(parts: list[ast.expr], node: ast.AST) -> ast.expr:
    text = parts[0] if parts else _at(ast.Constant(""), node)
    for part in parts[1:]:
        text = _at(ast.BinOp(text, ast.Add(), part), node)
    return text


def _shown_by(arguments: list[ast.expr]) -> list[ast.expr]:
    shown = []
    for argument in arguments:
        if isinstance(argument, ast.JoinedStr):
            shown += _shown_by([part.value for part in argument.values if isinstance(part, ast.FormattedValue)])
        else:
            shown.append(argument.value if isinstance(argument, ast.Starred) else argument)
    return shown


def _message(node: ast.expr | None, otherwise: str) -> ast.expr:
    """A constant, or the name of one."""
    if isinstance(node, ast.Name) and node.id.isupper():
        return node
    if isinstance(node, ast.JoinedStr):
        otherwise = "".join(str(part.value) if isinstance(part, ast.Constant) else "..." for part in node.values)
    return ast.Constant(str(node.value) if isinstance(node, ast.Constant) and node.value else otherwise, lineno=0)
