"""A hash of all that a game's rules use: their code, and the files that it names."""

import ast
import hashlib
import json
import linecache
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any, Final

from playbench.engine.loading.importing import text_name
from playbench.engine.loading.named_files import Names
from playbench.engine.loading.sources import Sources
from playbench.engine.loading.used_code import Statement, file_of, reach, statements_of

_MORE_THAN_A_DEFINITION: Final = re.compile(
    r"^(@(?!dataclass|cache|lru_cache)|(for|if|while|with|try|del)\b|[\w.]+(\(|\[| *[-+*|]=)|\w+\.[\w.]+ *=)",
    re.MULTILINE,
)
_IMPORT: Final = re.compile(r"^ *(from [\w.]+ )?import ([^(;\n]*|\([^)]*\))\n", re.MULTILINE)
_LEFT_OUT_BY_NAME: Final = ("analysis", "art", "strategy", "test", "wording")


RELEASED: Final = {
    "320a0e86107c47cc": "85ae590cb5fba9c5",
    "c3238d21f76f0068": "f99cff705e4e041a",
    "7e8d4016ea96a0e5": "d4ca0893e09ae342",
    "76bd237ca788cc3b": "0c14c12a5ed6ad04",
}
"""What version 0.1 stored for the games that it shipped, and today's fingerprint of the same rules."""


def rules_statements(rules: type, modules: Iterable[ModuleType]) -> list[Statement]:
    """`modules` are all of the game's, since any of them may change what the rules use as it is imported."""
    found = reach(statements_of(rules))
    files = {one.file for one in found} | {file_of(module) for module in modules if _may_change_others(module)}
    statements = (one for file in sorted(files, key=lambda file: file.name) for one in file.statements)
    for other in [one for one in statements if one.may_change_others and one not in found]:
        if any(used in found and _can_be_changed(used, other) for used in reach([other])[1:]):
            found = reach([*found, other])
    return found


def _may_change_others(module: ModuleType) -> bool:
    """Far quicker than parsing it, and most files only import and define."""
    return bool(_MORE_THAN_A_DEFINITION.search("".join(linecache.getlines(text_name(module)))))


def _can_be_changed(used: Statement, by: Statement) -> bool:
    if isinstance(used.node, ast.FunctionDef | ast.ClassDef):
        return not isinstance(by.node, ast.FunctionDef | ast.ClassDef) and used.node.name in by.names_used
    values = (vars(used.file.module).get(name) for name in used.names_bound)
    return any(not isinstance(value, int | float | str | tuple) for value in values) or isinstance(by.node, ast.Assign)


def fingerprint_of(statements: Sequence[Statement], sources: Sources) -> str:
    code = [(lines, *_borrowed(one)) for one in statements if (lines := _without_imports(one.lines))]
    return hashlib.sha256(json.dumps([code, _inputs(statements, sources)]).encode()).hexdigest()[:16]


def _without_imports(lines: Sequence[str]) -> str:
    """So that moving a file changes nothing. What they bring in is among the statements."""
    return _IMPORT.sub("", "".join(f"{line}\n" for line in lines))


def _inputs(statements: Iterable[Statement], sources: Sources) -> list[str]:
    names = Names.among(["\n".join(line for statement in statements for line in statement.lines)])
    return [digest for name, digest in sources.inputs.items() if names.has_file(name)]


def _borrowed(statement: Statement) -> Iterator[Any]:
    """What it imports under another name."""
    for name in statement.names_used:
        yield from ((name, theirs) for _, theirs in statement.file.imports.get(name, ()) if theirs not in (name, ""))


def by_file_names(sources: Sources, statements: Sequence[Statement]) -> str | None:
    """The fingerprint in the records and bots of version 0.1. None if the rules use a file that it left out."""
    main = sources.main
    names = [n for n in sorted(sources.code) if n == main.name or not ("/" in n or n.startswith(_LEFT_OUT_BY_NAME))]
    covered = {main.parent / name for name in sources.code if name in names or name.startswith("wording")}
    if _inputs(statements, sources) or not all(
        Path(str(statement.file.module.__file__)) in covered for statement in statements
    ):
        return None
    return hashlib.sha256(b"".join(sources.code[name] for name in names).replace(b"\r", b"")).hexdigest()[:16]
