"""All that the server says about a table. Each function takes the seat that it is speaking to."""

from typing import Any

from playbench.engine.play.match import is_told
from playbench.engine.play.views import snapshot
from playbench.kit.draw import seat_colour
from playbench.kit.state.records import NOBODY
from playbench.web.document_types import Company, Facts, Frame, Line, PastFrame, Picture, Result, Summary, Tickets
from playbench.web.storage.models import StoredTable
from playbench.web.tables.frames import own_fields
from playbench.web.tables.live_game import standing_steps
from playbench.web.tables.table import Table

_READ_ONLY = "The rules that this game began with are not on this server, so it is shown as it was stored."


def _log(table: Table, seat: int) -> list[Line]:
    if table.play and table.frame_maker:
        return table.frame_maker.log(table.play, seat, table.names)
    events = [*table.setup.events, *(told for step in standing_steps(table.stored.steps) for told in step.events)]
    return [(told.text, NOBODY) for told in events if is_told(seat, told.audience)]


def _view(table: Table, seat: int) -> dict[str, Any] | None:
    if table.play and table.frame_maker:
        return snapshot(table.frame_maker.view(table.play, seat))
    return table.stored.ending.views[seat] if table.stored.ending else None


def _may_move(table: Table, seat: int) -> bool:
    return table.play is not None and table.stored.ending is None and seat != NOBODY and not table.chairs[seat].bot


def _tickets(table: Table, seat: int) -> Tickets:
    if not _may_move(table, seat):
        return {"decision": None, "undo": None}
    return {"decision": table.live().decision(seat), "undo": table.live().undo_ticket(seat)}


def state(table: Table, seat: int) -> dict[str, Any]:
    """For scripts. Scores wait for the end, since one so far may rest on a secret."""
    ending = table.stored.ending
    moves = table.live().legal_moves(seat) if _may_move(table, seat) else []
    return {
        "game": table.setup.game,
        "seat": None if seat == NOBODY else seat,
        "names": table.names,
        "view": _view(table, seat),
        "waiting": [] if ending else table.standing.waiting,
        "moves": [table.live().match.text(move) for move in moves],
        **_tickets(table, seat),
        "log": [text for text, _ in _log(table, seat)],
        "finished": ending is not None,
        "scores": ending.result.scores if ending else None,
        "winners": ending.result.winners if ending else None,
        "read_only": table.play is None,
        "fault": (ending and ending.fault) or None,
    }


def _result(table: Table) -> Result | None:
    if not (ending := table.stored.ending):
        return None
    result = ending.result
    return {
        "finished": result.finished,
        "scores": result.scores,
        "winners": result.winners,
        "parts": list(ending.parts.items()),
        "verdict": result.verdict(table.names),
        "is_by_tiebreak": result.is_by_tiebreak,
        "teams": result.teams or [],
    }


def _as_stored(table: Table, seat: int) -> Picture:
    view = _view(table, seat)
    facts: Facts | None = {"fields": own_fields(view)} if view else None
    return Picture(panels=[], stamps={}, facts=facts, choices=[], prompt=_READ_ONLY, pause=0, waiting=[])


def frame(table: Table, seat: int) -> Frame:
    if table.play and table.frame_maker:
        picture = table.frame_maker.picture(table.play, seat, table.names, table.bots, may_move=_may_move(table, seat))
    else:
        picture = _as_stored(table, seat)
    if ending := table.stored.ending:  # it may have been stopped
        picture["waiting"], picture["prompt"] = [], ending.fault or picture["prompt"]
    return {**picture, **_tickets(table, seat), "log": _log(table, seat), "result": _result(table)}


def past_frame(table: Table, seat: int, moves: int) -> PastFrame:
    """A moment of a finished game, as the seat knew it then."""
    last = len(table.play.match.history) if table.play else 0
    moves = min(moves, last)
    if table.frame_maker is None:
        return {**frame(table, seat), "step": 0, "steps": 0}
    play = table.rewound(moves)
    return {
        **table.frame_maker.picture(play, seat, table.names, table.bots),
        "decision": None,
        "undo": None,
        "log": table.frame_maker.log(play, seat, table.names),
        "result": _result(table) if moves == last else None,
        "step": moves,
        "steps": last,
    }


def company(table: Table, connected: set[int], *, is_stuck: bool = False) -> Company:
    """Who is at the table. It is the same for everyone."""
    art = table.frame_maker.art if table.frame_maker else None
    return {
        "game": table.setup.game,
        "title": table.setup.title,
        "colours": {"backdrop": art.backdrop, "accent": art.accent} if art else {},
        "primer": table.frame_maker.primer if table.frame_maker else [],
        "seats": [
            {
                "name": occupant.name,
                "colour": seat_colour(seat),
                "bot": occupant.bot,
                "is_person": occupant.key is not None,
                "is_open": occupant.is_open and not table.setup.is_upload,
                "is_connected": seat in connected,
            }
            for seat, occupant in enumerate(table.chairs)
        ],
        "rematch": table.standing.rematch,
        "is_stuck": is_stuck,
    }


def summary(table: StoredTable, seats: set[int]) -> Summary:
    """A line of the home page, for someone who holds these seats."""
    standing, result = table.standing, table.standing.result
    return {
        "id": table.id,
        "title": table.setup.title,
        "names": [occupant.name for occupant in standing.chairs],
        "started": table.setup.started,
        "is_your_move": result is None and any(not standing.chairs[s].bot for s in seats & set(standing.waiting)),
        "winners": result.winners if result else None,
    }
