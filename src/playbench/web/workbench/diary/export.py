"""The diary as Markdown and as CSV."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from typing import get_args

from playbench.sheets.text import as_text
from playbench.web.workbench.diary.entries import Entry, Remark
from playbench.web.workbench.models import Idea, ListName


def _literal(text: str) -> str:
    """A line break is written as a tag, since a real one would end a table's row or a list's item."""
    escaped = re.sub(r"[\\`*_|#<>\[\]~&]|^[-+=]", r"\\\g<0>", text.strip())
    return "<br>".join(re.sub(r"^(\d+)([.)])", r"\1\\\2", escaped).splitlines())


def _rounded(number: float | None, digits: int = 1) -> str:
    return "" if number is None else f"{round(number, digits):.10g}"


def _in_words(remark: Remark) -> str:
    return (f"{remark.by}, after move {remark.move}: " if remark.by else "") + remark.text


def _markdown_of(entry: Entry) -> Iterator[str]:
    facts = ["On paper" if entry.is_on_paper else "At the table", *["unfinished"] * (not entry.is_finished)]
    facts += [f"{_rounded(entry.minutes)} minutes"] * (entry.minutes is not None)
    yield f"### {entry.date}: {_literal(entry.version)}\n\n{', '.join(facts)}.\n"
    yield "| Player | Score | Won | Minutes thinking | Rating | Remark |\n| --- | --- | --- | --- | --- | --- |"
    for player in entry.players:
        name = _literal(player.name) + " (bot)" * bool(player.bot)
        thinking = _rounded(None if player.thinking is None else player.thinking / 60)
        cells = name, _rounded(player.score, 2), "yes" * player.has_won, thinking, _rounded(player.rating)
        yield f"| {' | '.join(cells)} | {_literal(player.remark)} |"
    yield "".join(f"\n- {_literal(_in_words(remark))}" for remark in entry.remarks) + "\n"


def as_markdown(title: str, entries: Sequence[Entry], ideas: Sequence[Idea]) -> str:
    lines = [f"# {_literal(title)}: playtest diary\n"]
    for name in get_args(ListName):
        lines.append(f"## {name}\n")
        for idea in (idea for idea in ideas if idea.list == name):
            became = f" (became {_literal(idea.version)})" if idea.version else ""
            lines.append(f"- [{'x' if idea.is_done else ' '}] {_literal(idea.text)}{became}")
        lines.append("")
    return "\n".join([*lines, "## Games\n", *(line for entry in entries for line in _markdown_of(entry))])


def as_csv(entries: Sequence[Entry]) -> str:
    """A row for each player of each game."""
    text = io.StringIO()
    rows = csv.writer(text)
    about_game = ("game", "date", "version", "where", "finished", "minutes", "rounds")
    rows.writerow((*about_game, "seat", "name", "bot", "score", "won", "thinking_seconds", "rating", "remark", "notes"))
    for number, entry in enumerate(reversed(entries), start=1):
        where = "paper" if entry.is_on_paper else "table"
        game = number, entry.date, as_text(entry.version), where, int(entry.is_finished), _rounded(entry.minutes, 2)
        for seat, player in enumerate(entry.players):
            own = (note for note in entry.remarks if note.by == player.name or (not note.by and seat == 0))
            figures = _rounded(player.score, 4), int(player.has_won), _rounded(player.thinking), player.rating
            words = as_text(player.remark), as_text("\n".join(map(_in_words, own)))
            rows.writerow((*game, entry.rounds, seat, as_text(player.name), player.bot, *figures, *words))
    return text.getvalue()
