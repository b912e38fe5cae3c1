"""Takes the manual's pictures of the table, the report and the workbench.

Run: scripts/python dev -m benchmarks.screenshots
"""

import os
import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from playbench.bots.host.suggestion import bot_move
from playbench.services.runs.variants import Base
from playbench.web.storage.store import Store
from playbench.web.tables.seating import set_out
from playbench.web.tables.table import Table
from tests.browser.test_workbench import make_game
from tests.browser.visitor import Visitor
from tests.support import run
from tests.web.serving import Server

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"


def store_a_hunt(folder: Path) -> str:
    """Bots play until the first seat faces a deadly animal with a choice of weapons. Return that seat's link."""
    version = Base("hunt-or-gather", players=4).version()
    for seed in range(100):
        chairs, tokens = set_out(version.game, ["human", "normal", "hard", "easy"], ())
        table = Table.start(version, seed, chairs, has_memory_aid=True)
        play = table.live()
        while play.waiting:
            attacks = sum(play.match.text(move).startswith("attack") for move in play.match.legal_moves(0))
            if attacks > 2 and play.match.state.round > 6 and play.match.log()[-1].endswith(("bear.", "wolf.")):
                table.bring_up_to_date()
                store = Store(folder)
                store.write(table.stored)
                store.commit()
                store.close()
                return f"/table/{table.id}#{tokens[0]}"
            play.make(play.waiting[0], bot_move(play.match, play.waiting[0], "normal"))
    raise AssertionError("no game had such a moment")


def picture_the_workbench(designer: Visitor, server: Server) -> None:
    designer.page.goto(server.owners_link)
    make_game(designer, "deck-building", "Scrapyard")
    designer.page.locator("[aria-label^='cards.'][aria-label$='.effect']").nth(6).focus()
    designer.page.wait_for_timeout(2000)
    designer.page.screenshot(path=PICTURES / "workbench.png")


def main(folder: Path) -> None:
    link = store_a_hunt(folder / "data")
    run("playtest", "hunt-or-gather", "--out", "report", cwd=folder).check_returncode()
    with Server(folder) as server, sync_playwright() as playwright:
        path = os.environ.get("PLAYBENCH_CHROMIUM") or shutil.which("chromium")
        page = playwright.chromium.launch(executable_path=path).new_page(viewport={"width": 1440, "height": 810})
        page.goto(server.url + link)
        page.get_by_role("button", name="Got it").click()
        page.screenshot(path=PICTURES / "table.png")
        page.set_viewport_size({"width": 1100, "height": 1000})
        page.goto((folder / "report" / "report.html").as_uri())
        page.screenshot(path=PICTURES / "report.png")
        designer = Visitor(page.context.browser, {"viewport": {"width": 1480, "height": 810}})
        picture_the_workbench(designer, server)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
