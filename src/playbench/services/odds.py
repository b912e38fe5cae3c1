"""A game's own odds: its exact tables, and questions that it answers by trying them many times."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Final

from playbench.engine.play.match import rules_running
from playbench.engine.play.seeds import check_seed, halves, seed_for_json
from playbench.engine.state.runnable import DICE_STREAM
from playbench.engine.version import Version
from playbench.errors import BadInputError
from playbench.kit import BadQuestionError, Odds, OddsTable
from playbench.kit.parts.dice import Dice
from playbench.lab.statistics.columns import Columns, GameMeasures
from playbench.lab.statistics.dice_odds import DiceOdds
from playbench.lab.statistics.estimates import Estimate
from playbench.lab.statistics.tally import Tally
from playbench.lab.workers.scheduler import Progress, Silence

DEFAULT_TRIALS: Final = 2500
"""Enough for a 95% interval of two points either way."""
MOST_TRIALS: Final = 1_000_000
LONGEST_QUESTION: Final = 1000
_TRIALS_AT_ONCE: Final = 200


@dataclass(frozen=True)
class Answer:
    odds: Odds
    estimates: dict[str, Estimate | None]
    document: dict[str, Any]


def game_odds(
    version: Version, question: str, *, trials: int = DEFAULT_TRIALS, seed: int = 0, progress: Progress | None = None
) -> Answer:
    if not 1 <= trials <= MOST_TRIALS:
        raise BadInputError(f"--trials must be from 1 to {MOST_TRIALS:,}, not {trials}.")
    odds, dice, tally, progress = _read(version, question), Dice(), Tally(), progress or Silence()
    dice.seed(*halves(check_seed(seed)), DICE_STREAM)
    progress.start("Trying it", trials)
    for start in range(0, trials, _TRIALS_AT_ONCE):
        tried = [GameMeasures() for _ in range(min(_TRIALS_AT_ONCE, trials - start))]
        with rules_running():
            for measures in tried:
                odds.trial(dice, measures)
            tally.add(Columns.of(tried))
        progress.advance(len(tried))
    estimates = {name: tally.estimate(name) for name in odds.answers}
    document = {
        "game": version.game.design.name,
        "question": odds.question,
        "trials": trials,
        "seed": seed_for_json(seed),
        "odds": {name: found.as_json() if found else None for name, found in estimates.items()},
        "note": odds.note,
    }
    return Answer(odds, estimates, document)


def odds_tables(version: Version) -> list[OddsTable]:
    design = version.game.design
    with rules_running():
        tables = list(design.analysis(version.settings, version.players).odds_tables())
    if not tables:
        _read(version, "")
    return tables


def tables_document(version: Version, tables: Sequence[OddsTable]) -> dict[str, Any]:
    return {
        "game": version.game.design.name,
        "tables": [
            {
                "title": table.title,
                "note": table.note,
                "cells": [
                    {"row": row, "column": column} | chance_json(chance)
                    for (row, column), chance in table.cells.items()
                ],
            }
            for table in tables
        ],
    }


def chance_json(chance: Fraction) -> dict[str, Any]:
    return {"probability": float(chance), "fraction": f"{chance.numerator}/{chance.denominator}"}


def dice_document(odds: DiceOdds) -> dict[str, Any]:
    at_least = odds.at_least
    return {
        "expression": odds.expression,
        **({} if odds.success is None else chance_json(odds.success)),
        "mean": float(odds.mean),
        "outcomes": [
            {"value": total, **chance_json(chance), "at_least": chance_json(at_least[total])}
            for total, chance in odds.chances.items()
        ],
    }


def _read(version: Version, question: str) -> Odds:
    design = version.game.design
    if not design.analysis.odds_example and question:
        raise BadInputError(f"{design.title} takes no questions. Leave it out, to see any tables of odds that it has.")
    if not design.analysis.odds_example:
        raise BadInputError(f"{design.title} has no odds to work out. `playtest` measures whole games of it.")
    if not question.strip():
        raise BadInputError(f'Add a question, such as "{design.analysis.odds_example}".')
    if len(question) > LONGEST_QUESTION:
        raise BadInputError(f"A question may have up to {LONGEST_QUESTION:,} characters.")
    try:
        with rules_running(BadQuestionError):
            return design.analysis(version.settings, version.players).odds(question, version.blank_state)
    except BadQuestionError as error:
        raise BadInputError(str(error)) from error
