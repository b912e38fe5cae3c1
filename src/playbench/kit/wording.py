"""Words and numbers as players read them."""

import re
from collections.abc import Sequence


def capitalised(words: str) -> str:
    """With a capital first letter. Unlike `str.capitalize`, it leaves the other letters as they are."""
    return words[:1].upper() + words[1:]


def listed(items: Sequence[str], last: str = "and") -> str:
    """Such as "club, sling and bow", or with `last="or"`, "club, sling or bow"."""
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def per_cent(chance: float) -> str:
    """A chance from 0 to 1, such as "42%". Only the certain is 100%, and only the impossible 0%."""
    return f"{chance:.0%}" if chance in (0, 1) else f"{min(99, max(1, int(100 * chance + 0.5)))}%"


def plural(noun: str) -> str:
    """By the usual rules of English: cards, dishes, cities."""
    if noun.endswith("y") and noun[-2:-1] not in "aeiou":
        return f"{noun[:-1]}ies"
    return f"{noun}es" if noun.endswith(("s", "x", "ch", "sh")) else f"{noun}s"


def singular(noun: str) -> str:
    """The reverse of `plural`, for a word that looks like one."""
    return (
        re.sub(r"ies$", "y", noun)
        if noun.endswith("ies")
        else re.sub(r"(?<=ch|sh|ss)es$|(?<=x)es$|(?<![sui])s$", "", noun)
    )


def in_words(name: str) -> str:
    """A name in code as people read it: "in play" for `in_play`, and "action card" for `ActionCard`."""
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|_", " ", name).lower().strip()
