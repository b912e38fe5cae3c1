"""A card that lists a round and its moves."""

from collections.abc import Iterator
from inspect import getdoc
from typing import Any

from playbench.engine.version import Version
from playbench.kit.drawing.faces import Face
from playbench.kit.flow.declared import Phase
from playbench.kit.wording import capitalised, in_words, listed
from playbench.pieces.rows import summary_of


def aid_for(version: Version, colour: str) -> Face:
    rules: Any = version.game.design.rules
    title = "A round" if getattr(rules, "phases", ()) else "Your turn"
    return Face(title, "\n".join(_lines(rules)), colour=colour, layout="text")


def _lines(rules: Any) -> Iterator[str]:
    kinds = {getattr(kind, "name", ""): kind for kind in rules.moves}

    def about(method: Any) -> str:
        return f" {' '.join(words.split())}" if (words := getdoc(method)) and method.__doc__ else ""

    for number, phase in enumerate(getattr(rules, "phases", ()), start=1):
        if isinstance(phase, Phase):
            how = (
                "All at once"
                if vars(phase.moves[0])["declared"].is_sealed
                else "Once each"
                if phase.once
                else "In turn"
            )
            moves = listed([summary_of(kinds[one.__name__]) for one in phase.moves], "or")
            yield f"**{number}. {how}:** {moves}.{''.join(map(about, phase.moves))}"
        else:
            yield f"**{number}. {capitalised(in_words(phase.__name__))}.**{about(phase)}"
    for kind in rules.moves if not getattr(rules, "phases", ()) else ():
        method = getattr(rules, str(getattr(kind, "name", "")), None) if hasattr(kind, "sources") else None
        is_answer = method is not None and method.declared.is_answer
        if getattr(kind, "name", "") != "decline":
            name = capitalised(summary_of(kind)).rstrip(".")
            yield f"{'If asked: ' * is_answer}**{name}.**{about(method) if method else ''}"
