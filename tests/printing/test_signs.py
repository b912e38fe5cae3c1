"""Every sign is drawn, or else it is a box and there is a warning."""

from random import Random

import numpy as np
import pytest

from playbench.kit import draw, paper
from playbench.kit.drawing import lettering
from playbench.printing.render.typst import Picture, Renderer
from playbench.services.printing import PrintOptions, print_sheet
from playbench.sheets.cards import Hints
from tests.printing.paperwork import made, page_texts
from tests.support import FIXTURES

FAMILY = "👨\u200d👩\u200d👧"
SIGNS = [
    *"🔥♠🪙Ⓐ\u20e0Ωé",
    *("❤\ufe0f", "👍🏽", FAMILY, "👩\u200d🌾", "2\ufe0f\u20e3", "🇫🇷", "🏳\ufe0f\u200d🌈", "🗡\u20e0", "A\u20dd"),
    *("🐱\u200d👤", "🇿🇿", "fi", "لا", "漢", "漢\u0301", "\U0001faff"),
]


def inked_columns(renderer, words, anchor="start", x=5):
    picture = Picture(200, 14, draw.text(words, x, 7, 6, anchor=anchor, weight=400))
    return np.asarray(renderer.image(picture, (1000, 70)).getchannel("A")).sum(axis=0, dtype=int)


@pytest.mark.parametrize(
    ("name", "signs"),
    [
        ("emoji_crash", ["Gain👩\u200d🌾now"]),
        ("emoji_silent", ["Pay2\u20e3now", *"🔥❤⚔🪙🎲♠→", "👍🏽", FAMILY, "1\u20e3", "🇫🇷"]),
        ("no_sign", ["\u20e0No spears allowed"]),
    ],
)
def test_a_card_list_prints_every_sign(tmp_path, name, signs):
    printed = print_sheet(FIXTURES / "card-lists" / f"{name}.csv", PrintOptions(out=tmp_path / "out"), Hints())
    (text,) = page_texts((printed.folder / "one-sided.pdf").read_bytes())
    assert ([sign for sign in signs if sign not in text], printed.warnings) == ([], [])


def test_a_line_has_the_ink_of_each_of_its_signs():
    random = Random(1)
    with Renderer() as renderer:
        alone = {sign: inked_columns(renderer, sign).sum() for sign in SIGNS}
        assert min(alone.values()) > 5000
        for _ in range(40):
            line = random.choices(SIGNS, k=7)
            lost = sum(map(alone.get, line)) - inked_columns(renderer, " ".join(line)).sum()
            assert abs(lost) < min(alone.values()) / 2, line


@pytest.mark.parametrize(
    "words", [f"Gain {FAMILY} 🇫🇷 2\ufe0f\u20e3 👍🏽 now", "No 🗡\u20e0 here", "A 🐱\u200d👤 🔥🏽 🇿🇿 A", "שלום 🔥 עולם."]
)
def test_a_line_in_several_fonts_is_centred(words):
    with Renderer() as renderer:
        left, *_, right = np.flatnonzero(inked_columns(renderer, words, "middle", 100))
    assert (left + right) / 2 == pytest.approx(500, abs=4)


@pytest.mark.parametrize("words", ["AVATAR To Wyvern, AWAY", "office fjord", f"{FAMILY} Ω 🇫🇷", "سلام عليكم"])
def test_text_is_as_wide_as_it_is_drawn(words):
    lines = f"H {words} H", "HH"  # the second cancels the blank sides of the outer letters
    with Renderer() as renderer:
        drawn = [np.ptp(np.flatnonzero(inked_columns(renderer, line))) / 30 for line in lines]
    assert np.diff([lettering.width(line, 400) for line in lines]) == pytest.approx(np.diff(drawn), abs=0.07)


def test_a_sign_that_no_font_has_is_reported_even_on_another():
    art = draw.text("🔥\u200d\U0001faff a\u0f71", 0, 0, 4)
    (warning,) = made([paper.Component("cards", "Odd", paper.POKER, paper.Side(art))]).warnings
    assert ("U+1FAFF" in warning, "U+0F71" in warning) == (True, True)


def test_a_line_never_breaks_inside_an_emoji():
    lines = lettering.fit(FAMILY * 30, 20, 100, 4, 400).lines
    assert (len(lines) > 1, {line.replace(FAMILY, "") for line in lines}) == (True, {""})
