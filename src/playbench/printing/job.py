"""All the files of one print."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Final, Literal

from playbench.errors import BadInputError
from playbench.kit.draw import CUT_SHORT, group
from playbench.kit.paper import Component
from playbench.printing.exports.cut_lines import cricut_images, cut_files
from playbench.printing.exports.game_crafter import gamecrafter_files
from playbench.printing.exports.tabletop_simulator import tabletop_files
from playbench.printing.layout import pages
from playbench.printing.layout.contents import contents
from playbench.printing.layout.sheets import Setup, Sheet, pack
from playbench.printing.render import glyphs
from playbench.printing.render.documents import Node, Typesetter, words_in
from playbench.printing.render.low_ink import in_low_ink
from playbench.printing.render.typst import Files, Picture, Renderer, as_png, on_white

Export = Literal["gamecrafter", "tts"]
MOST_PIECES: Final = 20_000
MOST_SHEETS: Final = 3_000
_BOXED: Final = "printed as a box. Name a font that has it with --font"


@dataclass(frozen=True)
class Job:
    title: str
    version: str
    components: Sequence[Component]
    extras: Sequence[str] = ()
    documents: Mapping[str, Sequence[Node]] = field(default_factory=dict)
    """By the stem of their file's name."""
    accent: str = "#33404a"


@dataclass(frozen=True)
class Outputs:
    setup: Setup = field(default_factory=Setup)
    is_low_ink: bool = False
    has_pngs: bool = False
    exports: Sequence[Export] = ()
    base_url: str = ""
    """Where a virtual tabletop will find its images."""


def files_of(job: Job, outputs: Outputs, renderer: Renderer, warnings: list[str]) -> Files:
    """It adds to the `warnings`, and lists them all in a file."""
    warn = warnings.append
    setup, pieces = outputs.setup, sum(component.count for component in job.components)
    if pieces > MOST_PIECES:
        raise BadInputError(f"That is {pieces:,} pieces, and one print can have {MOST_PIECES:,}.")
    for component in job.components:
        _proofread(component, renderer, warn)
    stacks = _stacks([in_low_ink(piece) for piece in job.components] if outputs.is_low_ink else job.components, setup)
    if (sheet_count := sum(map(len, stacks.values()))) > MOST_SHEETS:
        raise BadInputError(f"That is {sheet_count:,} sheets, and one print can have {MOST_SHEETS:,}.")
    for name, sheets in stacks.items():
        yield f"{name}.pdf", renderer.pdf(_pictures(name, sheets, setup, job.version), f"{job.title}: {name}")
        for number, picture in enumerate(_pictures(name, sheets, setup, job.version) if outputs.has_pngs else (), 1):
            yield f"pages/{name}-{number:02}.png", as_png(on_white(renderer.image(picture)))
        yield from cut_files(name, sheets, setup)
        if setup.plotter == "cricut":
            yield from cricut_images(name, sheets, setup, renderer)
    if "two-sided" in stacks:
        yield "calibration.pdf", renderer.pdf(pages.calibration(setup, job.version), "Lining up the backs")
    counts = {name: len(sheets) for name, sheets in stacks.items()}
    listing = {"contents": list(contents(job.title, job.components, job.extras, counts, setup))} if stacks else {}
    typesetter = Typesetter(renderer, setup.paper, job.version, job.accent)
    for name, nodes in {**job.documents, **listing}.items():
        if name not in listing and (missing := renderer.glyphs.missing("".join(map(words_in, nodes)))):
            warn(f"{name}.pdf: no font has {glyphs.in_words(missing)}, {_BOXED}.")
        yield f"{name}.pdf", typesetter.pdf(f"{job.title}: {name}", nodes)
        for number, png in enumerate(typesetter.pngs(nodes) if outputs.has_pngs else (), start=1):
            yield f"pages/{name}-{number:02}.png", png
    if "gamecrafter" in outputs.exports:
        yield from gamecrafter_files(job.components, renderer)
    if "tts" in outputs.exports:
        yield from tabletop_files(job.title, job.components, renderer, outputs.base_url)
    if warnings:
        yield "warnings.txt", "".join(f"{warning}\n" for warning in dict.fromkeys(warnings)).encode()


def _proofread(component: Component, renderer: Renderer, warn: Callable[[str], None]) -> None:
    art = group(component.face.art, *([component.back.art] if component.back else []))
    name = f"{component.name} ({component.kind})"
    if CUT_SHORT in art.markup or any(CUT_SHORT in stamp for _, stamp in art.stamps):
        warn(f"{name}: its text does not fit even at the smallest size, and is cut short.")
    if missing := renderer.glyphs.missing_from(art):
        warn(f"{name}: no font has {glyphs.in_words(missing)}, {_BOXED}.")


def _stacks(components: Sequence[Component], setup: Setup) -> dict[str, list[Sheet]]:
    """The sheets that go through the printer in the same way."""
    sorted_out: dict[str, list[Component]] = {}
    for piece in components:
        if piece.is_sticker:  # a sticker for each side
            sides = [replace(piece, face=side, back=None) for side in (piece.face, piece.back) if side]
            sorted_out.setdefault("stickers", []).extend(sides)
        elif piece.back and setup.backs != "none":
            sorted_out.setdefault("fold-over" if setup.backs == "fold" else "two-sided", []).append(piece)
        else:
            sorted_out.setdefault("one-sided", []).append(replace(piece, back=None))
    return {
        name: pack(same, setup.area(is_folded=name == "fold-over"), setup.bleed) for name, same in sorted_out.items()
    }


def _pictures(name: str, sheets: Sequence[Sheet], setup: Setup, version: str) -> Iterator[Picture]:
    for number, sheet in enumerate(sheets, start=1):
        label = f"{name.capitalize()} {number} of {len(sheets)}"
        yield pages.front(sheet, setup, version, label)
        if name == "two-sided":
            yield pages.back(sheet, setup, version, label)
