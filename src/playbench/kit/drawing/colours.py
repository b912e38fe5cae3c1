"""Colours for things that have only a name. White text is readable on each."""

import re
from collections.abc import Iterable
from typing import Final

SLATE: Final = "#3d5266"
DARK: Final = "#22262b"
GOLD: Final = "#f6cf5b"
_PALETTE: Final = (
    "#1f6aa5", "#a8501a", "#3b7a3a", "#7a4aa8", "#b0324a", "#147a78",
    "#8a6a12", "#4b56b5", "#a2407f", "#566b1c", "#6b5444", "#52616e",
)  # fmt: skip
_MEANINGS: Final = {
    "#b3302a": "red fire fires flame heart hearts diamond diamonds attack blood life health danger",
    "#1f66b0": "blue water sea ocean river lake wave waves action",
    "#357a38": "green forest grass meadow nature plant victory leaf",
    "#96700a": "yellow gold treasure coin coins money sand desert wheat grain sun food",
    "#b85a12": "orange clay brick",
    "#7444a6": "purple violet magic mana spell curse",
    "#b23a7c": "pink",
    "#75502e": "brown wood earth mud",
    "#6b7020": "reed reeds swamp marsh",
    "#5d6873": "grey gray white stone rock mountain iron silver",
    "#2a2d34": "black spade spades club clubs dark shadow",
}
_BY_WORD: Final = {word: colour for colour, words in _MEANINGS.items() for word in words.split()}


def colour_called(name: str) -> str:
    """From #c33, #cc3333, or a word such as red or water. Empty for anything else."""
    name = name.strip().lower()
    if found := re.fullmatch(r"#([0-9a-f]{3})|#?([0-9a-f]{6})", name):
        return "#" + (found[2] or "".join(2 * digit for digit in found[1]))
    return _BY_WORD.get(name, "")


def colours_for(names: Iterable[str]) -> dict[str, str]:
    """The natural one where there is one, and otherwise one that is not yet near any other."""
    chosen = {name: _BY_WORD.get(name.strip().lower(), "") for name in names}
    for at, name in enumerate(name for name, colour in list(chosen.items()) if not colour):
        free = (one for one in _PALETTE if all(_apart(one, other) > 60 for other in chosen.values() if other))
        chosen[name] = next(free, _PALETTE[at % len(_PALETTE)])
    return chosen


def _channels(colour: str) -> bytes:
    return bytes.fromhex(colour_called(colour)[1:])


def _apart(one: str, other: str) -> int:
    return sum(abs(a - b) for a, b in zip(_channels(one), _channels(other), strict=True))


def blend(colour: str, other: str, share: float) -> str:
    """A colour, with a share from 0 to 1 of another mixed in."""
    pairs = zip(_channels(colour), _channels(other), strict=True)
    return "#" + bytes(round(a + share * (b - a)) for a, b in pairs).hex()


def ink_on(colour: str) -> str:
    red, green, blue = _channels(colour)
    return DARK if 0.3 * red + 0.59 * green + 0.11 * blue > 150 else "#ffffff"
