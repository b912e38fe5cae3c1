"""Trained bots, and unfinished trainings, in the user's cache folder. Losing any of it costs only time."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Final

from pydantic import ValidationError

from playbench.bots.learning.trained_bot import TrainedBot, read_bot, settings_digest
from playbench.bots.learning.training.loop import Standing
from playbench.bots.learning.training.request import TrainingRequest
from playbench.engine.loaded_game import digest_of
from playbench.errors import BadInputError
from playbench.files import cache_folder, write_atomically

MOST_BYTES: Final = 1 << 30


@cache
def _learners_code() -> str:
    package = Path(__file__).parents[2]
    return digest_of(
        path for name in ("bots", "compiler", "engine", "kit") for path in sorted((package / name).rglob("*.py"))
    )


class CacheEntry:
    """The place of one assignment."""

    def __init__(self, request: TrainingRequest) -> None:
        version, field = request.version, request.field
        identity = (
            _learners_code(),
            version.game.sources.import_digest,
            version.game.design.name,
            settings_digest(version),
            version.players,
            request.seed,
            float(request.effort),
            request.from_nothing and version.game.design.strategy is not None,
            request.start and request.start.digest,
            field and (field.names, field.brain and field.brain.digest),
        )
        self.path = cache_folder() / "bots" / f"{hashlib.sha256(repr(identity).encode()).hexdigest()[:32]}.json"
        self._unfinished = self.path.with_suffix(".unfinished")

    def bot(self) -> TrainedBot | None:
        """The best so far."""
        with suppress(BadInputError):
            return read_bot(self.path)
        return None

    def standing(self) -> Standing | None:
        with suppress(OSError, ValidationError):
            checksum, _, content = self._unfinished.read_bytes().partition(b"\n")
            if hashlib.sha256(content).hexdigest().encode() == checksum:
                return Standing.model_validate_json(content)
        return None

    def remembered(self, work_out: Callable[[], int]) -> int:
        """A number that depends on the trained bot alone."""
        path = self.path.with_suffix(".verdict")
        with suppress(OSError, ValueError):
            return int(path.read_bytes())
        verdict = work_out()
        with suppress(OSError):
            write_atomically(path, str(verdict))
        return verdict

    def keep(self, bot: TrainedBot, standing: Standing | None = None) -> None:
        """With a `standing`, its training can be taken up again."""
        with suppress(OSError):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(self.path, bot.model_dump_json())
            if standing:
                content = standing.model_dump_json().encode()
                write_atomically(self._unfinished, hashlib.sha256(content).hexdigest().encode() + b"\n" + content)
            else:
                self._unfinished.unlink(missing_ok=True)
                _drop_the_oldest(self.path.parent)


def _drop_the_oldest(folder: Path) -> None:
    room = MOST_BYTES
    for status, path in sorted(((path.stat(), path) for path in folder.iterdir()), key=lambda one: -one[0].st_mtime):
        if (room := room - status.st_size) < 0:
            path.unlink(missing_ok=True)
