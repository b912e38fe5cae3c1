"""Bots by name, and a bot's move in an interpreted match."""

import re
from collections.abc import Mapping, Sequence
from typing import Final

from playbench.bots.choosing import decide, seed_decision
from playbench.bots.memory import Memory
from playbench.bots.mind import Bot, BotKind, Mind
from playbench.bots.plain import Onlooker
from playbench.bots.search import MOST_BRANCHES
from playbench.engine.changes import as_assignments
from playbench.engine.errors import BadInputError, unknown
from playbench.engine.loading import LoadedGame
from playbench.engine.match import Match, rules_running
from playbench.engine.runnable import MOST_LEGAL_MOVES
from playbench.engine.seeds import halves
from playbench.engine.setting_values import read_value
from playbench.engine.version import Version
from playbench.kit.messages import Move
from playbench.kit.names import plain_name
from playbench.kit.records import filled, up_to

MOST_SIMULATIONS: Final = 100_000
LEVELS: Final = ("easy", "normal", "hard")


def usual_bot(game: LoadedGame) -> str:
    return "heuristic" if game.design.strategy else "search:50"


def bot_names(game: LoadedGame) -> list[str]:
    heuristics = ["heuristic", *(f"heuristic:{persona}" for persona in game.design.personas)]
    return ["random", *(heuristics if game.design.strategy else []), "search:100", *LEVELS, *game.design.bots]


def _level(game: LoadedGame, level: str) -> Bot:
    if not game.design.strategy:
        return make_bot(game, {"easy": "search:10", "normal": "search:100", "hard": "search:2000"}[level])
    bot = make_bot(game, "search:600" if level == "hard" else "heuristic")
    bot.carelessness = game.design.strategy.carelessness if level == "easy" else 0.0
    return bot


def make_bot(game: LoadedGame, name: str) -> Bot:
    if name in LEVELS:
        return _level(game, name)
    family, _, detail = name.partition(":")
    weights = game.weights_class()
    if name in game.design.bots:
        return Bot(kind=BotKind.PLAIN, weights=weights)
    if family == "search":
        if not (detail.isascii() and detail.isdigit() and len(detail) < 9 and 1 <= int(detail) <= MOST_SIMULATIONS):
            raise BadInputError(f"Bot {name[:40]!r}: write search:N, with 1 to {MOST_SIMULATIONS} simulations.")
        return Bot(kind=BotKind.SEARCH, simulations=int(detail), weights=weights)
    if tweaked := re.fullmatch(r"(heuristic(?::[^\[]+)?):?\[(.*)\]", name):
        return _tweaked(game, *tweaked.groups())
    if family == "heuristic" and not game.design.strategy:
        raise BadInputError("This game has no Strategy, so it has no heuristic bot. Use normal, or search:100.")
    if name not in bot_names(game):
        raise unknown("bot", name, bot_names(game))
    if family == "random":
        return Bot(kind=BotKind.RANDOM, weights=weights)
    return Bot(kind=BotKind.HEURISTIC, weights=game.design.personas.get(detail, weights))


def _tweaked(game: LoadedGame, persona: str, changes: str) -> Bot:
    bot, known = make_bot(game, persona), game.weights_class.model_fields
    values = bot.weights.model_dump()
    for key, _, value in (change.partition("=") for change in changes.split(",") if change.strip()):
        if plain_name(key) not in known:
            raise unknown("weight", key.strip(), known)
        values[plain_name(key)] = read_value(game.weights_class, plain_name(key), value, f"The weight {key.strip()}")
    bot.weights = game.weights_class(**values)
    return bot


def tweaked_name(weights: Mapping[str, object]) -> str:
    """The name of the heuristic with some of its weights changed."""
    return f"heuristic:[{as_assignments(dict(sorted(weights.items())))}]" if weights else "heuristic"


def make_mind(version: Version, bots: Sequence[Bot]) -> Mind:
    game = version.game
    nodes = max(bot.simulations for bot in bots) + 1  # a simulation adds one node at most
    return Mind(
        view=version.blank_state(),
        world=version.blank_state(),
        rival_view=version.blank_state(),
        strategy=game.strategy(),
        fresh_strategy=game.strategy(),
        nodes=up_to(nodes),
        edges=up_to(MOST_LEGAL_MOVES + nodes * MOST_BRANCHES * (1 if game.design.strategy else 4)),
        node_slots=filled(2 * nodes + 1, 0),
        has_strategy=game.design.strategy is not None,
    )


def bot_move(match: Match, seat: int, name: str, memory: Memory | None = None) -> Move:
    """With no `memory`, the move that this bot would also make in a playtest of the same game."""
    moves, bot = match.legal_moves(seat), make_bot(match.version.game, name)
    if len(moves) == 1:
        return moves[0]
    if bot.kind == BotKind.PLAIN:
        return Onlooker(match, memory).choice(seat, name, moves, match.seed)
    with rules_running():
        mind = make_mind(match.version, [bot])
        seed_decision(mind.dice, *halves(match.seed), seat, sum(mover == seat for mover, _ in match.history))
        return decide(mind, bot, match.state, seat, moves)
