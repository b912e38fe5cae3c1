"""Names that tie a `BoardGame`'s code to its tables. A slip in one raises no error: the rule just never applies."""

import ast
from collections.abc import Iterator
from typing import Any

from playbench.conformance.problems import Problem
from playbench.conformance.source import Source, method_place
from playbench.engine.board_games.effects import PREFIX, effect_methods
from playbench.engine.board_games.move_kinds import marked_methods
from playbench.engine.state.declarations import parts_in
from playbench.engine.version import Version
from playbench.kit.flow.board_game import BoardGame
from playbench.kit.names import nearest, suggestion
from playbench.kit.parts.zones.zone import Zone


def loose_ends(version: Version, source: Source) -> Iterator[Problem]:
    rules: Any = version.game.design.rules
    if issubclass(rules, BoardGame):
        rows = [
            row
            for table in vars(version.game.rules)["engine_tables"].values()
            for row in getattr(version.settings, table)
        ]
        yield from _unknown_names(rules, rows, source)
        yield from _effects(rules, rows, source)
        yield from _unasked(rules, source)


def _texts(node: ast.expr) -> list[str]:
    items = node.elts if isinstance(node, ast.Tuple | ast.List | ast.Set) else [node]
    return [one.value for one in items if isinstance(one, ast.Constant) and isinstance(one.value, str) and one.value]


def _unknown_names(rules: type, rows: list[Any], source: Source) -> Iterator[Problem]:
    """Another column may be tested for a word that no row has yet, so only a near miss counts there."""
    zones = {part.field.name for part in parts_in(rules) if issubclass(part.field.type, Zone)}
    for place, node in source.nodes(ast.expr):
        match node:
            case ast.Compare(piece, [ast.In() | ast.NotIn()], [ast.Attribute(_, zone)]) | ast.Call(
                ast.Attribute(ast.Attribute(_, zone), "count"), [piece]
            ) if zone in zones:
                column, words = "name", _texts(piece)
            case ast.Compare(ast.Attribute(owner, column), [ast.Eq() | ast.NotEq()], [other]) | ast.Compare(
                ast.Attribute(owner, column), [ast.In() | ast.NotIn()], [ast.Tuple() | ast.List() | ast.Set() as other]
            ) if "move" not in ast.unparse(owner):
                words = _texts(other)
            case _:
                continue
        known = [cell for row in rows if isinstance(cell := getattr(row, column, None), str)]
        for word in (word for word in words if word not in known):
            if known and (column == "name" or nearest(word, known, 0.75)):
                yield Problem.at(place, "name", f"no row has the {column} {word!r}. {suggestion(word, known)}")


def _effects(rules: type, rows: list[Any], source: Source) -> Iterator[Problem]:
    methods, named = effect_methods(rules), {row._effect for row in rows}
    calls = {node.attr: place for place, node in reversed(list(source.nodes(ast.Attribute)))}
    for name in (name for name in methods if PREFIX + name not in calls):
        place = method_place(rules, PREFIX + name)
        if "resolve" not in calls:
            yield Problem.at(place, "name", f"{PREFIX}{name} is never called: add `self.resolve(card, me)` to a move")
        elif name not in named and (meant := nearest(name, named - methods.keys(), 0.75)):
            yield Problem.at(place, "name", f"no row has the effect {name!r}. Did you mean {PREFIX}{meant}?")
    tested = {node.value for _, node in source.nodes(ast.Constant)}
    for row in (row for row in rows if "resolve" in calls and isinstance(getattr(row, "effect", 0), str)):
        if row.effect.strip() and row._effect not in methods and row.effect not in tested:
            message = (
                f"{row.name} has the effect {row.effect[:40]!r}, but there is no method {PREFIX}{row._effect[:40]}"
            )
            yield Problem.at(calls["resolve"], "name", f"{message}: add it, or mend the cell")


def _unasked(rules: type, source: Source) -> Iterator[Problem]:
    used = {node.attr for _, node in source.nodes(ast.Attribute)} | {node.id for _, node in source.nodes(ast.Name)}
    for name, method in marked_methods(rules, "declared").items():
        if vars(method)["declared"].is_answer and name not in used:
            message = f"nobody is ever asked to {name}: add `self.ask(player, self.{name})`, or make it a @move"
            yield Problem.at(method_place(rules, name), "name", message)
