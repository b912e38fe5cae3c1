"""Bots by name."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Final

from playbench.bots.core.mind import Bot, BotKind
from playbench.engine.loaded_game import LoadedGame
from playbench.engine.settings.changes import as_assignments
from playbench.engine.settings.values import read_value
from playbench.engine.state.derived_methods import can_redeal, cannot_guess
from playbench.engine.state.field_use import unguessed
from playbench.errors import BadInputError, unknown
from playbench.kit.names import plain_name
from playbench.kit.state.settings import Settings

MOST_SIMULATIONS: Final = 100_000
LEVELS: Final = ("easy", "normal", "hard")
LEARNED: Final = "learned"
LEARNED_SEARCH: Final = "learned-search"
LEAST_EFFORT, MOST_EFFORT = 0.001, 1000
_BLUNDERS_OF_EASY: Final = 0.25


def check_effort(effort: float) -> float:
    if not LEAST_EFFORT <= effort <= MOST_EFFORT:
        raise BadInputError(f"--effort must be from {LEAST_EFFORT} to {MOST_EFFORT:,}, not {effort:g}.")
    return effort


def untrained_bot(game: LoadedGame) -> str:
    """The best there is without training."""
    return "heuristic" if game.design.strategy else "search:50" if can_search(game) else "random"


def can_search(game: LoadedGame) -> bool:
    return can_redeal(game.design.rules)


def bot_names(game: LoadedGame) -> list[str]:
    heuristics = ["heuristic", *(f"heuristic:{persona}" for persona in game.design.personas)]
    searches = [f"{LEARNED_SEARCH}:100", "search:100"] if can_search(game) else []
    return ["random", *(heuristics if game.design.strategy else []), LEARNED, *searches, *LEVELS, *game.design.bots]


def brain_for(game: LoadedGame, name: str) -> str | None:
    """The name of the learned bot whose brain this one thinks with, if it has one."""
    if file_of(name):
        return name
    is_learned = name == LEARNED or name.startswith(f"{LEARNED_SEARCH}:")
    return LEARNED if is_learned or (name in LEVELS and not game.design.strategy) else None


def file_of(name: str) -> Path | None:
    """Where a saved bot is."""
    return Path(name.removeprefix(f"{LEARNED}:")).expanduser() if name.startswith(f"{LEARNED}:") else None


def _level(game: LoadedGame, level: str, has_brain: bool) -> Bot:
    searches = level == "hard" and can_search(game)
    if game.design.strategy:
        bot = make_bot(game, "search:600" if searches else "heuristic")
        bot.carelessness = game.design.strategy.carelessness if level == "easy" else 0.0
    elif has_brain:
        bot = make_bot(game, f"{LEARNED_SEARCH}:2000" if searches else LEARNED)
        bot.carelessness = _BLUNDERS_OF_EASY if level == "easy" else 0.0
    elif not can_search(game):
        bot = make_bot(game, "random")
    else:
        bot = make_bot(game, {"easy": "search:10", "normal": "search:100", "hard": "search:2000"}[level])
    return bot


def make_bot(game: LoadedGame, name: str, *, has_brain: bool = False) -> Bot:
    """Unless it has a brain, a level in a game with no strategy is a plain search."""
    if name in LEVELS:
        return _level(game, name, has_brain)
    family, _, detail = name.partition(":")
    weights = game.weights_class()
    if name in game.design.bots:
        return Bot(kind=BotKind.PLAIN, weights=weights)
    if name == LEARNED or (family == LEARNED and detail):
        return Bot(kind=BotKind.LEARNED, weights=weights)
    if family in ("search", LEARNED_SEARCH):
        if not (detail.isascii() and detail.isdigit() and len(detail) < 9 and 1 <= int(detail) <= MOST_SIMULATIONS):
            raise BadInputError(f"Bot {name[:40]!r}: write {family}:N, with 1 to {MOST_SIMULATIONS} simulations.")
        for spot in unguessed(game.design.rules):
            raise BadInputError(f"{cannot_guess(spot.label)}. The bot {LEARNED} plays without that.")
        return Bot(kind=BotKind.SEARCH, simulations=int(detail), weights=weights)
    if tweaked := re.fullmatch(r"(heuristic(?::[^\[]+)?):?\[(.*)\]", name):
        return _tweaked(game, *tweaked.groups())
    if family == "heuristic" and not game.design.strategy:
        raise BadInputError("This game has no Strategy, so it has no heuristic bot. Use learned, or search:100.")
    if name not in bot_names(game):
        raise unknown("bot", name, bot_names(game))
    if family == "random":
        return Bot(kind=BotKind.RANDOM, weights=weights)
    return Bot(kind=BotKind.HEURISTIC, weights=game.design.personas.get(detail, weights))


def _tweaked(game: LoadedGame, persona: str, changes: str) -> Bot:
    bot, known = make_bot(game, persona), game.weights_class.model_fields
    values, given = bot.weights.model_dump(), set()
    for key, _, value in (change.partition("=") for change in changes.split(",") if change.strip()):
        if plain_name(key) not in known:
            raise unknown("weight", key.strip(), known)
        if plain_name(key) in given:
            raise BadInputError(f"The weight {key.strip()} is given twice.")
        given.add(plain_name(key))
        values[plain_name(key)] = read_value(game.weights_class, plain_name(key), value, f"The weight {key.strip()}")
    bot.weights = game.weights_class(**values)
    return bot


def weights_for(game: LoadedGame, heuristic: str) -> Settings:
    return make_bot(game, heuristic).weights if game.design.strategy else game.weights_class()


def tweaked_name(weights: Mapping[str, object]) -> str:
    """The name of the heuristic with some of its weights changed."""
    return f"heuristic:[{as_assignments(dict(sorted(weights.items())))}]" if weights else "heuristic"
