"""What people type. It is kept whole or refused, and never cut."""

import re
import unicodedata
from typing import Final

from playbench.errors import BadInputError

_CONTROLS: Final = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")
"""Control codes, and the marks that reverse the text around them."""
_SIGN: Final = re.compile(r"\U0001f3f4[\U000e0020-\U000e007e]+\U000e007f|.")
"""A flag such as Scotland's is spelt in invisible letters."""
_JOINERS: Final = "\u200c\u200d"
"""Invisible, but part of emoji and of some scripts."""


def _is_invisible(sign: str) -> bool:
    return unicodedata.category(sign[0]) == "Cf"


def plain_text(text: str, what: str, most: int) -> str:
    """With its lines and its spacing."""
    text = _CONTROLS.sub("", "\n".join(text.splitlines())).strip()
    if all(letter.isspace() or _is_invisible(letter) for letter in text):
        raise BadInputError(f"{what} must have 1 to {most:,} characters.")
    if len(text) > most:
        raise BadInputError(f"{what} must have 1 to {most:,} characters, and this has {len(text):,}.")
    return text


def plain_line(text: str, what: str, most: int) -> str:
    """For a name, which must not differ from another only in what cannot be seen."""
    signs = _SIGN.findall(" ".join(unicodedata.normalize("NFC", text).split()))
    return plain_text("".join(sign for sign in signs if sign in _JOINERS or not _is_invisible(sign)), what, most)
