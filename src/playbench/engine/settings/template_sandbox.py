"""Fills in a template that someone has typed. It can read a game's settings, and reach nothing else."""

import sys
from collections.abc import Callable, Mapping
from types import FrameType
from typing import Any, Final

from jinja2 import StrictUndefined
from jinja2.exceptions import SecurityError
from jinja2.runtime import Context
from jinja2.sandbox import SandboxedEnvironment
from pydantic import BaseModel

from playbench.kit.messages import counted

MOST_LETTERS: Final = 2**20
MOST_STEPS: Final = 1_000_000
_LARGEST_FACTOR: Final = 10**6


class _Sandbox(SandboxedEnvironment):
    intercepted_binops = frozenset(("*", "**"))

    def is_safe_attribute(self, owner: Any, name: str, value: Any) -> bool:
        """Among pydantic's own methods are some that read files and unpickle."""
        is_pydantics = isinstance(owner, BaseModel) and name not in type(owner).model_fields and name in dir(BaseModel)
        return not is_pydantics and super().is_safe_attribute(owner, name, value)

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        sizes = [len(side) if hasattr(side, "__len__") else abs(side) for side in (left, right)]
        is_repeat = any(hasattr(side, "__len__") for side in (left, right))
        if (
            max(sizes) > _LARGEST_FACTOR
            or (is_repeat and sizes[0] * sizes[1] > MOST_LETTERS)
            or (operator == "**" and sizes[1] > 64)
        ):
            raise SecurityError("this number is too large")
        return super().call_binop(context, operator, left, right)


def _step_counter() -> Callable[..., Any]:
    steps = 0

    def count(frame: FrameType, _event: str, _argument: object) -> Callable[..., Any] | None:
        nonlocal steps
        if frame.f_code.co_filename != "<template>":
            return None
        if (steps := steps + 1) > MOST_STEPS:
            raise SecurityError("its loops run for too long")
        return count

    return count


def fill_in(
    source: str, values: Mapping[str, object], finalize: Callable[[object], object], *, is_trusted: bool
) -> str:
    """An installed game's template is trusted, and is not slowed down by counting its steps."""
    sandbox = _Sandbox(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True, finalize=finalize)
    sandbox.filters["counted"] = counted
    del sandbox.globals["lipsum"]
    template, parts, letters, tracer = sandbox.from_string(source), [], 0, sys.gettrace()
    sys.settrace(tracer if is_trusted else _step_counter())
    try:
        for part in template.generate(values):
            parts.append(part)
            if (letters := letters + len(part)) > MOST_LETTERS:
                raise SecurityError("it is too long")
    finally:
        sys.settrace(tracer)
    return "".join(parts)
