"""The few plain sentences that open a playtest's report: what is wrong, what to change, and how sure we are."""

from typing import Final

from playbench.kit.messages import counted
from playbench.lab.playtest.bot_strength import weakness
from playbench.lab.playtest.findings import Finding
from playbench.lab.playtest.run import Playtest
from playbench.lab.playtest.sides import WIN_RATE
from playbench.lab.statistics.estimates import FEWEST_GAMES

MOST_SENTENCES: Final = 5


def summed_up(playtest: Playtest) -> list[Finding]:
    """The findings that the opening names."""
    standing = [one for one in playtest.findings if one.verdict != "does not hold"]
    room = MOST_SENTENCES - 1 - bool(weakness(playtest)) - bool(standing and _remedy(standing[0]))
    room -= playtest.experiment.version.is_cooperative
    return standing[:room]


def opening(playtest: Playtest) -> list[str]:
    sentences, named = list(filter(None, [weakness(playtest, briefly=True)])), summed_up(playtest)
    if playtest.main.games < FEWEST_GAMES:
        return [*sentences, "These are too few games to find anything: run at least a few hundred."]
    if not any(one.check.concern.measure == WIN_RATE for one in named) and (rate := playtest.main.estimate(WIN_RATE)):
        sentences.append(f"The players win {rate.mean:.0%} of games.")
    for rank, finding in enumerate(named):
        remedy = _remedy(finding)
        if rank == 0 and remedy:
            sentences += [f"{finding.brief}.", f"{remedy[0].upper()}{remedy[1:]}."]
        else:
            sentences.append(f"{finding.brief}{f'; {remedy}' if finding.cure else ''}.")
    if not named:
        judged = playtest.study.screen.tables if playtest.study and playtest.study.is_judged else ""
        sentences.append(f"Nothing stands out{f', and none of the {judged} is too strong or useless' * bool(judged)}.")
    if playtest.study and len(sentences) < MOST_SENTENCES - 1:
        sentences += filter(None, [playtest.study.plans.verdict])
    return [*sentences, _how_sure(playtest, named)]


def _remedy(finding: Finding) -> str:
    if finding.cure:
        return f"{finding.cure.words} cures it"
    return "no small change to one setting that was tried cures it" if finding.what_was_tried else ""


def _how_sure(playtest: Playtest, named: list[Finding]) -> str:
    games, more = f"{playtest.main.games:,} games between bots", len(playtest.findings) - len(named)
    if not named:
        return f"That comes from {games}, and more games, or people, could still show a smaller fault."
    subject = "This is" if len(named) == 1 else "These are"
    subject = f"{subject.split()[0]}, and {counted(more, 'lesser finding')}, are" if more else subject
    cures = sum(one.cure is not None for one in named)
    held = f", and {'the' if cures == 1 else 'each'} cure held in fresh games" * bool(cures)
    return f"{subject} too clear to be luck in {games}{held}, but bots are not people: try it at a real table."
