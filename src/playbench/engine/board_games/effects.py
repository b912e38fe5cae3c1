"""Finds the method that carries out a piece's effect, by the piece's row."""

import re
from collections.abc import Iterator, Sequence
from inspect import signature
from types import FunctionType
from typing import Final

from playbench.engine.board_games.move_kinds import marked_methods
from playbench.engine.board_games.vocabulary import BLANKS, Vocabulary
from playbench.engine.state.declarations import Spot
from playbench.engine.state.source_writing import nest
from playbench.kit.flow.board_game import BoardGame
from playbench.kit.parts.resources import Resources
from playbench.kit.state.records import fields_of

PREFIX: Final = "on_"
_MOST_ARGUMENTS: Final = 4


def effect_methods(rules: type) -> dict[str, FunctionType]:
    """By the name that a row calls each by."""
    members = {name: getattr(rules, name) for name in dir(rules) if not hasattr(BoardGame, name)}
    return {
        name.removeprefix(PREFIX): member
        for name, member in members.items()
        if name.startswith(PREFIX) and isinstance(member, FunctionType)
    }


def resolving(rules: type) -> dict[str, list[str]]:
    """The source of `resolve`."""

    def cases() -> Iterator[str]:
        for name, method in effect_methods(rules).items():
            count = len(signature(method).parameters) - 1
            arguments = ", ".join(f"given{at}" for at in range(min(count, _MOST_ARGUMENTS)))
            yield f"if effect == {name!r}: self.{PREFIX}{name}({arguments})"

    given = ", ".join(f"given{at}=None" for at in range(_MOST_ARGUMENTS))
    return {f"resolve(self, piece, {given})": ["effect = getattr(piece, 'row', piece)._effect", *cases()]}


def vocabulary_of(rules: type, parts: Sequence[Spot]) -> Vocabulary:
    methods = marked_methods(rules, "word")
    for number, (name, method) in enumerate(methods.items()):
        blanks, own = re.findall(r"\{(\w*)\}", vars(method)["word"]), list(signature(method).parameters)[2:]
        if sorted(blanks) != sorted(own) or not {*blanks} <= {*BLANKS} or {"kind", "goods"} <= {*blanks}:
            raise TypeError(
                f"{rules.__name__}.{name} must take self, me and its text's blanks: {{n}}, and {{kind}} or {{goods}}"
            )
        vars(method)["word_number"] = number
    purses = (part.field.type for part in parts if issubclass(part.field.type, Resources))
    goods = [field.name for purse in purses for field in fields_of(purse) if not field.is_link]
    return Vocabulary([vars(method)["word"] for method in methods.values()], goods)


def carrying_out(rules: type) -> dict[str, list[str]]:
    """The source of `carry_out`. A word with no number is done once for each time that it counts."""

    def cases() -> Iterator[str]:
        for number, (name, method) in enumerate(marked_methods(rules, "word").items()):
            blanks = list(signature(method).parameters)[2:]
            arguments = "".join(", clause.amount * times" if one == "n" else ", clause.thing" for one in blanks)
            loops = [f"if clause.word == {number}:", *["for _ in range(times):"] * ("n" not in blanks)]
            yield from nest(loops, f"self.{name}(me{arguments})")

    head = [
        "for clause in getattr(piece, 'row', piece)._clauses:",
        "if clause.word >= 0 and (times := times_for(self, clause, me)):",
    ]
    return {"carry_out(self, piece, me)": list(nest(head, *cases(), "pass"))}
