"""The styles of text on the printed components."""

from collections.abc import Mapping
from functools import partial

from playbench.kit.draw import Shape, caption, group, text_box

from ..art.colours import INK

label = partial(caption, weight=700)
title = partial(caption, anchor="start")


def prose(words: str, x: float, y: float, across: float, down: float, size: float) -> Shape:
    return text_box(words, x, y, across, down, size, anchor="start", from_top=True, fill=INK)


def glossary(
    terms: Mapping[str, str], x: float, y: float, across: float, step: float, indent: float, fill: str
) -> Shape:
    """Each term with its meaning beside it, in a row that is `step` down."""
    size = min(2.8, step / 1.25)
    rows = (
        group(
            title(term, 0, 0.61 * size, indent - 1, size, fill),
            prose(meaning, indent, 0, across - indent, step, size),
            y=step * n,
        )
        for n, (term, meaning) in enumerate(terms.items())
    )
    return group(*rows, x=x, y=y)
