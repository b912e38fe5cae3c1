"""From an uploaded record to a finished table that the replay viewer can step through."""

from collections.abc import Callable
from time import thread_time
from typing import Final

from playbench.engine.play.game_records import GameRecord, Result, has_same_rules, parse_record, replay
from playbench.errors import BadInputError
from playbench.kit.flow.game import EVERYONE
from playbench.kit.messages import MAX_SEATS, player_name
from playbench.services.runs.selection import HUMAN
from playbench.sheets.text import decode_text
from playbench.web.games.catalogue import Catalogue
from playbench.web.http import limits
from playbench.web.http.refusal import RefusalError
from playbench.web.storage.models import Ending, Occupant, Setup, Standing, StoredEvent, StoredTable
from playbench.web.tables.seating import checked_name, new_secret
from playbench.web.tables.table import Table

_SOURCE: Final = "The file"


def table_from_upload(content: bytes, catalogue: Catalogue) -> Table:
    text = decode_text(content, _SOURCE)
    record = parse_record(text, _SOURCE)
    game = catalogue.game(record.game)
    if len(record.moves) > limits.MOST_UPLOADED_MOVES:
        raise BadInputError(f"The viewer takes records of up to {limits.MOST_UPLOADED_MOVES:,} moves.")
    _check_log(len(record.log or ()))
    try:
        match = replay(record, game, _SOURCE, _time_limit())
    except BadInputError:
        if has_same_rules(record, game) or record.result is None or record.log is None:
            raise
        return _as_stored(record, record.result, text, game.design.title)
    _check_log(len(match.events()))
    table = Table.start(match.version, record.seed, _chairs(record), match.gift, is_upload=True, has_memory_aid=True)
    for seat, move in match.history:
        table.live().make(seat, move)
    return table


def _check_log(lines: int) -> None:
    if lines > limits.MOST_UPLOADED_LOG_LINES:
        raise BadInputError(f"The viewer takes records of up to {limits.MOST_UPLOADED_LOG_LINES:,} lines of log.")


def _time_limit() -> Callable[[], None]:
    deadline = thread_time() + limits.MOST_SECONDS_TO_CHECK_AN_UPLOAD

    def check() -> None:
        if thread_time() > deadline:
            raise RefusalError(413, "That record takes too long to replay here. Try `playbench replay`.")

    return check


def _chairs(record: GameRecord) -> list[Occupant]:
    for key, listed in (("names", record.names), ("bots", record.bots)):
        if listed and len(listed) != record.players:
            raise BadInputError(f"{_SOURCE} has {len(listed)} {key} for {record.players} players.")
    chairs: list[Occupant] = []
    for seat in range(record.players):
        bot = record.bots[seat][:40] if record.bots and record.bots[seat] != HUMAN else None
        chairs.append(
            Occupant(name=checked_name(record.names[seat] if record.names else player_name(seat), ()), bot=bot)
        )
    return chairs


def _as_stored(record: GameRecord, result: Result, text: str, title: str) -> Table:
    """A game from other rules can only show its own log and result."""
    is_sound = 1 <= len(result.scores) == record.players <= MAX_SEATS
    is_sound = is_sound and len(result.teams or result.scores) == record.players
    if not is_sound or not set(result.winners) <= set(range(record.players)):
        raise BadInputError(f"{_SOURCE} is damaged: its result does not fit its players.")
    setup = Setup(
        game=record.game,
        title=title,
        players=record.players,
        settings={},
        seed=str(record.seed),
        generator="",
        fingerprint=record.fingerprint or "",
        events=[StoredEvent(kind="", arguments=[], audience=EVERYONE, text=line) for line in record.log or ()],
        is_upload=True,
    )
    standing = Standing(chairs=_chairs(record), invitation=new_secret(), result=result)
    ending = Ending(result=result, parts={}, views=[{}] * (record.players + 1), record=text)
    return Table(StoredTable(id=new_secret(), setup=setup, standing=standing, ending=ending), None)
