"""Offers a seat's moves in the terminal, and works out which of them was typed."""

from collections.abc import Iterator, Sequence
from typing import Final

_WIDTH: Final = 100
_MOST_LISTED_AMOUNTS: Final = 20
_FEWEST_TO_FOLD: Final = 7


def _split(text: str) -> tuple[str, str]:
    """As "bid" and "3". A move that does not end in a number has no amount."""
    stem, _, last = text.rpartition(" ")
    return (stem, last) if stem and last.isdigit() else (text, "")


def _folded(texts: Sequence[str]) -> dict[str, list[str]]:
    """A label for each entry, and its moves. Many that differ only in their amount make one entry."""
    families: dict[str, list[str]] = {}
    for text in texts:
        families.setdefault(_split(text)[0], []).append(text)
    entries = {}
    for family in families.values():
        if len(family) >= _FEWEST_TO_FOLD:
            entries[f"{family[0]} to {_split(family[-1])[1]}"] = family
        else:
            entries |= {text: [text] for text in family}
    return entries


def _has_words_in_order(text: str, typed: str) -> bool:
    """A typed word may be cut short, but not a number."""
    words = iter(text.split())
    return all(
        any(word == part if part.isdigit() else word.startswith(part) for word in words) for part in typed.split()
    )


class Menu:
    def __init__(self, texts: Sequence[str]) -> None:
        self._texts = texts
        self._shortcuts: dict[str, list[str]] = {}
        self.lines: list[str] = []
        amounts = {text: amount for text in texts if (amount := _split(text)[1])}
        stems, others = {_split(text)[0] for text in amounts}, [text for text in texts if text not in amounts]
        # With moves like "bid 3", a number of the menu's own would be mistaken for the amount.
        if len(stems) == 1 and (not others or (len(others) == 1 and " " not in min(stems))):
            listed = list(amounts.values())
            offer = ", ".join(listed) if len(listed) <= _MOST_LISTED_AMOUNTS else f"{listed[0]} to {listed[-1]}"
            self.lines.append(", or ".join([f"{min(stems)} {offer}", *others]))
            self._shortcuts = {amount: [text] for text, amount in amounts.items()}
        else:
            self.lines += self._numbered()

    def _numbered(self) -> Iterator[str]:
        entries, example = [], ""
        for number, (label, family) in enumerate(_folded(self._texts).items(), start=1):
            entries.append(f"{number:>3}) {label}")
            self._shortcuts[str(number)] = family
            if len(family) > 1:
                self._shortcuts |= {f"{number} {_split(text)[1]}": [text] for text in family}
                middle = family[len(family) // 2]
                example = example or f'Add the amount: "{number} {_split(middle)[1]}" is {middle}.'
        width = max(map(len, entries)) + 2
        per_line = max(1, _WIDTH // width)
        for start in range(0, len(entries), per_line):
            yield "".join(entry.ljust(width) for entry in entries[start : start + per_line]).rstrip()
        if example:
            yield example

    def fitting(self, typed: str) -> list[str]:
        """The moves that could be meant, by the strictest reading that fits any."""
        if typed in self._texts:
            return [typed]
        if not typed or typed.replace(" ", "").isdigit():
            return self._shortcuts.get(typed, [])
        if typed.split()[-1].isdigit():
            return [text for text in self._texts if _has_words_in_order(text, typed)]
        unbroken = [text for text in self._texts if f" {typed}" in f" {text}"]
        return unbroken or [text for text in self._texts if _has_words_in_order(text, typed)]


def doubt(fitting: Sequence[str]) -> str:
    """What to say when no one move was meant."""
    return f"That could be: {', '.join(_folded(fitting))}." if fitting else "That is not one of the moves above."
