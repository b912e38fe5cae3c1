"""Which font prints each letter, and which letters none can."""

import re
from collections.abc import Iterator, Sequence
from html import escape, unescape
from pathlib import Path
from typing import Final

import typst

from playbench.errors import BadInputError
from playbench.kit.draw import Shape, markup_of
from playbench.kit.drawing import lettering
from playbench.kit.drawing.letters import FONTS, Sign, codes_in, direction, joined, signs

MOST_FONT_BYTES: Final = 64 * 2**20
_TEXT: Final = re.compile(r"(<text [^>]*>)([^<]*)")
_ATTRIBUTE: Final = re.compile(r' ([\w-]+)="([^"]*)"')
_ANCHOR: Final = re.compile(r' text-anchor="[^"]*"')
_LEFTWARD: Final = re.compile(r"\A[ND]*R[RND]*\Z|R(?:[RND]*[RD])?")
_BOX: Final = "\u25a1"
_LEFT_TO_RIGHT_MARK: Final = "\u200e"
_RIGHT_TO_LEFT_MARK: Final = "\u200f"


class Glyphs:
    """The bundled fonts, and after them a user's."""

    def __init__(self, own_fonts: Sequence[Path], folder: Path) -> None:
        """Copies of the user's fonts go into the folder, since Typst takes only whole folders."""
        self._fonts = {lettering.FAMILY: lettering.main_font(), **lettering.FALLBACKS}
        for at, font in enumerate(own_fonts):
            self._fonts.setdefault(_family_of(font, folder / f"font-{at}"), font)
        self.folders = [str(FONTS), str(folder)]
        self.for_typst = typst.Fonts(False, False, self.folders)

    @property
    def families(self) -> list[str]:
        return list(self._fonts)

    def _signs(self, words: str, weight: int = 400) -> Iterator[Sign]:
        fonts = self._fonts | {lettering.FAMILY: lettering.main_font(weight)}
        return signs(words.replace("\n", " ").replace("\t", " "), list(fonts.values()))

    def _drawn(self, words: str, weight: int = 400) -> list[Sign]:
        """With a box for each sign that no font has."""
        (box,) = self._signs(_BOX)
        return [
            sign if sign.font else box._replace(before=sign.before, after=sign.after)
            for sign in self._signs(words, weight)
        ]

    def _family(self, sign: Sign) -> str:
        return next((name for name, font in self._fonts.items() if font == sign.font), lettering.FAMILY)

    def missing(self, words: str) -> list[str]:
        return [sign.letters for sign in self._signs(" ".join(dict.fromkeys(words))) if not sign.font]

    def missing_from(self, shape: Shape) -> list[str]:
        markup = shape.markup + markup_of(shape.stamps)
        return self.missing("".join(unescape(words) for _, words in _TEXT.findall(markup)))

    def runs(self, words: str) -> list[dict[str, object]]:
        """For a document, whose typesetter puts them in order."""
        return [run._asdict() | {"font": self._family(run)} for run in joined(self._drawn(words))]

    def with_fonts_named(self, markup: str) -> str:
        """The renderer loses signs, or crashes, if it shapes one line with several fonts. So each run is set alone."""
        return _TEXT.sub(lambda found: found[0] if is_plain(found[2]) else self._line(found[1], found[2]), markup)

    def _line(self, tag: str, escaped: str) -> str:
        style = dict(_ATTRIBUTE.findall(tag))
        weight = style.get("font-weight", "")
        words = re.sub("[ \n\t]+", " ", unescape(escaped)).strip(" ")
        runs = list(_left_to_right(self._drawn(words, int(weight) if weight.isdecimal() else 400)))
        gap = 0.0
        if len(runs) > 1 or any(run.after for run in runs):
            gap = -{"middle": 0.5, "end": 1}.get(style.get("text-anchor", ""), 0) * sum(run.width for run in runs)
            tag = _ANCHOR.sub("", tag).removesuffix(">") + ' text-anchor="start">'
        spans = []
        for run in runs:
            # With a y of its own it is shaped apart, and with no x it starts where the last one ended.
            place = f'y="{style.get("y", 0)}" dx="{gap + run.before:.4f}em"'
            spans.append(
                f'<tspan {place} font-family="{escape(repr(self._family(run)))}">{escape(run.letters)}</tspan>'
            )
            gap = run.after
        return tag + "".join(spans)


def is_plain(words: str) -> bool:
    return words.isascii() and words.isprintable()


def _left_to_right(each: Sequence[Sign]) -> Iterator[Sign]:
    """The renderer orders the letters within a run, but not the runs of Hebrew or Arabic and what lies among them."""
    done = 0
    for stretch in _LEFTWARD.finditer("".join(direction(sign.letters) for sign in each)):
        yield from joined(each[done : stretch.start()])
        script, groups = each[stretch.start() + stretch[0].index("R")].font, list[list[Sign]]()
        for sign in each[stretch.start() : stretch.end()]:
            if groups and (sign.before < 0 or sign.font == groups[-1][-1].font == script):
                groups[-1].append(sign)
            else:
                groups.append([sign])
        for run in (run for group in reversed(groups) for run in joined(group)):
            # A run is placed by its first letter, so that must be at its left.
            marked = f"{_LEFT_TO_RIGHT_MARK}{_RIGHT_TO_LEFT_MARK}{run.letters}{_RIGHT_TO_LEFT_MARK}"
            yield run._replace(letters=marked) if run.font == script else run
        done = stretch.end()
    yield from joined(each[done:])


def _family_of(font: Path, folder: Path) -> str:
    if not font.is_file() or font.stat().st_size > MOST_FONT_BYTES:
        raise BadInputError(f"--font {font}: this must be a font file of up to {MOST_FONT_BYTES >> 20} MB.")
    folder.mkdir()
    (folder / "font.ttf").write_bytes(font.read_bytes())
    if not (codes_in(font) and (families := typst.Fonts(False, False, [str(folder)]).families())):
        raise BadInputError(f"--font {font}: this is not a TrueType or OpenType font.")
    return families[0]


def in_words(letters: Sequence[str]) -> str:
    named = (f"{letter if letter.isprintable() else ''} (U+{ord(letter):04X})".strip() for letter in letters[:6])
    return ", ".join(named) + f" and {len(letters) - 6} more" * (len(letters) > 6)
