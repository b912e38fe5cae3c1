"""A design ties a game's parts together. Playbench looks for one named `design`."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Final

from playbench.kit.analysis.report import Analysis
from playbench.kit.bots.python_bot import Bot
from playbench.kit.bots.strategy import Strategy
from playbench.kit.drawing.art import Art
from playbench.kit.flow.game import Game
from playbench.kit.paper import Prototype
from playbench.kit.state.settings import Settings

_TAKEN_NAMES: Final = ("random", "heuristic", "search", "learned", "easy", "normal", "hard", "human", "open")


@dataclass(frozen=True, kw_only=True)
class Design:
    """Ties a game's parts together. Assign one to the name `design`."""

    name: str
    title: str
    rules: type[Game[Any]]
    players: tuple[int, int]
    """The fewest and the most, as `(2, 4)`."""
    pitch: str = ""
    usual_players: int | None = None
    """The default number. Without it, the fewest."""
    usual_games: int | None = None
    """The default size of a playtest, for a long game."""
    strategy: type[Strategy[Any, Any]] | None = None
    personas: Mapping[str, Settings] = field(default_factory=dict)
    """Other weights for the strategy, played as `heuristic:NAME`."""
    bots: Mapping[str, Bot[Any]] = field(default_factory=dict)
    """The game's own bots, in plain Python, by name."""
    analysis: type[Analysis[Any]] = Analysis
    art: type[Art[Any]] = Art
    prototype: type[Prototype] = Prototype
    items: Callable[[Any], Sequence[str]] | None = None
    """A function from the settings to the names of what `Game.grant` can hand out."""
    item_terms: str = "handed one at the start"
    """What `grant` does, to complete the report's phrase "a player who is"."""
    roles: Callable[[Any], Sequence[str]] | None = None
    """A function from the settings to the factions' names, for `Game.role`."""
    role_setting: str = ""
    """A setting that lists a role, or "any", for each seat. The start screen offers the choice."""
    item_roles: Callable[[Any], Sequence[int]] | None = None
    """A function from the settings to the role that can use each item, or NOTHING for anyone."""
    describe: Callable[[Any, int], str] | None = None
    """A function from `(view, seat)` to text, for play in the terminal."""
    seconds_per_turn: float | None = None
    """If you have timed it. Otherwise minutes at the table are estimated from what happens in a game."""
    seconds_per_round: float = 0.0
    """Any time between turns, to add to those minutes."""

    def __post_init__(self) -> None:
        for name, bot in self.bots.items():
            if name in _TAKEN_NAMES or not re.fullmatch(r"[a-z0-9][a-z0-9_-]*", name):
                raise TypeError(
                    f"a bot cannot be called {name!r}: use small letters, digits, - and _, "
                    f"and none of {', '.join(_TAKEN_NAMES)}"
                )
            if not isinstance(bot, Bot):
                raise TypeError(f"the bot {name!r} must be an instance of a subclass of Bot")
