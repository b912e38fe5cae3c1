"""`playbench odds`."""

import sys
import textwrap
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from playbench.cli import options
from playbench.cli.terminal import complain, say, say_json, say_table
from playbench.errors import BadInputError

if TYPE_CHECKING:
    from playbench.kit import OddsTable
    from playbench.lab.statistics.dice_odds import DiceOdds
    from playbench.services.odds import Answer


_LONGEST_BAR = 40
_MOST_ROWS = 120


def odds(
    subject: Annotated[str, Argument(metavar="DICE|GAME", help="Dice, such as `3d6+2>=12`, or a game.")],
    question: Annotated[
        list[str] | None, Argument(metavar="QUESTION", help="A question for the game. Omit it for tables of odds.")
    ] = None,
    preset: options.Preset = None,
    rules_file: options.RulesFile = None,
    changes: options.Changes = None,
    players: options.Players = None,
    trials: Annotated[int | None, Option(metavar="N", help="Tries of a question: 2,500, up to 1,000,000.")] = None,
    seed: options.Seed = 0,
    out: Annotated[Path | None, Option(metavar="DIR", help="Also write report.html there, with charts.")] = None,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Work out exact dice odds, or a game's own odds.

    Add and subtract dice and numbers, as in `2d6+d3-1` or `d%`. `4d6kh3` keeps the highest three; `kl` keeps the
    lowest, and `dl` and `dh` drop. Compare with `>=`, `>`, `<=`, `<`, `=` or `!=`, in quotes. The limit is 200
    characters and 100 dice, with 2,000 faces in all (400 if any are kept or dropped).
    """
    from playbench.cli.progress import ProgressDisplay
    from playbench.lab.statistics.dice_odds import dice_odds, looks_like_dice
    from playbench.report.pages.odds import render_dice, render_tables
    from playbench.services import odds as service
    from playbench.services.runs.variants import Base

    if looks_like_dice(subject) and not _is_game(subject):
        if preset or rules_file or changes or players or trials:
            raise BadInputError("Dice are worked out exactly, and take no settings, players or trials.")
        dice = dice_odds(" ".join([subject, *(question or ())]))
        _write(out, force, lambda: render_dice(dice))
        return say_json(service.dice_document(dice)) if as_json else _show_dice(dice)
    with redirect_stdout(sys.stderr):  # a game's own print() is not output
        version = Base(subject, preset, rules_file, changes or (), players).version()
        tables = [] if question else service.odds_tables(version)
    if tables:
        _write(out, force, lambda: render_tables(version.game.design.title, tables))
        example = version.game.design.analysis.odds_example
        return say_json(service.tables_document(version, tables)) if as_json else _show_tables(tables, example)
    if out:
        raise BadInputError("--out is for dice and for a game's tables, not for a question.")
    with redirect_stdout(sys.stderr), ProgressDisplay("trials") as progress:
        trials = service.DEFAULT_TRIALS if trials is None else trials
        answer = service.game_odds(version, " ".join(question or ()), trials=trials, seed=seed, progress=progress)
    return say_json(answer.document) if as_json else _summarise(answer)


def _is_game(subject: str) -> bool:
    from playbench.engine.loaded_game import installed_names

    with suppress(OSError):
        return subject in installed_names() or subject.endswith(".py") or Path(subject, "__init__.py").is_file()
    return False


def _write(out: Path | None, force: bool, page: Callable[[], str]) -> None:
    from playbench.files import write_atomically
    from playbench.services.runs.earlier_runs import REPORT
    from playbench.services.runs.output_folder import make_way, output_folder

    if out:
        with output_folder(out, "odds", force=force) as folder:
            drawn = page()
            make_way(folder, force=force)
            write_atomically(folder / REPORT, drawn)
        complain(f"Report: {folder / REPORT}")


def _show_dice(dice: "DiceOdds") -> None:
    from playbench.report.pages.odds import dice_rows, verdict_of

    header, rows = dice_rows(dice)
    likeliest = max(dice.chances.values())
    for row, (total, chance) in zip(rows, dice.chances.items(), strict=True):
        mark = "#" if dice.success is None or total in dice.passing else "."
        row.append(mark * round(_LONGEST_BAR * chance / likeliest))
    stride = -(-len(rows) // _MOST_ROWS)
    say_table([*header, ""], rows[::stride], left=(len(header),))
    say("\n" + verdict_of(dice) + f" One total in {stride} is shown, and --json has them all." * (stride > 1))


def _show_tables(tables: "Sequence[OddsTable]", example: str) -> None:
    from playbench.report.pages.odds import table_rows

    for table in tables:
        say(f"{table.title}\n")
        say_table(*table_rows(table))
        say("\n" + textwrap.fill(table.note, width=100) + "\n" * bool(table.note))
    if example:
        say(f'You can also add a question, such as "{example}".')


def _summarise(answer: "Answer") -> None:
    from playbench.lab.playtest.findings import in_words

    labels = answer.odds.answers
    width = max(map(len, labels.values()), default=0)
    say(f"{answer.odds.question}\n")
    for name, found in answer.estimates.items():
        if found:
            say(f"  {labels[name]:{width}}  {in_words(found)}")
    note = f"{answer.odds.note} Brackets are 95% intervals, from {answer.document['trials']:,} trials."
    say("\n" + textwrap.fill(note.strip(), width=100))
