"""Finds an object with secrets in a field that does not say that it holds one. No view would hide them there."""

import sys
from collections import deque
from typing import Any, Final

from playbench.kit.flow.game import Game
from playbench.kit.state.records import marks_within
from playbench.kit.state.secrets import Sight
from playbench.kit.state.values import by_type, is_whole_value, named_parts

_DEEPEST: Final = 8


def classes_with_secrets(rules: type) -> tuple[type, ...]:
    """Those that the game's own files have or import."""
    package = rules.__module__.partition(".")[0]
    names = (
        [rules.__module__]
        if package == "playbench"
        else [one for one in list(sys.modules) if one.partition(".")[0] == package]
    )
    classes = (one for name in sorted(names) for one in vars(sys.modules[name]).values() if isinstance(one, type))
    return tuple(dict.fromkeys(one for one in classes if not issubclass(one, Game) and _has_secrets(one)))


def _has_secrets(owner: type) -> bool:
    return any(isinstance(mark, Sight) and mark is not Sight.PUBLIC for mark in marks_within(owner))


@by_type
def holds_any(value: Any, is_one: Any, depth: int) -> bool:
    """This is in the subset."""
    if is_whole_value(value) or depth > _DEEPEST:
        return False
    if is_one(value):
        return True
    if isinstance(value, dict):
        return any(holds_any(item, is_one, depth + 1) for item in value.items())
    if isinstance(value, list | tuple | set | frozenset | deque | range):
        return any(holds_any(item, is_one, depth + 1) for item in value)
    return any(holds_any(part, is_one, depth + 1) for _, part in named_parts(value))
