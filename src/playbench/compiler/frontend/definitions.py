"""Finds the syntax tree of a function."""

import ast
import linecache
from functools import cache
from types import FunctionType


@cache
def definition_of(function: FunctionType) -> ast.FunctionDef:
    code = function.__code__
    linecache.checkcache(code.co_filename)
    source = "".join(linecache.getlines(code.co_filename, function.__globals__))
    if not source:
        raise OSError("could not get source code")
    node = _functions_in(source).get((code.co_name, code.co_firstlineno))
    if node is None and code.co_name != "<lambda>":
        raise OSError(f"{code.co_name}() is not a plain function, or its file has changed since it was loaded")
    if node is None or node.args.vararg or node.args.kwarg or function.__closure__:
        raise OSError("lambdas, closures, super(), *args and **kwargs are not compiled: call a plain function")
    return node


@cache
def _functions_in(source: str) -> dict[tuple[str, int], ast.FunctionDef]:
    """By name and first line. Parsing a whole file is quicker than finding where each function ends."""
    try:
        blocks: list[ast.AST] = [ast.parse(source)]
    except SyntaxError:
        return {}
    found = {}
    while blocks:
        node = blocks.pop()
        if isinstance(node, ast.FunctionDef):
            first_line = node.decorator_list[0].lineno if node.decorator_list else node.lineno
            found[node.name, first_line] = node
        blocks += (child for child in ast.iter_child_nodes(node) if not isinstance(child, ast.expr))
    return found
