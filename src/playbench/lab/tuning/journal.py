"""All that a study has measured, on disk. A study is repeatable, so it resumes by running again from here."""

import json
from pathlib import Path
from typing import Any, Final

from playbench.errors import BadInputError
from playbench.files import write_atomically
from playbench.lab.tuning.targets import Reading

JOURNAL: Final = "study.json"
JOURNAL_FORMAT: Final = 1

Readings = list[Reading | None]
"""One for each target. None where no game gave the metric."""


class Journal:
    def __init__(self, folder: Path, question: dict[str, Any]) -> None:
        """It keeps what the folder holds only if that was measured for the same `question`."""
        self._path, self._question = folder / JOURNAL, json.loads(json.dumps(question))
        stored = self._stored()
        self.is_another_study = bool(stored) and stored.get("question") != self._question
        try:
            self.entries: dict[str, Readings] = {
                key: [Reading(*map(float, one)) if one else None for one in readings]
                for key, readings in ({} if self.is_another_study else stored.get("measured", {})).items()
            }
        except (TypeError, ValueError, AttributeError):
            self.entries, self.is_another_study = {}, True

    def _stored(self) -> dict[str, Any]:
        try:
            stored = json.loads(self._path.read_bytes())
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except (ValueError, RecursionError):
            stored = None
        if not isinstance(stored, dict):
            return {"question": "unreadable"}
        if isinstance(stored.get("format"), int) and stored["format"] > JOURNAL_FORMAT:
            raise BadInputError(f"{self._path} was written by a later Playbench.")
        return stored

    def add(self, entries: dict[str, Readings]) -> None:
        self.entries |= entries
        document = {"format": JOURNAL_FORMAT, "question": self._question, "measured": self.entries}
        write_atomically(self._path, json.dumps(document) + "\n")
