"""How a game's code uses its fields, and so which secret numbers a re-deal would have to make up."""

import ast
from collections.abc import Iterable, Iterator
from typing import Final

from playbench.engine.loading.used_code import reach, statements_of
from playbench.engine.state.declarations import Spot, spots_in
from playbench.kit.flow.board_game import BoardGame
from playbench.kit.parts.dice_pool import Rolled
from playbench.kit.state.records import cached

ANY_ZONE: Final = "*"
_BLIND_METHODS: Final = ("append", "clear", "extend", "insert")
_PLAY: Final = ("apply", "legal_moves", "may_move", "score", "tiebreak")


@cached
def unguessed(rules: type) -> list[Spot]:
    """Secrets that could be anything, and that `guess` never sets. Numbers that only bots or art read do no harm."""
    bare = [spot for spot in spots_in(rules) if spot.is_hidden_state and _could_be_anything(spot)]
    if not bare:
        return []
    functions = [node for node in _nodes(rules) if isinstance(node, ast.FunctionDef)]
    guessing = list(_run_by(functions, (function.name for function in functions if function.name.startswith("guess"))))
    read = _fields_read(_run_by(functions, _PLAY)) if functions else {spot.field.name for spot in bare}
    if issubclass(rules, BoardGame):  # the engine calls its methods, and its parts read their own fields
        read = _fields_read(_run_by(functions, (one.name for one in functions))) | {
            s.field.name for s in bare if s.part
        }
    return [spot for spot in bare if (spot.field.name in read or spot.field.is_value) and not _is_set(spot, guessing)]


def _could_be_anything(spot: Spot) -> bool:
    is_dealt = spot.box or spot.is_tracked or spot.field.mark(Rolled)
    return spot.field.is_value or (spot.field.type is int and not is_dealt)


@cached
def counters(rules: type) -> set[str]:
    """The names of the fields that are added to or taken from."""
    targets = (node.target for node in _nodes(rules) if isinstance(node, ast.AugAssign))
    fields = (target.value if isinstance(target, ast.Subscript) else target for target in targets)
    return {field.attr for field in fields if isinstance(field, ast.Attribute)}


def shown_zones(rules: type, zones: Iterable[str]) -> frozenset[str]:
    """The names of those that the rules ever show. ANY_ZONE stands for one that is reached by another name."""
    shown = (one.value for one in _nodes(rules) if isinstance(one, ast.Attribute) and one.attr in ("show", "show_one"))
    fields = (one.value if isinstance(one, ast.Subscript) else one for one in shown)
    known = set(zones)
    return frozenset(one.attr if isinstance(one, ast.Attribute) and one.attr in known else ANY_ZONE for one in fields)


def _nodes(rules: type) -> Iterator[ast.AST]:
    return (node for statement in reach(statements_of(rules)) for node in statement.nodes)


def _run_by(functions: list[ast.FunctionDef], roots: Iterable[str]) -> Iterator[ast.AST]:
    """Methods of one name are not told apart."""
    names = list(dict.fromkeys(roots))
    for name in names:
        for node in (node for function in functions if function.name == name for node in ast.walk(function)):
            yield node
            called = node.attr if isinstance(node, ast.Attribute) else node.id if isinstance(node, ast.Name) else name
            if called not in names:
                names.append(called)


def _fields_read(nodes: Iterable[ast.AST]) -> set[str]:
    """A walk meets a node before those inside it."""
    blind: set[ast.AST] = set()
    read = set()
    for node in nodes:
        match node:
            case ast.Subscript(items, _, ast.Store()) | ast.Call(ast.Name("len"), [items]):
                blind.add(items)
            case ast.Call(ast.Attribute(items, method)) if method in _BLIND_METHODS:
                blind.add(items)
            case ast.Attribute(_, name, ast.Load()) if node not in blind:
                read.add(name)
    return read


def _is_set(spot: Spot, guessing: Iterable[ast.AST]) -> bool:
    """A list may be changed through another name, so any mention of one counts."""
    uses = (node for node in guessing if isinstance(node, ast.Attribute) and node.attr == spot.field.name)
    return any(spot.field.is_list or spot.field.is_value or isinstance(use.ctx, ast.Store) for use in uses)
