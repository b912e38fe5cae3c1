"""Pickles what a game's own classes are part of. They may have other names in another process."""

import io
import pickle
from importlib import import_module
from operator import attrgetter
from types import FunctionType
from typing import Any

from playbench.engine.loaded_game import LoadedGame
from playbench.kit.state import sorted_sets


def dumped(game: LoadedGame, value: object) -> bytes:
    constants = {id(constant): at for at, constant in enumerate(game.constants)}

    class Pickler(pickle.Pickler):
        def persistent_id(self, thing: Any) -> object:
            if not isinstance(thing, type | FunctionType):
                return constants.get(id(thing))
            if thing in (sorted_sets.SortedSet, sorted_sets.SortedFrozenset):
                return thing.__qualname__
            is_own = f"{thing.__module__}.".startswith(f"{game.package}.")
            return (thing.__module__.removeprefix(game.package), thing.__qualname__) if is_own else None

    Pickler(file := io.BytesIO()).dump(value)
    return file.getvalue()


def loaded(game: LoadedGame, content: bytes) -> Any:
    class Unpickler(pickle.Unpickler):
        def persistent_load(self, key: Any) -> object:
            if isinstance(key, tuple):
                return attrgetter(key[1])(import_module(game.package + key[0]))
            return getattr(sorted_sets, key) if isinstance(key, str) else game.constants[key]

    return Unpickler(io.BytesIO(content)).load()
