"""Exact odds as tables and charts."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Final

from playbench.kit import OddsTable
from playbench.lab.statistics.dice_odds import DiceOdds
from playbench.report.charts import maps, plots
from playbench.report.charts.figures import Figure
from playbench.report.charts.playtest import Section
from playbench.report.rendering import render

_LONGEST_FRACTION: Final = 10**9


def per_cent(chance: Fraction, places: int = 1) -> str:
    """Halves round up, as people round them. Only the certain is 100%, and only the impossible 0%."""
    scale = 10**places
    steps = int(100 * scale * chance + Fraction(1, 2))
    if 0 < chance < 1 and steps in (0, 100 * scale):
        return f"<{1 / scale:g}%" if steps == 0 else f">{100 - 1 / scale:g}%"
    return f"{steps / scale:.{places * (0 < chance < 1)}f}%"


def verdict_of(odds: DiceOdds) -> str:
    if odds.success is None:
        return f"{odds.expression} averages {float(odds.mean):.6g}."
    is_readable = 1 < odds.success.denominator < _LONGEST_FRACTION
    exactly = f", or {odds.success.numerator} in {odds.success.denominator}" * is_readable
    return f"{odds.expression} has a chance of {per_cent(odds.success)}{exactly}."


def dice_rows(odds: DiceOdds) -> tuple[list[str], list[list[str]]]:
    """A header, and a row for each total."""
    header = ["Left less right" if odds.is_margin else "Total", "Exactly", "At least", "At most"]
    return header, [
        [str(total), *map(per_cent, (odds.chances[total], at_least, 1 - at_least + odds.chances[total]))]
        for total, at_least in odds.at_least.items()
    ]


def table_rows(table: OddsTable) -> tuple[list[str], list[list[str]]]:
    rows, columns = (list(dict.fromkeys(cell[axis] for cell in table.cells)) for axis in (0, 1))
    texts = {cell: per_cent(chance, 0) for cell, chance in table.cells.items()}
    return ["", *columns], [[row, *(texts.get((row, column), "") for column in columns)] for row in rows]


def render_dice(odds: DiceOdds) -> str:
    header, rows = dice_rows(odds)

    def chart(title: str, chances: dict[int, Fraction], note: str = "") -> Figure:
        points = [
            {"from": total - 0.5, "to": total + 0.5, "share": float(chance), "is_marked": total in odds.passing}
            for total, chance in chances.items()
        ]
        return Figure(title, note, plots.histogram(points, header[0], "Chance"), header, rows)

    note = "The totals that pass the test are orange." * (odds.success is not None)
    figures = [chart("The chance of each total", odds.chances, note), chart("The chance of at least", odds.at_least)]
    return _page(odds.expression, verdict_of(odds), figures)


def render_tables(title: str, tables: Sequence[OddsTable]) -> str:
    def chart(table: OddsTable) -> Figure:
        points = [
            {"row": row, "column": column, "mean": float(chance), "text": per_cent(chance, 0)}
            for (row, column), chance in table.cells.items()
        ]
        return Figure(table.title, table.note, maps.heat_map(points, "Chance", as_percent=True), *table_rows(table))

    return _page(title, "Exact chances, worked out from the settings.", [chart(table) for table in tables])


def _page(title: str, lead: str, figures: list[Figure]) -> str:
    return render("odds.html", design={"title": title}, lead=lead, sections=[Section("Odds", figures)])
