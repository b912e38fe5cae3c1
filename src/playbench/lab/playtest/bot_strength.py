"""How far a playtest's bots can be trusted."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Final

from playbench.bots.host.bot_names import LEARNED, brain_for
from playbench.kit.messages import counted
from playbench.lab.playtest.finding_kinds import main_checks
from playbench.lab.playtest.findings import find, in_words
from playbench.lab.playtest.run import DEFAULT_GAMES, Playtest, Rung, SecondOpinion
from playbench.lab.playtest.sides import fair_share
from playbench.lab.statistics.estimates import FEWEST_GAMES, TAIL, Estimate
from playbench.lab.workers.batches import Experiment
from playbench.lab.workers.scheduler import Lab

SECOND_EFFORT: Final = 1 / 3
_DUELS: Final = 200
"""A seat."""
_PLAIN_LOSS: Final = 0.8
"""Of a fair share."""
_BETTER_TABLE: Final = 0.15
_ROUT: Final = 0.6
"""Of the way from a fair share to always winning."""


def ask_a_second_bot(lab: Lab, playtest: Playtest) -> None:
    """Play the main games again with a bot that was trained apart, and drop the findings that it does not share."""
    from playbench.bots.learning.training.request import TrainingRequest

    experiment = playtest.experiment
    if all(brain_for(experiment.version.game, bot) != LEARNED for bot in experiment.bots) or not playtest.training:
        return
    try:
        second = lab.trainer.train(
            TrainingRequest(experiment.version, seed=1, effort=lab.effort * SECOND_EFFORT), "Teaching a second bot"
        )
    except KeyboardInterrupt:
        return
    again = replace(experiment, games=min(experiment.games, DEFAULT_GAMES), brains=((LEARNED, second.brain),))
    tally = lab.run("Playing with the second bot", again)
    if lab.is_stopped:
        return
    for finding in playtest.findings:
        if finding.check.tally is playtest.main:
            finding.second = tally.estimate(finding.check.concern.measure)
            finding.second_verdict = finding.check.verdict(finding.second)
    own = [
        finding
        for finding in find(list(main_checks(experiment.version, tally)))
        if finding.check.verdict(playtest.main.estimate(finding.check.concern.measure)) == "does not hold"
        and finding.check.concern.kind != "too_hard"  # it has had less practice
    ]
    doubted = [one for one in playtest.findings if one.second_verdict == "does not hold"]
    is_weaker = bool(doubted) and _is_weaker(lab, again)
    playtest.findings = [one for one in playtest.findings if is_weaker or one.second_verdict != "does not hold"]
    playtest.second = SecondOpinion(tally, own, doubted, is_weaker)


def _is_weaker(lab: Lab, second: Experiment) -> bool:
    """A fault that only good play brings out is no habit."""
    players, first = second.version.players, f"{LEARNED}:first"
    if not second.version.is_contest:
        return second.version.is_cooperative  # so a difficulty is never waved away as a habit
    brains = (*second.brains, (first, lab.trainer.bot(second.version, LEARNED).brain))
    duel = replace(
        second, bots=(LEARNED, *[first] * (players - 1)), games=_DUELS * players, detail="outcomes", brains=brains
    )
    tally = lab.run("Setting the two bots against each other", duel)
    wins = tally.estimate(f"bot_wins/{LEARNED}")
    return wins is None or wins.high < fair_share(second.version, tally)


def _measured(playtest: Playtest) -> Iterator[tuple[Rung, Estimate]]:
    for rung in playtest.ladder:
        if (wins := rung.tally.estimate(rung.measure)) and wins.games >= FEWEST_GAMES:
            yield rung, wins


def weakness(playtest: Playtest, *, briefly: bool = False) -> str:
    """A sentence, if the bots that played are plainly weak."""
    played, version = playtest.experiment.bots, playtest.experiment.version
    par = fair_share(version, playtest.main)
    share = (lambda wins: f"{wins.mean:.0%}") if briefly else in_words
    opening = "The bots are weak at this game, so this may not be the game that people will play:"
    if set(played) == {"random"}:
        return f"{opening} they move at random."
    for rung, wins in _measured(playtest) if version.is_cooperative else ():
        if wins.low > par + _BETTER_TABLE:
            return f"{opening} they win {par:.0%} of games, and a table of {rung.bot} wins {share(wins)}."
    for rung, wins in sorted(_measured(playtest), key=lambda one: one[1].mean):
        if rung.bot in played and rung.field not in played and wins.high < _PLAIN_LOSS * par:
            return f"{opening} {rung.bot} wins only {share(wins)} of games against {rung.field}."
    for rung, wins in _measured(playtest):
        if rung.field in played and rung.bot not in played and wins.low > par + _ROUT * (1 - par):
            return f"{opening} {rung.bot} beats {rung.field} in {share(wins)} of games."
    return ""


def trust_in_words(playtest: Playtest) -> list[str]:
    played, version = list(dict.fromkeys(playtest.experiment.bots)), playtest.experiment.version
    par = fair_share(version, playtest.main)
    lines = [f"The games were played by {' and '.join(played)} bots. {playtest.why_these_bots}".strip()]
    if playtest.main.tail < TAIL:
        lines.append(
            f"The first {playtest.main.games:,} games settled every question, so no more were played. "
            "To allow for that, their ranges are wider than usual. Set --games for sharper figures."
        )
    if training := playtest.training:
        practice = f"The learned bot taught itself over {training.games:,} games"
        practice += ", starting from the base version's." if training.is_adapted else "."
        lines.append(f"{practice} {training.progress_in_words(1 / (version.rival_seats + 1))}".strip())
        lines += filter(None, [training.fault_in_words()])
    duels: dict[str, list[str]] = {}
    for rung, wins in _measured(playtest):
        duels.setdefault(rung.bot, []).append(f"{in_words(wins)} against {rung.field}")
    if duels and version.is_cooperative:
        lines += (f"A table of {rung.bot} wins {in_words(wins)}." for rung, wins in _measured(playtest))
    elif duels:
        lines += (f"Where {par:.0%} would be fair, {bot} wins {', '.join(rates)}." for bot, rates in duels.items())
    elif version.is_contest or version.is_cooperative:
        lines.append("Their strength was not measured in this run.")
    return [*lines, *_second_opinion(playtest)]


def _second_opinion(playtest: Playtest) -> Iterator[str]:
    if playtest.second is None:
        return
    doubted = playtest.second.doubted
    unsure = sum(one.second_verdict == "too few games" for one in playtest.findings)
    opening = "A second bot, trained apart and for a third as long, played the games again"
    if not (doubted or playtest.second.own_findings):
        yield (
            f"{opening}, and no finding clearly differs."
            + f" It leaves {counted(unsure, 'finding')} in doubt." * bool(unsure)
        )
        return
    if playtest.second.is_weaker:
        yield f"{opening}. It is the weaker player, so the findings stand, though these differ:"
    else:
        yield f"{opening}. These differ, so they count as a habit of one bot and not as findings:"
    for one in doubted:
        name = f"{one.title} ({one.check.concern.subject})"
        yield f"{name} does not hold for it: it gives {in_words(one.second or one.found)}."
    yield from (f"It alone finds this. {one.text}" for one in playtest.second.own_findings)


def trust_document(playtest: Playtest) -> dict[str, Any]:
    training, second = playtest.training, playtest.second
    own = [one.check.concern for one in second.own_findings] if second else []
    return {
        "bots_are_weak": bool(weakness(playtest)),
        "text": [line for line in (weakness(playtest), *trust_in_words(playtest)) if line],
        "duels": [
            {"bot": rung.bot, "field": rung.field, "win_rate": wins.as_json()} for rung, wins in _measured(playtest)
        ],
        "training": training and training.summary(1 / (playtest.experiment.version.rival_seats + 1)),
        "second_bot_alone_finds": [{"kind": one.kind, "subject": one.subject} for one in own] if second else None,
    }
