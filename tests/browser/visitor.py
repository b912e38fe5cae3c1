"""Someone at a browser, who can only look and click."""

import os
from random import Random
from urllib.parse import urlsplit

from playwright.sync_api import TimeoutError as ClickTimeoutError

from tests.web.serving import wait_for

DESKTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 760}, "has_touch": True, "is_mobile": True}

_TARGETS = ".choosing :is(.panel:not(.closed), #spread) [data-moves]:not(.unpicked *)"
_OFFERS = f"{_TARGETS}, #buttons button"
_NO_SETTLING = """addEventListener("DOMContentLoaded",
    () => document.documentElement.style.setProperty("--settling", "0ms"))"""
_FAVOURITES = ("Collect", "Attack", "Sell", "Explore", "Propose", "Buy")
_LAST_RESORTS = ("End turn", "Trade", "Turn up", "Face", "Shoot", "Leave it", "Withdraw", "Cancel")


def launch(playwright):
    """`scripts/test` finds the system's Chromium. Without one, Playwright uses its own."""
    return playwright.chromium.launch(executable_path=os.environ.get("PLAYBENCH_CHROMIUM") or None)


class Visitor:
    def __init__(self, browser, device, seed=0, is_hasty=True):
        """One who `is_hasty` need not wait for pieces to move or for new choices to settle, as a person must."""
        self.context = browser.new_context(**device, reduced_motion="reduce" if is_hasty else "no-preference")
        if is_hasty:
            self.context.add_init_script(_NO_SETTLING)
        self.page = self.context.new_page()
        self.errors, self.random, self.clicked = [], Random(seed), []
        self._is_touch = device.get("has_touch", False)
        self.page.set_default_timeout(60_000)
        self.page.on("console", self._note)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))

    def _note(self, line):
        is_the_door = "401" in line.text and urlsplit(line.location["url"]).path.startswith("/workbench")
        if line.type in ("error", "warning") and not is_the_door:
            self.errors.append(line.text)

    def overlook(self, *causes):
        """The console notes each request that fails, even when a test meant it to."""
        self.errors = [error for error in self.errors if not any(cause in error for cause in causes)]

    def hold(self, address):
        """Keeps the next request to that address waiting. The function that it returns gives its route."""
        held = []
        self.page.route(address, lambda route: route.fallback() if held else held.append(route))
        return lambda: wait_for(lambda: self.page.wait_for_timeout(10) or held, 60)[0]

    def paste(self, field, text):
        """Unlike `fill`, this is subject to all that the browser does to a paste."""
        field.focus()
        self.page.keyboard.insert_text(text)

    def words_in_the_page(self):
        values = self.page.locator("input, textarea").evaluate_all("all => all.map(one => one.value)")
        return " ".join([self.page.content(), *values])

    def press(self, locator, **options):
        (locator.tap if self._is_touch else locator.click)(**options)

    def button(self, name):
        self.press(self.page.get_by_role("button", name=name).first)

    def offers(self):
        return self.page.locator(_OFFERS).evaluate_all("all => all.map(one => one.ariaLabel ?? one.textContent)")

    def choose(self, words):
        """Touch the first thing on offer whose label has these words, and confirm if asked."""
        self.page.wait_for_selector(_OFFERS)
        wait_for(lambda: any(words in label for label in self.offers()), 60)
        self._take(next(n for n, label in enumerate(self.offers()) if words in label), words)

    def _take(self, position, words="", **options):
        self.press(self.page.locator(_OFFERS).nth(position), **options)
        if self.page.locator("#menu").is_visible():
            self.press(self.page.locator("#menu button", has_text=words).first, **options)

    def target(self, words):
        return self.page.locator(f'{_TARGETS}[aria-label*="{words}"]').first

    def centre(self, locator):
        box = locator.bounding_box()
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    def drag(self, start, end):
        """In one quick gesture, which does not wait for the page."""
        if self._is_touch:
            screen = self.context.new_cdp_session(self.page)
            middle = {axis: (start[axis] + end[axis]) / 2 for axis in "xy"}
            for kind, points in (("Start", [start]), ("Move", [middle]), ("Move", [end]), ("End", [])):
                screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
        else:
            self.page.mouse.move(**start)
            self.page.mouse.down()
            self.page.mouse.move(**end, steps=3)
            self.page.mouse.up()

    def is_finished(self):
        return self.page.locator("#result-dialog").is_visible()

    def act(self, favourites=_FAVOURITES):
        """Do one plausible thing, if there is any to do. What is on offer can change before the touch lands."""
        try:
            if self.page.locator("#skip").is_visible():
                self.press(self.page.locator("#skip"), timeout=1000)
            elif labels := self.offers():
                weights = [
                    200 if label.startswith(favourites) else 0.2 if label.startswith(_LAST_RESORTS) else 1
                    for label in labels
                ]
                (position,) = self.random.choices(range(len(labels)), weights)
                self._take(position, timeout=3000)
                self.clicked.append(labels[position])
            else:
                self.page.wait_for_timeout(20)
        except ClickTimeoutError:
            pass

    def overflows_sideways(self):
        return self.page.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth")
