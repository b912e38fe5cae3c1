"""`playbench print`."""

from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Final, Literal, cast

from typer import Argument, Option

from playbench.cli import options
from playbench.cli.terminal import complain, say, say_json, say_table
from playbench.errors import BadInputError, unknown

if TYPE_CHECKING:
    from playbench.kit.drawing.art import Hint
    from playbench.services.printing import Form, Printed

_Backs = Literal["long-edge", "short-edge", "fold", "none"]
_Plotter = Literal["silhouette", "cricut"]

_WARNINGS_SHOWN: Final = 20
_FORMS: Final = {
    "cards": ("card",),
    "tokens": ("token", "discs", "circles", "round"),
    "squares": ("square", "tiles", "tile"),
    "hexes": ("hex", "hexagons", "hexagon"),
    "coins": ("coin", "coin_stickers", "coin_sticker", "stickers"),
    "dice": ("die", "dice_faces", "dice_face"),
}


class Export(StrEnum):
    GAMECRAFTER = "gamecrafter"
    TTS = "tts"


def _option(name: str, metavar: str, words: str) -> Any:
    return Option(name, metavar=metavar, help=words)


def print_(
    what: Annotated[str, Argument(metavar="GAME|SHEET", help="A game, or a card list in CSV, TSV, XLSX or ODS.")],
    preset: options.Preset = None,
    rules_file: options.RulesFile = None,
    changes: options.Changes = None,
    players: Annotated[int | None, _option("--players", "N", "Print for N players. Default: the most.")] = None,
    since: Annotated[
        str | None,
        _option("--changed-since", "VERSION", "Print what differs from a preset, file, KEY=VALUE or `default`."),
    ] = None,
    only: Annotated[
        list[str] | None,
        _option("--only", "KIND", "A kind (tiles), a component (bear or tiles/bear), a faction, or rulebook."),
    ] = None,
    copies: Annotated[int | None, _option("--copies", "N", "Copies of each different component.")] = None,
    paper: Annotated[Literal["a4", "letter"], Option("--paper", case_sensitive=False, help="Sheet size.")] = "a4",
    bleed: Annotated[float, _option("--bleed", "MM", "Art beyond each cut, from 0 to 3.175.")] = 1.5,
    backs: Annotated[_Backs, Option("--backs", help="The edge on which your printer flips a sheet.")] = "long-edge",
    offset: Annotated[str, _option("--back-offset", "RIGHT,DOWN", "Shift the backs, in mm.")] = "0,0",
    low_ink: Annotated[bool, Option("--low-ink", help="Print outlines instead of areas of colour.")] = False,
    png: Annotated[bool, Option("--png", help="Also write 300 dpi images to pages/.")] = False,
    plotter: Annotated[_Plotter | None, Option("--plotter", help="Lay the sheets out for this cutter.")] = None,
    export: Annotated[list[Export] | None, Option("--export", help="Also write files for this service.")] = None,
    base_url: Annotated[str, _option("--base-url", "URL", "Where you will upload the tts images.")] = "",
    size: Annotated[
        str | None, _option("--size", "SIZE", "A size that the game offers; for a sheet, 63x88, 25, 5/8in or mini.")
    ] = None,
    coin: Annotated[str, _option("--coin", "COIN", "For stickers: a coin (dime, 2p, 1euro), or mm.")] = "quarter",
    dice: Annotated[str, _option("--dice", "MM", "For stickers: the side of a die.")] = "10",
    art: Annotated[list[str] | None, _option("--art", "NAME=IMAGE", "Replace a face, or KIND/back=IMAGE.")] = None,
    fonts: Annotated[list[Path] | None, _option("--font", "FILE", "A font for missing letters.")] = None,
    form: Annotated[str | None, _option("--as", "SHAPE", f"For a sheet: {', '.join(_FORMS)}.")] = None,
    columns: Annotated[
        list[str] | None, _option("--column", "ROLE=COLUMN", "For a sheet: such as title=Name or quantity=C.")
    ] = None,
    layout: Annotated[str, _option("--layout", "NAME", "For a sheet: classic, text, poster, rank or tile.")] = "",
    theme: Annotated[str, _option("--theme", "NAME", "For a sheet: paper, parchment, night or plain.")] = "",
    template: Annotated[Path | None, _option("--template", "SVG", "For a sheet: a card of your own design.")] = None,
    header: Annotated[int | None, _option("--header", "ROW", "For a sheet: its header's row, or 0 for none.")] = None,
    worksheet: Annotated[str | None, _option("--worksheet", "NAME", "For a workbook: which sheet.")] = None,
    encoding: Annotated[str | None, _option("--encoding", "NAME", "For a sheet: its encoding, such as cp850.")] = None,
    out: Annotated[Path | None, _option("--out", "DIR", "Where to write. Default: a new folder in prints.")] = None,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Print a game's prototype, or make a deck from a list of cards."""
    from playbench.services.printing import print_game, print_sheet
    from playbench.services.requests import Print
    from playbench.services.runs.variants import Base
    from playbench.sheets.cards import Hints

    request = Print(
        paper=paper, bleed=bleed, backs=backs, back_offset=offset, low_ink=low_ink, png=png,
        only=",".join(only or ()), copies=copies, size=size, coin=coin, dice=dice, plotter=plotter,
        export=[service.value for service in export or ()],
    )  # fmt: skip
    wishes = request.options(base_url, out=out, force=force, art=art or (), fonts=fonts or (), say=complain)
    wishes = replace(wishes, look=_look(layout, theme, template))
    if _is_sheet(what):
        given = {"--preset": preset, "--rules": rules_file, "--set": changes, "--players": players}
        _refuse(given | {"--changed-since": since}, "a game, and this is a list of cards")
        hints = Hints(encoding, worksheet, header, _roles(columns or []))
        printed = print_sheet(Path(what), wishes, hints, _form(form or "cards"))
    else:
        given = {"--as": form, "--column": columns, "--header": header, "--worksheet": worksheet}
        _refuse(
            given
            | {"--encoding": encoding, "--layout": layout or None, "--theme": theme or None, "--template": template},
            "a list of cards, and this is a game",
        )
        printed = print_game(Base(what, preset, rules_file, changes or (), players), wishes, since)
    _report(printed, as_json=as_json)


def _look(layout: str, theme: str, template: Path | None) -> "Hint":
    from playbench.kit.drawing.art import Hint
    from playbench.kit.drawing.faces import LAYOUTS, THEMES

    for what, given, known in (("layout", layout, LAYOUTS), ("theme", theme, THEMES)):
        if given and given.lower() not in known:
            raise unknown(what, given, known, f"--{what}")
    if template and not template.is_file():
        raise BadInputError(f"--template: {template} was not found.")
    return Hint(layout=layout, theme=theme, template=str(template.resolve()) if template else "")


def _is_sheet(what: str) -> bool:
    from playbench.engine.loaded_game import installed_names

    path = Path(what)
    if what in installed_names() or path.suffix == ".py" or path.is_dir():
        return False
    return bool(path.suffix) or path.is_file()


def _refuse(given: dict[str, Any], meant_for: str) -> None:
    for option, value in given.items():
        if value not in (None, []):
            raise BadInputError(f"{option} is for {meant_for}.")


def _roles(choices: list[str]) -> dict[str, str]:
    roles: dict[str, str] = {}
    for typed in choices:
        role, equals, column = (part.strip() for part in typed.partition("="))
        if not equals:
            raise BadInputError(f"--column {typed[:60]}: write it as ROLE=COLUMN, such as title=Name.")
        if roles.setdefault(role.lower(), column) != column:
            raise BadInputError(f"--column {role[:40]} is given twice. For several columns, write text=Effect,Flavour.")
    return roles


def _form(typed: str) -> "Form":
    from playbench.kit.names import plain_name

    for form, other_names in _FORMS.items():
        if plain_name(typed) in (form, *other_names):
            return cast("Form", form)
    raise unknown("shape", typed, _FORMS, "--as")


def _report(printed: "Printed", *, as_json: bool) -> None:
    for warning in printed.warnings[:_WARNINGS_SHOWN]:
        complain(f"Warning: {warning}")
    if len(printed.warnings) > _WARNINGS_SHOWN:
        complain(f"There are {len(printed.warnings) - _WARNINGS_SHOWN} more warnings, all in warnings.txt.")
    if as_json:
        say_json(printed.document)
        return
    say(f"\n{printed.version}")
    if printed.components:
        say_table(("Component", "Count"), [(kind, str(count)) for kind, count in printed.components.items()])
    else:
        say("No component needs printing.")
    entries = dict.fromkeys(name.partition("/")[0] + name.partition("/")[1] for name in printed.files)
    say(f"\nIn {printed.folder}: {', '.join(sorted(entries))}")
