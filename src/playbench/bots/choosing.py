"""One decision by any bot."""

from playbench.bots.mind import Bot, BotKind, Mind, best_rated, carelessly_rated
from playbench.bots.search import search
from playbench.engine.copying import copy_record
from playbench.engine.runnable import FIRST_BOT_STREAM, Runnable, observe
from playbench.kit.dice import Dice
from playbench.kit.messages import MAX_SEATS, Move


def seed_decision(dice: Dice, seed_low: int, seed_high: int, seat: int, moves_made: int) -> None:
    """Each decision has a stream of its own, so that it can be repeated from the position alone."""
    dice.seed(seed_low, seed_high, FIRST_BOT_STREAM + seat + MAX_SEATS * moves_made)


def decide(mind: Mind, bot: Bot, game: Runnable, seat: int, moves: list[Move]) -> Move:
    """The last place that sees the true state: past here a bot has only the view."""
    if bot.kind == BotKind.RANDOM:
        return moves[mind.dice.below(len(moves))]
    observe(mind.view, game, seat)
    copy_record(mind.strategy, mind.fresh_strategy)
    mind.strategy.weights = bot.weights
    if bot.kind == BotKind.HEURISTIC:
        if bot.carelessness > 0.0:
            return carelessly_rated(mind, seat, moves, bot.carelessness)
        return best_rated(mind.strategy, mind.view, seat, moves, mind.dice)
    return search(mind, seat, moves, bot.simulations)
