import pytest

from playbench.bots.host.runner import Runner
from playbench.engine.loading import watchdog
from playbench.errors import RulesError
from tests.support import edited_toy, run, version_of

ENDS = "self.over = self.heap == 0"


def test_a_call_that_never_returns_is_stopped_at_its_loop(tmp_path, monkeypatch):
    path, line = edited_toy(tmp_path, "nim", (ENDS, "for _ in range(10**18): self.score(0)"))
    runner = Runner(version_of(path), ["random"] * 2, "interpreted")
    monkeypatch.setattr(watchdog, "PATIENCE", 0.3)
    with pytest.raises(RulesError, match="still running") as caught:
        runner.play(0)
    assert caught.value.place.line == line


def test_an_interpreted_playtest_names_an_endless_loop(tmp_path):
    path, line = edited_toy(tmp_path, "nim", (ENDS, "while hash(1): pass"))
    result = run("playtest", path, "--bots", "random", "--games", 2, "--jobs", 1, cwd=tmp_path)
    assert (result.returncode, f"line {line}: RuntimeError: this loop never ends" in result.stderr) == (1, True)
