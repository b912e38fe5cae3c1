"""A whole game as one file: a ZIP archive of its folder, with a label that lists its versions.

A game that is a starter with other data travels without its code, and the label names the starter.
"""

import io
import re
import zlib
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any, Final, Self
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from pydantic import BaseModel, Field, ValidationError, field_validator

from playbench.engine.loaded_game import LoadedGame
from playbench.engine.settings.keys import by_key
from playbench.engine.settings.merging import TABLE_FILES
from playbench.engine.settings.rulebook import MOST_TEXT_LETTERS
from playbench.errors import BadInputError
from playbench.pieces.pictures import SUFFIXES, Finder
from playbench.services.new_game import starter_of
from playbench.sheets.toml import read_toml
from playbench.web.http import limits
from playbench.web.http.typed_text import plain_line
from playbench.web.workbench.store import MOST_OF_A_KIND
from playbench.web.workbench.versions.library import MOST_NAME_LETTERS, Versions

FORMAT: Final = 1
SUFFIX: Final = ".playbench"
MAIN: Final = "__init__.py"
MOST_FILES: Final = 5000
MOST_UNPACKED_BYTES: Final = 200 * 2**20
_LABEL: Final = "playbench.json"
_MOST_LABEL_BYTES: Final = 20 * 2**20
_DATA: Final = (*SUFFIXES, *TABLE_FILES, ".toml", ".md", ".json")
_UNSAFE_STEP: Final = re.compile(
    r'(con|prn|aux|nul|com\d|lpt\d)(\..*)?|\..*|.*[. ]|.*[\x00-\x1f<>:"\\|?*].*|', re.I | re.S
)
"""Of a path, on any system."""
_NO_GAME: Final = f"That is not a game from Playbench, or it is damaged. Its name would end in {SUFFIX}."


class CarriedVersion(BaseModel):
    name: str
    about: str = Field(max_length=limits.MOST_DIARY_LETTERS)
    parent: str | None
    settings: dict[str, Any]
    rulebook: str | None = Field(max_length=MOST_TEXT_LETTERS)

    @field_validator("name")
    @classmethod
    def _as_one_line(cls, name: str) -> str:
        return plain_line(name, "A version's name", MOST_NAME_LETTERS)


class _AnyLabel(BaseModel):
    format: int


class Label(_AnyLabel):
    title: str
    starter: str | None
    versions: list[CarriedVersion] = Field(max_length=MOST_OF_A_KIND)


def _files_of(game: LoadedGame, has_code: bool) -> dict[str, Path]:
    pictures = {path.relative_to(game.folder).as_posix(): path for path in Finder(game.folder).every_picture()}
    files = {MAIN if path == game.sources.main else name: path for name, path in game.files().items()} | pictures
    # A link could lead anywhere on this computer.
    inside = {name: path for name, path in files.items() if path.resolve().is_relative_to(game.folder.resolve())}
    return {name: path for name, path in inside.items() if has_code or name != MAIN}


def packed(versions: Versions) -> bytes:
    game, saved = versions.game, [one.saved for one in versions.by_name.values() if one.saved]
    carried = [CarriedVersion.model_validate(one.model_dump() | {"settings": versions.values(one)}) for one in saved]
    label = Label(format=FORMAT, title=game.design.title, starter=starter_of(game), versions=carried)
    with ZipFile(buffer := io.BytesIO(), "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.writestr(_LABEL, label.model_dump_json(indent=1))
        for name, path in _files_of(game, has_code=label.starter is None).items():
            archive.write(path, name)
    if buffer.tell() > limits.MOST_OWNERS_FILE_BYTES:
        raise BadInputError(
            f"The game is over the limit of {limits.MOST_OWNERS_FILE_BYTES >> 20} MB. Use smaller pictures."
        )
    return buffer.getvalue()


def _read(archive: ZipFile, part: ZipInfo) -> bytes:
    """No more than it claims to hold."""
    if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise BadZipFile
    with archive.open(part) as file:
        return file.read(part.file_size)


def _unpacked(content: bytes) -> dict[str, bytes]:
    too_large = f"That game is over the limit of {MOST_FILES:,} files or {MOST_UNPACKED_BYTES >> 20} MB."
    if content.count(b"PK\x01\x02") > 20 * MOST_FILES:  # listing them would take long
        raise BadInputError(too_large)
    try:
        with ZipFile(io.BytesIO(content)) as archive:
            parts = [part for part in archive.infolist() if not part.is_dir()]
            if len(parts) > MOST_FILES or sum(part.file_size for part in parts) > MOST_UNPACKED_BYTES:
                raise BadInputError(too_large)
            return {part.filename: _read(archive, part) for part in parts}
    except (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError) as error:
        raise BadInputError(_NO_GAME) from error


def _is_inside(path: str) -> bool:
    return len(path) < 200 and not any(map(_UNSAFE_STEP.fullmatch, path.split("/")))


@dataclass(frozen=True)
class GameFile:
    label: Label
    files: dict[str, bytes]

    @classmethod
    def read(cls, content: bytes) -> Self:
        """It writes nothing, and runs nothing."""
        files = _unpacked(content)
        text = files.pop(_LABEL, b"")[:_MOST_LABEL_BYTES]
        try:
            if _AnyLabel.model_validate_json(text).format > FORMAT:
                raise BadInputError("That game is from a later Playbench. Upgrade this one to open it.")
            label = Label.model_validate_json(text)
        except ValidationError as error:
            raise BadInputError(_NO_GAME) from error
        for name in (name for name in files if not _is_inside(name)):
            raise BadInputError(f"That game has a file that cannot go in its folder: {name[:80]!r}.")
        file = cls(label, files)
        if (label.starter is None or file.has_code) and MAIN not in files:
            raise BadInputError(_NO_GAME)
        return file

    @property
    def has_code(self) -> bool:
        """Or anything else that is not plainly data."""
        return not all(name.lower().endswith(_DATA) for name in self.files)

    def write_to(self, folder: Path) -> None:
        for name, content in self.files.items():
            path = folder.joinpath(*PurePosixPath(name).parts)
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
            except OSError as error:
                raise BadInputError(f"Cannot write the game's file {name}: {error.strerror}.") from error
        for preset in () if self.has_code else folder.glob("presets/*.toml"):
            for _, value in by_key(read_toml(preset)):
                if isinstance(value, str) and value.lower().endswith(TABLE_FILES) and not _is_inside(value):
                    raise BadInputError(f"The preset {preset.stem} names a file outside its own folder.")
