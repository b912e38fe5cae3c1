"""The playtest diary: games that people played, at the table or on paper."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Final

from playbench.lab.statistics.estimates import Estimate, Scale, estimate
from playbench.web.storage.models import StoredTable, Timing
from playbench.web.workbench.models import PaperGame, Player
from playbench.web.workbench.versions.library import STANDARD, Versions

FEWEST_GAMES_FOR_A_PACE: Final = 3


@dataclass(frozen=True)
class Remark:
    text: str
    by: str = ""
    move: int | None = None


@dataclass(frozen=True)
class Entry:
    id: str
    version: str
    date: str
    made: float
    is_on_paper: bool
    is_finished: bool
    minutes: float | None
    players: Sequence[Player]
    remarks: Sequence[Remark] = field(default_factory=list)
    rounds: int | None = None
    may_restart: bool = False

    @property
    def is_all_people(self) -> bool:
        return not any(player.bot for player in self.players)


def belongs_in_the_diary(table: StoredTable) -> bool:
    has_a_person = any(occupant.key for occupant in table.standing.chairs)
    return has_a_person and not table.setup.is_upload and not table.standing.is_out_of_diary


def started_as(table: StoredTable) -> str:
    return table.setup.version or table.setup.preset or STANDARD


def entry_of_table(table: StoredTable, version: str) -> Entry:
    """For a game that has ended. Until then, a note could give a secret away."""
    standing, result, timing = table.standing, table.standing.result, table.standing.timing
    assert result is not None
    assert timing is not None
    is_scored = result.finished or any(result.scores)  # one that was stopped without its code has only noughts
    players = [
        Player(
            name=occupant.name,
            score=result.scores[seat] if is_scored else None,
            has_won=seat in result.winners,
            bot=occupant.bot,
            thinking=timing.thinking[seat] if occupant.key else None,
            rating=rating.stars if (rating := standing.ratings.get(seat)) else None,
            remark=rating.remark if rating else "",
        )
        for seat, occupant in enumerate(standing.chairs)
    ]
    remarks = [Remark(note.text, standing.chairs[note.seat].name, note.move) for note in standing.notes]
    date = datetime.fromtimestamp(table.setup.started).strftime("%Y-%m-%d %H:%M")
    return Entry(
        table.id, version, date, table.setup.started, False, result.finished, timing.seconds / 60, players, remarks,
        timing.rounds, standing.rematch is None,
    )  # fmt: skip


def entries_of(versions: Versions, tables: Iterable[StoredTable], on_paper: Iterable[PaperGame]) -> list[Entry]:
    """Newest first."""
    names: dict[str, str] = {}
    entries = [
        Entry(
            one.id,
            one.version,
            one.date,
            one.made,
            True,
            one.is_finished,
            one.minutes,
            one.players,
            [Remark(one.notes)] * bool(one.notes),
        )
        for one in on_paper
    ]
    for table in tables:
        if table.standing.result:
            if (key := f"{started_as(table)} {table.setup.settings}") not in names:
                names[key] = versions.filed_name(started_as(table), table.setup.settings)
            entries.append(entry_of_table(table, names[key]))
    return sorted(entries, key=lambda entry: (entry.date[:10], entry.made), reverse=True)


def measured_pace(tables: Iterable[StoredTable]) -> Estimate | None:
    """Seconds a turn, had every seat been a person, over the finished games."""
    pairs = Counter(
        (_seconds_for_all_seats(table, timing), float(timing.turns))
        for table in tables
        if (timing := table.standing.timing) and table.standing.result and table.standing.result.finished
        if timing.turns and not any(occupant.key and occupant.bot for occupant in table.standing.chairs)
    )
    return estimate(Scale.AVERAGE, pairs) if pairs.total() >= FEWEST_GAMES_FOR_A_PACE else None


def _seconds_for_all_seats(table: StoredTable, timing: Timing) -> float:
    people = [seat for seat, occupant in enumerate(table.standing.chairs) if occupant.key]
    if len(people) == table.setup.players:
        return timing.seconds
    return sum(timing.holding_up[seat] for seat in people) * table.setup.players / len(people)
