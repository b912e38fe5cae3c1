"""Opens a stored game."""

from array import array
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from playbench.bots.host.adviser import Adviser
from playbench.bots.host.bot_names import brain_for
from playbench.bots.host.runner import Runner
from playbench.engine.loaded_game import LoadedGame, load_game
from playbench.engine.play.game_records import (
    GameRecord,
    Result,
    game_of,
    has_same_rules,
    read_record,
    replay,
    result_of,
    setting_of,
)
from playbench.engine.play.match import Match
from playbench.engine.play.seeds import halves
from playbench.engine.settings.typed_lists import command_line
from playbench.errors import BadInputError, OutsideSubsetError
from playbench.services.runs.selection import HUMAN, fill_seats


@dataclass(frozen=True)
class Replayed:
    result: Result
    log: list[str]
    warning: str | None = None


def replay_command(game: LoadedGame, record: Path) -> str:
    words = ["playbench", "replay", record.as_posix(), *(() if game.is_installed else ("--game", game.reference))]
    return command_line(words)


def replay_file(path: Path, game: str | None = None, seat: int | None = None) -> Replayed:
    """With a `seat`, the log holds only what that seat knew."""
    record = read_record(path)
    loaded = load_game(game) if game else game_of(record, str(path))
    if loaded.design.name != record.game:
        raise BadInputError(f"{path} is a game of {record.game[:60]!r}, not of {loaded.design.name!r}.")
    if seat is not None and not 0 <= seat < record.players:
        raise BadInputError(f"--seat must be from 0 to {record.players - 1}.")
    if record.ends_in_fault and record.bots and HUMAN not in record.bots:
        has_learnt = any(brain_for(loaded, bot) for bot in record.bots)
        (_rerun_moves if has_learnt else _rerun_bots)(record, loaded, str(path))
    try:
        match = replay(record, loaded, str(path))
    except BadInputError as error:
        if has_same_rules(record, loaded) or record.result is None or record.log is None:
            raise
        warning = f"The rules have changed since this game, so it is shown as it was stored. ({error})"
        return Replayed(record.result, record.log if seat is None else [], warning)
    return Replayed(result_of(match), match.log(seat))


def _rerun_bots(record: GameRecord, game: LoadedGame, source: str) -> None:
    """The fault may lie in a game that a bot imagined, or in an endless loop that only compiled code stops."""
    version, gift = setting_of(record, game, source)
    bots = fill_seats(version, record.bots or [])
    try:
        runner = Runner(version, bots, "compiled")
    except (OutsideSubsetError, ImportError, OSError):
        runner = Runner(version, bots, "interpreted")
    if gift:
        runner.play(record.seed, 0, gift)
        return
    from playbench.lab.playtest.measuring import Measurer  # here, since these load numpy
    from playbench.lab.playtest.outcomes import Outcomes

    games = Outcomes(runner.play_series(array("q", halves(record.seed)), keeps_logs=True), runner.places)
    measurer = Measurer(version)
    measurer.own.measure(games, measurer.measure(games, bots, 0, "full"), may_compile=False)


def _rerun_moves(record: GameRecord, game: LoadedGame, source: str) -> None:
    """The brain that chose them is gone. So each is made compiled first, and then a search imagines what it might."""
    version, gift = setting_of(record, game, source)
    with suppress(OutsideSubsetError, ImportError, OSError, BadInputError):  # the plain replay says what is wrong
        adviser = Adviser(version, "search:200", "compiled")
        adviser.catch_up(record.seed, ())
        match = Match(version, record.seed)
        for seat, text in () if gift else record.moves:
            adviser.follow(seat, game.numbering.number(match.move_from(seat, text)))
            match.play(seat, text)
        for seat in match.waiting():
            adviser.move_for(seat, record.seed)
