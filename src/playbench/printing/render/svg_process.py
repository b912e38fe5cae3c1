"""Draws a user's SVG as a PNG. It is a process of its own, since a few lines of SVG can take any memory or time."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import Final

import typst

MOST_BYTES: Final = 768 * 2**20
MOST_SECONDS: Final = 10
UNREADABLE: Final = 3
"""An exit code."""


def _draw(template: str, data: str, *font_folders: str) -> int:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        for kind, most in ((resource.RLIMIT_DATA, MOST_BYTES), (resource.RLIMIT_CPU, MOST_SECONDS)):
            with suppress(ValueError):  # a lower limit is in force, or macOS declines
                resource.setrlimit(kind, (most, most))
    fonts = typst.Fonts(False, False, list(font_folders))
    compiler = typst.Compiler(Path(template), Path(template).parent, fonts, ignore_system_fonts=True)
    try:
        made = compiler.compile(format="png", ppi=72, sys_inputs={"data": data})
    except typst.TypstError:
        return UNREADABLE
    sys.stdout.buffer.write(made[0] if isinstance(made, list) else made or b"")
    return 0


if __name__ == "__main__":
    sys.exit(_draw(*sys.argv[1:]))
