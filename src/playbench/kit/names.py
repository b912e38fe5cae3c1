"""Matching the names that people type."""

import re
from collections.abc import Iterable
from difflib import get_close_matches


def plain_name(text: str) -> str:
    """The form in which names are compared: "To Hit" and "to-hit" are both to_hit."""
    return re.sub(r"[\s_-]+", "_", text.strip().casefold())


def nearest(name: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    names, typed = {option.lower(): option for option in known}, name.lower()
    close = get_close_matches(typed, names, cutoff=cutoff)
    swapped = [option for option in get_close_matches(typed, names, n=9) if sorted(option) == sorted(typed)]
    return next((names[option] for option in (*swapped, *close)), None)  # swapped letters are the likeliest slip


def suggestion(name: str, known: Iterable[str]) -> str:
    """ "Did you mean ...?", or a list of the known names, for an error message."""
    names = list(dict.fromkeys(known))
    if meant := nearest(name, names):
        return f"Did you mean {meant!r}?"
    return f"Choose from: {', '.join(names)}." if names else "There are none."
