"""Writing functions of the subset as text, so that both backends can run them."""

import linecache
from collections.abc import Iterable, Mapping, Sequence
from typing import Any


def nest(headers: Sequence[str], *body: str) -> list[str]:
    lines = ["    " * depth + header for depth, header in enumerate(headers)]
    return lines + ["    " * len(headers) + line for line in body]


def define(bodies: Mapping[str, Iterable[str]], title: str, names: Mapping[str, object]) -> dict[str, Any]:
    """From signatures and their bodies to functions by name. They can use the `names`."""
    source = "\n".join(
        line for signature, body in bodies.items() for line in nest([f"def {signature}:"], *body, "pass")
    )
    # The compiler and tracebacks both find source through linecache.
    file_name = f"<{title}>"
    linecache.cache[file_name] = (len(source), None, source.splitlines(keepends=True), file_name)
    scope = {"__name__": __name__, **names}
    exec(compile(source, file_name, "exec"), scope)
    return {name: scope[name] for name in (signature.partition("(")[0] for signature in bodies)}
