"""File names from users' text, safe on every system."""

import re
import unicodedata

_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")  # Windows keeps these names, whatever their extension


def slug(text: str) -> str:
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower()
    name = re.sub(r"[^a-z0-9]+", "-", plain)[:40].strip("-") or "piece"
    return f"{name}-1" if _DEVICE.fullmatch(name) else name
