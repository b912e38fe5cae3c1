"""A game's Python files, for finding the line of a mistake that has no traceback."""

import ast
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Final, TypeVar

from playbench.conformance.problems import saved_name
from playbench.errors import Place, place_to_blame

NodeT = TypeVar("NodeT", bound=ast.AST)

_USUAL_METHOD: Final = {"legal": "legal_moves", "score": "score", "redeal": "guess"}


class Source:
    def __init__(self, files: Iterable[Path]) -> None:
        self.trees: dict[str, ast.Module] = {}
        for path in files:
            with suppress(SyntaxError, ValueError, OSError):  # loading the game reports these
                self.trees[str(path)] = ast.parse(path.read_bytes())

    def nodes(self, kind: type[NodeT]) -> Iterator[tuple[Place, NodeT]]:
        for file, tree in self.trees.items():
            found = (
                (Place(file, getattr(node, "lineno", 1)), node) for node in ast.walk(tree) if isinstance(node, kind)
            )
            yield from sorted(found, key=lambda pair: pair[0])

    def declaration(self, class_name: str, member: str = "") -> Place | None:
        """Of a field or a method, or failing that of its class."""
        for place, node in self.nodes(ast.ClassDef):
            if node.name == class_name:
                lines = (statement.lineno for statement in node.body if _declares(statement, member))
                return Place(place.file, next(lines, place.line))
        return None

    def assignment(self, name: str) -> Place | None:
        """The last, since the first is likely to be in `setup`."""
        stores = [at for at, node in self.nodes(ast.Attribute) if node.attr == name and isinstance(node.ctx, ast.Store)]
        return stores[-1] if stores else None

    def store_of(self, name: str) -> Place | None:
        """The first line that puts anything in the field but a plain number, a seat or a position."""
        for place, node in self.nodes(ast.Assign):
            is_number = re.search(r"position\(|\.seat\b|^[\dA-Z_-]+$", ast.unparse(node.value))
            if not is_number and any(re.search(rf"\.{name}\b", ast.unparse(target)) for target in node.targets):
                return place
        return None

    def statement(self, name: str, after: Place | None = None) -> Place | None:
        """The first that gives the name a value."""
        places = (place for place, node in self.nodes(ast.stmt) if _declares(node, name))
        return next(
            (at for at in places if not after or (at.file == saved_name(after.file) and at.line >= after.line)), None
        )

    def mention(self, name: str) -> Place | None:
        """As a name, or as a string."""
        nodes = self.nodes(ast.expr)
        return next((at for at, node in nodes if name in (vars(node).get("id"), vars(node).get("value"))), None)

    def loop_around(self, place: Place) -> Place:
        """The innermost `while` around a line, or failing that the innermost `for`."""
        for kind in (ast.While, ast.For):
            loops = [
                start
                for start, node in self.nodes(ast.stmt)
                if isinstance(node, kind) and start.file == saved_name(place.file)
                if start.line <= place.line <= (node.end_lineno or 0)
            ]
            if loops:
                return loops[-1]
        return place

    def usual_place(self, rules: type, check: str) -> Place | None:
        """Where to look first when a check fails without naming a line."""
        if check == "ends" and (place := self.assignment("over")):
            return place
        return method_place(rules, _USUAL_METHOD.get(check, "apply")) or self.declaration(rules.__name__)


def method_place(owner: type, name: str) -> Place | None:
    """None unless the game itself defines it."""
    code = getattr(getattr(owner, name, None), "__code__", None)
    return place_to_blame([Place(saved_name(code.co_filename), code.co_firstlineno)]) if code else None


def _declares(statement: ast.stmt, name: str) -> bool:
    match statement:
        case ast.AnnAssign(ast.Name(found)) | ast.Assign([ast.Name(found)]) | ast.FunctionDef(found):
            return found == name
    return False
