"""One decision by any bot."""

from playbench.bots.core.mind import Bot, BotKind, Mind, best_rated, carelessly_rated
from playbench.bots.core.search import search
from playbench.engine.state.runnable import FIRST_BOT_STREAM, Runnable, observe
from playbench.kit.messages import MAX_SEATS, Move
from playbench.kit.parts.dice import Dice
from playbench.kit.state.copying import copy_record
from playbench.kit.state.records import NOTHING


def seed_decision(dice: Dice, seed_low: int, seed_high: int, seat: int, moves_made: int) -> None:
    """Each decision has a stream of its own, so that it can be repeated from the position alone."""
    dice.seed(seed_low, seed_high, FIRST_BOT_STREAM + seat + MAX_SEATS * moves_made)


def begin_decision(mind: Mind, seed_low: int, seed_high: int, seat: int, moves_made: int) -> None:
    seed_decision(mind.dice, seed_low, seed_high, seat, moves_made)
    mind.moves_made = moves_made


def decide(mind: Mind, bot: Bot, game: Runnable, seat: int, moves: list[Move]) -> Move:
    if bot.kind != BotKind.SEARCH:
        return decide_at_once(mind, bot, game, seat, moves)
    look(mind, bot, game, seat)
    mind.is_intuitive = bot.network != NOTHING
    if mind.is_intuitive and mind.intuition.is_better_alone(mind, seat):
        return mind.intuition.choose(mind, seat, moves, 0.0)
    if mind.is_intuitive:
        mind.intuition.overhear(game.log.words)
    return search(mind, seat, moves, bot.simulations)


def decide_at_once(mind: Mind, bot: Bot, game: Runnable, seat: int, moves: list[Move]) -> Move:
    """For a bot that does not search."""
    if bot.kind == BotKind.RANDOM:
        return at_random(mind, moves)
    look(mind, bot, game, seat)
    if bot.kind == BotKind.LEARNED:
        return mind.intuition.choose(mind, seat, moves, bot.carelessness)
    if bot.carelessness > 0.0:
        return carelessly_rated(mind, seat, moves, bot.carelessness)
    return best_rated(mind.strategy, mind.view, seat, moves, mind.dice)


def at_random(mind: Mind, moves: list[Move]) -> Move:
    return moves[mind.dice.below(len(moves))]


def look(mind: Mind, bot: Bot, game: Runnable, seat: int) -> None:
    """The last place that sees the true state: past here a bot has only the view, and what its seat has heard."""
    observe(mind.view, game, seat)
    if bot.network != NOTHING:
        mind.intuition.listen(game.log.words, seat, bot.network)
    copy_record(mind.strategy, mind.fresh_strategy)
    mind.strategy.weights = bot.weights
