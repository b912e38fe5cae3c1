"""The bundled fonts, and breaking text into lines by their real widths."""

import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Final, NamedTuple

from playbench.kit.drawing.letters import EMOJI, FONTS, SYMBOLS, clusters, joined, signs

FAMILY: Final = "Nunito"
FALLBACKS: Final = {"DejaVu Sans": FONTS / "DejaVuSans.ttf", "Noto Emoji": EMOJI, "Noto Sans Symbols": SYMBOLS}
LINE_HEIGHT: Final = 1.22

_SMALLEST_SHARE: Final = 0.5
_SHRINKING_STEP: Final = 0.94
MOST_LETTERS: Final = 6000
# Chinese and Japanese may break after any letter.
_WORD: Final = re.compile(r" *(?:[\u2e80-\u9fff\uff00-\uffef]|[^ \u2e80-\u9fff\uff00-\uffef]+)")


def main_font(weight: int = 400) -> Path:
    return FONTS / f"{FAMILY}-{'Regular' if weight < 550 else 'Bold' if weight <= 800 else 'Black'}.ttf"


@lru_cache(maxsize=2**16)
def width(words: str, weight: int) -> float:
    return sum(run.width for run in joined(signs(words, (main_font(weight), *FALLBACKS.values()))))


def words_in(line: str) -> list[str]:
    """Each with the spaces before it."""
    return _WORD.findall(line) + [" "] * line.endswith(" ")


def sizes_from(size: float) -> Iterator[float]:
    """Down to half."""
    smallest = _SMALLEST_SHARE * size
    while size > smallest:
        yield size
        size *= _SHRINKING_STEP
    yield smallest


class Fitted(NamedTuple):
    lines: list[str]
    size: float
    is_cut: bool


def wrapped(words: str, room: float, weight: int, *, splits_words: bool) -> Iterator[str]:
    for paragraph in words.split("\n"):
        line, used = "", 0.0
        for word in _WORD.findall(paragraph):
            for part in clusters(word) if splits_words and width(word.lstrip(), weight) > room else (word,):
                used += width(line[-1:] + part, weight) - width(line[-1:], weight)  # kerned with the letter before
                if line and used <= room:
                    line += part
                    continue
                if line:
                    yield line
                line, used = part.lstrip(), width(part.lstrip(), weight)
        yield line


def fit(words: str, across: float, down: float, size: float, weight: int) -> Fitted:
    """The largest size at which the words fit the box. At half of `size` they are cut short instead."""
    words, smallest = words[:MOST_LETTERS], _SMALLEST_SHARE * size
    while True:
        lines = list(wrapped(words, across / size, weight, splits_words=size <= smallest))
        most = int(down / (LINE_HEIGHT * size) + 1e-6)
        if len(lines) <= most and all(width(line, weight) * size <= across for line in lines):
            return Fitted(lines, size, len(words) == MOST_LETTERS)
        if size <= smallest:
            kept = lines[: max(1, most)]
            if kept == lines:
                return Fitted(lines, size, False)
            return Fitted([*kept[:-1], "".join(clusters(kept[-1])[:-2]) + "…"], size, True)
        size = max(smallest, size * _SHRINKING_STEP)
