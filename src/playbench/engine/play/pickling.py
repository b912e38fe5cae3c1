"""Pickles what a game's own classes are part of. They may have other names in another process."""

import io
import pickle
from importlib import import_module
from operator import attrgetter
from types import FunctionType
from typing import Any, Final

from playbench.engine.loaded_game import LoadedGame
from playbench.kit.parts.part import PartOf, specialised
from playbench.kit.state import sorted_sets

_STATE: Final = -1


def dumped(game: LoadedGame, state: object, value: object) -> bytes:
    """What points at `state` will point at the one that it is loaded for."""
    constants = {id(constant): at for at, constant in enumerate(game.constants)}

    class Pickler(pickle.Pickler):
        def persistent_id(self, thing: Any) -> object:
            if thing is state:
                return _STATE
            if not isinstance(thing, type | FunctionType):
                return constants.get(id(thing))
            if thing in (sorted_sets.SortedSet, sorted_sets.SortedFrozenset):
                return thing.__qualname__
            is_own = f"{thing.__module__}.".startswith(f"{game.package}.")
            return (thing.__module__.removeprefix(game.package), thing.__qualname__) if is_own else None

        def reducer_override(self, thing: Any) -> Any:
            is_specialised = isinstance(thing, type) and "generic" in vars(thing) and issubclass(thing, PartOf)
            return (specialised, (thing.generic, thing.item_class)) if is_specialised else NotImplemented

    Pickler(file := io.BytesIO()).dump(value)
    return file.getvalue()


def loaded(game: LoadedGame, state: object, content: bytes) -> Any:
    class Unpickler(pickle.Unpickler):
        def persistent_load(self, key: Any) -> object:
            if key == _STATE:
                return state
            if isinstance(key, tuple):
                return attrgetter(key[1])(import_module(game.package + key[0]))
            return getattr(sorted_sets, key) if isinstance(key, str) else game.constants[key]

    return Unpickler(io.BytesIO(content)).load()
