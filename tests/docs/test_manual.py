"""The manual's examples are run and its links followed, so that it cannot drift from the product."""

import json
import re
import shlex
import textwrap
from pathlib import Path

import pytest
from typer.testing import CliRunner

import playbench
from playbench.bots.host.runner import Runner
from playbench.cli.main import app
from playbench.compiler.runtime import native
from playbench.services.replaying import replay_file
from playbench.web.tables.frames import FrameMaker
from playbench.web.tables.live_game import LiveGame
from scripts import reference
from tests.conformance.suite import check_version
from tests.support import version_of

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
MANUAL = [ROOT / "README.md", *sorted(DOCS.rglob("*.md"))]
PAGES = sorted({*MANUAL, *ROOT.glob("*.md"), *ROOT.glob("benchmarks/**/README.md")})


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def blocks(page, language):
    return re.findall(f"```{language}\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)


def commands_in(text):
    lines = re.findall(r"^(?:playbench|scripts/run) (.*)", text.replace("\\\n", ""), re.MULTILINE)
    return [shlex.split(line, comments=True) for line in lines]


def run(*arguments):
    done = CliRunner().invoke(app, [*arguments, "--json"], catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return json.loads(done.stdout)


def save(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text, encoding="utf-8")
    return Path(path).resolve()


def top_dog_with(code, argument):
    (cards,), (rules,) = (blocks("guides/write-a-game.md", language) for language in ("csv", "python"))
    save("top_dog/data/cards.csv", cards)
    return save("top_dog/__init__.py", rules.replace("design = Design(", f"{code}design = Design({argument},")).parent


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_to_a_file_and_a_heading(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall("^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings], path


def test_the_readme_links_to_every_page():
    readme = MANUAL[0].read_text(encoding="utf-8")
    assert [page for page in MANUAL[1:] if f"({page.relative_to(ROOT).as_posix()})" not in readme] == []


def test_the_manual_is_under_16000_words_without_its_generated_reference():
    assert (
        sum(len(page.read_text(encoding="utf-8").split()) for page in MANUAL if page not in reference.pages()) < 16_000
    )


def test_the_reference_is_what_the_code_generates():
    for path, text in reference.pages().items():
        assert path.read_text(encoding="utf-8") == text, "run scripts/python dev scripts/reference.py"


def test_every_public_name_and_option_has_a_description():
    commands = reference.GROUP.commands.values()
    options = [*commands, *(option for command in commands for option in command.params)]
    assert [option.name for option in options if not option.help] == []
    assert [found.name for found in reference.public_names() if not found.doc] == []


def test_every_command_in_the_manual_has_options_that_exist():
    typed = [command for page in MANUAL for command in commands_in(page.read_text(encoding="utf-8"))]
    assert len(typed) > 20
    for name, *arguments in typed:
        reference.GROUP.commands[name].make_context(name, arguments)


def follow(page, *cheaper):
    """Save every file, make every edit and run every command but `serve`, which the browser tests cover."""
    results, rules = {}, Path("top_dog/__init__.py")
    options = {"playtest": cheaper, "compare": cheaper, "check": ("--players", "2")}
    for words, language, block in re.findall(r"(?s)(.*?)```(\w+)\n(.*?)```", (DOCS / page).read_text(encoding="utf-8")):
        if language == "sh":
            for name, *arguments in commands_in(block):
                if name != "serve":
                    results[name] = run(name, *arguments, *options.get(name, ()))
        elif language == "diff":
            old, new = ("".join(line[1:] for line in block.splitlines(True) if line[0] != sign) for sign in "+-")
            assert rules.read_text().count(old) == 1
            rules.write_text(rules.read_text().replace(old, new))
        else:
            save(re.findall("as `(top_dog/.*?)`", words)[-1], block)
    return results


def test_the_guide_to_writing_a_game_can_be_followed_and_says_what_happens():
    results = follow("guides/write-a-game.md", "--bots", "search:8", "--games", "200", "--jobs", "1")
    before, after = ([seat["win_rate"]["mean"] for seat in one["seats"]] for one in results["compare"]["variants"])
    assert results["playtest"]["backend"] == "compiled"
    assert results["playtest"]["findings"][0]["kind"] == "seat_advantage"
    assert before[-1] > 0.5
    assert max(after) - min(after) < (max(before) - min(before)) / 2
    assert results["print"]["components"]["cards"] == 24


def test_the_first_ten_minutes_can_be_followed():
    results = follow("first-ten-minutes.md", "--bots", "random", "--games", "20", "--jobs", "1")
    assert [(change["before"], change["after"]) for change in results["compare"]["changes"]] == [(10, 7)]
    assert any(name.endswith("contents.pdf") for name in results["print"]["files"])


def test_the_sealed_choice_conforms_and_scores_a_number_that_nobody_else_picked():
    game = save("unique.py", blocks("guides/without-parts.md", "python")[0])
    assert check_version(version_of(game), games=1, compiled_games=5) == []
    match = playbench.load(game, players=3).start()
    for number in (3, 3, 2) * 5:
        match.play(f"pick {number}")
    assert (match.scores, match.waiting, match.view().round) == ([0, 0, 10], [], 5)


def test_the_strategy_plays_its_strongest_card_and_the_bot_its_weakest():
    game = top_dog_with("".join(blocks("guides/bots.md", "python")), "strategy=Greedy, bots={'meek': Meek()}")
    match = playbench.load(game).start(seed=1)
    by_strength = [f"play {dog}" for dog in ("pug", "beagle", "collie", "husky", "mastiff")]
    weakest, *_, strongest = sorted(match.moves(), key=by_strength.index)
    assert (match.suggest("meek"), match.suggest("heuristic")) == (weakest, strongest)


@pytest.mark.parametrize("has_dials", [False, True])
def test_the_art_puts_every_move_on_a_card_or_a_dial(has_dials):
    _, art, dials, _ = blocks("guides/draw.md", "python")
    art = art.replace("        return", textwrap.indent(dials, " " * 8) * has_dials + "        return")
    version = version_of(top_dog_with(art, "art=Cards"))
    picture = FrameMaker(version, has_memory_aid=False).picture(LiveGame(version, 0, None, []), 0, ["A", "B", "C"])
    assert {choice["is_button"] for choice in picture["choices"]} == {False}
    assert len(picture["pickers"].get("play", ())) == len(picture["choices"]) * has_dials


def test_the_hints_are_followed():
    version = version_of(top_dog_with(blocks("guides/draw.md", "python")[0], "art=Look"))
    picture = FrameMaker(version, has_memory_aid=False).picture(LiveGame(version, 0, None, []), 0, ["A", "B", "C"])
    spots = {spot["label"]: spot for mat in picture["mats"] for spot in mat["spots"]}
    assert (spots["Trick"]["items"][0]["title"], "Discards" in spots) == ("The trick: ", False)
    assert "#7a4aa8" in "".join(picture["stamps"].values())


def test_the_prototype_prints():
    printed = run("print", str(top_dog_with(blocks("guides/draw.md", "python")[3], "prototype=Box")))
    assert (printed["components"], printed["warnings"]) == ({"cards": 24}, [])


def test_the_card_list_prints():
    save("cards.csv", *blocks("guides/card-lists.md", "csv"))
    for command in commands_in(*blocks("guides/card-lists.md", "sh")):
        printed = run(*command)
        assert (printed["components"], printed["warnings"]) == ({"cards": 5}, [])


def test_the_record_replays():
    assert replay_file(save("game.json", *blocks("reference/formats.md", "json"))).result.scores == [1, 1]


def test_the_rules_file_applies():
    save("my-plants.csv", "name,ones,twos,threes\nfigs,3,3,3\n")
    settings = playbench.load("hunt-or-gather", rules=save("mine.toml", *blocks("guides/settings.md", "toml"))).settings
    assert (settings["equipment"]["price"], settings["animals"]["bear"]["life"]) == (2, 3)
    assert list(settings["plants"]) == ["figs"]


def test_the_python_examples_run(capsys):
    for example in blocks("guides/python.md", "python"):
        exec(example, {})
    assert "'mean'" in capsys.readouterr().out


def test_a_change_of_settings_compiles_nothing(monkeypatch):
    Runner(version_of("outbid"), ["random"] * 4, "compiled")
    monkeypatch.setattr(native, "_machine_code", None)
    monkeypatch.setattr(native, "_cached_machine_code", None)
    assert Runner(version_of("outbid", "purse=1", players=2), ["heuristic"] * 2, "compiled").play(0).rounds == 1
