"""The rulebook and the other pages of text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import sqrt
from typing import Any, Final

from markdown_it.tree import SyntaxTreeNode

from playbench.engine.settings.rulebook import MARKDOWN
from playbench.printing.render.glyphs import is_plain
from playbench.printing.render.typst import Renderer

Node = str | dict[str, Any]

_PAPER_NAMES: Final = {"a4": "a4", "letter": "us-letter"}
_SHORT_COLUMN: Final = 24
_MOST_LEVEL_HEADERS: Final = 7
"""In a wider table, the headers of numbers stand upright to leave room for the text."""
_ORIGIN_MARK: Final = re.compile(r"\[[\w ]+\]")


def node(kind: str, *parts: Node, **details: object) -> Node:
    return {"kind": kind, "parts": parts, **details}


def heading(words: str, level: int = 2) -> Node:
    return node("heading", words, level=level)


def paragraph(*parts: Node) -> Node:
    return node("paragraph", *parts)


def bullets(items: Sequence[Node]) -> Node:
    return node("bullet_list", *items)


def words_in(part: Node) -> str:
    return part if isinstance(part, str) else "".join(map(words_in, part["parts"]))


def table(*rows: Sequence[Node]) -> Node:
    """The first row is the header. Columns of long text share the room that the others leave."""
    longest = [max(len(words_in(cell)) for cell in column) for column in zip(*rows, strict=True)]
    shares = [sqrt(length) * (length > _SHORT_COLUMN) for length in longest]
    header = [
        node("upright", name)
        if len(shares) > _MOST_LEVEL_HEADERS and all(len(words_in(c)) < 5 for c in cells)
        else name
        for name, *cells in zip(*rows, strict=True)
    ]
    return node("table", *header, *(cell for row in rows[1:] for cell in row), shares=shares)


def from_markdown(markdown: str) -> list[Node]:
    return [_converted(child) for child in SyntaxTreeNode(MARKDOWN.parse(markdown)).children]


def _converted(source: SyntaxTreeNode) -> Node:
    if source.type == "table":
        return table(
            *([_converted(cell) for cell in row.children] for part in source.children for row in part.children)
        )
    parts = [_converted(child) for child in source.children]
    match source.type:
        case "text":
            return source.content
        case "softbreak":
            return " "
        case "code_inline":
            return node("code", source.content)
        case "fence" | "code_block":
            return node("blockquote", source.content.rstrip())
        case "heading":
            return node("heading", *parts, level=int(source.tag[1]))
        case "ordered_list":
            return node(source.type, *parts, start=int(source.attrs.get("start", 1)))
        case "strong" if _ORIGIN_MARK.fullmatch("".join(map(words_in, parts))):
            return node("mark", *parts)
    return node(source.type, *parts)


def _run(details: dict[str, object]) -> Node:
    return node("run", **details)


@dataclass(frozen=True)
class Typesetter:
    renderer: Renderer
    paper: str
    version: str
    accent: str

    def _data(self, title: str, nodes: Sequence[Node]) -> dict[str, object]:
        look = {"paper": _PAPER_NAMES[self.paper], "accent": self.accent, "fonts": self.renderer.glyphs.families}
        footer = self._with_fonts_named(self.version)
        return {"title": title, "version": footer, "nodes": list(map(self._with_fonts_named, nodes)), **look}

    def _with_fonts_named(self, part: Node) -> Node:
        if not isinstance(part, str):
            return part | {"parts": list(map(self._with_fonts_named, part["parts"]))}
        if is_plain(part):
            return part
        runs = (
            run for line in part.split("\n") for run in (node("hardbreak"), *map(_run, self.renderer.glyphs.runs(line)))
        )
        return node("inline", *list(runs)[1:])

    def pdf(self, title: str, nodes: Sequence[Node]) -> bytes:
        return self.renderer.compile("document.typ", self._data(title, nodes), "pdf")[0]

    def pngs(self, nodes: Sequence[Node]) -> Iterator[bytes]:
        yield from self.renderer.compile("document.typ", self._data("", nodes), "png")
