"""Which bot plays when nobody says: the strongest, as measured, of those that are quick enough."""

from typing import Final, NamedTuple

from playbench.bots.host.bot_names import LEARNED, LEARNED_SEARCH, can_search, untrained_bot
from playbench.engine.version import Version
from playbench.lab.statistics.estimates import Estimate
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
    from playbench.lab.workers.training import CannotLearnError  # here, since it loads numpy

    try:
        return _against_heuristic(lab, version) if version.game.design.strategy else _against_search(lab, version)
    except CannotLearnError as error:  # the rules compile, but not the inputs that are written from them
        return UsualBot(untrained, f"No bot could be trained. {error}")


def _against_search(lab: Lab, version: Version) -> UsualBot:
    untrained = untrained_bot(version.game)
    lab.trainer.own(version)
    if version.players == 1 or not can_search(version.game):
        return UsualBot(LEARNED, "")
    for bot in (LEARNED, f"{LEARNED_SEARCH}:50"):
        if not _loses(lab, version, bot, untrained):
            return UsualBot(bot, "" if bot == LEARNED else f"Without search, the learned bot lost to {untrained}.")
    return UsualBot(untrained, f"A bot was trained, but it lost to {untrained}.")


def _against_heuristic(lab: Lab, version: Version) -> UsualBot:
    if lab.trainer.is_large(version):
        return UsualBot("heuristic", "A game this large takes minutes to learn. For that, add --bots learned.")
    if lab.trainer.own(version).history.beats_heuristic:
        return UsualBot(LEARNED, "They clearly beat the game's heuristic.")
    return UsualBot("heuristic", "A bot was trained, but it did not clearly beat the heuristic.")


def _loses(lab: Lab, version: Version, bot: str, rival: str) -> bool:
    par, brains = 1 / version.players, ((LEARNED, lab.trainer.own(version).brain),)
    wins: Estimate | None = None
    for games in _GAMES_AGAINST_SEARCH:
        bots = (bot, *[rival] * (version.players - 1))
        duel = Experiment(version, bots, _SEED + games, games * version.players, detail="outcomes", brains=brains)
        wins = lab.run(f"Trying {bot} against {rival}", duel).estimate(f"bot_wins/{bot}")
        if lab.is_stopped:
            raise KeyboardInterrupt
        if wins is None or wins.low > par:
            return False
    return wins is not None and wins.high < par
