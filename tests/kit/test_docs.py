"""The examples in the docs are run, so that they cannot drift from the product."""

import re
from pathlib import Path

from playbench.api.choices import choose_version
from playbench.api.replaying import replay_file
from playbench.conformance.suite import check_version
from playbench.web.picturing import Picturer
from playbench.web.play import Play
from tests.support import version_of


def saved_example(page, language, path):
    text = (Path(__file__).parents[2] / "docs" / page).read_text(encoding="utf-8")
    path.write_text(re.search(f"```{language}\n(.*?)```", text, re.DOTALL)[1])
    return path


def test_the_game_in_the_kit_page_conforms(tmp_path):
    assert check_version(version_of(saved_example("kit.md", "python", tmp_path / "last_stone.py"))) == []


def test_the_art_in_its_page_puts_every_move_on_a_stone(tmp_path):
    rules, art = (saved_example(f"{page}.md", "python", tmp_path / f"{page}.py").read_text() for page in ("kit", "art"))
    game, design = rules.split("design = Design(")
    (tmp_path / "game.py").write_text(f"{game}{art}design = Design(art=Stones, {design}")
    version = version_of(tmp_path / "game.py")
    picture = Picturer(version, has_memory_aid=False).picture(Play(version, 0, None, []), 0, ["Ann", "Bo"])
    assert [choice["is_button"] for choice in picture["choices"]] == [False] * 3


def test_the_record_in_the_formats_page_replays(tmp_path):
    assert replay_file(saved_example("formats.md", "json", tmp_path / "game.json")).result.scores == [1, 1]


def test_the_rules_file_in_the_settings_page_applies(tmp_path):
    (tmp_path / "my-plants.csv").write_text("name,ones,twos,threes\nfigs,3,3,3\n")
    rules = saved_example("settings.md", "toml", tmp_path / "mine.toml")
    settings = choose_version("hunt-or-gather", rules=rules).settings
    assert (settings.equipment.price, settings.animals[-1].life, settings.goods[-1]) == (2, 3, "figs")
