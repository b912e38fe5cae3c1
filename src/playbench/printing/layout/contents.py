"""The list of components, with how to print them, and the page of what has changed."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Final

from playbench.engine.settings.changes import Change, as_typed
from playbench.kit.messages import counted
from playbench.kit.paper import Component, Outline
from playbench.printing.layout.sheets import Setup
from playbench.printing.render.documents import Node, bullets, heading, paragraph, table

_NAMES_LISTED: Final = 60


def by_kind(components: Iterable[Component]) -> dict[str, list[Component]]:
    kinds: dict[str, list[Component]] = {}
    for component in components:
        kinds.setdefault(component.kind, []).append(component)
    return kinds


def _size(outline: Outline) -> str:
    across, down = (f"{round(length, 1):g}" for length in (outline.across, outline.down))
    return f"{across} mm round" if outline.form == "disc" else f"{across} \u00d7 {down} mm"


def _names(components: Sequence[Component]) -> str:
    counts: Counter[str] = Counter()
    for component in components:
        counts[component.name] += component.count
    listed = [f"{name}\u00a0\u00d7{count}" if count > 1 else name for name, count in counts.items()]
    return "; ".join(listed[:_NAMES_LISTED]) + f"; and {len(listed) - _NAMES_LISTED} more" * (
        len(listed) > _NAMES_LISTED
    )


def _list(components: Sequence[Component]) -> Node:
    rows = []
    for kind, same in by_kind(components).items():
        sizes = dict.fromkeys(_size(component.outline) for component in same)
        size = "\n".join(sizes) if len(sizes) <= 3 else "several"
        rows.append((kind.capitalize(), str(sum(component.count for component in same)), size, _names(same)))
    return table(("Component", "Count", "Size", "Which"), *rows)


def in_the_box(components: Sequence[Component], extras: Sequence[str]) -> Iterator[Node]:
    """For the end of a rulebook."""
    counts = (f"{kind.capitalize()}: {sum(one.count for one in same)}" for kind, same in by_kind(components).items())
    if items := [*counts, *extras]:
        yield heading("In the box")
        yield bullets(items)


def contents(
    title: str, components: Sequence[Component], extras: Sequence[str], sheets: Mapping[str, int], setup: Setup
) -> Iterator[Node]:
    yield heading(f"{title}: components", 1)
    if components:
        yield _list(components)
    if extras:
        yield heading("You also need")
        yield bullets(extras)
    yield heading("Printing")
    yield paragraph(
        f"Print on {setup.paper.capitalize()} at 100%, or “actual size”, and check the ruler on the first sheet. Cut "
        "on the thin lines, and fold on the dashed ones. Use card, or glue the sheets to it, so that no face shows "
        "through. Join the parts of a board edge to edge, with tape behind."
    )
    advice = {
        "two-sided": f"Print both sides, flipping on the {setup.backs.replace('-', ' ')}. Try calibration.pdf first.",
        "fold-over": "Print one side. Fold each sheet back on its middle line, glue it shut, and then cut.",
        "one-sided": "Print one side.",
        "stickers": "Print on a whole-sheet label, or glue them on.",
    }
    if sheets:
        rows = ((f"{name}.pdf", counted(count, "sheet"), advice[name]) for name, count in sheets.items())
        yield table(("File", "Paper", "How"), *rows)
    notes = dict.fromkeys(f"{piece.kind.capitalize()}: {piece.note}" for piece in components if piece.note)
    if notes:
        yield heading("Putting it together")
        yield bullets(list(notes))


def changes_page(
    since: str, changes: Sequence[Change], added: Sequence[Component], removed: Sequence[Component]
) -> Iterator[Node]:
    yield heading(f"Changes since {since}", 1)
    if changes:
        rows = ((change.key, as_typed(change.before), as_typed(change.after)) for change in changes)
        yield table(("Setting", "Was", "Is now"), *rows)
    else:
        yield paragraph("No setting has changed.")
    for words, components in (("Take out of the box", removed), ("Print and put in", added)):
        yield heading(words)
        yield _list(components) if components else paragraph("Nothing.")
