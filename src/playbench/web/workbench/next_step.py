"""What a designer would naturally do next with a version."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from playbench.errors import BadInputError
from playbench.web.workbench.models import Job
from playbench.web.workbench.versions.library import Versions

Stage = Literal["edit", "wait", "compare", "playtest", "cure", "mend", "friends", "print", "download", "again"]


@dataclass(frozen=True)
class Step:
    stage: Stage
    players: int
    """For a playtest."""
    most_players: int
    """For a print, which should serve the largest table."""
    job: Job | None = None
    finding: int = 0


def next_step(versions: Versions, name: str, jobs: Sequence[Job], is_played: bool) -> Step | None:
    """None if the version no longer fits the game. `is_played` is by people."""
    try:
        most = versions.playable(versions.settings(name)).players
    except BadInputError:
        return None
    named, players = versions.named(name), min(most, versions.design.usual_players or versions.design.players[0])

    def latest(kind: str, version: str | None = name) -> Job | None:
        done = (job for job in reversed(jobs) if job.state == "finished")
        return next((job for job in done if (job.kind, job.version) == (kind, version)), None)

    def step(stage: Stage, job: Job | None = None, finding: int = 0) -> Step:
        return Step(stage, job.players if job else players, most, job, finding)

    own = [job for job in jobs if job.version == name]
    playtest, comparison, earlier = latest("playtest"), latest("compare"), latest("playtest", named.parent)
    if waiting := next((job for job in own if job.state in ("queued", "running")), None):
        return step("wait", waiting)
    if own and own[-1] is latest("print") and own[-1].outcome.files:
        return step("download", own[-1])
    if versions.is_on_the_shelf and len(versions.by_name) == 1 and not own:
        return step("edit")
    if earlier and not (playtest or comparison):
        return step("compare", earlier)
    if not playtest and (not comparison or any(one.version == name for one in comparison.outcome.findings)):
        return step("playtest")
    applied = {one.about for one in versions.by_name.values() if one.parent == name}
    for rank, finding in enumerate(playtest.outcome.findings if playtest else ()):
        if finding.cure and finding.cure.text not in applied:
            return step("cure", playtest, rank)
    if playtest and not applied and any(one.kind == "overpowered_item" for one in playtest.outcome.findings):
        return step("mend", playtest)
    return step("friends" if not is_played else "again" if latest("print") else "print")
