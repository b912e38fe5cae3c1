"""The seconds that people took for a turn at this user's tables. The server notes them, and the commands read them."""

import hashlib
from contextlib import suppress
from pathlib import Path

from platformdirs import user_state_path

from playbench.engine.loaded_game import LoadedGame
from playbench.files import write_atomically


def _file_of(game: LoadedGame) -> Path:
    """Not in the server's data, since a command does not know where that is."""
    name = hashlib.sha256(game.reference.encode(errors="replace")).hexdigest()[:16]
    return user_state_path("playbench") / "paces" / name


def noted_pace(game: LoadedGame) -> float | None:
    try:
        return float(_file_of(game).read_bytes())
    except (OSError, ValueError):
        return None


def note_pace(game: LoadedGame, seconds: float | None) -> None:
    path = _file_of(game)
    with suppress(OSError):  # the diary still has the timings
        if seconds is None:
            path.unlink(missing_ok=True)
        elif seconds != noted_pace(game):
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, repr(seconds))
