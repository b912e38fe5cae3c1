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
    """The game's folder may also hold `rulebook.md`, `data/*.csv` and `presets/*.toml`."""

    name: str
    title: str
    rules: type[Game[Any]]
    players: tuple[int, int]
    """The fewest and the most."""
    pitch: str = ""
    usual_players: int | None = None
    """How many play when nobody says. Without it, the fewest."""
    usual_games: int | None = None
    """The size of a playtest when nobody says, for a game too long for the default."""
    strategy: type[Strategy[Any, Any]] | None = None
    personas: Mapping[str, Settings] = field(default_factory=dict)
    """Other weights for the strategy, played as `heuristic:NAME`."""
    bots: Mapping[str, Bot[Any]] = field(default_factory=dict)
    """The game's own bots, in plain Python, by name."""
    analysis: type[Analysis[Any]] = Analysis
    art: type[Art[Any]] = Art
    prototype: type[Prototype] = Prototype
    items: Callable[[Any], Sequence[str]] | None = None
    """From the settings, the names of what `grant` can hand out."""
    item_terms: str = "handed one at the start"
    """What `grant` does, for the report. It ends the phrase "a player who is", about an item."""
    roles: Callable[[Any], Sequence[str]] | None = None
    """From the settings, the names of the factions or other parts that `Game.role` tells apart."""
    role_setting: str = ""
    """A setting that lists a role's name, or "any", for each seat. The start screen then offers the choice."""
    item_roles: Callable[[Any], Sequence[int]] | None = None
    """For each item, the role that can use it. It is then handed to that role's seat."""
    describe: Callable[[Any, int], str] | None = None
    """A seat's view as text, for play in the terminal. Without it, the fields are listed."""
    seconds_per_turn: float = 30.0
    seconds_per_round: float = 0.0
    """With `seconds_per_turn`, how long people take, for the estimate of table minutes."""

    def __post_init__(self) -> None:
        for name, bot in self.bots.items():
            if name in _TAKEN_NAMES or not re.fullmatch(r"[a-z0-9][a-z0-9_-]*", name):
                raise TypeError(
                    f"a bot cannot be called {name!r}: use small letters, digits, - and _, "
                    f"and none of {', '.join(_TAKEN_NAMES)}"
                )
            if not isinstance(bot, Bot):
                raise TypeError(f"the bot {name!r} must be an instance of a subclass of Bot")
