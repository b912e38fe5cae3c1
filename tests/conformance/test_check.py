"""`check` explains each usual mistake once, in a line, at its file and line."""

import json
import re
import threading
from pathlib import Path

import pytest

from playbench.compiler.runtime import native
from playbench.engine.loaded_game import load_game
from playbench.engine.loading import watchdog
from playbench.errors import BadInputError
from playbench.services.checking import check_game, what_is_hidden
from playbench.services.runs.variants import Base
from tests.support import edited_toy, run, toy

SET_UP = "self.heap = self.settings.stones"
TAKES = "self.heap -= stones"
ENDS = "self.over = self.heap == 0"
LISTS = "for stones in range(1, min(3, self.heap) + 1):\n            yield Take(stones)"
IMPORTS = "from typing import Annotated"
DEALS = "player.hand.append(self.deck.pop())"
DREW = ("class Player(", 'class Drew(Event, text="{seat} draws {card}."): seat: Seat; card: int\nclass Player(')
THEN = "\n        "


@pytest.fixture
def _no_machine_code(monkeypatch):
    """Making it takes most of a check's time. The subset is still checked, and the games are interpreted."""

    def refuse(*_):
        raise OSError

    monkeypatch.setattr(native, "load", refuse)


def assert_one_problem(folder, name, check, message, *replacements):
    """The problem is on the line that holds `# here`, or else where the first replacement starts."""
    path, line = edited_toy(folder, name, *replacements)
    before, mark, _ = path.read_text().partition("# here")
    (problem,) = check_game(Base(str(path)))
    assert re.search(message, problem.message), problem
    assert (problem.check, problem.file, problem.line) == (check, str(path), before.count("\n") + 1 if mark else line)
    assert not re.search(r"\n|Error|Traceback|pydantic|llvm", problem.message)


def cases(table):
    return pytest.mark.parametrize("case", table.values(), ids=table)


WILL_NOT_LOAD = {
    "syntax": ("syntax", "cannot read this line: expected ':'", ("def setup(self) -> None:", "def setup(self)")),
    "module": ("import", "no module 'typng'", (IMPORTS, "from typng import Annotated")),
    "kit name": ("import", "no 'Pubic'. Did you mean 'Public'", ("Move, Public,", "Move, Pubic,")),
    "not imported": ("name", "Hidden is not defined: import it from playbench.kit", ("Public[int]", "Hidden[int]")),
    "no mark": ("declaration", r"^Nim.heap does not say who may see it: write Public\[", ("Public[int]", "int")),
    "a name that is taken": (
        "declaration",
        "Nim.dice is a field that every game has",
        ("heap: Public[int]", "dice: Public[list[int]]\n    heap: Public[int]"),
    ),
    "two unmarked": (
        "declaration",
        "Nim.heap does not say who may see it.*Nor does Nim.bank",
        ("Public[int]", "int\n    bank: dict"),
    ),
    "no comma": ("declaration", r"write `moves = \(Kind,\)`", ("(Take,)", "(Take)")),
    "untyped setting": ("declaration", "setting stones needs a type", ("stones: int = setting", "stones = setting")),
    "no seat": ("declaration", r"write `def score\(self, seat\)`", ("score(self, seat: int)", "score(self)")),
}
MISSPELT = {
    "field read": ("name", "Nim has no field 'haep'. Did you mean 'heap'", (ENDS, "self.over = self.haep == 0")),
    "field assigned": ("name", "no field 'ovr'. Did you mean 'over'", (ENDS, "self.ovr = self.heap == 0")),
    "undeclared": ("name", r"who may see it, as `bank: Public\[int\]`", (SET_UP, "self.bank = 3")),
    "setting": ("name", "Rules has no setting 'stnes'. Did you mean 'stones'", ("settings.stones", "settings.stnes")),
    "method called": ("name", "Did you mean 'end_turn'", ("end_turn()", "end_trun()")),
    "method defined": ("name", "legal_move is never called. Did you mean 'legal_moves'", ("legal_moves", "legal_move")),
    "not called": ("idle", r"does nothing: to call a method, write self.end_turn\(\)", ("end_turn()", "end_turn")),
    "not assigned": ("idle", "does nothing: to assign, write =", (ENDS, "self.over == True")),
    "not a move": ("legal", "must give only moves", ("yield Take(stones)", "yield stones")),
    "design": ("declaration", "a Design has no 'titel'. Did you mean 'title'", ("title=", "titel=")),
    "no self": ("name", "heap is not defined. Did you mean 'self.heap'", (ENDS, "self.over = heap == 0")),
    "text": ("name", "no argument 'stone' for its text. Did you mean 'stones'", ("{stones}", "{stone}")),
    "unlisted move": (
        "name",
        r"Rest is not listed in the game's `moves`: write `moves = \(Take, Rest\)`",
        (LISTS, f"yield Rest()  # here{THEN}{LISTS}"),
        ("class Nim(", "class Rest(Move): pass\nclass Nim("),
    ),
}
OUTSIDE_LUCK = {
    "random": (
        "random",
        r"random.randint\(\) is luck from outside the game.*use self.dice.roll",
        (SET_UP, "self.heap = random.randint(5, 9)"),
        (IMPORTS, f"{IMPORTS}; import random"),
    ),
    "on loading": (
        "random",
        "use self.shuffler.shuffle",
        (IMPORTS, f"{IMPORTS}; from random import shuffle; shuffle([])"),
    ),
    "numpy": (
        "random",
        r"np.random.randint\(\) is luck",
        (SET_UP, "self.heap = np.random.randint(5, 9)"),
        (IMPORTS, f"{IMPORTS}; import numpy as np"),
    ),
    "clock": (
        "random",
        r"time.time\(\) reads the clock",
        (SET_UP, "self.heap = 5 + int(time.time()) % 3"),
        (IMPORTS, f"{IMPORTS}; import time"),
    ),
}


@cases(WILL_NOT_LOAD | MISSPELT | OUTSIDE_LUCK)
@pytest.mark.usefixtures("_no_machine_code")
def test_a_mistake_that_shows_before_play(tmp_path, case):
    assert_one_problem(tmp_path, "nim", *case)


@pytest.mark.parametrize(
    ("code", "advice"),
    [
        ("import math", "move it to the top of the file"),
        ("mean = sum([0.5, self.heap / 2])", "add them in a loop"),
        ("self.heap = self.heap / 1", "divide with //"),
    ],
)
def test_python_outside_the_subset_is_told_what_to_write(tmp_path, code, advice, capsys):
    assert_one_problem(tmp_path, "nim", "subset", advice, (SET_UP, f"{SET_UP}{THEN}{code}  # here"))
    assert capsys.readouterr().out == ""


IN_COMPILED_PLAY = {
    "index": (
        "fault",
        "an index is out of range.* after the move 'take 3': positions run from 0",
        (TAKES, "self.heap -= WORTH[stones]"),
        (IMPORTS, f"{IMPORTS}; WORTH = (0, 1, 2)"),
        ("range(1, min", "range(3, min"),
    ),
    "overflow": ("fault", "overflows 64 bits after the moves 'take", (ENDS, "self.heap *= 1_000_000")),
    "no legal move": (
        "fault",
        "no legal move after the moves 'take 3', 'take 3', 'take 3': yield a move such as a pass",
        ("def legal_moves", "def legal_moves"),
        ("range(1, min", "range(3, min"),
    ),
    "move limit": (
        "ends",
        "still going after 10,000 moves: make sure that self.over becomes True",
        (ENDS, ENDS),
        (TAKES, "pass"),
    ),
    "endless while": (
        "ends",
        "this loop never ends after the move 'take",
        (ENDS, f"while self.heap: pass{THEN}{ENDS}"),
    ),
}


@cases(IN_COMPILED_PLAY)
def test_a_fault_in_play_says_after_which_moves(tmp_path, case):
    assert_one_problem(tmp_path, "nim", *case)


def test_an_endless_loop_is_stopped_in_a_game_that_cannot_be_compiled(tmp_path, monkeypatch):
    monkeypatch.setattr(watchdog, "PATIENCE", 0.5)
    load_game(str(edited_toy(tmp_path, "nim", (ENDS, ENDS))[0]))  # as in a notebook, the game was loaded before an edit
    threads = threading.active_count()
    path, line = edited_toy(tmp_path, "nim", (ENDS, f"hash(0){THEN}while self.heap:{THEN}    self.score(0)"))
    assert [(problem.check, problem.line) for problem in check_game(Base(str(path)))] == [
        ("subset", line),
        ("ends", line + 1),
    ]
    assert threading.active_count() == threads


def test_a_misspelt_field_beyond_the_compilers_reach_is_not_blamed_on_the_ending(tmp_path):
    path, line = edited_toy(tmp_path, "nim", (ENDS, f"hash(0){THEN}self.ovr = self.heap == 0"))
    problems = check_game(Base(str(path)))
    assert [(problem.check, problem.line) for problem in problems] == [("subset", line), ("name", line + 1)]
    assert "Did you mean 'over'" in problems[1].message


LEAKS = {
    "legal moves": (
        "secrets",
        "legal moves depend on something hidden from it",
        (
            "yield Play(card)",
            f"if self.deck[0] % 2 or card == self.players[seat].hand[0]:{THEN}        yield Play(card)",
        ),
    ),
    "turn order": (
        "secrets",
        "who may move depends on something hidden",
        (
            "return not self.players[seat].has_chosen",
            f"if seat == 1 and self.deck[0] % 2 and not self.players[0].has_chosen:{THEN}    return False"
            f"{THEN}return not self.players[seat].has_chosen",
        ),
    ),
    "sealed move announced": (
        "sealed",
        "an event gives a sealed move away",
        ("Chose(seat, 0)", "Chose(seat, card)"),
        ("has chosen.", "chose {unused}."),
    ),
    "sealed move in public": (
        "sealed",
        r"a sealed move shows in players\[\d\].choice before the reveal: keep the choice in a Sealed field",
        ("self.players[seat].choice = card", "self.players[seat].choice = card"),
        ("choice: Sealed[int]", "choice: Public[int]"),
    ),
    "deal announced": (
        "secrets",
        r"Drew tells everyone the card, which gives away what is hidden in Player.hand: use self.tell",
        (DEALS, f"{DEALS}; self.announce(Drew(0, player.hand[-1]))  # here"),
        DREW,
    ),
    "draw announced": (
        "secrets",
        "Drew tells everyone the card",
        (
            "player.has_chosen = False",
            f"player.has_chosen = False; {DEALS}; self.announce(Drew(0, player.hand[-1]))  # here",
        ),
        ("not self.players[0].hand", "self.turns == 1"),
        DREW,
    ),
}


@cases(LEAKS)
@pytest.mark.usefixtures("_no_machine_code")
def test_a_leaked_secret_is_traced_to_its_line(tmp_path, case):
    assert_one_problem(tmp_path, "high_card", *case)


@pytest.mark.parametrize(
    "code",
    [
        "self.tell(0, Drew(0, player.hand[-1]))",
        "self.announce(Drew(0, len(player.hand)))",
        "self.announce(Drew(0, player.hand[-1])); self.shown.append(player.hand[-1])",
    ],
)
@pytest.mark.usefixtures("_no_machine_code")
def test_an_event_that_keeps_the_secret_or_shows_the_card_on_purpose_passes(tmp_path, code):
    shown = ("    deck: Hidden", "    shown: Public[list[int]] = up_to(9)\n    deck: Hidden")
    path, _ = edited_toy(tmp_path, "high_card", (DEALS, f"{DEALS}; {code}"), DREW, shown)
    assert check_game(Base(str(path), players=2)) == []


PLAYS = "me.pile.append(card)"
GIVEAWAYS = {
    "the card": ("self.announce(Said(seat, card))", "Player.pile"),
    "its suit": ("self.announce(Said(seat, card % 4))", "Player.pile"),
    "its height": ("if card > 11: self.announce(Gasped())", "Player.pile"),
    "to each seat": ("self.tell(0, Said(seat, card)); self.tell(1, Said(seat, card))", "Player.pile"),
    "beside an open draw": ("self.shown.append(self.deck.pop()); self.announce(Said(seat, card))", "Player.pile"),
    "the top of the deck": ("self.announce(Said(seat, self.deck[-1]))", "FaceDown.deck"),
    "a rival's card": ("self.announce(Said(seat, self.players[1].hand[0] if me.hand else 0))", "Player.hand"),
}


@pytest.mark.parametrize(("code", "field"), GIVEAWAYS.values(), ids=GIVEAWAYS)
@pytest.mark.usefixtures("_no_machine_code")
def test_an_event_that_gives_away_what_the_views_hide_is_traced_to_its_line(tmp_path, code, field):
    path, line = edited_toy(tmp_path, "face_down", (PLAYS, f"{PLAYS}{THEN}        {code}"))
    (problem,) = check_game(Base(str(path), players=2))
    assert (problem.check, problem.line, f"hidden in {field}" in problem.message) == ("secrets", line + 1, True)


FAIR_WORDS = {
    "a roll": "self.announce(Said(seat, self.dice.roll()))",
    "a look": "self.tell(seat, Said(seat, self.deck[-1]))",
    "a card face up": "self.shown.append(me.pile.pop()); self.announce(Said(seat, card))",
    "face up for a moment": f"self.shown.append(card){THEN}        self.announce(Said(seat, self.shown.pop()))",
    "an open gain": "gain = self.dice.roll(); me.purse += gain; self.announce(Said(seat, gain))",
    "a clue": "self.announce(Said(seat, sum(held % 2 for held in self.players[1 - seat].hand)))",
}


@pytest.mark.parametrize("code", FAIR_WORDS.values(), ids=FAIR_WORDS)
@pytest.mark.usefixtures("_no_machine_code")
def test_luck_clues_and_open_cards_may_be_announced(tmp_path, code):
    path, _ = edited_toy(tmp_path, "face_down", (PLAYS, f"{PLAYS}{THEN}        {code}"))
    assert check_game(Base(str(path), players=2)) == []


def test_a_line_says_what_a_seat_cannot_see_and_which_piles_it_can(tmp_path):
    assert (
        what_is_hidden(toy("face_down")) == "A seat cannot see: its rivals' hand, purse; pile, deck (hidden from all)."
    )
    path, _ = edited_toy(tmp_path, "high_card", ("hand: Private", "hand: Public"))
    assert what_is_hidden(str(path)).endswith("sealed choice; deck (hidden from all). It can see its rivals' hand.")


@pytest.mark.usefixtures("_no_machine_code")
def test_the_rulebook_the_presets_and_each_number_of_players_are_tried(tmp_path):
    path, line = edited_toy(tmp_path, "nim", (SET_UP, f"{SET_UP} // (3 - self.seat_count)"), ("(2, 2)", "(2, 3)"))
    (tmp_path / "rulebook.md").write_text("# Nim\n\nLay out {{ stnes }} stones.\n")
    (tmp_path / "presets").mkdir()
    (tmp_path / "presets" / "big.toml").write_text("# More.\nstone = 20\n")
    preset, rulebook, fault = check_game(Base(str(path)))
    assert [(Path(problem.file).name, problem.line) for problem in (preset, rulebook, fault)] == [
        ("big.toml", 2),
        ("rulebook.md", 3),
        ("nim.py", line),
    ]
    assert "Did you mean 'stones'" in preset.message
    assert rulebook.message == "there is no setting 'stnes'. Did you mean 'stones'?"
    assert fault.message.startswith("with 3 players, this divides by zero before the first move")


def test_a_sound_game_passes_and_bad_input_is_not_its_fault():
    assert check_game(Base(toy("clans"))) == []
    with pytest.raises(BadInputError, match="Did you mean 'stones'"):
        check_game(Base(toy("nim"), assignments=["stone=3"]))


def test_the_command_prints_one_document_whatever_the_game_prints(tmp_path):
    path, line = edited_toy(tmp_path, "nim", (TAKES, f"{TAKES}; print('took'); hash(0)"))
    done = run("check", path.name, "--json", cwd=tmp_path)
    document = json.loads(done.stdout)
    (problem,) = document["problems"]
    assert (done.returncode, document["passed"]) == (1, False)
    assert (problem["check"], problem["file"], problem["line"]) == ("subset", str(path), line)
    assert "Playing with 2 players" in done.stderr


def test_a_derived_setting_with_no_return_type_is_explained(tmp_path):
    rules = tmp_path / "market.py"
    rules.write_text(Path(toy("market")).read_text().replace("def box(self) -> tuple[int, ...]:", "def box(self):"))
    (problem,) = check_game(Base(str(rules)))
    assert "make it a cached_property with a return type" in problem.message
