"""Guesses which row of a card list is its header, and what each column is for."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Final

from playbench.errors import BadInputError
from playbench.kit.drawing.colours import colour_called
from playbench.kit.drawing.faces import LAYOUTS, THEMES
from playbench.kit.names import plain_name, suggestion
from playbench.sheets.cells import Grid, letters

MOST_TITLE_ROWS: Final = 50
_LONGEST_HEADER: Final = 200

_HEADERS: Final = {
    "title": "title name card titre nom carte titel karte titulo nombre carta titolo nome token tile label",
    "text": "text rules rules_text effect ability description body desc "
    "texte effet effekt beschreibung texto efecto descripcion testo effetto",
    "flavour": "flavour flavor flavour_text flavor_text quote lore",
    "quantity": "quantity qty count copies duplication duplicates number_of_copies no_of_copies how_many frequency "
    "freq multiplicity occurrences instances repeat repeats dupes quantite qte exemplaires anzahl menge haufigkeit "
    "cantidad copias frecuencia quantita copie aantal quantidade",
    "back": "back backs back_text back_image verso dos ruckseite reverso dorso",
    "image": "image img art artwork picture illustration image_file image_path image_url bild imagen immagine",
    "face": "face front face_image front_image recto",
    "type": "type kind category faction suit typ tipo",
    "cost": "cost price cout prix kosten coste costo",
    "icon": "icon symbol",
    "colour": "colour color couleur farbe colore",
    "layout": "layout",
    "theme": "theme",
    "template": "template",
    "details": "",
}
"""For each role, the headers that suggest it, the likeliest first."""
ROLES: Final = tuple(_HEADERS)
_ROLE_OF: Final = {
    header: (role, rank) for role, headers in _HEADERS.items() for rank, header in enumerate(headers.split())
}
_SEVERAL: Final = ("text", "cost", "details")
_ENDINGS: Final = {
    "text": "text",
    "description": "text",
    "effect": "text",
    "ability": "text",
    "name": "title",
    "type": "type",
}
_RUN_TOGETHER: Final = re.compile(r"^cost(?!um)|(?<=[a-z]{4})(cost|text|description|count)$")
_OF_CARDS: Final = frozenset(
    {"card", "cards", "deck", "of", "in", "per", "total", "print", "to", "the", "box", "set", "game"}
)
_MAY_COUNT: Final = frozenset(
    {"n", "x", "no", "nr", "num", "number", "amount", "amt", "nb", "times", "#", "total", "nombre"}
)
_FOR_THE_DESIGNER: Final = re.compile(r"(.*_)?(id|notes?|comments?|remarks?|todo)|#|unnamed.*|column_?\d+")
_MAYBE_QUANTITY: Final = re.compile(r".*(qty|quantity|copies|count|supply|stock).*")
_CODE: Final = re.compile(r"""\{\s*(["'].*|\w+\s*:.*|)\}|\[\s*([{"'].*|)\]|[\w.]+\(.*\);?""", re.DOTALL)
_IMAGE: Final = re.compile(r".*\.(png|jpe?g|gif|webp|bmp|tiff?|svg)|https?://\S+", re.IGNORECASE)
_CHOICES: Final[dict[str, Callable[[str], object]]] = {
    "icon": lambda cell: re.fullmatch(r"[a-z][a-z0-9 _-]*", cell),
    "colour": colour_called,
    "layout": LAYOUTS.__contains__,
    "theme": THEMES.__contains__,
    "template": lambda cell: cell.endswith(".svg"),
}
_NUMBER: Final = re.compile(r"[+-]?\d+([.,]\d+)?")


def names_an_image(cell: str) -> bool:
    return bool(_IMAGE.fullmatch(cell))


def _key(header: str) -> str:
    bare = "".join(
        letter for letter in unicodedata.normalize("NFD", header[:_LONGEST_HEADER]) if not unicodedata.combining(letter)
    )
    return plain_name(re.sub(r"\(.*?\)|[.:*?@]", "", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", bare))).strip("_")


def _role(header: str) -> tuple[str, int] | None:
    return _ROLE_OF.get(_key(header)) or _ROLE_OF.get(re.sub("^card_?", "", _key(header)))


def _implied_role(header: str) -> tuple[str, int] | None:
    """From some of its words, as in costGold, effectText and "Copies in deck". These rank after whole headers."""
    words = [word for word in _RUN_TOGETHER.sub(r"_\g<0>_", _key(header)).split("_") if word and not word.isdecimal()]
    roles = [_ROLE_OF.get(word, ("",))[0] for word in words]
    if "cost" in roles:
        return "cost", 99
    if "quantity" in roles and all(
        role == "quantity" or word in _OF_CARDS | _MAY_COUNT for word, role in zip(words, roles, strict=True)
    ):
        return "quantity", 99
    return (_ENDINGS[words[-1]], 99) if words and words[-1] in _ENDINGS else None


def role_of(header: str) -> str:
    """Empty if it suggests none."""
    return (_role(header) or _implied_role(header) or ("",))[0]


def in_words(header: str) -> str:
    return re.sub(r"(?<=[a-z])([A-Z])(?=[a-z])", lambda found: f" {found[1].lower()}", header.replace("_", " "))


def known_headers(grid: Grid) -> tuple[int, int]:
    """The most roles that one row names, and the first such row."""
    rows = list(grid.rows.items())[:MOST_TITLE_ROWS]
    width = usual_width(grid)[1]
    found = []
    for at, (number, cells) in enumerate(rows):
        roles = {role[0] for cell in cells if len(cell) < 40 and (role := _role(cell))}
        # One such word may be a card's own name, unless only a title or two lie above it.
        is_first = all(sum(map(bool, above)) < max(2, sum(map(bool, cells))) for _, above in rows[:at])
        is_wide = sum(map(bool, cells)) >= min(2, width) and (width > 1 or at < 3)
        is_header = len(roles) > 1 or (is_first and is_wide and not any(map(_is_data, cells)))
        found.append((len(roles) * is_header, -number))
    count, number = max(found, default=(0, 0))
    return count, -number


def usual_width(grid: Grid) -> tuple[float, int]:
    """The share of the rows that have the commonest number of cells, if that is several, and that number."""
    widths = Counter(len(cells) if not grid.name else sum(map(bool, cells)) for cells in grid.rows.values())
    width, rows = max(widths.items(), key=lambda pair: pair[::-1], default=(1, 0))
    has_several = width > 1 and any(sum(map(bool, cells)) > 1 for cells in grid.rows.values())
    return (rows / len(grid.rows), width) if has_several else (0, 1)


def _is_data(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell)) or names_an_image(cell)


def header_row(grid: Grid) -> int:
    """Its number, or 0 if there is none."""
    count, number = known_headers(grid)
    if count:
        return number
    wide = [(number, cells) for number, cells in grid.rows.items() if sum(map(bool, cells)) > 1]
    if not wide or any(map(_is_data, wide[0][1])):
        return 0
    return wide[0][0] if any(_is_data(cell) for _, cells in wide[1:] for cell in cells) else 0


@dataclass(frozen=True)
class Column:
    at: int
    header: str
    cells: Sequence[str]
    """Those that are not blank."""

    def __str__(self) -> str:
        return repr(self.header) if self.header else f"column {letters(self.at)}"

    @property
    def has_images(self) -> bool:
        return 2 * sum(map(names_an_image, self.cells)) > len(self.cells)

    @property
    def has_numbers(self) -> bool:
        return 2 * sum(bool(_NUMBER.fullmatch(cell)) for cell in self.cells) > len(self.cells)

    @property
    def usual_length(self) -> float:
        return sum(map(len, self.cells)) / max(1, len(self.cells))

    @property
    def may_be_quantity(self) -> bool:
        return self.has_numbers and (not self.header or bool(_MAYBE_QUANTITY.fullmatch(_key(self.header))))

    @property
    def is_probably_quantity(self) -> bool:
        """A column called Number counts copies, unless it counts up, as an index or a rank does."""
        words = set(_key(self.header).split("_"))
        is_named = words <= _MAY_COUNT | _OF_CARDS and bool(words & _MAY_COUNT or words >= {"in", "deck"})
        if not (is_named and self.cells and all(re.fullmatch(r"x?\d{1,2}x?", cell, re.ASCII) for cell in self.cells)):
            return False
        steps = [after - before for before, after in pairwise(int(cell.strip("x")) for cell in self.cells)]
        counts_up = 2 * steps.count(1) > len(steps) or (len(steps) > 2 and min(steps) > 0)
        return not counts_up or bool(words & {"amount", "amt", "times", "x", "of", "in"})

    @property
    def has_code(self) -> bool:
        """Such as JSON, for the designer's own program."""
        return 2 * sum(bool(_CODE.fullmatch(cell)) for cell in self.cells) > len(self.cells)

    @property
    def has_prose(self) -> bool:
        return self.usual_length > 24 and not self.has_images


def assign_roles(where: str, columns: Sequence[Column], chosen: Mapping[str, str]) -> dict[str, list[Column]]:
    """What is not `chosen` is guessed from the headers, and then from the cells."""
    roles = {role: _chosen(role, typed, columns) for role, typed in chosen.items()}
    has_header = any(column.header for column in columns)
    keys = {_key(column.header) for column in columns if column.cells and not column.has_numbers}

    def spare() -> list[Column]:
        taken = {column.at for group in roles.values() for column in group}
        named = (column for column in columns if column.header or not has_header)
        return [
            column
            for column in named
            if column.at not in taken
            and not (_FOR_THE_DESIGNER.fullmatch(_key(column.header)) or column.has_code)
            and f"{_key(column.header)}_text" not in keys  # it is then the code for that text
        ]

    for role in ROLES:
        guesses = ((_role(column.header) or _implied_role(column.header), column) for column in spare())
        ranked = [(found[1], column) for found, column in guesses if found and found[0] == role]
        fitting = [column for _, column in sorted(ranked, key=lambda pair: pair[0]) if _suits(role, column)]
        if role == "quantity":
            taken = {column.at for group in roles.values() for column in group}
            likely = [column for column in columns if column.at not in taken and column.is_probably_quantity]
            fitting = [one for one in fitting if _role(one.header)] or fitting or likely
        is_twice = len({_key(column.header) for column in fitting}) < len(fitting)
        if role not in roles and len(fitting) > 1 and (role == "quantity" or is_twice):
            options = " or ".join(f"{column} ({letters(column.at)})" for column in fitting)
            raise BadInputError(f"{where}: the {role} could be {options}. Say which, with --column {role}=LETTER.")
        if role not in roles and fitting:
            roles[role] = fitting if role in _SEVERAL else fitting[:1]
    if "image" not in roles:
        roles["image"] = [column for column in spare() if column.has_images][:1]
    if "title" not in roles:
        filled = [column for column in spare() if column.cells and not column.has_images]
        words = [column for column in filled if not column.has_numbers and column.usual_length < 60]
        roles["title"] = (words or ([] if roles.get("text") or roles.get("face") or roles["image"] else filled))[:1]
    if "text" not in chosen:
        roles["text"] = roles.get("text", []) + [column for column in spare() if column.has_prose]
    roles.setdefault("details", [column for column in spare() if column.cells and not column.has_images])
    return {role: roles[role] for role in ROLES if roles.get(role)}


def _suits(role: str, column: Column) -> bool:
    """A column called Face, Icon or Theme may well hold something that is meant to be read."""
    is_file = any("." in cell or "/" in cell for cell in column.cells)
    if role in _CHOICES:
        return 2 * sum(bool(_CHOICES[role](cell.lower())) for cell in column.cells) > len(column.cells)
    if role in ("text", "title") and not _role(column.header):
        return not column.has_numbers
    return role not in ("image", "face") or column.has_images or (role == "image" and is_file)


def _chosen(role: str, typed: str, columns: Sequence[Column]) -> list[Column]:
    if role not in ROLES:
        raise BadInputError(f"--column: Unknown role {role[:40]!r}. {suggestion(role, ROLES)}")
    by_name = {letters(column.at).lower(): column for column in columns}
    by_name |= {plain_name(column.header): column for column in reversed(columns) if column.header}
    if plain_name(typed) in ("", "none") and plain_name(typed) not in by_name:
        return []
    names = [typed] if plain_name(typed) in by_name or role not in _SEVERAL else typed.split(",")
    for name in names:
        if plain_name(name) not in by_name:
            hint = suggestion(name, (column.header or letters(column.at) for column in columns))
            raise BadInputError(f"--column {role}: Unknown column {name[:40]!r}. {hint}")
    return [by_name[plain_name(name)] for name in names]
