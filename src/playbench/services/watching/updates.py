"""What a watch has to say at one moment."""

from typing import Final, Literal

from pydantic import BaseModel

from playbench.lab.playtest.findings import in_words
from playbench.lab.playtest.metrics import metrics_of
from playbench.lab.playtest.run import Playtest
from playbench.report.labels import HEADLINES, label_of

Stage = Literal["figures", "findings", "final", "fault"]

_HEADINGS: Final[dict[Stage, str]] = {
    "figures": "Early figures, from {games:,} games of {bots}",
    "findings": "Early findings, from {games:,} games of {bots}",
    "final": "Final, from {games:,} games of {bots}",
    "fault": "This edit cannot be played",
}


class Figure(BaseModel):
    metric: str
    """Its path in a playtest's results."""
    label: str
    mean: float
    text: str
    before: str | None = None
    """For the last version that had any."""


class Update(BaseModel):
    edit: int
    """Counted from 0."""
    stage: Stage
    heading: str
    seconds: float
    """Since the edit was seen."""
    games: int = 0
    figures: list[Figure] = []
    before_heading: str = ""
    sentences: list[str] = []

    @classmethod
    def of(cls, playtest: Playtest, stage: Stage, edit: int, seconds: float, before: "Update | None") -> "Update":
        earlier, games = {one.metric: one.text for one in before.figures} if before else {}, playtest.main.games
        has_many_bots = len(set(playtest.experiment.bots)) > 1
        figures = [
            Figure(metric=path, label=label_of(path), mean=found.mean, text=in_words(found), before=earlier.get(path))
            for path, metric in metrics_of(playtest).items()
            if (path.endswith(".win_rate") and (has_many_bots or not path.startswith("by_bot")))
            or path in (*HEADLINES, "cut_short")
            if (found := metric.estimate) and (found.mean or path != "cut_short")
        ]
        heading = _HEADINGS[stage].format(games=games, bots=" and ".join(dict.fromkeys(playtest.experiment.bots)))
        column = "" if not before else "Last version" + " (early)" * (before.stage != "final")
        return cls(
            edit=edit,
            stage=stage,
            heading=heading,
            seconds=seconds,
            games=games,
            figures=figures,
            before_heading=column,
        )

    @classmethod
    def of_fault(cls, message: str, edit: int, seconds: float) -> "Update":
        return cls(edit=edit, stage="fault", heading=_HEADINGS["fault"], seconds=seconds, sentences=[message])
