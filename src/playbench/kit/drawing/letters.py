"""Splits text into the signs that a reader sees, and gives each a font. An emoji may be many letters."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Final, NamedTuple

FONTS: Final = Path(__file__).parent / "fonts"
EMOJI: Final = FONTS / "NotoEmoji-Regular.ttf"
SYMBOLS: Final = FONTS / "NotoSansSymbols-Regular.ttf"

_AS_EMOJI: Final = "\ufe0f"
_JOINER: Final = "\u200d"
_FLAG: Final = "[\U0001f1e6-\U0001f1ff]{2}"
_PICTURE: Final = "[\u2190-\u2bff\U0001f000-\U0001faff]"
_SKIN: Final = "[\U0001f3fb-\U0001f3ff]"
_PART: Final = f"{_PICTURE}{_AS_EMOJI}?{_SKIN}?"
_BASE: Final = re.compile(f"{_FLAG}|{_PART}(?:{_JOINER}{_PART})*|.", re.DOTALL)
_WANTS_EMOJI: Final = re.compile(f"{_AS_EMOJI}|\u20e3|{_FLAG}|{_PICTURE}(?:{_JOINER}|{_SKIN})")
_FRAMES: Final = {"\u20dd": 1.4, "\u20de": 1.4, "\u20df": 1.9, "\u20e0": 1.4, "\u20e2": 2.2, "\u20e3": 1, "\u20e4": 2}
"""The marks that enclose a sign, and the room that each needs. Their font draws them around a point."""
_APART: Final = 0.01


class Sign(NamedTuple):
    """Lengths are shares of the font's size."""

    letters: str
    font: Path | None
    """None if no font has it."""
    advance: float
    before: float = 0
    after: float = 0

    @property
    def width(self) -> float:
        return self.before + self.advance + self.after


@cache
def advances(font: Path) -> Mapping[str, float]:
    """The width of each letter that a font has, as a share of its size."""
    from fontTools.ttLib import TTFont

    with TTFont(font, lazy=True, fontNumber=0) as opened:
        widths, unit = opened["hmtx"], opened["head"].unitsPerEm
        cmap = opened.getBestCmap().items()
        return {chr(code): widths[glyph][0] / unit for code, glyph in cmap if code >= ord(" ")}


@cache
def _joined_emoji() -> frozenset[str]:
    """The sequences that are drawn as one picture, without their joiners. Any other is drawn as its parts."""
    from fontTools.ttLib import TTFont

    with TTFont(EMOJI) as font:
        letters = {glyph: chr(code) for code, glyph in font.getBestCmap().items()}
        tables = (table for lookup in font["GSUB"].table.LookupList.Lookup for table in lookup.SubTable)
        return frozenset(
            "".join(letters.get(glyph, "") for glyph in (first, *ligature.Component)).replace(_JOINER, "")
            for table in tables
            for first, ligatures in getattr(table, "ligatures", {}).items()
            for ligature in ligatures
        )


def is_invisible(letter: str) -> bool:
    """Joiners, direction marks and variation selectors only steer their neighbours."""
    return unicodedata.category(letter) == "Cf" or "\ufe00" <= letter <= "\ufe0f"


def direction(letters: str) -> str:
    """L for left to right, R for right to left, D for a digit, and N for what follows its neighbours."""
    return {"L": "L", "R": "R", "AL": "R", "EN": "D", "AN": "D"}.get(unicodedata.bidirectional(letters[0]), "N")


def clusters(words: str) -> list[str]:
    """Each letter or emoji, with the marks that belong to it. They must never be parted."""
    found: list[str] = []
    for part in _BASE.findall(words):
        is_attached = is_invisible(part[0]) or unicodedata.category(part[0]).startswith("M")
        if is_attached and found and not found[-1].isspace():
            found[-1] += part
        else:
            found.append(part)
    return found


def signs(words: str, fonts: Sequence[Path]) -> Iterator[Sign]:
    """Each in the first font that has all of it. Spaces and digits go with any Hebrew or Arabic."""
    leftward = next((font for letter in words if direction(letter) == "R" and (font := _font_for(letter, fonts))), None)
    for cluster in clusters(words):
        preferred = [EMOJI] if _WANTS_EMOJI.search(cluster) else []
        if leftward and direction(cluster) != "L":
            preferred.append(leftward)
        if not all(map(is_invisible, cluster)):
            yield from _signs_of(cluster, [*preferred, *fonts])


def _font_for(letters: str, fonts: Sequence[Path]) -> Path | None:
    shown = [letter for letter in letters if not is_invisible(letter)]
    return next((font for font in fonts if all(letter in advances(font) for letter in shown)), None)


def _signs_of(cluster: str, fonts: Sequence[Path]) -> list[Sign]:
    cluster = cluster.replace(_AS_EMOJI, "")  # it has chosen the font, and would garble the text of a PDF
    if len(cluster) > 1 and fonts[0] == EMOJI and cluster.replace(_JOINER, "") in _joined_emoji():
        return [Sign(cluster, EMOJI, advances(EMOJI)[cluster[0]])]
    if frames := "".join(letter for letter in cluster if letter in _FRAMES):
        bare = "".join(letter for letter in cluster if letter not in _FRAMES)
        inside = _signs_of(bare, fonts[fonts[0] == EMOJI and bare[:1].isascii() :]) if bare else []
        return _framed(inside, frames)
    shown = [letter for letter in cluster if not is_invisible(letter)]
    if len(shown) > 1 and fonts[0] == EMOJI:  # with no picture of its own: in one run, its parts would overlap
        return [sign._replace(after=_APART) for letter in shown for sign in _signs_of(letter, fonts)]
    if font := _font_for(cluster, fonts):
        return [Sign(cluster, font, sum(advances(font)[letter] for letter in shown))]
    if len(cluster) == 1:
        return [Sign(cluster, None, 1)]
    return [sign for letter in shown for sign in _signs_of(letter, fonts)]


def _framed(inside: list[Sign], frames: str) -> list[Sign]:
    filled = sum(sign.width for sign in inside)
    room = max(filled, *map(_FRAMES.__getitem__, frames))
    if not inside:
        return [Sign(frames, SYMBOLS, 0, room / 2, room / 2)]
    first = inside[0]._replace(before=(room - filled) / 2)
    return [first, *inside[1:], Sign(frames, SYMBOLS, 0, -filled / 2, room / 2)]
