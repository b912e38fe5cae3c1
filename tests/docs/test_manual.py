"""The examples in the docs are run, so that they cannot drift from the product."""

import json
import re
import textwrap
from pathlib import Path

import playbench
from playbench import kit
from playbench.bots.host.runner import Runner
from playbench.compiler.runtime import native
from playbench.conformance.suite import check_version
from playbench.services.printing import PrintOptions, print_game
from playbench.services.replaying import replay_file
from playbench.services.runs.selection import choose_version
from playbench.services.runs.variants import Base
from playbench.web.tables.frames import FrameMaker
from playbench.web.tables.live_game import LiveGame
from tests.support import run, version_of

DOCS = Path(__file__).parents[2] / "docs"


def saved_example(page, language, path):
    text = (DOCS / page).read_text(encoding="utf-8")
    path.write_text(re.search(f"```{language}\n(.*?)```", text, re.DOTALL)[1])
    return path


def test_the_game_in_the_kit_page_conforms(tmp_path):
    assert check_version(version_of(saved_example("kit.md", "python", tmp_path / "last_stone.py"))) == []


def first_picture(folder, art):
    game, design = saved_example("kit.md", "python", folder / "kit.py").read_text().split("design = Design(")
    (folder / "game.py").write_text(f"{game}{art}design = Design(art=Stones, {design}")
    version = version_of(folder / "game.py")
    return FrameMaker(version, has_memory_aid=False).picture(LiveGame(version, 0, None, []), 0, ["Ann", "Bo"])


def test_the_art_in_its_page_puts_every_move_on_a_stone(tmp_path):
    picture = first_picture(tmp_path, saved_example("art.md", "python", tmp_path / "art.py").read_text())
    assert [choice["is_button"] for choice in picture["choices"]] == [False] * 3


def test_the_dials_in_the_art_page_hold_every_move(tmp_path):
    page = (DOCS / "art.md").read_text(encoding="utf-8")
    art, dials = re.findall("```python\n(.*?)```", page, re.DOTALL)
    art = art.replace("        heap = Panel", textwrap.indent(dials, " " * 8) + "        heap = Panel")
    assert first_picture(tmp_path, art)["pickers"] == {"take": [((1,), 0), ((2,), 1), ((3,), 2)]}


def test_the_bot_in_its_page_always_wins_from_the_first_seat(tmp_path):
    rules, bot = (
        saved_example(f"{page}.md", "python", tmp_path / f"{page}.py").read_text() for page in ("kit", "bots")
    )
    game, design = rules.split("design = Design(")
    (tmp_path / "game.py").write_text(f"{game}{bot}design = Design(bots={{'fours': Fours()}}, {design}")
    runner = Runner(version_of(tmp_path / "game.py"), ["fours", "random"], "interpreted")
    assert all(runner.play(seed).winners() == [0] for seed in range(20))


def test_the_strategy_in_the_kit_page_plays(tmp_path):
    rules, strategy = re.findall("```python\n(.*?)```", (DOCS / "kit.md").read_text(encoding="utf-8"), re.DOTALL)
    game, design = rules.split("design = Design(")
    (tmp_path / "game.py").write_text(f"{game}{strategy}design = Design(strategy=Leaver, {design}")
    assert playbench.load(tmp_path / "game.py", settings={"stones": 8}).start().suggest("heuristic") == "take 2"


def test_the_prototype_in_the_printing_page_prints(tmp_path):
    rules, box = (
        saved_example(f"{page}.md", "python", tmp_path / f"{page}.py").read_text() for page in ("kit", "printing")
    )
    game, design = rules.split("design = Design(")
    (tmp_path / "game.py").write_text(f"{game}{box}design = Design(prototype=Box, {design}")
    printed = print_game(Base(str(tmp_path / "game.py")), PrintOptions(out=tmp_path / "out"))
    assert (printed.components, printed.warnings) == ({"tokens": 9, "aid cards": 2}, [])


def test_the_record_in_the_formats_page_replays(tmp_path):
    assert replay_file(saved_example("formats.md", "json", tmp_path / "game.json")).result.scores == [1, 1]


def test_the_rules_file_in_the_settings_page_applies(tmp_path):
    (tmp_path / "my-plants.csv").write_text("name,ones,twos,threes\nfigs,3,3,3\n")
    rules = saved_example("settings.md", "toml", tmp_path / "mine.toml")
    settings = choose_version("hunt-or-gather", rules=rules).settings
    assert (settings.equipment.price, settings.animals[-1].life, settings.goods[-1]) == (2, 3, "figs")


def test_every_name_in_the_kit_and_the_python_interface_is_in_the_manual():
    manual = " ".join(page.read_text(encoding="utf-8") for page in DOCS.glob("*.md"))
    code = " ".join(re.findall("```.*?```|`[^`]+`", manual, re.DOTALL))
    names = [*playbench.__all__, *kit.__all__, *kit.piles.__all__]
    assert [name for name in names if not re.search(rf"\b{name}\b", code)] == []


def test_the_python_pages_examples_run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for example in re.findall("```python\n(.*?)```", (DOCS / "python.md").read_text(encoding="utf-8"), re.DOTALL):
        exec(example, {})
    assert "'bot_0': 'my-miser'" in capsys.readouterr().out


def test_the_tutorial_can_be_followed_and_says_what_happens(tmp_path):
    """Every file is saved, every edit made and every command run, but for the server, which the browser tests cover."""
    page, results = (DOCS / "tutorial.md").read_text(encoding="utf-8"), {}
    rules = tmp_path / "top_dog" / "__init__.py"
    for words, language, block in re.findall(r"(.*?)```(\w+)\n(.*?)```", page, re.DOTALL):
        if language == "sh":
            for _, command, *arguments in (line.split() for line in block.splitlines() if " serve " not in line):
                fewer = ["--games", "1500", "--effort", "0.15"] * (command in ("playtest", "compare"))
                done = run(command, *arguments, *fewer, "--json", cwd=tmp_path)
                assert done.returncode == 0, done.stdout + done.stderr
                results[command] = json.loads(done.stdout)
        elif language == "diff":
            old, new = ("".join(line[1:] for line in block.splitlines(True) if line[0] != sign) for sign in "+-")
            assert rules.read_text().count(old) == 1
            rules.write_text(rules.read_text().replace(old, new))
        else:
            path = tmp_path / re.findall("as `(top_dog/.*?)`", words)[-1]
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(block)
    before, after = ([seat["win_rate"]["mean"] for seat in one["seats"]] for one in results["compare"]["variants"])
    assert (results["playtest"]["findings"][0]["kind"], results["playtest"]["backend"]) == (
        "seat_advantage",
        "compiled",
    )
    assert before[-1] > 0.5
    assert max(after) - min(after) < (max(before) - min(before)) / 2
    assert results["print"]["components"] == {"cards": 24}


def test_a_change_of_settings_compiles_nothing(monkeypatch):
    Runner(version_of("outbid"), ["random"] * 4, "compiled")
    monkeypatch.setattr(native, "_machine_code", None)
    monkeypatch.setattr(native, "_cached_machine_code", None)
    assert Runner(version_of("outbid", "purse=1", players=2), ["heuristic"] * 2, "compiled").play(0).rounds == 1
