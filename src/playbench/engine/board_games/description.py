"""Questions about a game's parts that several of their readers ask."""

from collections.abc import Sequence
from typing import Any

from playbench.engine.state.declarations import Spot
from playbench.kit.parts.boards.places import Places
from playbench.kit.parts.with_state import row_class_in


def table_of(rules: Any, part: Any) -> str:
    """The setting that holds the rows of a class of part."""
    return str(rules.engine_tables[row_class_in(part.item_class)])


def board_of_positions(parts: Sequence[Spot]) -> Spot | None:
    """The one that a `Position` is on: the first that is shared, or else the first that each player has."""
    boards = [part for part in parts if issubclass(part.field.type, Places) and path_for(part, "game", "me")]
    return min(boards, key=lambda part: bool(part.owner), default=None)


def path_for(part: Spot, game: str, player: str) -> str:
    """Source for a part that is the game's, or one player's. Empty if there are several of it."""
    if part.field.is_list or len(part.loops) > (part.owner is not None):
        return ""
    return f"{player if part.loops else game}.{part.path.partition('.')[2]}"
