"""What Windows needs, tried by standing in for it."""

from pathlib import Path

from playbench.engine.loaded_game import load_game
from playbench.files import write_atomically
from playbench.printing.file_names import slug
from playbench.services import replaying


def test_a_file_that_is_open_for_a_moment_is_still_replaced(tmp_path, monkeypatch):
    def refuse_once(*_):
        monkeypatch.undo()
        raise PermissionError

    monkeypatch.setattr(Path, "replace", refuse_once)
    write_atomically(tmp_path / "study.json", "{}")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"{}"]


def test_no_file_is_named_after_a_device():
    assert [slug(title) for title in ("Con", "COM1", "Conquest")] == ["con-1", "com1-1", "conquest"]


def test_a_command_is_quoted_for_the_systems_shell(monkeypatch):
    game = load_game("outbid")
    monkeypatch.setattr("sys.platform", "win32")
    assert replaying.replay_command(game, Path("my games/fault.json")) == 'playbench replay "my games/fault.json"'
