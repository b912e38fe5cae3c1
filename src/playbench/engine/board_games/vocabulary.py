"""Reads cells such as "draw 2; 1 point for each Farm", in the words that a game declares."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Final

from playbench.kit.names import nearest, suggestion
from playbench.kit.state.settings import BadCell, Clause, Row, Settings, row_class_of
from playbench.kit.state.words import POINTS, Counting, InWords
from playbench.kit.wording import singular

MOST_CLAUSES: Final = 12
LONGEST_CELL: Final = 600
LARGEST_AMOUNT: Final = 99
BLANKS: Final = ("n", "kind", "goods")

_NUMBERS: Final = {"a": 1, "an": 1} | {
    word: number
    for number, word in enumerate(("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"), 1)
}
_IRREGULAR: Final = {"dice": "die", "pies": "pie", "wolves": "wolf", "elves": "elf", "men": "man", "mice": "mouse"}
_PATTERNS: Final = {"{n}": r"(?P<n>-?\d{1,9})(?: card)?", "{kind}": "(?P<kind>.+)", "{goods}": "(?P<goods>.+)"}
_CONDITION: Final = r"if you have (?:(?P<most>the most)|(?P<least>\d{1,9})(?: or more)?)? ?(?P<needed>[^,:]+)"
_CONDITIONS: Final = (re.compile(f"{_CONDITION} ?[,:] ?(?P<rest>.+)"), re.compile(f"(?P<rest>.+?),? {_CONDITION}"))
_COUNTED: Final = re.compile(
    r"(?P<rest>.+?) (?:for (?:each|every)|per) (?P<way>different |set of |\d{1,9} )?(?P<kinds>.+)"
)
_JOINING: Final = ("for", "each", "every", "if", "you", "have", "most", "different")


class _MistakeError(Exception):
    pass


def _stem(word: str) -> str:
    """The same for one and for many: cherry and cherries, pie and pies, potato and potatoes."""
    word = _IRREGULAR.get(word, word)
    return (
        re.sub(r"(?<=\w\w)(ies|ie|y)$", "y", word)
        if word.endswith(("ies", "ie", "y"))
        else re.sub("(?<=o)e$", "", singular(word))
    )


def _plain(words: str) -> str:
    """The form in which words are compared: "Draw two Cards" is "draw 2 card"."""
    parts = re.findall(
        r"\{\w+\}|-?\d+|[^\W\d][\w'\u2019-]*|[,:]", words.casefold().replace("\u2212", "-").replace("_", " ")
    )
    return " ".join(str(_NUMBERS.get(part) or _stem(part)) for part in parts).replace(" ,", ",")


def _with_blanks(text: str, number: str) -> str:
    return re.sub(r"\{(\w+)\}", lambda blank: blank[1].upper(), text.replace("{n}", number))


def word_columns(row_class: type[Row]) -> list[str]:
    return [name for name, field in row_class.model_fields.items() if InWords in field.metadata]


class Vocabulary:
    def __init__(self, words: Sequence[str], goods: Iterable[str]) -> None:
        self.words, self._goods = words, {_plain(name): name for name in goods}
        self._patterns = [
            (number, re.compile(" ".join(_PATTERNS.get(part, re.escape(part)) for part in _plain(text).split())))
            for number, text in ((POINTS, "{n} points"), (POINTS, "score {n} points"), *enumerate(words))
        ]

    @property
    def guide(self) -> str:
        words = "; ".join(_with_blanks(text, "N") for text in (*self.words, "{n} points"))
        return f"Any of these: {words}. Each may end in “for each CARD” or “if you have N CARDS”."

    def read(self, settings: Settings) -> Iterator[BadCell]:
        """It gives each row its clauses, and yields what it cannot read."""
        fields = type(settings).model_fields.items()
        classes = {name: row_class for name, one in fields if (row_class := row_class_of(one.annotation))}
        worded = {name: columns for name, row_class in classes.items() if (columns := word_columns(row_class))}
        if not worded:
            return
        kinds = {_plain(kind): kind for name in classes for row in getattr(settings, name) for kind in row._kinds}
        for table, columns in worded.items():
            for at, row in enumerate(getattr(settings, table)):
                clauses: list[Clause] = []
                for column in columns:
                    try:
                        clauses += self._cell(getattr(row, column), kinds)
                    except _MistakeError as error:
                        yield BadCell(table, at, column, str(error))
                vars(row)["_clauses"] = tuple(clauses)

    def has_words_of(self, cell: str) -> bool:
        """Whether it begins like an effect, whatever cards it names."""
        words = _plain(re.split(r"[;.\n]", cell[:LONGEST_CELL])[0])
        found = next(filter(None, (pattern.fullmatch(words) for pattern in (*_CONDITIONS, _COUNTED))), None)
        return bool(self._match(words) or (found and self._match(found["rest"])))

    def _cell(self, cell: str, kinds: dict[str, str]) -> list[Clause]:
        parts = [part.strip() for part in re.split(r"[;\n]|\.(?!\d)", cell) if part.strip()]
        if len(cell) > LONGEST_CELL or len(parts) > MOST_CLAUSES:
            raise _MistakeError(f"a cell may have {MOST_CLAUSES} effects, in {LONGEST_CELL} letters.")
        return [self._clause(part, kinds) for part in parts]

    def _clause(self, typed: str, kinds: dict[str, str]) -> Clause:
        if re.search(r"\d[.,/]\d|%", typed):
            raise _MistakeError(f"{typed!r} must have whole numbers.")
        rest, needed, least, counting, counted, per = _plain(typed), "", 0, Counting.ONCE, list[str](), 1
        if found := next(filter(None, (pattern.fullmatch(rest) for pattern in _CONDITIONS)), None):
            rest, needed = found["rest"], _named(found["needed"].strip(), typed, kinds, "card or type")
            least = 0 if found["most"] else _amount(found["least"] or "1", 1)
        if not self._match(rest) and (found := _COUNTED.fullmatch(rest)):
            rest, way = found["rest"], (found["way"] or "").strip()
            counting = {"different": Counting.DIFFERENT, "set of": Counting.SETS}.get(way, Counting.EACH)
            names = re.split(",? and |, ", found["kinds"]) if counting == Counting.SETS else [found["kinds"]]
            counted, per = (
                [_named(name, typed, kinds, "card or type") for name in names],
                _amount(way, 1) if way.isdigit() else 1,
            )
        if not (match := self._match(rest)):
            raise _MistakeError(f"{typed!r} is not an effect of this game. {self._advice(rest)}")
        word, blanks = match
        amount, thing = _amount(blanks.get("n", "1"), -LARGEST_AMOUNT * (word == POINTS)), ""
        if "kind" in blanks:
            thing = _named(blanks["kind"], typed, kinds, "card or type")
        elif "goods" in blanks:
            thing = _named(blanks["goods"], typed, self._goods, "resource")
        return Clause(
            word=word,
            amount=amount,
            thing=thing,
            needed=needed,
            least=least,
            counting=counting,
            counted=tuple(counted),
            per=per,
        )

    def _match(self, words: str) -> tuple[int, dict[str, str]] | None:
        found = ((number, pattern.fullmatch(words)) for number, pattern in self._patterns)
        is_counted = bool(_COUNTED.fullmatch(words))
        # A name at the end of a word must not swallow what is counted.
        fitting = (
            (at, one.groupdict()) for at, one in found if one and not (is_counted and one.lastgroup in BLANKS[1:])
        )
        return next(fitting, None) or (self._short_form(words) if words[:1].isdigit() else None)

    def _short_form(self, words: str) -> tuple[int, dict[str, str]] | None:
        """As many games print it: "+2 cards", "+1 coin"."""
        return self._match(f"{'draw' if words.endswith(' card') else 'gain'} {words}")

    def _advice(self, words: str) -> str:
        number = next(iter(re.findall(r"-?\d+", words)), "2")
        options = [_with_blanks(text, number) for text in ("{n} points", *self.words)]
        known = {part for text in options for part in _plain(text).split()} | {*_JOINING}
        for part in (part for part in words.split() if part not in known):
            if meant := nearest(part, _JOINING, 0.7):
                return f"Did you mean {meant!r} for {part!r}?"
        return suggestion(words, options)


def _amount(typed: str, least: int) -> int:
    if not least <= int(typed) <= LARGEST_AMOUNT:
        raise _MistakeError(f"the number {typed} must be from {least} to {LARGEST_AMOUNT}.")
    return int(typed)


def _named(words: str, typed: str, known: dict[str, str], what: str) -> str:
    if found := known.get(words) or known.get(words.removesuffix(" card")):
        return found
    spelt = {_plain(word): word for word in re.findall(r"[\w'\u2019-]+", typed)}
    name = " ".join(spelt.get(word, word) for word in words.split())
    raise _MistakeError(f"there is no {what} called {name!r}. {suggestion(name, known.values())}")
