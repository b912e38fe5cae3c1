"""Text with **bold**, *italics* and icons such as {coin} in its lines."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import Any, Final, NamedTuple

from playbench.kit import draw
from playbench.kit.draw import Anchor, Shape
from playbench.kit.drawing import lettering
from playbench.kit.drawing.icon_set import icon_called

IconMaker = Callable[[str, float, float, float, str], Shape]
"""As `draw.icon`, but it draws nothing for a name that it lacks."""

ICON: Final = re.compile(r"\{([^\W\d][\w -]{0,39})\}")
_TIMES: Final = re.compile(r"(?<=\w)\*(?=\w)")
_ICON_WIDTH: Final = 1.25


class _Word(NamedTuple):
    letters: str
    """With the spaces before it. For an icon, its name."""
    weight: int = 400
    is_italic: bool = False
    is_icon: bool = False

    @property
    def width(self) -> float:
        return _ICON_WIDTH if self.is_icon else lettering.width(self.letters, self.weight)


def bundled_icon(name: str, x: float, y: float, size: float, fill: str) -> Shape:
    return draw.icon(name, x, y, size, fill) if icon_called(name) else Shape()


@cache
def _markdown() -> Any:
    from markdown_it import MarkdownIt

    return MarkdownIt("zero").enable(["emphasis", "escape"])


def _words(line: str, weight: int, icons: IconMaker) -> Iterator[_Word]:
    depth = {"strong": 0, "em": 0}
    for token in _markdown().parseInline(_TIMES.sub(r"\\*", line))[0].children:
        if token.nesting:
            depth[token.tag] += token.nesting
        style = max(weight, 900 * bool(depth["strong"])), bool(depth["em"])
        for at, part in enumerate(ICON.split(token.content)):
            if at % 2 and icons(part, 0, 0, 1, "#000").markup:
                yield _Word(part, is_icon=True)
            else:
                yield from (_Word(word, *style) for word in lettering.words_in(f"{{{part}}}" if at % 2 else part))


def _wrapped(paragraphs: Sequence[Sequence[_Word]], room: float) -> list[list[_Word]]:
    """An icon stays with the number before it, and a full stop with what it follows."""
    lines: list[list[_Word]] = []
    for words in paragraphs:
        lines.append([])
        for word in words:
            line = lines[-1]
            if line and sum(one.width for one in line) + word.width > room and word.letters.strip():
                is_tied = word.is_icon or word.letters[0] in ".,:;!?)"
                start = max(
                    (at for at, one in enumerate(line) if one.letters[0] == " " and one.letters.strip()), default=0
                )
                moved = line[start:] if is_tied and start else []
                del line[len(line) - len(moved) :]
                first, *rest = [*moved, word]
                lines.append([first._replace(letters=first.letters.lstrip()), *rest])
            else:
                line.append(word)
    return lines


class RichText:
    def __init__(self, words: str, weight: int = 400, icons: IconMaker = bundled_icon) -> None:
        self._weight, self._icons = weight, icons
        lines = words[: lettering.MOST_LETTERS].split("\n")
        is_marked = any(sign in words for sign in "*_{")
        self._paragraphs = [list(_words(line, weight, icons)) for line in lines] if is_marked else []
        self.plain = "\n".join("".join(one.letters for one in line) for line in self._paragraphs) or words
        self._is_plain = all(word[1:] == (weight, False, False) for line in self._paragraphs for word in line)

    @property
    def width(self) -> float:
        """Of its longest line, at a size of 1."""
        if self._is_plain:
            return max(lettering.width(line, self._weight) for line in self.plain.split("\n"))
        return max(sum(word.width for word in line) for line in self._paragraphs)

    def height(self, across: float, size: float) -> float:
        if self._is_plain:
            lines = len(list(lettering.wrapped(self.plain, across / size, self._weight, splits_words=True)))
        else:
            lines = len(_wrapped(self._paragraphs, across / size))
        return lettering.LINE_HEIGHT * size * lines

    def box(
        self, x: float, y: float, across: float, down: float, size: float, fill: str, anchor: Anchor = "middle"
    ) -> Shape:
        """As `draw.text_box`. What is too long for its styles loses them."""
        for shrunk in lettering.sizes_from(size) if not self._is_plain else ():
            lines, step = _wrapped(self._paragraphs, across / shrunk), lettering.LINE_HEIGHT * shrunk
            widths = [shrunk * sum(word.width for word in line) for line in lines]
            if step * len(lines) <= down + 1e-6 and max(widths) <= across:
                top, share = y + (down - step * (len(lines) - 1)) / 2, draw.SHARE_BEFORE[anchor]
                starts = ((x + share * (across - width), top + step * n) for n, width in enumerate(widths))
                shapes = (
                    one for line, at in zip(lines, starts, strict=True) for one in self._line(line, *at, shrunk, fill)
                )
                return draw.group(*shapes, fill=fill)
        return draw.text_box(self.plain, x, y, across, down, size, anchor=anchor, weight=self._weight, fill=fill)

    def _line(self, words: Sequence[_Word], x: float, y: float, size: float, fill: str) -> Iterator[Shape]:
        for (weight, is_italic, is_icon), alike in groupby(words, lambda word: word[1:]):
            run = list(alike)
            if is_icon:
                for at, word in enumerate(run):
                    yield self._icons(word.letters, x + size * _ICON_WIDTH * (at + 0.5), y, 1.15 * size, fill)
            elif (letters := "".join(word.letters for word in run)).strip():
                indent = size * lettering.width(letters[: len(letters) - len(letters.lstrip())], weight)
                shape = draw.text(letters.strip(), round(x + indent, 3), y, size, anchor="start", weight=weight)
                yield draw.enclose(' font-style="italic"', [shape]) if is_italic else shape
            x += size * sum(word.width for word in run)
