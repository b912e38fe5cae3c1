"""Playbench: write a board game once, then play it and let bots playtest it.

These names are for notebooks and scripts. A game imports `playbench.kit`.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from playbench.notebook import BadInputError, Match, Playtest, RulesError, Version, check, installed_games, load

__all__ = ["BadInputError", "Match", "Playtest", "RulesError", "Version", "check", "installed_games", "load"]


def __getattr__(name: str) -> Any:
    """Loaded on first use, so that the command starts at once."""
    if name not in __all__:
        raise AttributeError(f"module 'playbench' has no attribute {name!r}")
    return getattr(import_module("playbench.notebook"), name)
