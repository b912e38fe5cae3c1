"""A game's turn in words, from what it declares: for player aids, and in place of a rulebook."""

import re
from collections.abc import Iterator
from inspect import getdoc
from typing import Any

from playbench.kit.flow.declared import Phase
from playbench.kit.messages import Argument, Move, Named, arguments_of
from playbench.kit.wording import capitalised, in_words, listed, singular


def summary_of(kind: type[Move]) -> str:
    """Such as "play a card"."""
    nouns = {one.name: _noun(one) for one in arguments_of(kind)}

    def blank(found: re.Match[str]) -> str:
        noun = nouns.get(found[2], "something")
        if "|" in found[3]:
            return (found[1] or "") + found[3].replace("|", " or ")
        return noun if noun in ("somebody", "something") else f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"

    return re.sub(r"(\bthe |\ban? )?\{(\w+)[^}:]*:?([^}]*)\}", blank, getattr(kind, "summary", "") or kind.template)


def _noun(argument: Argument) -> str:
    named = next((one.names for one in argument.marks if isinstance(one, Named)), argument.name)
    return "somebody" if argument.is_seat else singular(in_words(named if isinstance(named, str) else argument.name))


def _about(method: Any) -> str:
    return f" {' '.join(str(getdoc(method)).split())}" if method and method.__doc__ else ""


def turn_in_words(rules: Any) -> tuple[str, list[str]]:
    """A title, and lines of Markdown."""
    return ("A round", list(_phases(rules))) if getattr(rules, "phases", ()) else ("Your turn", list(_moves(rules)))


def _phases(rules: Any) -> Iterator[str]:
    kinds = {kind.name: kind for kind in rules.moves}
    for number, phase in enumerate(rules.phases, start=1):
        if isinstance(phase, Phase):
            is_sealed = vars(phase.moves[0])["declared"].is_sealed
            how = "All at once" if is_sealed else "Once each" if phase.once else "In turn"
            moves = listed([summary_of(kinds[one.__name__]) for one in phase.moves], "or")
            yield f"**{number}. {how}:** {moves}.{''.join(map(_about, phase.moves))}"
        else:
            yield f"**{number}. {capitalised(in_words(phase.__name__))}.**{_about(phase)}"


def _moves(rules: Any) -> Iterator[str]:
    for kind in (kind for kind in rules.moves if getattr(kind, "name", "") != "decline"):
        method = getattr(rules, kind.name, None) if hasattr(kind, "sources") else None
        is_answer = method is not None and method.declared.is_answer
        yield f"{'If asked: ' * is_answer}**{capitalised(summary_of(kind)).rstrip('.')}.**{_about(method)}"
