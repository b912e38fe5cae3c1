"""Finds luck that does not come from the game's seed, by reading the source: such a line may seldom run."""

import ast
from collections.abc import Iterator
from pathlib import Path
from typing import Final

from playbench.conformance.problems import Problem
from playbench.conformance.source import Source
from playbench.errors import Place

_LUCK: Final = ("random.", "numpy.random.", "secrets.", "uuid.uuid1", "uuid.uuid4", "os.urandom")
_CLOCKS: Final = (
    *("time.time", "time.perf_counter", "time.monotonic", "time.process_time", "time.localtime", "time.gmtime"),
    *("datetime.datetime.now", "datetime.datetime.utcnow", "datetime.datetime.today", "datetime.date.today"),
)
_SEEDABLE: Final = ("Random", "default_rng", "RandomState", "Generator", "SeedSequence", "PCG64")
_NOT_PLAY: Final = ("art", "analysis", "prototype")
_INSTEAD: Final = {
    "shuffle": "self.shuffler.shuffle(items)",
    "choice": "items[self.dice.below(len(items))]",
    "sample": "self.shuffler.shuffle(items), and take from the end",
}


def outside_luck(source: Source) -> Iterator[Problem]:
    for file, tree in source.trees.items():
        if Path(file).stem.split("_")[0] in _NOT_PLAY and len(source.trees) > 1:
            continue
        imported = dict(_imported_names(tree))
        for call in _calls(tree):
            written = ast.unparse(call.func)
            first, dot, rest = written.partition(".")
            name = imported[first] + dot + rest if first in imported else ""
            last = name.rpartition(".")[2]
            if name.startswith(_CLOCKS):
                message = (
                    f"{written}() reads the clock, so games cannot be replayed: count self.turns, or roll self.dice"
                )
            elif name.startswith(_LUCK) and not (last in _SEEDABLE and (call.args or call.keywords)):
                instead = _INSTEAD.get(last, "self.dice.roll() or self.dice.below(n)")
                instead = "the game's self.dice, which is seeded for you" if last == "seed" else instead
                message = f"{written}() is luck from outside the game, so games cannot be replayed: use {instead}"
            else:
                continue
            yield Problem.at(Place(file, call.lineno), "random", message)


def _imported_names(tree: ast.Module) -> Iterator[tuple[str, str]]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            for alias in node.names:
                package = alias.name.partition(".")[0]
                yield (alias.asname, alias.name) if alias.asname else (package, package)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield from ((alias.asname or alias.name, f"{node.module}.{alias.name}") for alias in node.names)


def _calls(node: ast.AST) -> Iterator[ast.Call]:
    """All but those that cannot touch play."""
    if isinstance(node, ast.If) and ast.unparse(node.test) == "__name__ == '__main__'":
        return
    if isinstance(node, ast.ClassDef) and any(
        ast.unparse(b).partition("[")[0].lower() in _NOT_PLAY for b in node.bases
    ):
        return
    if isinstance(node, ast.Call):
        yield node
    for child in ast.iter_child_nodes(node):
        yield from _calls(child)
