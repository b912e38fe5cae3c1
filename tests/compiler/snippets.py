"""Loads a piece of source as a game's file is loaded."""

from textwrap import dedent

from playbench.compiler.types.layout import Layout
from playbench.compiler.types.move_numbering import MoveNumbering
from playbench.engine.loading.importing import import_sources
from playbench.engine.loading.sources import Sources

NO_MOVES = Layout(2, MoveNumbering([]), {})
HEADER = """
import copy, functools, itertools, math, operator, random
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from enum import Enum
from playbench.kit import Record, up_to
"""


def module_of(folder, source):
    text = HEADER + dedent(source)
    (path := folder / "snippet.py").write_text(text + "\n\nclass Root(Record): pass\n" * ("class Root" not in text))
    return import_sources(Sources.read(path))


def line_of(module, words):
    with open(module.__file__) as file:  # noqa: PTH123
        return next(number for number, line in enumerate(file, start=1) if words in line)
