"""Which of a prototype's components are printed, and with whose art."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Final

from playbench.errors import BadInputError, unknown
from playbench.kit.names import plain_name
from playbench.kit.paper import Component
from playbench.pieces.pictures import BadImageError
from playbench.printing.layout.geometry import from_behind
from playbench.printing.render.images import Images

RULEBOOK: Final = "rulebook"
_BACK: Final = "/back"


def is_named(component: Component, name: str) -> bool:
    """By its kind, the last word of that, its group, its own name, or KIND/NAME."""
    kind, own = plain_name(component.kind), plain_name(component.name)
    return plain_name(name) in (
        kind,
        kind.rpartition("_")[2],
        own,
        f"{kind}/{own}",
        plain_name(component.group) or kind,
    )


def _check_known(name: str, components: Sequence[Component], option: str, *others: str) -> None:
    if not any(is_named(component, name) for component in components):
        kinds = dict.fromkeys((*(component.kind for component in components), *others))
        error = unknown(
            "component",
            name,
            [*kinds, *(name for piece in components for name in (piece.name, piece.group) if name)],
            option,
        )
        raise error if "Did you mean" in str(error) else unknown("component", name, kinds, option)


def check_names(names: Sequence[str], components: Sequence[Component]) -> None:
    for name in names:
        if plain_name(name) != RULEBOOK:
            _check_known(name, components, "--only", RULEBOOK)


def only(components: Sequence[Component], names: Sequence[str]) -> list[Component]:
    return [component for component in components if not names or any(is_named(component, name) for name in names)]


def beyond(components: Sequence[Component], others: Sequence[Component]) -> Iterator[Component]:
    """Those that a box of the others lacks. Only what is printed counts, and not what it is called."""
    owned: Counter[object] = Counter()
    for other in others:
        owned[other.outline, other.face, other.back] += other.count
    for component in components:
        look = component.outline, component.face, component.back
        used = min(component.count, owned[look])
        owned[look] -= used
        if component.count > used:
            yield replace(component, count=component.count - used)


def with_own_art(components: Sequence[Component], assignments: Sequence[str], images: Images) -> list[Component]:
    """Each assignment is NAME=FILE for a face, or KIND/back=FILE."""
    changed = list(components)
    shown: dict[tuple[int, bool], str] = {}
    """For each side that was changed, the last assignment to change it."""
    for assignment in assignments:
        name, _, file = map(str.strip, assignment.partition("="))
        if not (name and file):
            raise BadInputError(f"--art {assignment[:60]}: write NAME=IMAGE, or KIND/back=IMAGE.")
        name, is_back = name.removesuffix(_BACK), name.endswith(_BACK)
        _check_known(name, components, "--art")
        if not Path(file).is_file():
            raise BadInputError(f"--art: the image {file} was not found.")
        # A back goes on the whole of a kind, or it would give some faces away.
        kinds = {component.kind for component in only(changed, [name])}
        try:
            for at, piece in enumerate(changed):
                if is_back and piece.kind in kinds:
                    changed[at] = replace(piece, back=images.as_side(Path(file), from_behind(piece.outline)))
                    shown[at, is_back] = assignment
                elif not is_back and is_named(piece, name):
                    changed[at] = replace(piece, face=images.as_side(Path(file), piece.outline))
                    shown[at, is_back] = assignment
        except BadImageError as error:
            raise BadInputError(f"--art: the image {file} {error}.") from error
    for assignment in assignments:
        if assignment not in shown.values():
            raise BadInputError(f"--art {assignment[:60]}: a later --art covers all of it. Remove it, or put it last.")
    return changed
