"""The icon of each role, animal, good, card and character, and the names of the tracks."""

from typing import Final

ROLE_ICONS: Final = ("caveman", "basket")
TRACK_NAMES: Final = ("Hunt", "Gather")


_ICONS: Final = {
    "bird": "sparrow", "squirrel": "squirrel", "rabbit": "rabbit", "deer": "deer", "boar": "boar",
    "wolf": "wolf-head", "bear": "bear-head", "meat": "meat", "hide": "animal-hide", "nuts": "acorn",
    "herbs": "herbs-bundle", "berries": "raspberry", "club": "wood-club", "sling": "sling", "spear": "stone-spear",
    "arrow": "arrow-cluster", "atlatl": "thrown-spear", "bow": "high-shot", "pouch": "pouch-with-beads",
    "bare hands": "fist", "boots": "fur-boot", "small game": "rabbit", "large game": "deer",
    "mushrooms": "spotted-mushroom", "equipment": "stone-axe",
    "the keen-eyed": "archer", "the strong": "biceps", "the tracker": "paw-print", "the skinner": "bone-knife",
    "the weaver": "basket", "the scout": "footprint", "the haggler": "scales", "the fearless": "wolf-howl",
}  # fmt: skip


def icon_for(name: str, otherwise: str) -> str:
    """A row that a designer has added or renamed gets a general icon."""
    return _ICONS.get(name.casefold(), otherwise)
