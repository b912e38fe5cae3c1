"""Metrics in words."""

import re
from typing import Final

from playbench.kit.messages import player_name
from playbench.lab.playtest.measuring import HALFWAY
from playbench.lab.playtest.metrics import OTHER
from playbench.lab.statistics.pairing import CUT_SHORT

HEADLINES: Final = {
    "metrics.win_rate": "The players win",
    "length.minutes": "Minutes at the table",
    "length.rounds": "Rounds",
    "metrics.winning_score": "The winning score",
    "metrics.margin": "The winner's lead",
    f"metrics.leader_wins/{HALFWAY}": "The halfway leader wins",
    f"metrics.last_place_wins/{HALFWAY}": "The last at halfway wins",
    "metrics.lead_changes": "Changes of lead",
    "metrics.bonuses_change_winner": "Bonuses change the winner",
    "metrics.shared_win": "The win is shared",
}
"""What a designer asks first of any game."""


def label_of(path: str) -> str:
    if path in HEADLINES:
        return HEADLINES[path]
    if path == CUT_SHORT:
        return "Games that never end"
    if seat := re.fullmatch(r"seats\.(\d+)\.(\w+)", path):
        return player_name(int(seat[1])) + (" wins" if seat[2] == "win_rate" else "'s score")
    if side := re.fullmatch(r"by_(?:bot|role|team)\.(.+)\.win_rate", path):
        return f"{side[1]} wins"
    if stage := re.fullmatch(r"metrics\.(leader|last_place)_wins/(\d+)", path):
        return f"The {'leader' if stage[1] == 'leader' else 'last'} at {stage[2]}% of the game wins"
    family, *details = path.removeprefix(OTHER).removeprefix("length.").replace("_", " ").split("/")
    return family.capitalize() + (f": {', '.join(details)}" if details else "")
