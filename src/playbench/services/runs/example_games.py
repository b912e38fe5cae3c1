"""Games from a run, written out as records."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from playbench.engine.play.game_records import bare_record, record_of, write_record
from playbench.engine.play.match import Match
from playbench.engine.version import Version
from playbench.errors import Place, RulesError
from playbench.files import unused_name
from playbench.kit.messages import Move
from playbench.lab.statistics.tally import Example
from playbench.lab.workers.scheduler import FaultyGameError
from playbench.report.pages.playtest import ShownGame
from playbench.services.replaying import replay_command
from playbench.services.runs.earlier_runs import EXAMPLES


def _moves(version: Version, example: Example) -> list[tuple[int, Move]]:
    numbering, made = version.game.numbering, list(zip(example.movers, example.moves, strict=False))
    if not all(map(numbering.knows, example.moves)):
        match = Match(version, example.seed, example.gift)
        with suppress(RulesError):  # it may end in a fault
            for seat, number in made:
                match.apply(seat, match.move_numbered(seat, number))
    return [(seat, numbering.move(number)) for seat, number in made if numbering.knows(number)]


def with_record(fault: FaultyGameError, folder: Path) -> RulesError:
    version, example, path = fault.experiment.version, fault.example, unused_name(folder, "fault")
    record = bare_record(version, example.seed, example.gift, _moves(version, example), example.bots)
    record.ends_in_fault = True
    write_record(path, record)
    return RulesError(
        fault.error.cause, _on_this_machine(fault.error.place, version), replay_command(version.game, path)
    )


def _on_this_machine(place: Place | None, version: Version) -> Place | None:
    """A cluster's worker names its own copy of the game."""
    for name, path in sorted(version.game.files().items(), key=lambda file: -len(file[0])):
        if place and place.file.replace("\\", "/").endswith(f"/{name}"):
            return Place(str(path), place.line)
    return place


def write_examples(version: Version, by_stem: Mapping[str, Example | None], folder: Path) -> list[ShownGame | None]:
    return [_write(version, example, folder, stem) if example else None for stem, example in by_stem.items()]


def _write(version: Version, example: Example, folder: Path, stem: str) -> ShownGame:
    match = Match(version, example.seed, example.gift)
    for seat, move in _moves(version, example):
        match.apply(seat, move)
    name, record = Path(EXAMPLES, f"{stem}.json"), record_of(match, example.bots)
    (folder / EXAMPLES).mkdir(exist_ok=True)
    write_record(folder / name, record)
    return ShownGame(folder / name, replay_command(version.game, name), record)
