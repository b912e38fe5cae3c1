"""Finds the syntax tree of a function."""

import ast
import linecache
from collections import defaultdict
from functools import cache
from types import CodeType, FunctionType
from typing import cast

FunctionNode = ast.FunctionDef | ast.Lambda


def definition_of(function: FunctionType) -> FunctionNode:
    if made_from := vars(function).get("definition"):
        return cast(FunctionNode, made_from)
    code = function.__code__
    linecache.checkcache(code.co_filename)
    source = "".join(linecache.getlines(code.co_filename, function.__globals__))
    if not source:
        raise OSError("could not get source code")
    if code.co_name == "<lambda>":
        found = [node for node in ast.walk(_tree(source)) if isinstance(node, ast.Lambda) and _holds(node, code)]
        node: FunctionNode | None = found[-1] if found else None
    else:
        node = _functions_in(source).get((code.co_name, code.co_firstlineno))
    if node is None:
        raise OSError(f"{code.co_name}() is not a plain function, or its file has changed since it was loaded")
    return node


def _holds(node: ast.Lambda, code: CodeType) -> bool:
    """Several lambdas may share a line, so it goes by the columns of the code's instructions."""
    start, end = (node.lineno, node.col_offset), (node.end_lineno or 0, node.end_col_offset or 0)
    places = [(line, column or 0) for line, _, column, last in code.co_positions() if line and last]
    return node.lineno == code.co_firstlineno and all(start < place < end for place in places)


@cache
def _tree(source: str) -> ast.Module:
    try:
        return ast.parse(source)
    except SyntaxError:
        return ast.Module([], [])


@cache
def _functions_in(source: str) -> dict[tuple[str, int], ast.FunctionDef]:
    """By name and first line. Parsing a whole file is quicker than finding where each function ends."""
    blocks: list[ast.AST] = [_tree(source)]
    found = {}
    while blocks:
        node = blocks.pop()
        if isinstance(node, ast.FunctionDef):
            first_line = node.decorator_list[0].lineno if node.decorator_list else node.lineno
            found[node.name, first_line] = node
        blocks += (child for child in ast.iter_child_nodes(node) if not isinstance(child, ast.expr))
    return found


@cache
def words_in(file: str) -> dict[type, set[str]]:
    """A file's strings and the attributes that it names, under `ast.Constant` and `ast.Attribute`."""
    words = defaultdict(set)
    for node in ast.walk(_tree("".join(linecache.getlines(file)))):
        match node:
            case ast.Constant(str(word)) | ast.Attribute(_, word):
                words[type(node)].add(word)
    return words
