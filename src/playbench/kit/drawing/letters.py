"""Splits text into the signs that a reader sees, and gives each a font. An emoji may be many letters."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Final, NamedTuple

FONTS: Final = Path(__file__).parent / "fonts"
EMOJI: Final = FONTS / "NotoEmoji-Regular.ttf"
SYMBOLS: Final = FONTS / "NotoSansSymbols-Regular.ttf"

_AS_EMOJI: Final = "\ufe0f"
_WANTS_EMOJI: Final = re.compile(
    f"[{_AS_EMOJI}\u20e3]|[\U0001f1e6-\U0001f1ff]{{2}}"  # a key, or a flag
    "|[\u2190-\u2bff\U0001f000-\U0001faff][\u200d\U0001f3fb-\U0001f3ff]"  # a picture with a joiner, or a skin
)
_FRAMES: Final = {"\u20dd": 1.4, "\u20de": 1.4, "\u20df": 1.9, "\u20e0": 1.4, "\u20e2": 2.2, "\u20e3": 1, "\u20e4": 2}
"""The marks that enclose a sign, and the room that each needs. Their font draws them around a point."""
_APART: Final = 0.01


class Sign(NamedTuple):
    """Lengths are shares of the font's size."""

    letters: str
    font: Path | None
    """None if no font has it."""
    before: float = 0
    after: float = 0

    @property
    def width(self) -> float:
        return self.before + (sum(_advances(self.letters, self.font)) if self.font else 1) + self.after


@cache
def _opened(font: Path) -> Any:
    import uharfbuzz

    return uharfbuzz.Font(uharfbuzz.Face(font.read_bytes()))


@cache
def codes_in(font: Path) -> frozenset[int]:
    return frozenset(code for code in _opened(font).face.unicodes if code >= ord(" "))


@lru_cache(maxsize=2**12)
def _advances(letters: str, font: Path) -> tuple[float, ...]:
    """The width of each glyph that the letters are drawn with, kerned and joined."""
    import uharfbuzz

    line = uharfbuzz.Buffer()
    line.add_codepoints([*map(ord, letters)])
    line.guess_segment_properties()
    line.flags = uharfbuzz.BufferFlags.REMOVE_DEFAULT_IGNORABLES
    uharfbuzz.shape(_opened(font), line)
    return tuple(glyph.x_advance / _opened(font).face.upem for glyph in line.glyph_positions or ())


def is_invisible(letter: str) -> bool:
    """Joiners, direction marks and variation selectors only steer their neighbours."""
    return unicodedata.category(letter) == "Cf" or "\ufe00" <= letter <= "\ufe0f"


def direction(letters: str) -> str:
    """L for left to right, R for right to left, D for a digit, and N for what follows its neighbours."""
    return {"L": "L", "R": "R", "AL": "R", "EN": "D", "AN": "D"}.get(unicodedata.bidirectional(letters[0]), "N")


def clusters(words: str) -> list[str]:
    """Each letter or emoji, with the marks that belong to it. They must never be parted."""
    import regex

    return regex.findall(r"\s|\X[\p{Cf}\p{M}]*", words)


def signs(words: str, fonts: Sequence[Path]) -> Iterator[Sign]:
    """Each in the first font that has all of it. Spaces and digits go with any Hebrew or Arabic."""
    leftward = next((font for letter in words if direction(letter) == "R" and (font := _font_for(letter, fonts))), None)
    for cluster in clusters(words):
        preferred = [EMOJI] if _WANTS_EMOJI.search(cluster) else []
        if leftward and direction(cluster) != "L":
            preferred.append(leftward)
        if not all(map(is_invisible, cluster)):
            yield from _signs_of(cluster, [*preferred, *fonts])


def joined(each: Iterable[Sign]) -> list[Sign]:
    """As runs in one font."""
    runs: list[Sign] = []
    for sign in each:
        if runs and sign.font and (last := runs[-1]).font == sign.font and not (last.after or sign.before):
            runs[-1] = Sign(last.letters + sign.letters, sign.font, last.before, sign.after)
        else:
            runs.append(sign)
    return runs


def _font_for(letters: str, fonts: Sequence[Path]) -> Path | None:
    shown = [letter for letter in letters if not is_invisible(letter)]
    return next((font for font in fonts if all(ord(letter) in codes_in(font) for letter in shown)), None)


def _signs_of(cluster: str, fonts: Sequence[Path]) -> list[Sign]:
    cluster = cluster.replace(_AS_EMOJI, "")  # it has chosen the font, and would garble the text of a PDF
    if fonts[0] == EMOJI and _font_for(cluster, [EMOJI]) and len(cluster) > len(_advances(cluster, EMOJI)) == 1:
        return [Sign(cluster, EMOJI)]
    if frames := "".join(letter for letter in cluster if letter in _FRAMES):
        bare = "".join(letter for letter in cluster if letter not in _FRAMES)
        inside = _signs_of(bare, fonts[fonts[0] == EMOJI and bare[:1].isascii() :]) if bare else []
        return _framed(inside, frames)
    shown = [letter for letter in cluster if not is_invisible(letter)]
    if len(shown) > 1 and fonts[0] == EMOJI:  # with no picture of its own: in one run, its parts would overlap
        return [sign._replace(after=_APART) for letter in shown for sign in _signs_of(letter, fonts)]
    if font := _font_for(cluster, fonts):
        return [Sign(cluster, font)]
    if len(cluster) == 1:
        return [Sign(cluster, None)]
    return [sign for letter in shown for sign in _signs_of(letter, fonts)]


def _framed(inside: list[Sign], frames: str) -> list[Sign]:
    filled = sum(sign.width for sign in inside)
    room = max(filled, *map(_FRAMES.__getitem__, frames))
    if not inside:
        return [Sign(frames, SYMBOLS, room / 2, room / 2)]
    first = inside[0]._replace(before=(room - filled) / 2)
    return [first, *inside[1:], Sign(frames, SYMBOLS, -filled / 2, room / 2)]
