"""Matching the names that people type."""

import re
from collections.abc import Iterable
from difflib import get_close_matches


def plain_name(text: str) -> str:
    """The form in which names are compared: "To Hit" and "to-hit" are both to_hit."""
    return re.sub(r"[\s_-]+", "_", text.strip().casefold())


def suggestion(name: str, known: Iterable[str]) -> str:
    """A sentence to follow the news that a name is unknown: the nearest known name, or all of them."""
    names, typed = {option.lower(): option for option in known}, name.lower()
    nearest = get_close_matches(typed, names)
    nearest.sort(key=lambda close: sorted(close) != sorted(typed))  # swapped letters are the likeliest slip
    if nearest:
        return f"Did you mean {names[nearest[0]]!r}?"
    return f"Choose from: {', '.join(names.values())}." if names else "There are none."
