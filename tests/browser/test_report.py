"""A playtest's report, opened from its file."""

from playbench.services.playtesting import playtest
from playbench.services.runs.setup import RunOptions
from tests.browser.visitor import PHONE
from tests.support import toy, version_of


def test_a_press_on_a_heading_sorts_the_table_and_a_phone_needs_no_sideways_scroll(visit, tmp_path):
    playtest(version_of(toy("prizes")), RunOptions(bots=["random"], games=400, out=tmp_path))
    page = visit(PHONE, (tmp_path / "report.html").as_uri()).page

    def names_by(heading):
        page.get_by_role("button", name=heading).click()
        return page.locator(".sortable tbody td:first-child").all_inner_texts()

    assert names_by("Name") == ["Bell", "Cup", "Gold", "St. Pin", "Straw"]
    assert names_by("Name") == ["Straw", "St. Pin", "Gold", "Cup", "Bell"]
    assert set(names_by("Taken")[3:]) == {"Gold", "Straw"}  # they are dealt, so their cells are empty
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
