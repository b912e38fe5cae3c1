"""Parts of a picture that turn on the page, with no word to the server, until they spell out a move."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape

from playbench.kit.draw import Shape, enclose

Faces = tuple[int, ...]
"""What each of a picker's dials shows."""


@dataclass(frozen=True)
class Picker:
    """Made by `Scene.picker`. The page holds it at one of its `options`."""

    key: str
    dials: Sequence[str]
    options: Sequence[tuple[Faces, int | None]]
    """Each with the position of its move among the legal ones, if it has a move."""

    def showing(self, *shapes: Shape, **faces: int | Iterable[int]) -> Shape:
        """Shapes that are there only while each dial named shows that face, or one of those faces."""
        terms = (
            _listed((self.dials.index(dial), *([wanted] if isinstance(wanted, int) else wanted)))
            for dial, wanted in faces.items()
        )
        return self._part(f'data-when="{",".join(terms)}"', *shapes)

    def reading(self, dial: str, text: Shape) -> Shape:
        """A `draw.text` whose words become the number that the dial shows."""
        return self._part(f'data-reads="{self.dials.index(dial)}"', text)

    def turner(
        self, outline: Shape, label: str, dial: str, *, by: int = 0, to: int | None = None, keep: Sequence[str] = ()
    ) -> Shape:
        """Light up an unstyled outline that turns a dial: `to` a face, `by` some faces, or else to the next, round
        and round. The dials in `keep` stay as they are, and the rest go to the first option that fits.
        """
        how = f'data-by="{by:d}"' if to is None else f'data-to="{to:d}"'
        turn = f'data-turns="{_listed(map(self.dials.index, (dial, *keep)))}" {how}'
        return self._part(f'{turn} role="button" tabindex="0" aria-label="{escape(label)}"', outline)

    def target(self, outline: Shape) -> Shape:
        """Light up an unstyled outline that makes the move which the dials show."""
        positions = sorted({position for _, position in self.options if position is not None})
        return self._part(f'data-moves="{_listed(positions)}" aria-live="polite"', outline) if positions else Shape()

    def _part(self, attributes: str, *shapes: Shape) -> Shape:
        return enclose(f' data-picker="{escape(self.key)}" {attributes}', shapes) if self.options else Shape()


def _listed(numbers: Iterable[int]) -> str:
    return " ".join(f"{number:d}" for number in numbers)
