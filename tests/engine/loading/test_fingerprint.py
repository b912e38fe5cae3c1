"""A game is known by what its rules use, whatever the files are called."""

import hashlib
import json
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

from playbench.engine.loaded_game import load_game
from playbench.engine.play.game_records import record_of, write_record
from playbench.engine.play.match import Match
from playbench.errors import BadInputError
from playbench.services.replaying import replay_file
from tests.support import edited_toy, toy, version_of

NIM = Path(toy("nim")).read_text()
SET_UP = "self.heap = self.settings.stones"
IMPORTS = "from typing import Annotated"


def folder_game(folder, imports, extra, files):
    """Its heap starts `extra` higher."""
    main = f"{imports}\nfrom .drawing import describe\n{NIM}".replace(SET_UP, f"{SET_UP} + {extra}")
    files = {"drawing.py": "def describe(view, seat): return ''", **files}
    for name, text in {"__init__.py": main.replace("title=", "describe=describe, title="), **files}.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    return load_game(str(folder))


WAYS_IN = {
    "a file named like art": ("from .artifacts import N", "N", {"artifacts.py": "N = {}"}),
    "a subfolder": ("from .parts.deep import n", "n()", {"parts/deep.py": "N = {}\ndef n(): return N"}),
    "a whole module": ("from . import tests_of_skill as t", "t.N", {"tests_of_skill.py": "N = {}"}),
    "a star": ("from .wording import *", "N", {"wording.py": "N = {}"}),
    "a change from outside": (
        "from .costs import N\nfrom . import patch",
        "N[0]",
        {"costs.py": "N = [0]", "patch.py": "from .costs import N\nN[0] = {}"},
    ),
    "a decorator's list": (
        "from .listing import ALL\nfrom . import more",
        "ALL[0]()",
        {
            "listing.py": "ALL = []\ndef listed(f): ALL.append(f)",
            "more.py": "from .listing import listed\n@listed\ndef one(): return {}",
        },
    ),
    "a file read at once": (
        "from pathlib import Path\nN = int((Path(__file__).parent / 'n.txt').read_text())",
        "N",
        {"n.txt": "{}"},
    ),
    "a file read late": (
        "from pathlib import Path",
        "int((Path(__file__).parent / 'maps' / f'{self.round}').read_text())",
        {"maps/1": "{}"},
    ),
}


@pytest.mark.parametrize(("imports", "extra", "files"), WAYS_IN.values(), ids=WAYS_IN)
def test_a_sound_record_is_not_called_damaged_after_an_edit_to_what_the_rules_use(tmp_path, imports, extra, files):
    (folder := tmp_path / "game").mkdir()
    first = folder_game(folder, imports, extra, {name: text.replace("{}", "1") for name, text in files.items()})
    match = Match(version_of(folder), 0)
    write_record(tmp_path / "game.json", record_of(match))
    second = folder_game(folder, imports, extra, {name: text.replace("{}", "2") for name, text in files.items()})
    assert (match.state.heap, Match(version_of(folder), 0).state.heap) == (11, 12)
    assert first.fingerprint != second.fingerprint
    assert first.sources.digest != second.sources.digest
    assert replay_file(tmp_path / "game.json", str(folder)).result.finished is False


def test_drawing_comments_moved_code_and_saved_results_leave_the_fingerprint_alone(tmp_path):
    first = folder_game(tmp_path, "from .one import N", "N", {"one.py": "N = 1"})
    files = {"two.py": "# A note.\nN = 1\nOTHER = 2", "drawing.py": "def describe(*_): return 'new'", "bot.json": "{}"}
    assert folder_game(tmp_path, "from .two import N", "N", files).fingerprint == first.fingerprint


def test_moving_a_file_that_another_imports_leaves_the_fingerprint_alone(tmp_path):
    found = set()
    for place in ("one", "parts.one"):
        files = {"costs.py": f"from .{place} import N", f"{place.replace('.', '/')}.py": "N = 1"}
        (tmp_path / place).mkdir()
        found.add(folder_game(tmp_path / place, "from . import costs", "costs.N", files).fingerprint)
    assert len(found) == 1


def test_a_record_with_the_first_kind_of_fingerprint_is_still_known_for_damaged(tmp_path):
    record = {"format": 1, "game": "nim", "players": 2, "seed": 0, "moves": [], "checksum": "0"}
    (tmp_path / "game.json").write_text(
        json.dumps(record | {"fingerprint": hashlib.sha256(NIM.encode()).hexdigest()[:16]})
    )
    with pytest.raises(BadInputError, match="damaged"):
        replay_file(tmp_path / "game.json", toy("nim"))


STORED_BY_THE_FIRST_RELEASE = {
    "outbid": "320a0e86107c47cc",
    "hunt-or-gather": "c3238d21f76f0068",
    "star-trader": "7e8d4016ea96a0e5",
    "chaos-stone": "76bd237ca788cc3b",
}


@pytest.mark.parametrize("name", STORED_BY_THE_FIRST_RELEASE)
def test_a_built_in_game_knows_the_records_of_the_first_release_for_its_own(name):
    """If this fails after an edit that leaves the rules as they were, bring `RELEASED` up to date."""
    own = [other for other, stored in STORED_BY_THE_FIRST_RELEASE.items() if load_game(name).has_fingerprint(stored)]
    assert own == [name]


BESIDE = {
    "heap.txt": ("N = int(Path(__file__).with_name('heap.txt').read_text())", "{}"),
    "nim.json": ("N = int(Path(__file__).with_suffix('.json').read_text())", "{}"),
    "nims_numbers.py": (
        "import sys; sys.path.insert(0, str(Path(__file__).parent))\nfrom nims_numbers import N",
        "N = {}",
    ),
}


@pytest.mark.parametrize("name", BESIDE)
def test_a_file_beside_the_code_is_read_afresh_and_a_worker_gets_it_as_it_was(tmp_path, monkeypatch, name):
    monkeypatch.setattr(sys, "path", list(sys.path))
    reading, content = BESIDE[name]
    path, _ = edited_toy(
        tmp_path, "nim", (IMPORTS, f"{IMPORTS}\nfrom pathlib import Path\n{reading}"), (SET_UP, "self.heap = N")
    )
    versions = []
    for heap in (5, 6):
        (tmp_path / name).write_text(content.format(heap))
        versions.append(version_of(path))
    assert [Match(version, 0).state.heap for version in versions] == [5, 6]
    code = "import pickle, sys; from playbench.engine.play.match import Match;"
    code += "print(Match(pickle.load(sys.stdin.buffer), 0).state.heap)"
    worker = subprocess.run([sys.executable, "-c", code], input=pickle.dumps(versions[0]), capture_output=True)
    assert worker.stdout.strip() == b"5", worker.stderr
