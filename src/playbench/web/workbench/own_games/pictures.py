"""Keeps an uploaded picture in a game's folder."""

import hashlib
import tempfile
from pathlib import Path, PureWindowsPath
from typing import Final

from playbench.engine.loaded_game import LoadedGame
from playbench.errors import BadInputError
from playbench.files import write_atomically
from playbench.pieces.pictures import SUFFIXES, BadImageError
from playbench.printing.file_names import slug
from playbench.web.tables.screen_pictures import ScreenPictures

_FOLDER: Final = "pictures"


def keep_picture(game: LoadedGame, file_name: str, content: bytes) -> str:
    """What to put in its cell. The name follows the content, so that no version's picture is ever replaced."""
    if game.is_installed:
        raise BadInputError("Pictures can be added only to a game of your own.")
    given = PureWindowsPath(file_name)  # which takes either slash
    suffix = given.suffix.lower() if given.suffix.lower() in SUFFIXES else ".png"
    name = f"{slug(given.stem)[:20]}-{hashlib.sha256(content).hexdigest()[:8]}{suffix}"
    try:
        with tempfile.TemporaryDirectory() as scratch:
            Path(scratch, name).write_bytes(content)
            ScreenPictures().within(Path(scratch, name), 0, 0, 1, 1)
        (game.folder / _FOLDER).mkdir(exist_ok=True)
        write_atomically(game.folder / _FOLDER / name, content)
    except BadImageError as error:
        raise BadInputError(f"{given.name[:60]} {error}.") from error
    except OSError as error:
        raise BadInputError(f"Cannot keep {given.name[:60]} in the game's folder: {error.strerror}.") from error
    return name
