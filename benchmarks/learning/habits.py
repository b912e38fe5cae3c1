"""How a brain fares in the three games whose right play is known."""

import sys
from collections import Counter
from dataclasses import replace
from functools import cache, cached_property

from benchmarks.learning.exact import feint_best_reply, feint_matches, pig_optimal
from examples import pig
from playbench.bots.core.decision import decide
from playbench.bots.host.line_up import line_up
from playbench.bots.host.runner import Runner
from playbench.bots.learning.trained_bot import Brain
from playbench.engine.loaded_game import LoadedGame
from playbench.engine.play.match import Match
from playbench.engine.play.seeds import game_seed
from playbench.engine.version import Version
from playbench.kit import Move, Strategy
from playbench.lab.playtest.sides import win_shares
from playbench.lab.statistics.estimates import Estimate, Scale, estimate

FRESH = 20_261_231
SENTRY, SPY = 0, 1


def share_of(results: list[float]) -> Estimate:
    found = estimate(Scale.SHARE, Counter((result, 1) for result in results))
    assert found is not None
    return found


def duel(version: Version, brain: Brain, bot: str, rival: str, games: int) -> Estimate:
    """Round the seats, on fresh seeds. A game that is cut short is lost."""
    runner = Runner(version, [bot, *[rival] * (version.players - 1)], "compiled", (("learned", brain),))
    played = (
        (number % version.players, runner.play(game_seed(FRESH, number), number % version.players))
        for number in range(games)
    )
    return share_of([win_shares(outcome)[seat] * outcome.is_finished for seat, outcome in played])


def best_reply_in_feint(version: Version, brain: Brain) -> float:
    """Exact, from the chances that the bot gives its moves at each position."""
    (bot,), mind, _ = line_up(version, ["learned"], (("learned", brain),))
    policies: list[dict[object, dict[str, float]]] = [{}, {}]
    for position, seat, match in feint_matches(version):
        decide(mind, bot, match.state, seat, match.legal_moves(seat))
        policies[seat][position] = {match.text(one.move): one.chance for one in mind.intuition.evaluator.options}
    return sum(feint_best_reply(policy.__getitem__) for policy in policies) / 2


def spy_is_heeded(version: Version, brain: Brain, games: int = 20_000) -> Estimate:
    """Of the accusations of a rival who still holds the very card that the Spy saw, those that name it.

    A Sentry may not be named, so those are left out.
    """
    runner, results = Runner(version, ["learned"] * version.players, "compiled", (("learned", brain),)), []
    for number in range(games):
        runner.play(game_seed(FRESH, number))
        moves = [version.game.numbering.move(move) for move in runner.moves()]
        if not any(getattr(move, "card", None) == SPY for move in moves):
            continue
        match, seen = Match(version, game_seed(FRESH, number)), {}
        for seat, move in zip(runner.movers(), moves, strict=True):
            hands = [player.hand for player in match.state.players]
            if hasattr(move, "guess") and seen.get((seat, move.target), SENTRY) != SENTRY:
                results.append(float(move.guess == seen[seat, move.target]))
            if getattr(move, "card", None) == SPY and move.target != seat:
                seen[seat, move.target] = hands[move.target][0]
            match.apply(seat, move)
            seen = {pair: card for pair, card in seen.items() if card in hands[pair[1]][:1]}
    return share_of(results)


class Nerve(pig.Nerve):
    is_optimal: bool = False

    @cached_property
    def rolls(self) -> tuple[int, ...]:
        table = pig_optimal().rolls[:, :, :100] if self.is_optimal else None
        return () if table is None else tuple(table.astype(int).ravel().tolist())


class HoldAtOrOptimal(Strategy[pig.Pig, Nerve]):
    def rate(self, game: pig.Pig, seat: int, move: Move) -> float:
        if not self.weights.is_optimal:
            return pig.HoldAt.rate(self, game, seat, move)
        position = (100 * game.players[seat].banked + game.players[1 - seat].banked) * 100 + game.at_risk
        return float((move.name == "roll") == (game.at_risk < 100 and self.weights.rolls[position] == 1))


@cache
def _pig_with_the_optimal_player() -> Version:
    design = replace(pig.design, strategy=HoldAtOrOptimal, personas={"optimal": Nerve(is_optimal=True)})
    game = LoadedGame(design, "pig", sys.modules[pig.__name__])
    return Version(game, game.settings_class(), 2)


def against_optimal_pig(brain: Brain, games: int = 100_000) -> Estimate:
    return duel(_pig_with_the_optimal_player(), brain, "learned", "heuristic:optimal", games)
