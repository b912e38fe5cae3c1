"""Turns a file into text, whichever way it was saved."""

import json
import re
import unicodedata
from collections.abc import Callable
from pathlib import Path

from playbench.errors import BadInputError

MOST_ACCENTS = 100
ZIP = b"PK\x03\x04"
_CODE_PAGES = ("cp1252", "cp850", "mac_roman", "cp1250", "cp1251", "cp1254", "shift_jis", "gbk")
_SAMPLE_BYTES = 100_000


def read_bytes(path: Path, most_bytes: int) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(most_bytes + 1)
    except OSError as error:
        raise BadInputError(f"Cannot read {path}: {error.strerror}.") from error
    if len(content) > most_bytes:
        raise BadInputError(f"{path} is larger than the limit of {most_bytes // 2**20} MB.")
    return content


def read_text(path: Path, most_bytes: int) -> str:
    return decode_text(read_bytes(path, most_bytes), str(path))


def decode_text(
    content: bytes, source: str, encoding: str | None = None, say: Callable[[str], None] | None = None
) -> str:
    """With plain line ends and no byte-order mark. An old code page is guessed only if there is a way to `say` so."""
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise BadInputError(f"{source} is an old or a locked workbook. Save it as XLSX, with no password.")
    if content.startswith(ZIP):
        raise BadInputError(f"{source} is a workbook or an archive, not text.")
    try:
        text = content.decode(encoding or json.detect_encoding(content))
    except UnicodeDecodeError as error:
        where = f"{source}, line {len(error.object[: error.start + 1].splitlines())}"
        if encoding or not say:
            raise BadInputError(f"{where}: this is not {encoding or 'UTF-8'} text. Save it as UTF-8.") from error
        text = _in_an_old_code_page(content, error.start, where, say)
    except (LookupError, ValueError) as error:
        raise BadInputError(f"Unknown encoding {encoding!r}. Try one of: {', '.join(_CODE_PAGES)}.") from error
    text = text.lstrip("\ufeff").rstrip("\x1a\x00").replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        raise BadInputError(f"{source} is not a text file.")
    return composed(text, source)


def composed(text: str, source: str) -> str:
    """With each letter and its accents as one. That takes the square of their number in time."""
    if len(text) > MOST_ACCENTS and not text.isascii():
        import regex

        if regex.search(rf"(?<!\p{{M}})\p{{M}}{{{MOST_ACCENTS + 1}}}", text):
            raise BadInputError(f"{source} has more than the limit of {MOST_ACCENTS} accents on one letter.")
    return unicodedata.normalize("NFC", text)


def _in_an_old_code_page(content: bytes, first: int, where: str, say: Callable[[str], None]) -> str:
    """A short list is often misjudged, so the guess is taken only if it is also the commonest code page."""
    import chardet

    if b"\0" in content:
        raise BadInputError(f"{where}: this is not a text file.")
    # Among many plain cells, a few accents would count for nothing.
    cells = re.split(rb"[\r\n\t,;]", content[max(0, first - _SAMPLE_BYTES) : first + _SAMPLE_BYTES])
    accented = b" %b " % b" ".join(cell for cell in cells if not cell.isascii())
    guess = chardet.detect(accented, include_encodings=_CODE_PAGES)["encoding"] or "ascii"
    words = b" ".join(word for word in accented.split() if not word.isascii())
    samples = {name: words.decode(name, "replace")[:50] for name in _CODE_PAGES}
    text = content.decode("cp1252", "replace")
    is_damaged = "\ufffd" in text or not words.decode("utf-8", "ignore").isascii()  # or partly in UTF-8
    if is_damaged or words.decode(guess, "replace") != words.decode("cp1252"):
        readings = "".join(f"\n  --encoding {name:10} {sample}" for name, sample in samples.items())
        raise BadInputError(
            f"{where}: this is not UTF-8. Save it as UTF-8, or add the option that reads right:{readings}"
        )
    say(f"{where}: this is not UTF-8, and is read as cp1252: {samples['cp1252']!r}. If that is wrong, add --encoding.")
    return text


def as_text(name: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{name}" if name.lstrip().startswith(("=", "+", "-", "@")) else name
