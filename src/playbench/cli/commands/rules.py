"""`playbench rules`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Option

from playbench.cli import options
from playbench.cli.terminal import check_writable, complain, say, say_json
from playbench.errors import BadInputError


def rules(
    game: options.Game,
    preset: options.Preset = None,
    rules_file: options.RulesFile = None,
    changes: options.Changes = None,
    export: Annotated[
        Path | None, Option(metavar="FILE", help="Write every setting to .xlsx or .toml, to edit for --rules.")
    ] = None,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Show a game's rulebook, or with --json its settings."""
    from playbench.engine.settings.layers import plain
    from playbench.engine.settings.rulebook import rulebook
    from playbench.engine.settings.toml_export import as_toml
    from playbench.engine.settings.workbook import as_workbook
    from playbench.files import write_atomically
    from playbench.services.runs.variants import Base

    version = Base(game, preset, rules_file, changes or ()).version_for_any_table()
    if export:
        if export.suffix.lower() not in (".toml", ".xlsx"):
            raise BadInputError(f"Cannot export to {export}: the name must end in .xlsx or .toml.")
        check_writable(export, force=force)
        if export.suffix.lower() == ".toml":
            write_atomically(export, as_toml(version.settings))
        else:
            write_atomically(
                export, as_workbook(version.game.design.title, type(version.settings), plain(version.settings))
            )
        complain(f"Wrote {export}. Edit it, and pass it back with --rules.")
    if as_json:
        say_json(plain(version.settings, tables_by_name=True))
    elif not export and sys.stdout.isatty():
        from rich.console import Console
        from rich.markdown import Markdown

        Console(width=min(100, Console().width)).print(
            Markdown(rulebook(version.game, version.settings), hyperlinks=False)
        )
    elif not export:
        say(rulebook(version.game, version.settings))
