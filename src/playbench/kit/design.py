"""A design ties a game's parts together. Playbench looks for one named `design`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from playbench.kit.analysis import Analysis
from playbench.kit.art import Art
from playbench.kit.game import Game
from playbench.kit.settings import Settings
from playbench.kit.strategy import Strategy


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
    analysis: type[Analysis[Any]] = Analysis
    art: type[Art[Any]] = Art
    items: Callable[[Any], Sequence[str]] | None = None
    """From the settings, the names of what `grant` can hand out."""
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
