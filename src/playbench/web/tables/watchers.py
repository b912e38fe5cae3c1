"""An open page's stream of numbered messages. Each holds only what the page does not have yet."""

import asyncio
import json
from collections.abc import Mapping, Sequence

from playbench.web.document_types import Company, Frame
from playbench.web.http import limits
from playbench.web.storage.models import ChatLine


class Watcher:
    def __init__(self, seat: int, seats_held: set[int]) -> None:
        self.seat = seat
        self.seats_held = seats_held
        """People who share a device are all present, though one at a time is shown."""
        self.outbox: asyncio.Queue[str | None] = asyncio.Queue()
        """None says that the page has fallen too far behind, and must connect afresh."""
        self._number = 0
        self._frame: Frame | None = None
        self._company: Company | None = None
        self._stamps: set[str] = set()
        self._chat_lines = 0

    def send(self, kind: str, content: Mapping[str, object]) -> None:
        self._number += 1
        if self.outbox.qsize() < limits.MOST_UNSENT_MESSAGES:
            self.outbox.put_nowait(json.dumps({"number": self._number, "kind": kind, **content}))
        elif self.outbox.qsize() == limits.MOST_UNSENT_MESSAGES:
            self.outbox.put_nowait(None)

    def show_frame(self, frame: Frame) -> None:
        """A move that changes nothing for this seat sends nothing, or the message itself would give it away."""
        last, self._frame = self._frame, frame
        if frame == last:
            return
        log, panels = (last["log"], last["panels"]) if last else ([], [])
        kept = len(log) if frame["log"][: len(log)] == log else 0
        changes = {
            "log_kept": kept,
            "log": frame["log"][kept:],
            "panels": [{**panel, "svg": None} if panel in panels else panel for panel in frame["panels"]],
            "stamps": {name: markup for name, markup in frame["stamps"].items() if name not in self._stamps},
        }
        self._stamps.update(frame["stamps"])
        self.send("frame", {**frame, **changes})

    def show_company(self, company: Company, chat: Sequence[ChatLine]) -> None:
        if company != self._company:
            self._company = company
            self.send("company", company)
        if len(chat) > self._chat_lines:
            self.send("chat", {"lines": [(line.text, line.seat) for line in chat[self._chat_lines :]]})
            self._chat_lines = len(chat)
