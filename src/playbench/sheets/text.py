"""Turns a file into text, whichever way it was saved."""

import codecs
import unicodedata
from pathlib import Path

# UTF-32 comes first, since its mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


class UnreadableFileError(Exception):
    """The message names the file and the cause."""


def read_text(path: Path, most_bytes: int) -> str:
    """The file's text, with plain line ends and no byte-order mark."""
    try:
        with path.open("rb") as file:
            content = file.read(most_bytes + 1)
    except OSError as error:
        raise UnreadableFileError(f"Cannot read {path}: {error.strerror}.") from error
    if len(content) > most_bytes:
        raise UnreadableFileError(f"{path} is larger than the limit of {most_bytes // 2**20} MB.")
    return decode_text(content, str(path))


def decode_text(content: bytes, source: str) -> str:
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise UnreadableFileError(f"{source} is a workbook or an archive, not text. Save a table as CSV.")
    try:
        text = content.decode(_encoding(content))
    except UnicodeDecodeError as error:
        # Old code pages cannot be told apart reliably, and a wrong guess would change names in silence.
        line = content.count(b"\n", 0, error.start) + 1
        raise UnreadableFileError(f"{source}, line {line}: this is not UTF-8 text. Save it as UTF-8.") from error
    text = text.lstrip("\ufeff").rstrip("\x1a\x00").replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text)


def _encoding(content: bytes) -> str:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return encoding
    if b"\0" in content[:2]:
        return "utf-16-be" if content[0] == 0 else "utf-16-le"
    return "utf-8"
