"""Which font prints each letter, and which letters none can."""

import re
from collections.abc import Sequence
from html import escape, unescape
from itertools import groupby
from pathlib import Path
from typing import Final

import typst

from playbench.engine.errors import BadInputError
from playbench.kit import lettering
from playbench.kit.draw import Shape

MOST_FONT_BYTES: Final = 64 * 2**20
_TEXT: Final = re.compile(r"(<text [^>]*>)([^<]*)")
_BOX: Final = "\u25a1"


class Glyphs:
    """The bundled fonts, and after them a user's."""

    def __init__(self, own_fonts: Sequence[Path], folder: Path) -> None:
        """Copies of the user's fonts go into the folder, since Typst takes only whole folders."""
        self._fonts = {lettering.FAMILY: lettering.main_font(), **lettering.FALLBACKS}
        for at, font in enumerate(own_fonts):
            self._fonts.setdefault(_family_of(font, folder / f"font-{at}"), font)
        self.for_typst = typst.Fonts(False, False, [str(lettering.FONTS), str(folder)])
        self._families: dict[str, str | None] = {}

    @property
    def families(self) -> list[str]:
        return list(self._fonts)

    def _family(self, letter: str) -> str | None:
        if letter not in self._families:
            having = (name for name, font in self._fonts.items() if letter in lettering.advances(font))
            self._families[letter] = next(having, None) if letter >= " " else None
        return self._families[letter]

    def missing(self, words: str) -> list[str]:
        shown = (letter for letter in dict.fromkeys(words) if not (letter in "\n\t" or lettering.is_invisible(letter)))
        return [letter for letter in shown if not self._family(letter)]

    def missing_from(self, shape: Shape) -> list[str]:
        markup = shape.markup + "".join(stamp for _, stamp in sorted(shape.stamps))
        return self.missing("".join(unescape(words) for _, words in _TEXT.findall(markup)))

    def with_fonts_named(self, markup: str) -> str:
        """The renderer's own fallback loses letters in a line that has a ligature."""
        return _TEXT.sub(lambda found: found[1] + self._runs(found[2]), markup)

    def _runs(self, escaped: str) -> str:
        if escaped.isascii() and escaped.isprintable():
            return escaped
        letters: list[tuple[str | None, str]] = []
        for letter in unescape(escaped.replace("\n", " ").replace("\t", " ")):
            if lettering.is_invisible(letter):
                letters += [(letters[-1][0], letter)] if letters else []
            else:
                letters.append((family, letter) if (family := self._family(letter)) else (self._family(_BOX), _BOX))
        runs = ((name, "".join(letter for _, letter in run)) for name, run in groupby(letters, lambda pair: pair[0]))
        return "".join(f"""<tspan font-family="{escape(repr(name))}">{escape(words)}</tspan>""" for name, words in runs)


def _family_of(font: Path, folder: Path) -> str:
    if not font.is_file() or font.stat().st_size > MOST_FONT_BYTES:
        raise BadInputError(f"--font {font}: this must be a font file of up to {MOST_FONT_BYTES >> 20} MB.")
    folder.mkdir()
    (folder / "font.ttf").write_bytes(font.read_bytes())
    try:
        lettering.advances(font)
        return typst.Fonts(False, False, [str(folder)]).families()[0]
    except Exception as error:  # fontTools fails in many ways on a damaged file
        raise BadInputError(f"--font {font}: this is not a TrueType or OpenType font.") from error


def in_words(letters: Sequence[str]) -> str:
    named = (f"{letter if letter.isprintable() else ''} (U+{ord(letter):04X})".strip() for letter in letters[:6])
    return ", ".join(named) + f" and {len(letters) - 6} more" * (len(letters) > 6)
