"""Which bot plays when nobody says: the strongest, as measured, of those that are quick enough."""

from typing import Final, NamedTuple

from playbench.bots.host.bot_names import LEARNED, LEARNED_SEARCH, can_search, untrained_bot
from playbench.engine.version import Version
from playbench.lab.playtest.sides import fair_share, on_trial
from playbench.lab.statistics.tally import Tally
from playbench.lab.workers.batches import Experiment
from playbench.lab.workers.scheduler import Lab

_SEED: Final = 1 << 100
"""Its own, so that the choice is the same for every run of a version."""
_GAMES_AGAINST_SEARCH: Final = (8, 100)
"""A seat. The second lot is played only if the first leaves a doubt, since search is slow."""


class UsualBot(NamedTuple):
    name: str
    reason: str


def usual_bot(lab: Lab, version: Version) -> UsualBot:
    """Stopping the lab raises KeyboardInterrupt."""
    untrained = untrained_bot(version.game)
    if lab.why_interpreted:
        return UsualBot(untrained, "No bot could be trained, since the game does not compile.")
    from playbench.lab.workers.training import CannotLearnError  # here, since it is slow to load

    try:
        return _against_heuristic(lab, version) if version.game.design.strategy else _against_search(lab, version)
    except CannotLearnError as error:  # the rules compile, but not the inputs that are written from them
        return UsualBot(untrained, f"No bot could be trained. {error}")


def _against_search(lab: Lab, version: Version) -> UsualBot:
    untrained = untrained_bot(version.game)
    lab.trainer.own(version)
    if (version.players == 1 and not version.is_cooperative) or not can_search(version.game):
        return UsualBot(LEARNED, "")
    choices = [
        UsualBot(LEARNED, ""),
        UsualBot(f"{LEARNED_SEARCH}:50", f"Without search, the learned bot lost to {untrained}."),
        UsualBot(untrained, f"A bot was trained, but it lost to {untrained}."),
    ]
    winners = (
        at for at, bot in enumerate(choices) if bot.name == untrained or not _loses(lab, version, bot.name, untrained)
    )
    return choices[lab.trainer.remembered(version, lambda: next(winners)) % len(choices)]


def _against_heuristic(lab: Lab, version: Version) -> UsualBot:
    if lab.trainer.is_large(version):
        return UsualBot("heuristic", "A game this large takes minutes to learn. For that, add --bots learned.")
    if version.is_cooperative and not _loses(lab, version, LEARNED, "heuristic"):
        return UsualBot(LEARNED, "")
    if lab.trainer.own(version).history.beats_heuristic:
        return UsualBot(LEARNED, "They clearly beat the game's heuristic.")
    return UsualBot("heuristic", "A bot was trained, but it did not clearly beat the heuristic.")


def _loses(lab: Lab, version: Version, bot: str, rival: str) -> bool:
    """With no rivals, a table of the one is set beside a table of the other."""
    brains = ((LEARNED, lab.trainer.own(version).brain),)

    def played(tried: str, games: int) -> Tally:
        bots = on_trial(version, tried, rival)
        duel = Experiment(version, bots, _SEED + games, games * version.players, detail="outcomes", brains=brains)
        tally = lab.run(f"Trying {bot} against {rival}", duel)
        if lab.is_stopped:
            raise KeyboardInterrupt
        return tally

    is_behind = False
    for games in _GAMES_AGAINST_SEARCH:
        tally = played(bot, games)
        wins = tally.estimate(f"bot_wins/{bot}")
        par = fair_share(version, tally if version.is_contest else played(rival, games))
        if wins is None or wins.low > par:
            return False
        is_behind = wins.high < par
    return is_behind
