"""Printing a game, or a list of cards."""

import hashlib
import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Final, Literal

from playbench.engine.play.match import rules_running
from playbench.engine.settings.changes import changes_between
from playbench.engine.settings.layers import plain
from playbench.engine.settings.rulebook import rulebook
from playbench.engine.version import Version
from playbench.errors import BadInputError, unknown
from playbench.kit import paper
from playbench.kit.drawing.art import Hint
from playbench.kit.messages import counted
from playbench.kit.names import plain_name
from playbench.kit.paper import Component, Order, Outline
from playbench.pieces.looks import Looks
from playbench.pieces.painter import Painter
from playbench.pieces.pictures import Finder
from playbench.printing.box.components import Box
from playbench.printing.job import Job, Outputs, files_of
from playbench.printing.layout import lengths, selection
from playbench.printing.layout.contents import by_kind, changes_page, in_the_box
from playbench.printing.render.documents import Node, from_markdown, node
from playbench.printing.render.images import Images
from playbench.printing.render.typst import Picture, Renderer
from playbench.services.runs.output_folder import check_inputs_survive, output_folder, write_listed_files
from playbench.services.runs.variants import DEFAULT, Base
from playbench.sheets.cards import MOST_COPIES, Hints, read_cards

Form = Literal["cards", "tokens", "squares", "hexes", "coins", "dice"]
_PARENT: Final = Path("prints")


@dataclass(frozen=True)
class PrintOptions:
    outputs: Outputs = field(default_factory=Outputs)
    out: Path | None = None
    force: bool = False
    only: Sequence[str] = ()
    copies: int | None = None
    """Of each different component, in place of the number that a game needs."""
    size: str | None = None
    coin: str = "quarter"
    dice: str = "10"
    art: Sequence[str] = ()
    fonts: Sequence[Path] = ()
    look: Hint = field(default_factory=Hint)
    """For a list of cards: the layout, theme or template of those that name none."""
    say: Callable[[str], None] = lambda _: None

    def order(self, players: int, size: str = "") -> Order:
        return Order(players, size, lengths.coin_diameter(self.coin), lengths.die_side(self.dice))


@dataclass(frozen=True)
class Edition:
    name: str
    version: Version
    own_text: str | None = None
    """A template, in place of the game's own rulebook."""

    def rulebook(self) -> str:
        return rulebook(self.version.game, self.version.settings, self.own_text)


@dataclass(frozen=True)
class Printed:
    folder: Path
    version: str
    files: Sequence[str]
    """From the folder."""
    components: dict[str, int]
    warnings: Sequence[str]

    @property
    def document(self) -> dict[str, Any]:
        files = [str(self.folder / name) for name in self.files]
        return {"files": files, "components": self.components, "version": self.version, "warnings": self.warnings}


def print_game(base: Base, options: PrintOptions, changed_since: str | None = None) -> Printed:
    """For the most players, unless `base` gives a number."""
    check_inputs_survive(options.out, base.files([changed_since or DEFAULT]), force=options.force)
    version, earlier = base.version_for_any_table(most_first=True) if base.players is None else base.version(), None
    if changed_since is not None:
        earlier = Edition(changed_since, Base(base.name, players=version.players).version(changed_since))
    return print_edition(Edition(_name_of(base), version), options, earlier)


def print_edition(edition: Edition, options: PrintOptions, earlier: Edition | None = None) -> Printed:
    """With an `earlier` one, only what differs from it."""
    version = edition.version
    design, warnings = version.game.design, list[str]()
    with Renderer(options.fonts) as renderer:
        images = Images(renderer)
        components, extras = _prototype(version, options, images, warnings.append)
        selection.check_names(options.only, components)
        everything = selection.with_own_art(components, options.art, images)
        text = edition.rulebook()
        has_rulebook = not options.only or selection.RULEBOOK in map(plain_name, options.only)
        documents: dict[str, Sequence[Node]] = {}
        if earlier:
            owned = _prototype(earlier.version, options, images, lambda _: None)[0]
            added, removed = list(selection.beyond(everything, owned)), list(selection.beyond(owned, everything))
            changes = changes_between(earlier.version.settings, version.settings)
            documents["changes"] = list(changes_page(earlier.name, changes, added, removed))
            everything, extras = added, []
            has_rulebook = has_rulebook and text != earlier.rulebook()
        with rules_running():
            art = design.art(version.settings)
            cover = art.cover()
        if has_rulebook:
            picture = [node("picture", file=renderer.keep_picture(Picture(480, 270, cover)))] * bool(cover.markup)
            documents[selection.RULEBOOK] = [*picture, *from_markdown(text), *in_the_box(components, extras)]
        chosen = _copied(selection.only(everything, options.only), options.copies)
        name = f"{design.title}, {edition.name[:70]} ({_digest(plain(version.settings))})"
        job = Job(design.title, name, chosen, extras, documents, art.accent)
        return _write(job, design.name, options, renderer, warnings)


def _name_of(base: Base) -> str:
    changes = ", ".join(base.assignments)
    short = changes if len(changes) <= 40 else counted(len(base.assignments), "change")
    return " + ".join(filter(None, (base.preset, base.rules.name if base.rules else None, short))) or "standard"


def _digest(value: object) -> str:
    """Tells apart two prints from a file that was edited in between."""
    return hashlib.sha256(json.dumps(value, default=vars).encode()).hexdigest()[:6]


def _prototype(
    version: Version, options: PrintOptions, images: Images, warn: Callable[[str], None]
) -> tuple[list[Component], list[str]]:
    maker = version.game.design.prototype
    size = re.sub(r"\s*in$", "", (options.size or "").lower())
    if size and size not in maker.sizes:
        raise unknown("size", size, maker.sizes, "--size")
    order = options.order(version.players, size)
    if maker is paper.Prototype:
        box = Box(Looks(version, images, warn))
        return list(box.components()), list(box.extras())
    with rules_running():
        prototype = maker(version.settings, order)
        return [component for component in prototype.components() if component.count > 0], list(prototype.extras())


def print_sheet(path: Path, options: PrintOptions, hints: Hints, form: Form = "cards") -> Printed:
    outline, warnings = _outline(form, options), list[str]()
    look = {name: str(given) for name, given in vars(options.look).items() if given}
    cards = read_cards(path, hints, options.say, warnings.append)
    cards = [replace(card, **{name: one for name, one in look.items() if not getattr(card, name)}) for card in cards]  # type: ignore[arg-type]
    with Renderer(options.fonts) as renderer:
        images, kind = Images(renderer), {"coins": "coin stickers", "dice": "dice faces"}.get(form, form)
        painter, has_backs = (
            Painter(cards, images, Finder(path.parent), warnings.append),
            any(one.back for one in cards),
        )
        components = [
            Component(
                kind,
                card.label,
                outline,
                painter.face(card, outline),
                painter.back(card, outline) if has_backs else None,
                card.count,
                is_sticker=form in ("coins", "dice"),
                group=card.deck,
            )
            for card in cards
        ]
        components = selection.with_own_art(components, options.art, images)
        names = [kind if plain_name(name) == "cards" else name for name in options.only]
        selection.check_names(names, components)
        chosen = _copied(selection.only(components, names), options.copies)
        name = f"{path.name[:70]} ({_digest([replace(card, row=0) for card in cards])})"
        printed = _write(Job(path.stem, name, chosen), path.stem, options, renderer, warnings)
    return replace(printed, components={"cards": printed.components.get(kind, 0)})


def _outline(form: Form, options: PrintOptions) -> Outline:
    if options.size:
        across, down = lengths.size(options.size)
    elif form in ("coins", "dice"):
        across = down = options.order(1).coin_sticker if form == "coins" else options.order(1).die_sticker
    else:
        across, down = lengths.size({"cards": "poker", "hexes": "1.5in"}.get(form, "1in"))
    if form in ("tokens", "coins", "hexes"):
        if across != down:
            raise BadInputError(f"--size {options.size}: {form} take one length. For oblongs, use --as squares.")
        return paper.hexagon(across, flat_top=True) if form == "hexes" else paper.disc(across)
    return paper.rectangle(across, down, min(across, down) / 8 * (form == "dice"))


def _copied(components: Sequence[Component], copies: int | None) -> Sequence[Component]:
    if copies is None:
        return components
    if not 1 <= copies <= MOST_COPIES:
        raise BadInputError(f"--copies must be from 1 to {MOST_COPIES}.")
    return [replace(component, count=copies) for component in components]


def _write(job: Job, name: str, options: PrintOptions, renderer: Renderer, warnings: list[str]) -> Printed:
    with output_folder(options.out, name, force=options.force, parent=_PARENT) as folder:
        outputs = replace(options.outputs, base_url=options.outputs.base_url or (folder / "tts").resolve().as_uri())
        files = write_listed_files(folder, files_of(job, outputs, renderer, warnings), force=options.force)
    counts = {kind: sum(piece.count for piece in same) for kind, same in by_kind(job.components).items()}
    return Printed(folder, job.version, files, counts, list(dict.fromkeys(warnings)))
