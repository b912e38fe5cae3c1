"""What people type reaches the table, the diary and its exports whole."""

import csv
import html
import io
from random import Random

from markdown_it import MarkdownIt

from playbench.web.tables.seating import checked_name
from tests.web.serving import messages_until
from tests.web.workbench.test_workbench import Owner

SCOTLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
FAMILY = "\U0001f468\u200d\U0001f469\u200d\U0001f467"
EMOJI = [SCOTLAND, FAMILY, "1\ufe0f\u20e3", "\U0001f44d\U0001f3fd", "\U0001fae9"]


def finished(server):
    table = server.table("outbid", "human", "human", settings={"purse": 1})
    table.move(0, "bid 1")
    table.move(1, "bid 1")
    return table


def exported(server, kind):
    return Owner(server).request("GET", f"/workbench/outbid/diary.{kind}").content.decode("utf-8-sig")


def column(server, name):
    return [row[name] for row in csv.DictReader(io.StringIO(exported(server, "csv"), newline=""))]


def test_lines_and_emoji_survive_in_chat_the_diary_and_its_exports(server):
    random, table, owner = Random(0), finished(server), Owner(server)
    pieces = [*EMOJI, "\n", "\n\n", "\n- ", "\n# ", "  ", "|", "*", "<br>", "\\", "\u00a0", "\u200f", "word"]
    chat, note, remark, idea, paper = (f"12. {''.join(random.sample(pieces, len(pieces)))}." for _ in range(5))
    table.post(0, "/chat", text=chat.replace("\n", "\r\n"))
    table.post(0, "/notes", text=note)
    table.post(0, "/rating", stars=3, remark=remark)
    owner.post("ideas", list="To clarify", text=idea)
    players = [{"name": SCOTLAND, "score": 1.0}, {"name": FAMILY, "score": 0.0}]
    owner.post("paper-games", version="standard", date="2026-01-31", players=players, notes=paper)

    with table.socket() as socket:
        assert messages_until(socket, "chat")[-1]["lines"] == [[chat, 0]]
    page = html.unescape(owner.request("GET", "/workbench/outbid/diary").text)
    rendered = MarkdownIt().enable("table").render(exported(server, "md"))
    for text in (note, remark, idea, paper, SCOTLAND):
        assert text in page
        assert text in html.unescape(rendered.replace("<br>", "\n"))
    assert remark in column(server, "remark")
    assert {f"Player 1, after move 2: {note}", paper} <= set(column(server, "notes"))


def test_a_name_keeps_its_emoji_but_cannot_hide_letters():
    assert [checked_name(emoji, []) for emoji in EMOJI] == EMOJI
    assert checked_name("A\u200bn\U000e0067n", []) == "Ann"


def test_rating_again_changes_the_stars_and_loses_no_remark(server):
    table = finished(server)
    for stars, remark in ((2, "Too long"), (3, ""), (3, "Too long, by half"), (4, "Fun"), (5, "Fun")):
        assert table.post(0, "/rating", stars=stars, remark=remark).status_code == 200
    assert "1,000 characters" in table.post(0, "/rating", stars=1, remark="x" * 1000).json()["error"]
    assert ("5", "Too long, by half\nFun") in zip(column(server, "rating"), column(server, "remark"), strict=True)


def test_a_rulebook_that_changes_only_its_line_breaks_is_saved(server):
    owner = Owner(server)
    text = owner.request("GET", "form").json()["rulebook"].replace(". ", ".\n\n", 1)
    owner.post("versions", name="Paragraphs", values={}, rulebook=text)
    assert owner.request("GET", "form", "Paragraphs").json()["rulebook"] == text
    owner.post("versions/removal", "Paragraphs")
