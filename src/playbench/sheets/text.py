"""Turns a file into text, whichever way it was saved."""

import codecs
import re
import unicodedata
from collections.abc import Callable
from functools import cache
from pathlib import Path

# UTF-32 comes first, since its mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
MOST_ACCENTS = 100
ZIP = b"PK\x03\x04"
_CODE_PAGES = ("cp1252", "cp850", "mac_roman", "cp1250", "cp1251", "shift_jis", "gbk")
_ODD_IN_WESTERN_TEXT = re.compile(
    r"[^\x00-\x7f\xa0\xc0-\xffœ£€°½«»¡¿©·\u2018\u2019“”\u2013—…]"  # a rare sign
    r"|[^\x00-\x7f\xa0]{3}|Ã[^A-Z]"  # another alphabet, or damaged UTF-8
    r"|[a-z][\xc0-\xd6\xd8-\xde]"  # a capital inside a word
    r"|[a-zA-Z][£€½«»¡¿©“”\u2013—…][a-z]|(?<!\w)…(?!\w)"  # a sign where a letter would be
)


class UnreadableFileError(Exception):
    """The message names the file and the cause."""


def read_bytes(path: Path, most_bytes: int) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(most_bytes + 1)
    except OSError as error:
        raise UnreadableFileError(f"Cannot read {path}: {error.strerror}.") from error
    if len(content) > most_bytes:
        raise UnreadableFileError(f"{path} is larger than the limit of {most_bytes // 2**20} MB.")
    return content


def read_text(path: Path, most_bytes: int) -> str:
    return decode_text(read_bytes(path, most_bytes), str(path))


def decode_text(
    content: bytes, source: str, encoding: str | None = None, say: Callable[[str], None] | None = None
) -> str:
    """With plain line ends and no byte-order mark. An old code page is guessed only if there is a way to `say` so."""
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise UnreadableFileError(f"{source} is an old or a locked workbook. Save it as XLSX, with no password.")
    if content.startswith(ZIP):
        raise UnreadableFileError(f"{source} is a workbook or an archive, not text.")
    try:
        text = content.decode(encoding or _encoding(content))
    except UnicodeDecodeError as error:
        where = f"{source}, line {len(content[: error.start + 1].splitlines())}"
        if encoding or not say:
            raise UnreadableFileError(f"{where}: this is not {encoding or 'UTF-8'} text. Save it as UTF-8.") from error
        text = _in_an_old_code_page(content, error.start, where, say)
    except (LookupError, ValueError) as error:
        raise UnreadableFileError(f"Unknown encoding {encoding!r}. Try one of: {', '.join(_CODE_PAGES)}.") from error
    text = text.lstrip("\ufeff").rstrip("\x1a\x00").replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        raise UnreadableFileError(f"{source} is not a text file.")
    return composed(text, source)


def composed(text: str, source: str) -> str:
    """With each letter and its accents as one. That takes the square of their number in time."""
    if len(text) > MOST_ACCENTS and not text.isascii() and _heap_of_accents().search(text):
        raise UnreadableFileError(f"{source} has more than the limit of {MOST_ACCENTS} accents on one letter.")
    return unicodedata.normalize("NFC", text)


@cache
def _heap_of_accents() -> re.Pattern[str]:
    marks = "".join(letter for letter in map(chr, range(0x10000)) if unicodedata.category(letter) in ("Mn", "Mc"))
    accent = f"[{marks}\U00010100-\U0001efff]"  # the rare scripts as one range, which is far quicker to search
    return re.compile(f"(?<!{accent}){accent}{{{MOST_ACCENTS + 1}}}")


def _in_an_old_code_page(content: bytes, first: int, where: str, say: Callable[[str], None]) -> str:
    """Code pages cannot be told apart reliably. So the commonest is tried, and only if nothing in it looks odd."""

    def sample(code_page: str) -> str:
        return " ".join(content[max(0, first - 12) : first + 14].decode(code_page, "replace").split())

    text = content.decode("cp1252", "replace")
    if "\0" in text:
        raise UnreadableFileError(f"{where}: this is not a text file.")
    if _ODD_IN_WESTERN_TEXT.search(text):
        readings = "".join(f"\n  --encoding {name:10} {sample(name)}" for name in _CODE_PAGES)
        raise UnreadableFileError(
            f"{where}: this is not UTF-8. Save it as UTF-8, or add the option that reads right:{readings}"
        )
    say(f"{where}: this is not UTF-8, and is read as cp1252: {sample('cp1252')!r}. If that is wrong, add --encoding.")
    return text


def as_text(name: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{name}" if name.lstrip().startswith(("=", "+", "-", "@")) else name


def _encoding(content: bytes) -> str:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return encoding
    if b"\0" in content[:2]:
        return "utf-16-be" if content[0] == 0 else "utf-16-le"
    return "utf-8"
